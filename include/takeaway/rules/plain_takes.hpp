// Moves that take from heaps and split none, for the rules on a whole position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/core/move.hpp"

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

}  // namespace takeaway::detail
