#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/base/powers.hpp"
#include "takeaway/positions/plain_takes.hpp"
#include "takeaway/positions/wythoff_values.hpp"
#include "takeaway/positions/zeckendorf.hpp"

namespace takeaway {

/// Wythoff's game, on two heaps: take any amount from one, or the same amount from both.
///
/// The lost pairs are (a, a + d) with a = floor(d * phi). In misère play (0, 1) and (2, 2) replace
/// (0, 0) and (1, 2). No floating point is used.
struct wythoff {
  using table = detail::wythoff_values<>;

  static std::string name() { return "wythoff"; }
  static constexpr bool has_closed_form(bool /*last_loses*/) { return true; }

  template <heap_type N>
  static std::string why_invalid(const std::vector<N>& heaps) {
    if (heaps.size() == 2) return {};
    return detail::joined({"Wythoff's game has 2 heaps, not ", detail::decimal(heaps.size())});
  }

  template <heap_type N, class Visit>
  static bool for_each_move(const std::vector<N>& heaps, Visit visit) {
    const auto with_diagonal = [&](const heap_move<N>& move) {
      return visit(move) && (move.take > heaps[1] || visit(from_both(move.take)));
    };
    return detail::for_each_take(0, heaps[0], with_diagonal) &&
           detail::for_each_take(1, heaps[1], visit);
  }

  template <heap_type N>
  static std::string why_illegal(const std::vector<N>& /*heaps*/, const heap_move<N>& move) {
    if (move.also.empty() || move.also[0].take == move.take) return detail::why_not_plain(move, 2);
    return detail::joined({"a move on both heaps takes the same from each, not ",
                           detail::short_decimal(move.take), " and ",
                           detail::short_decimal(move.also[0].take)});
  }

  template <heap_type N>
  static void apply(std::vector<N>& heaps, const heap_move<N>& move) {
    detail::take_from_heaps(heaps, move);
  }

  /// The diagonal is drawn as a third heap.
  template <heap_type N, random_source Source>
  static heap_move<N> random_move(const std::vector<N>& heaps, Source& source, budget& meter) {
    const heap_move<N> drawn =
        detail::random_take<N>({heaps[0], heaps[1], (std::min)(heaps[0], heaps[1])}, source, meter);
    return drawn.heap == 2 ? from_both(drawn.take) : drawn;
  }

  template <heap_type N>
  static bool is_loss(const std::vector<N>& heaps, bool last_loses, budget& meter) {
    return take_from_both(heaps, last_loses, meter) == N(0);
  }

  template <heap_type N, class Visit>
  static bool for_each_winning_move(const std::vector<N>& heaps, bool last_loses, budget& meter,
                                    Visit visit) {
    const N both = take_from_both(heaps, last_loses, meter).value_or(N(0));
    const N first = take_from_one(heaps[0], heaps[1], last_loses, meter);
    const N second = take_from_one(heaps[1], heaps[0], last_loses, meter);
    const auto offer = [&](std::size_t heap, const N& take) {
      return take == 0 || visit(heap_move<N>{heap, take});
    };
    return (first > both || offer(0, first)) && (both == 0 || visit(from_both(both))) &&
           (first <= both || offer(0, first)) && offer(1, second);
  }

 private:
  template <heap_type N>
  static heap_move<N> from_both(const N& take) {
    return {0, take, {}, {{1, take}}};
  }

  /// floor((n + 1) / phi). That is n with each of its Fibonacci terms moved one place down.
  template <heap_type N>
  static N next_over_phi(const N& n, budget& meter) {
    if constexpr (detail::multiprecision_integer<N> && !std::numeric_limits<N>::is_bounded) {
      constexpr std::uint64_t price_of_word_product = 4;
      const std::uint64_t words = detail::words_in(n);
      if (!meter.charge(detail::saturating_product(price_of_word_product * words, words))) return 0;
      const N next = n + 1;
      return (detail::floor_sqrt(N(5 * next * next)) - next) / 2;
    } else {
      N total = 0;
      detail::for_each_fibonacci_term(n, meter, [&](const auto& term) { total += term.before; });
      return total;
    }
  }

  /// floor(d * phi) - d.
  template <heap_type N>
  static N over_phi(const N& d, budget& meter) {
    return d == 0 ? d : next_over_phi(N(d - 1), meter);
  }

  /// Taking from both heaps keeps their difference, and each difference has one lost pair. This is
  /// the take that reaches it: 0 if the heaps are that pair, and empty if they are below it.
  template <heap_type N>
  static std::optional<N> take_from_both(const std::vector<N>& heaps, bool last_loses,
                                         budget& meter) {
    const N& low = (std::min)(heaps[0], heaps[1]);
    const N difference = (std::max)(heaps[0], heaps[1]) - low;
    if (last_loses && difference == 1) return low;
    const N excess = last_loses && difference == 0 ? N(2) : over_phi(difference, meter);
    if (low < difference || low - difference < excess) return std::nullopt;
    return N(low - difference - excess);
  }

  /// `other` is in exactly one lost pair. This is the take from `heap` that leaves the other number
  /// of that pair, or 0 if the heap is not above it.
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
