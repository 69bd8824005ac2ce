// The two kinds of arithmetic that positions are counted in: exact, and modulo any number. Once the
// meter has stopped, a product is 0 and a list of multisets may be short.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/base/heap.hpp"
#include "takeaway/base/ledger.hpp"
#include "takeaway/platform/wide.hpp"

namespace takeaway::detail {

/// A list of counts, with the digits of those that keep them on the free store.
template <class Number>
struct count_list : counted_array<Number> {
  claim digits;
};

template <class Number>
struct exact_ring {
  using number = Number;
  static constexpr std::uint64_t product_price = 60;  ///< Besides a step for each pair of words.

  budget* meter;

  static number from(std::uint64_t value) { return number(value); }
  static number plus(const number& a, const number& b) { return a + b; }
  static number minus(const number& a, const number& b) { return a - b; }

  number times(const number& a, const number& b) const {
    const std::uint64_t a_words = words_in(number(abs(a)));
    const std::uint64_t b_words = words_in(number(abs(b)));
    return meter->charge(product_price + saturating_product(a_words, b_words)) ? number(a * b)
                                                                               : number(0);
  }

  /// Calls `compute` with a ring in which its result can be divided by 2^bits, and divides it.
  template <class Compute>
  number divided(std::size_t bits, Compute compute) const {
    return compute(*this) >> bits;
  }

  /// How many multisets of 0, 1, ..., `most` members can be made of `kinds` kinds.
  count_list<number> multisets(std::uint64_t kinds, std::uint64_t most) const {
    count_list<number> counts;
    for (number count = 1; counts.digits.add(8 * (4 + words_in(count)), *meter) &&
                           counts.push_back(count, *meter) && counts.size() <= most;) {
      count = times(count, number(number(kinds) + (counts.size() - 1))) / counts.size();
    }
    return counts;
  }
};

TAKEAWAY_LAZY
struct modular_ring {
  using number = uint128;
  static constexpr std::uint64_t product_price = 10;
  static constexpr std::uint64_t wide_product_price = 300;  ///< For a modulus past 64 bits.

  budget* meter;
  number modulus;  // below 2^127

  number from(number value) const noexcept { return value % modulus; }
  number plus(number a, number b) const noexcept {
    return a + b < modulus ? a + b : a + b - modulus;
  }
  number minus(number a, number b) const noexcept { return plus(a, modulus - b); }

  number times(number a, number b) const {
    if (modulus >> 64 == 0) return meter->charge(product_price) ? a * b % modulus : 0;
    if (!meter->charge(wide_product_price)) return 0;
    return power(number{0}, a, b, [this](number x, number y) { return plus(x, y); });
  }

  template <class Compute>
  number divided(std::size_t bits, Compute compute) const {
    return compute(modular_ring{meter, modulus << bits}) >> bits;
  }

  /// Each count is the last times (kinds + size - 1) / size. The primes that size shares with the
  /// modulus have no inverse, so they are kept aside as exponents.
  count_list<number> multisets(std::uint64_t kinds, std::uint64_t most) const {
    count_list<number> counts;
    if (!counts.resize(saturating_sum(most, 1), *meter)) return counts;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> aside;
    number rest = modulus;
    for (std::uint64_t prime = 2; prime <= most; ++prime) {
      if (rest % prime == 0) aside.emplace_back(prime, 0);
      while (rest % prime == 0) rest /= prime;
    }
    number unit = counts[0] = from(1);
    for (std::size_t size = 1; size <= most && kinds != 0 && !meter->stopped(); ++size) {
      number above = number{kinds} + size - 1;
      number below = size;
      number count = from(1);
      for (auto& [prime, exponent] : aside) {
        for (; above % prime == 0; above /= prime) ++exponent;
        for (; below % prime == 0; below /= prime) --exponent;
        for (std::uint64_t i = 0; i < exponent; ++i) count = times(count, from(prime));
      }
      unit = times(times(unit, from(above)), inverse(below));
      counts[size] = times(count, unit);
    }
    return counts;
  }

 private:
  /// For `unit` prime to the modulus, by Euclid's algorithm.
  number inverse(number unit) const {
    number other = modulus;
    number factor = from(1);
    number other_factor = 0;
    while (unit > 1) {
      other_factor = minus(other_factor, times(from(other / unit), factor));
      other %= unit;
      std::swap(unit, other);
      std::swap(factor, other_factor);
    }
    return factor;
  }
};

}  // namespace takeaway::detail
