// Powers and roots.
#pragma once

#include "takeaway/base/heap.hpp"

namespace takeaway::detail {

/// `base` to the `exponent`, where `one` is the identity of `times`. No product on the way is a
/// higher power, so a `times` that checks for overflow fails only if the result does not fit.
template <class Value, heap_type N, class Times>
constexpr Value power(Value one, const Value& base, const N& exponent, Times times) {
  for (std::size_t bit = bit_length(exponent); bit-- > 0;) {
    one = times(one, one);
    if (has_bit(exponent, bit)) one = times(one, base);
  }
  return one;
}

/// The floor of the square root, by Newton's method from above.
template <heap_type N>
constexpr N floor_sqrt(const N& number) {
  if (number < 2) return number;
  // The root of the upper half has half of the digits right, and each round doubles those.
  const std::size_t quarter = bit_length(number) / 4;
  N root = quarter < 32 ? N(N(1) << (2 * quarter + 2))
                        : N(N(floor_sqrt(N(number >> (2 * quarter))) + 1) << quarter);
  for (;;) {
    const N next = (root + number / root) / 2;
    if (next >= root) return root;
    root = next;
  }
}

/// The floor of the cube root, likewise.
template <heap_type N>
constexpr N floor_cube_root(const N& number) {
  if (number == 0) return number;
  for (N root = N(1) << (bit_length(number) / 3 + 1);;) {
    const N next = (2 * root + number / (root * root)) / 3;
    if (next >= root) return root;
    root = next;
  }
}

}  // namespace takeaway::detail
