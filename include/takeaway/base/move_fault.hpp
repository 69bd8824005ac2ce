// What is wrong with a move under any rule. Each function gives the reason, or nothing.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "takeaway/base/move.hpp"

namespace takeaway::detail {

template <heap_type N>
std::string why_cannot_take(const std::vector<N>& heaps, std::size_t heap, const N& take) {
  if (heap >= heaps.size()) {
    return joined({"there is no heap with index ", decimal(heap), " among ", decimal(heaps.size()),
                   " heaps"});
  }
  if (take <= heaps[heap]) return {};
  return joined(
      {"cannot take ", short_decimal(take), " from a heap of ", short_decimal(heaps[heap])});
}

template <heap_type N>
std::string why_cannot_leave(const N& size, const heap_move<N>& move) {
  N rest = size - move.take;
  bool adds_up = true;
  for (const N& part : move.left) {
    if (part == 0) return "a heap that is left cannot be 0";
    adds_up = adds_up && part <= rest;
    if (adds_up) rest -= part;
  }
  if (move.left.empty() || (adds_up && rest == 0)) return {};
  return joined({"taking ", short_decimal(move.take), " from ", short_decimal(size), " leaves ",
                 short_decimal(N(size - move.take)), ", but the heaps left do not add up to that"});
}

/// A sound move names heaps that exist, each once, takes no more than is there, and leaves the
/// rest.
template <heap_type N>
std::string why_malformed(const std::vector<N>& heaps, const heap_move<N>& move) {
  std::string fault = why_cannot_take(heaps, move.heap, move.take);
  if (fault.empty()) fault = why_cannot_leave(heaps[move.heap], move);
  if (!fault.empty() || move.also.empty()) return fault;
  std::vector<char> named(heaps.size());
  named[move.heap] = 1;
  for (const heap_take<N>& more : move.also) {
    fault = why_cannot_take(heaps, more.heap, more.take);
    if (!fault.empty()) break;
    if (named[more.heap]++ != 0) return "a move cannot name one heap twice";
  }
  return fault;
}

}  // namespace takeaway::detail
