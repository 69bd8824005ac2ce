// The arithmetic that positions are counted in: exact, modulo any number, and either of those over
// a misère quotient. Once the meter has stopped, a product is 0 and a list of choices may be short.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/ledger.hpp"
#include "takeaway/misere/quotient.hpp"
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

  /// Calls `compute(ring, divisor)` with a ring in which the result can be divided, and divides it.
  template <class Compute>
  number divided(const number& divisor, Compute compute) const {
    const number multiple = compute(*this, divisor);
    return meter->stopped() ? number(0) : number(multiple / divisor);
  }

  /// How many multisets of 0, 1, ..., `most` members can be made of `kinds` kinds, or how many sets
  /// if the members are `distinct`.
  count_list<number> choices(std::uint64_t kinds, std::uint64_t most, bool distinct) const {
    count_list<number> counts;
    for (number count = 1; counts.digits.add(8 * (4 + words_in(count)), *meter) &&
                           counts.push_back(count, *meter) && counts.size() <= most;) {
      const number had = counts.size() - 1;
      count = times(count, distinct ? number(kinds - had) : number(kinds + had)) / counts.size();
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
  number modulus;

  number from(number value) const noexcept { return value % modulus; }
  number plus(number a, number b) const noexcept { return minus(a, modulus - b); }
  number minus(number a, number b) const noexcept { return a < b ? a - b + modulus : a - b; }

  number times(number a, number b) const {
    if (!meter->charge(modulus >> 64 == 0 ? product_price : wide_product_price)) return 0;
    if (modulus >> 64 == 0) return a * b % modulus;
    return power(number{0}, a, b, [this](number x, number y) { return plus(x, y); });
  }

  /// The modulus and the divisor have 64 bits, and a divisor of 0 stands for the modulus.
  template <class Compute>
  number divided(number divisor, Compute compute) const {
    if (divisor == 0) divisor = modulus;
    const std::uint64_t shared =
        common_factor(static_cast<std::uint64_t>(divisor), static_cast<std::uint64_t>(modulus));
    if (shared == 1) return times(compute(*this, from(divisor)), inverse(from(divisor)));
    return compute(modular_ring{meter, modulus * divisor}, divisor) / divisor;
  }

  /// Each count is the last times (kinds ± (size - 1)) / size. The primes that size shares with the
  /// modulus have no inverse, so they are kept aside as exponents.
  count_list<number> choices(std::uint64_t kinds, std::uint64_t most, bool distinct) const {
    count_list<number> counts;
    if (!counts.resize(saturating_sum(most, 1), *meter)) return counts;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> aside;
    number rest = modulus;
    for (std::uint64_t prime = 2; prime <= most; ++prime) {
      if (rest % prime == 0) aside.emplace_back(prime, 0);
      while (rest % prime == 0) rest /= prime;
    }
    number unit = counts[0] = from(1);
    for (std::size_t size = 1; size <= most && !meter->stopped(); ++size) {
      number above = distinct ? number{kinds} - (size - 1) : number{kinds} + (size - 1);
      if (above == 0) break;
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

/// Lists of numbers, one for each element of a quotient, which multiply as the elements do.
template <class Ring>
struct quotient_ring {
  using number = std::vector<typename Ring::number>;
  using element = misere_quotient::element;

  const Ring& ring;
  const misere_quotient& quotient;

  number from(std::uint64_t count) const {
    number identity(quotient.order());
    identity[0] = ring.from(count);
    return identity;
  }
  number plus(number a, const number& b) const {
    add(a, b, 0, ring.from(1));
    return a;
  }
  number times(const number& a, const number& b) const {
    number product = from(0);
    for (element y = 0; y < b.size(); ++y) add(product, a, y, b[y]);
    return product;
  }

  /// Adds `more` times `factor` times the element `shift`.
  void add(number& to, const number& more, element shift,
           const typename Ring::number& factor) const {
    if (!ring.meter->charge(more.size())) return;
    for (element x = 0; x < more.size() && factor != 0; ++x) {
      auto& total = to[quotient.product(x, shift)];
      if (more[x] != 0) total = ring.plus(total, ring.times(more[x], factor));
    }
  }

  /// The products of all choices of 0, 1, ..., `most` heaps, if `kinds[x]` sizes have the image x.
  std::vector<number> choices(const auto& kinds, std::size_t most, bool distinct) const {
    std::vector by_size(most + 1, from(0));
    by_size[0] = from(1);
    for (element x = 0; x < kinds.size(); ++x) {
      const auto ways = ring.choices(static_cast<std::uint64_t>(kinds[x]), most, distinct);
      for (std::size_t size = most; size > 0 && kinds[x] != 0 && !ring.meter->stopped(); --size) {
        element shift = x;
        for (std::size_t taken = 1; taken <= size; ++taken, shift = quotient.product(shift, x))
          add(by_size[size], by_size[size - taken], shift, ways[taken]);
      }
    }
    return by_size;
  }
};

/// base^fewest + ... + base^most, in any of these.
template <class Ring, class Number = typename Ring::number>
Number sum_of_powers(const Ring& ring, const Number& base, std::uint64_t fewest,
                     std::uint64_t most) {
  using run = std::pair<Number, Number>;  // base^n, and base + ... + base^n
  const auto join = [&](const run& a, const run& b) {
    return run{ring.times(a.first, b.first), ring.plus(a.second, ring.times(a.first, b.second))};
  };
  const auto times = [&](const Number& a, const Number& b) { return ring.times(a, b); };
  const run later = power(run{ring.from(1), ring.from(0)}, run{base, base}, most - fewest, join);
  return times(power(ring.from(1), base, fewest, times), ring.plus(ring.from(1), later.second));
}

}  // namespace takeaway::detail
