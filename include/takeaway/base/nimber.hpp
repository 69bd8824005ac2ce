// Grundy values. They add by exclusive or; nimber_field.hpp multiplies them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <type_traits>
#include <utility>

#include "takeaway/base/heap.hpp"

namespace takeaway {

template <heap_type N>
class basic_nimber {
 public:
  constexpr basic_nimber() = default;

  template <heap_type H>
  constexpr explicit basic_nimber(const H& value)
      : value_(detail::checked_cast<N>(value, "a nimber")) {}

  constexpr const N& value() const noexcept { return value_; }

  /// The value of the sum of two games.
  friend constexpr basic_nimber operator+(const basic_nimber& a, const basic_nimber& b) {
    return basic_nimber(N(a.value_ ^ b.value_));
  }
  constexpr basic_nimber& operator+=(const basic_nimber& other) { return *this = *this + other; }

  template <heap_type M>
  constexpr bool operator==(const basic_nimber<M>& other) const {
    return value_ == other.value();
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const basic_nimber& number) {
    return out << detail::joined({"*", detail::decimal(number.value_)}).c_str();
  }

 private:
  N value_ = 0;
};

using nimber = basic_nimber<std::uint64_t>;

/// The Grundy value of heaps of type H: `nimber`, unless H is wider than 64 bits.
template <heap_type H>
using nimber_for = basic_nimber<detail::working_type<H>>;

namespace detail {

template <class Range>
using element_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>;

template <class Range>
concept heap_range = heap_type<element_of<Range>>;

/// What decides a sum of Nim heaps. It takes one pass with no branch.
template <heap_type H>
struct nim_totals {
  H sum = 0;  ///< The exclusive or of the heaps.
  H any = 0;  ///< Their inclusive or, which shows both a sign bit and a heap above 1.

  constexpr void add(const H& size) {
    sum ^= size;
    any |= size;
  }

  /// Bouton's rule: the mover loses with a nim-sum of 0, but in misère play with one of 1 once no
  /// heap is above 1.
  constexpr bool is_lost(bool last_loses) const {
    return sum == (last_loses && any <= 1 ? 1U : 0U);
  }
};

/// Compilers vectorise a loop of fixed length even at -O2.
inline constexpr std::size_t nim_stride = 256;

/// Kept out of line, so that the loop for a few heaps is short enough to be inlined.
template <heap_type H>
TAKEAWAY_NOINLINE constexpr nim_totals<H> bits_of_many(const H* next, std::size_t left) {
  nim_totals<H> bits;
  for (; left >= nim_stride; left -= nim_stride, next += nim_stride) {
    TAKEAWAY_UNROLL(8)
    for (std::size_t i = 0; i < nim_stride; ++i) bits.add(next[i]);
  }
  for (std::size_t i = 0; i < left; ++i) bits.add(next[i]);
  return bits;
}

template <heap_range Heaps>
constexpr auto bits_of(const Heaps& heaps) {
  if constexpr (requires { std::data(heaps) + std::size(heaps); }) {
    if (std::size(heaps) >= nim_stride) return bits_of_many(std::data(heaps), std::size(heaps));
  }
  nim_totals<element_of<Heaps>> bits;
  for (const element_of<Heaps>& size : heaps) bits.add(size);
  return bits;
}

template <heap_range Heaps>
TAKEAWAY_COLD constexpr void reject_negative(const Heaps& heaps) {
  for (const element_of<Heaps>& size : heaps) checked_cast<element_of<Heaps>>(size);
}

template <heap_range Heaps>
constexpr auto total_nim_heaps(const Heaps& heaps) {
  using number = working_type<element_of<Heaps>>;
  auto bits = bits_of(heaps);
  if (is_negative(bits.any)) reject_negative(heaps);
  return nim_totals<number>{static_cast<number>(std::move(bits.sum)),
                            static_cast<number>(std::move(bits.any))};
}

}  // namespace detail

/// The exclusive or of a range of heaps. Raises `input_error` for a negative heap.
template <detail::heap_range Heaps>
constexpr nimber_for<detail::element_of<Heaps>> nim_sum(const Heaps& heaps) {
  return nimber_for<detail::element_of<Heaps>>(detail::total_nim_heaps(heaps).sum);
}

namespace detail {

/// Replaces `counts[m]` by the sum over v of counts[v], negated where v & m has odd parity.
/// That turns the counts of a nim-sum of values into a product.
template <class Numbers>
void walsh_hadamard(Numbers& counts) {
  for (std::size_t half = 1; half < counts.size(); half *= 2) {
    // Each i that lacks the bit `half`.
    for (std::size_t i = 0; i < counts.size(); i = (i + half + 1) & ~half) {
      const auto difference = counts[i] - counts[i + half];
      counts[i] += counts[i + half];
      counts[i + half] = difference;
    }
  }
}

/// The minimum excluded value: the least number that is not in a set.
template <class Contains>
constexpr std::size_t mex(Contains contains) {
  std::size_t least = 0;
  while (contains(least)) ++least;
  return least;
}

/// The least number from `least` on that is not among `values`. It needs no memory, as it moves
/// each value that is small enough to the place with its own number.
template <class Value>
Value mex_of(std::span<Value> values, Value least = 0) noexcept {
  for (Value& each : values) {
    while (each - least < values.size() && values[static_cast<std::size_t>(each - least)] != each) {
      std::swap(each, values[static_cast<std::size_t>(each - least)]);
    }
  }
  for (const Value each : values) {
    if (each != least) break;
    ++least;
  }
  return least;
}

}  // namespace detail
}  // namespace takeaway
