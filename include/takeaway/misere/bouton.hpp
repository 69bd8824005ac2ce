// Bouton's rule for misère Nim, which Ferguson carried over to other games.
//
// It holds for sums of heaps that never split, provided that every heap of value 0 that has a move
// has one to value 1. Every subtraction game qualifies.
#pragma once

#include "takeaway/base/nimber.hpp"

namespace takeaway::detail {

/// The mover loses with a nim-sum of 0, or of 1 once no value is above 1.
template <heap_type N>
constexpr bool is_lost(const nim_totals<N>& values, bool last_loses) {
  return values.sum == (last_loses && values.all_small ? 1U : 0U);
}

/// The value that one heap needs for the position to be lost, given the totals of the others.
template <heap_type N>
constexpr N losing_value(const nim_totals<N>& others, bool last_loses) {
  return last_loses && others.all_small ? N(others.sum ^ 1U) : others.sum;
}

}  // namespace takeaway::detail
