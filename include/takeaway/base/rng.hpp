// Random draws that are the same with every compiler and standard library.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "takeaway/base/heap.hpp"

namespace takeaway {

/// A source of chance for strategies: `below(n)` is uniform on 0..n-1, and `chance(a, b)` is true
/// with probability a/b.
template <class T>
concept random_source = requires(T& source, std::uint64_t n) {
  { source.below(n) } -> std::same_as<std::uint64_t>;
  { source.chance(n, n) } -> std::same_as<bool>;
};

/// SplitMix64, with an unbiased bounded draw.
class rng {
 public:
  constexpr explicit rng(std::uint64_t seed) noexcept : state_(seed) {}

  /// `rng{source.state()}` goes on as `source` does, so this number is all there is to save.
  constexpr std::uint64_t state() const noexcept { return state_; }

  friend constexpr bool operator==(const rng&, const rng&) = default;

  /// 64 random bits.
  constexpr std::uint64_t operator()() noexcept {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  constexpr std::uint64_t below(std::uint64_t bound) {
    if (bound == 0) detail::raise(input_error("cannot draw a number below 0"));
    // The high word of bits * bound is uniform once 2^64 mod bound low words are set aside.
    for (;;) {
      const std::uint64_t bits = (*this)();
      const std::uint64_t low = bits * bound;
      if (low >= bound || low >= (0 - bound) % bound) return detail::high_product(bits, bound);
    }
  }

  constexpr bool chance(std::uint64_t times, std::uint64_t out_of) { return below(out_of) < times; }

 private:
  std::uint64_t state_;
};

namespace detail {

/// Uniform on 0..2^count-1. It draws 16 bits at a time, which even a weak source can give.
template <heap_type N, random_source Source>
N random_bits(std::size_t count, Source& source) {
  N number = 0;
  while (count > 0) {
    const std::size_t step = count < 16 ? count : 16;
    number <<= step;
    number |= source.below(std::uint64_t{1} << step);
    count -= step;
  }
  return number;
}

/// Uniform on 0..bound-1.
template <heap_type N, random_source Source>
N random_below(const N& bound, Source& source) {
  if (bit_length(bound) <= 64) return N(source.below(clamped(bound)));
  for (;;) {
    N number = random_bits<N>(bit_length(bound), source);
    if (number < bound) return number;
  }
}

/// Whether `count` random bits are all 0, which has the probability 2^-count.
template <random_source Source>
bool draws_all_zeros(std::size_t count, Source& source) {
  for (; count > 16; count -= 16) {
    if (source.below(std::uint64_t{1} << 16) != 0) return false;
  }
  return count == 0 || source.below(std::uint64_t{1} << count) == 0;
}

}  // namespace detail
}  // namespace takeaway
