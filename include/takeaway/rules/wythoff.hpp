#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/core/powers.hpp"
#include "takeaway/rules/position_rule.hpp"

namespace takeaway {

/// Wythoff's game, on two heaps: take any amount from one, or the same amount from both.
///
/// The lost pairs are (a, a + d) with a = floor(d * phi). In misère play (0, 1) and (2, 2) replace
/// (0, 0) and (1, 2). No floating point is used.
struct wythoff {
  static std::string name() { return "wythoff"; }
  static constexpr bool has_closed_form(bool /*last_loses*/) { return true; }

  template <heap_type N>
  static void check(const std::vector<N>& heaps) {
    if (heaps.size() != 2) {
      detail::raise(input_error("Wythoff's game has 2 heaps, not " + std::to_string(heaps.size())));
    }
  }

  template <heap_type N>
  static bool for_each_move(const std::vector<N>& heaps, detail::move_visitor<N> visit) {
    const auto with_diagonal = [&](heap_move<N> move) {
      const N take = move.take;
      return visit(std::move(move)) && (take > heaps[1] || visit(from_both(heaps, take)));
    };
    return detail::for_each_take<N>(heaps, 0, heaps[0], with_diagonal) &&
           detail::for_each_take(heaps, 1, heaps[1], visit);
  }

  template <heap_type N>
  static void apply(std::vector<N>& heaps, const heap_move<N>& move) {
    if (move.also.size() == 1 && move.also[0].take != move.take) {
      detail::raise(illegal_move("a move on both heaps takes the same from each, not " +
                                 detail::short_decimal(move.take) + " and " +
                                 detail::short_decimal(move.also[0].take)));
    }
    detail::take_from_heaps(heaps, move, 2);
  }

  template <heap_type N, random_source Source>
  static heap_move<N> random_move(const std::vector<N>& heaps, Source& source, budget&) {
    const auto [kind, less] =
        detail::random_among<N>({heaps[0], heaps[1], std::min(heaps[0], heaps[1])}, source);
    return kind == 2 ? from_both(heaps, N(less + 1))
                     : detail::plain_move(kind, heaps[kind], N(less + 1));
  }

  template <heap_type N>
  static bool is_loss(const std::vector<N>& heaps, bool last_loses, budget& meter) {
    return take_from_both(heaps, last_loses, meter) == N(0);
  }

  template <heap_type N>
  static bool for_each_winning_move(const std::vector<N>& heaps, bool last_loses, budget& meter,
                                    detail::move_visitor<N> visit) {
    const N both = take_from_both(heaps, last_loses, meter).value_or(N(0));
    const N first = take_from_one(heaps[0], heaps[1], last_loses, meter);
    const N second = take_from_one(heaps[1], heaps[0], last_loses, meter);
    const auto offer = [&](std::size_t heap, const N& take) {
      return take == 0 || visit(detail::plain_move(heap, heaps[heap], take));
    };
    return (first > both || offer(0, first)) && (both == 0 || visit(from_both(heaps, both))) &&
           (first <= both || offer(0, first)) && offer(1, second);
  }

 private:
  template <heap_type N>
  static heap_move<N> from_both(const std::vector<N>& heaps, const N& take) {
    heap_move<N> move = detail::plain_move(0, heaps[0], take);
    move.also.push_back({1, take});
    return move;
  }

  /// floor((n + 1) / phi). That is n with each of its Fibonacci terms moved one place down.
  template <heap_type N>
  static N next_over_phi(const N& n, budget& meter) {
    if constexpr (detail::bit_capacity<N>() == unlimited) {
      meter.spend(detail::saturating_product(4 * detail::words_in(n), detail::words_in(n)));
      const N next = n + 1;
      return (detail::floor_sqrt(N(5 * next * next)) - next) / 2;
    } else {
      N total = 0;
      detail::for_each_fibonacci_term(n, meter, [&](const N&, const N& lower) { total += lower; });
      return total;
    }
  }

  /// floor(d * phi) - d.
  template <heap_type N>
  static N over_phi(const N& d, budget& meter) {
    return d == 0 ? d : next_over_phi(N(d - 1), meter);
  }

  /// How far the lost pair with the heaps' difference lies below them, if it does.
  template <heap_type N>
  static std::optional<N> take_from_both(const std::vector<N>& heaps, bool last_loses,
                                         budget& meter) {
    const N& low = std::min(heaps[0], heaps[1]);
    const N difference = std::max(heaps[0], heaps[1]) - low;
    if (last_loses && difference == 1) return low;
    const N excess = last_loses && difference == 0 ? N(2) : over_phi(difference, meter);
    if (low < difference || low - difference < excess) return std::nullopt;
    return N(low - difference - excess);
  }

  /// What to take from `heap` to leave the partner of `other`, or 0.
  template <heap_type N>
  static N take_from_one(const N& heap, const N& other, bool last_loses, budget& meter) {
    const auto down_to = [](const N& from, const N& to) { return from > to ? N(from - to) : N(0); };
    if (last_loses && other <= 2) return down_to(heap, other == 2 ? other : N(1 - other));
    // Of the numbers up to `other`, this many are the smaller of a pair. If `other` is one of them
    // that is its pair's difference, and otherwise its partner.
    const N count = next_over_phi(other, meter);
    const bool is_smaller = over_phi(count, meter) == other - count;
    return down_to(is_smaller ? down_to(heap, other) : heap, count);
  }
};

}  // namespace takeaway
