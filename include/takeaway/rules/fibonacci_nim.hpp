#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "takeaway/rules/position_rule.hpp"

namespace takeaway {

/// Fibonacci Nim: take at most twice what the last move took. A position is {heap, most to take},
/// or {heap} before the first move, which may not take everything.
///
/// The mover wins by taking the smallest Fibonacci term of the heap, if that is allowed. In misère
/// play nobody wants the last token, so it is the same game on one token fewer.
struct fibonacci_nim {
  static std::string name() { return "fibonacci-nim"; }
  static constexpr bool has_closed_form(bool /*last_loses*/) { return true; }

  template <heap_type N>
  static void check(const std::vector<N>& heaps) {
    if (heaps.empty() || heaps.size() > 2) {
      detail::raise(
          input_error("Fibonacci Nim has one heap, and may have the most to take after it, but " +
                      std::to_string(heaps.size()) + " numbers were given"));
    }
  }

  template <heap_type N>
  static bool for_each_move(const std::vector<N>& heaps, detail::move_visitor<N> visit) {
    return detail::for_each_take(heaps, 0, most_to_take(heaps), visit);
  }

  template <heap_type N>
  static void apply(std::vector<N>& heaps, const heap_move<N>& move) {
    const N most = most_to_take(heaps);
    heaps.resize(1);
    detail::take_from_heaps(heaps, move, 1);
    if (move.take > most) {
      detail::raise(illegal_move("cannot take " + detail::short_decimal(move.take) +
                                 ": this move may take at most " + detail::short_decimal(most)));
    }
    heaps.push_back(move.take > heaps[0] / 2 ? N(heaps[0]) : N(2 * move.take));
  }

  template <heap_type N, random_source Source>
  static heap_move<N> random_move(const std::vector<N>& heaps, Source& source, budget&) {
    return detail::plain_move(0, heaps[0],
                              N(detail::random_below(most_to_take(heaps), source) + 1));
  }

  template <heap_type N>
  static bool is_loss(const std::vector<N>& heaps, bool last_loses, budget& meter) {
    if (most_to_take(heaps) == 0) return !last_loses;
    return for_each_winning_move<N>(heaps, last_loses, meter,
                                    [](const heap_move<N>&) { return false; });
  }

  /// A winning take is a sum of the smallest terms, and less than half of the next term.
  template <heap_type N>
  static bool for_each_winning_move(const std::vector<N>& heaps, bool last_loses, budget& meter,
                                    detail::move_visitor<N> visit) {
    const N most = most_to_take(heaps);
    if (most == 0) return true;
    N rest = heaps[0] - (last_loses ? 1U : 0U);
    std::vector<N> takes;
    const auto offer = [&] {
      if (rest == 0 || rest > most) return;
      meter.hold(8 * takes.size() * detail::words_in(takes.empty() ? rest : takes[0]));
      takes.push_back(rest);
    };
    offer();
    detail::for_each_fibonacci_term(rest, meter, [&](const N& term, const N& /*before*/) {
      rest -= term;
      if (rest <= (term - 1) / 2) offer();
    });
    return std::all_of(takes.rbegin(), takes.rend(),
                       [&](const N& take) { return visit(detail::plain_move(0, heaps[0], take)); });
  }

 private:
  template <heap_type N>
  static N most_to_take(const std::vector<N>& heaps) {
    if (heaps.size() == 2) return std::min(heaps[0], heaps[1]);
    return heaps[0] == 0 ? N(0) : N(heaps[0] - 1);
  }
};

}  // namespace takeaway
