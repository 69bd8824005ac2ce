// Moves that take from heaps and split none, for the rules on a whole position.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/base/rng.hpp"

namespace takeaway::detail {

/// The moves that take 1..most from one heap.
template <heap_type N, class Visit>
bool for_each_take(std::size_t heap, const N& most, Visit&& visit) {
  for (N take = 0; take < most;) {
    if (!visit(heap_move<N>{heap, ++take})) return false;
  }
  return true;
}

/// Empty if `move` takes something from each of up to `most_heaps` heaps, and splits none.
template <heap_type N>
std::string why_not_plain(const heap_move<N>& move, std::uint64_t most_heaps) {
  if (move.also.size() >= most_heaps) {
    return joined({"a move may take from at most ", decimal(most_heaps),
                   most_heaps == 1 ? " heap" : " heaps"});
  }
  if (move.left.size() > 1) return "no heap may be split";
  bool takes_from_each = move.take != 0;
  for (const heap_take<N>& more : move.also) takes_from_each = takes_from_each && more.take != 0;
  if (!takes_from_each) return "cannot take 0: a move takes at least 1";
  return {};
}

template <heap_type N>
void take_from_heaps(std::vector<N>& heaps, const heap_move<N>& move) {
  heaps[move.heap] -= move.take;
  for (const heap_take<N>& more : move.also) heaps[more.heap] -= more.take;
}

/// Uniform over all takes of 1..most[heap], of which there must be one. It never adds the counts,
/// so they may be as large as N allows.
template <heap_type N, random_source Source>
heap_move<N> random_take(const std::vector<N>& most, Source& source, budget& meter) {
  constexpr std::uint64_t price_of_word = 8;
  const N& largest = *std::max_element(most.begin(), most.end());
  while (meter.charge(price_of_word * words_in(largest))) {
    const auto heap = static_cast<std::size_t>(source.below(most.size()));
    if (const N less = random_below(largest, source); less < most[heap]) return {heap, N(less + 1)};
  }
  return {};
}

}  // namespace takeaway::detail
