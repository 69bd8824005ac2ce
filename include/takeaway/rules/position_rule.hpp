// What the rules on a whole position share. Their moves may touch several heaps, so a position is
// not a sum of its heaps.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/move.hpp"
#include "takeaway/core/rng.hpp"

namespace takeaway::detail {

/// All members but the first are templates on the type of the heaps. `is_loss` and
/// `for_each_winning_move` are asked only where `has_closed_form`; a search does the rest.
template <class Rule>
concept position_rule = requires(const Rule& rule, std::vector<std::uint64_t> heaps,
                                 bool last_loses, heap_move<std::uint64_t> move,
                                 move_visitor<std::uint64_t> visit, budget& meter, rng& source) {
  { rule.has_closed_form(last_loses) } -> std::same_as<bool>;
  rule.check(heaps);
  rule.for_each_move(heaps, visit);
  rule.apply(heaps, move);
  rule.random_move(heaps, source, meter);
  rule.is_loss(heaps, last_loses, meter);
  rule.for_each_winning_move(heaps, last_loses, meter, visit);
};

/// Takes from each heap that `move` names, of which there may be up to `most_heaps`.
template <heap_type N>
void take_from_heaps(std::vector<N>& heaps, const heap_move<N>& move, std::size_t most_heaps) {
  if (move.also.size() >= most_heaps) {
    raise(illegal_move("a move may take from at most " + std::to_string(most_heaps) +
                       (most_heaps == 1 ? " heap" : " heaps")));
  }
  check_take(heaps, move.heap, move.take);
  if (parts_left(heaps[move.heap], move).size() > 1) raise(illegal_move("no heap may be split"));
  std::vector<bool> touched(move.also.empty() ? 0 : heaps.size());
  const auto take = [&](std::size_t heap, const N& amount) {
    check_take(heaps, heap, amount);
    if (amount == 0) raise(illegal_move("cannot take 0: a move takes at least 1"));
    if (!touched.empty() && touched[heap]) raise(illegal_move("a move cannot name one heap twice"));
    if (!touched.empty()) touched[heap] = true;
    heaps[heap] -= amount;
  };
  take(move.heap, move.take);
  for (const heap_take<N>& more : move.also) take(more.heap, more.take);
}

/// Uniform over all pairs (i, n) with n < counts[i], of which there must be one. It never adds the
/// counts, so they may be as large as N allows.
template <heap_type N, random_source Source>
std::pair<std::size_t, N> random_among(const std::vector<N>& counts, Source& source) {
  const N& largest = *std::max_element(counts.begin(), counts.end());
  for (;;) {
    const std::size_t index = source.below(counts.size());
    if (N number = random_below(largest, source); number < counts[index]) return {index, number};
  }
}

/// The moves that take 1..most from one heap.
template <heap_type N>
bool for_each_take(const std::vector<N>& heaps, std::size_t heap, const N& most,
                   move_visitor<N> visit) {
  for (N take = 0; take < most;) {
    if (!visit(plain_move(heap, heaps[heap], ++take))) return false;
  }
  return true;
}

/// Zeckendorf's representation: calls `visit(term, before)` for the Fibonacci numbers that the
/// greedy method takes from `number`, largest first, each with the Fibonacci number before it.
template <heap_type N, class Visit>
void for_each_fibonacci_term(N number, budget& meter, Visit visit) {
  meter.spend(saturating_product(6 * bit_length(number), words_in(number)));
  N before = 1;
  N term = 1;
  while (term <= number && before <= number - term) {
    before += term;
    std::swap(before, term);
  }
  while (number != 0) {
    if (term <= number) {
      visit(term, before);
      number -= term;
    }
    term -= before;
    std::swap(before, term);
  }
}

}  // namespace takeaway::detail
