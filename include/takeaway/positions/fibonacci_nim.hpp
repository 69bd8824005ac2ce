// Fibonacci Nim, and Zeckendorf's representation that solves it: every number is a sum of Fibonacci
// numbers, no two of them adjacent.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/rng.hpp"
#include "takeaway/positions/position_rule.hpp"

namespace takeaway {
namespace detail {

/// One of the Fibonacci numbers 1, 2, 3, 5, ..., with its place among them and the one before it.
template <heap_type N>
struct fibonacci_number {
  N value = 1;
  N before = 1;
  std::size_t place = 0;

  void step_up() {
    before += value;
    std::swap(before, value);
    ++place;
  }

  void step_down() {
    value -= before;
    std::swap(before, value);
    --place;
  }
};

/// Calls `visit(fibonacci_number)` for the terms of `number`, largest first.
template <heap_type N, class Visit>
void for_each_fibonacci_term(N number, budget& meter, Visit visit) {
  constexpr std::uint64_t price_of_bit = 6;
  if (!meter.charge(saturating_product(price_of_bit * bit_length(number), words_in(number)))) {
    return;
  }
  fibonacci_number<N> term;
  while (term.value <= number && term.before <= number - term.value) term.step_up();
  for (; number != 0; term.step_down()) {
    if (term.value > number) continue;
    visit(term);
    number -= term.value;
  }
}

}  // namespace detail

/// Fibonacci Nim: take at most twice what the last move took. A position is {heap, most to take},
/// or {heap} before the first move, which may not take everything.
///
/// The mover wins by taking the smallest Fibonacci term of the heap, if that is allowed. In misère
/// play nobody wants the last token, so it is the same game on one token fewer.
struct fibonacci_nim {
  using trusted_rule = fibonacci_nim;

  static std::string name() { return "fibonacci-nim"; }
  static constexpr bool has_closed_form(bool /*last_loses*/) { return true; }

  template <heap_type N>
  static std::string why_invalid(const std::vector<N>& heaps) {
    if (heaps.size() == 1 || heaps.size() == 2) return {};
    return detail::joined(
        {"Fibonacci Nim has one heap, and may have the most to take after it, but ",
         detail::decimal(heaps.size()), " numbers were given"});
  }

  template <heap_type N, class Visit>
  static bool for_each_move(const std::vector<N>& heaps, Visit visit) {
    return detail::for_each_take(0, most_to_take(heaps), visit);
  }

  template <heap_type N>
  static std::string why_illegal(const std::vector<N>& heaps, const heap_move<N>& move) {
    if (move.heap != 0) return "there is only one heap: the second number is the most to take";
    const N most = most_to_take(heaps);
    if (move.take <= most) return detail::why_not_plain(move, 1);
    return detail::joined({"cannot take ", detail::short_decimal(move.take),
                           ": this move may take at most ", detail::short_decimal(most)});
  }

  template <heap_type N>
  static void apply(std::vector<N>& heaps, const heap_move<N>& move) {
    heaps.resize(2);
    heaps[0] -= move.take;
    heaps[1] = move.take > heaps[0] / 2 ? N(heaps[0]) : N(2 * move.take);
  }

  template <heap_type N, random_source Source>
  static heap_move<N> random_move(const std::vector<N>& heaps, Source& source, budget& /*meter*/) {
    return {0, N(detail::random_below(most_to_take(heaps), source) + 1)};
  }

  template <heap_type N>
  static bool is_loss(const std::vector<N>& heaps, bool last_loses, budget& meter) {
    if (most_to_take(heaps) == 0) return !last_loses;
    N smallest = 0;
    detail::for_each_fibonacci_term(N(heaps[0] - (last_loses ? 1U : 0U)), meter,
                                    [&](const auto& term) { smallest = term.value; });
    return smallest == 0 || smallest > most_to_take(heaps);
  }

  /// A winning take is a sum of the smallest terms, and less than half of the next term.
  template <heap_type N, class Visit>
  static bool for_each_winning_move(const std::vector<N>& heaps, bool last_loses, budget& meter,
                                    Visit visit) {
    const N most = most_to_take(heaps);
    if (most == 0) return true;
    // The terms are found from the largest down. To keep them all would take quadratic memory.
    std::vector<std::size_t> places;
    detail::for_each_fibonacci_term(N(heaps[0] - (last_loses ? 1U : 0U)), meter,
                                    [&](const auto& term) { places.push_back(term.place); });
    detail::fibonacci_number<N> term;
    N take = 0;
    for (; !places.empty() && take <= most; places.pop_back()) {
      while (term.place < places.back()) term.step_up();
      if (take != 0 && take <= (term.value - 1) / 2 && !visit(heap_move<N>{0, take})) return false;
      take += term.value;
    }
    return take == 0 || take > most || visit(heap_move<N>{0, take});
  }

 private:
  template <heap_type N>
  static N most_to_take(const std::vector<N>& heaps) {
    if (heaps.size() == 2) return (std::min)(heaps[0], heaps[1]);
    return heaps[0] == 0 ? N(0) : N(heaps[0] - 1);
  }
};

}  // namespace takeaway
