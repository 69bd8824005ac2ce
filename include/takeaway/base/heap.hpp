// What a heap size can be, and its bits.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "takeaway/platform/int128.hpp"

namespace takeaway {
namespace detail {

template <class T>
concept builtin_integer =
    (std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8) || wide_integer<T>;

template <class T>
concept multiprecision_integer = std::is_class_v<T> && std::numeric_limits<T>::is_integer;

}  // namespace detail

/// A built-in integer type, `__int128` where the compiler has it, or a Boost.Multiprecision
/// integer.
template <class T>
concept heap_type = detail::builtin_integer<T> || detail::multiprecision_integer<T>;

namespace detail {

/// The type in which heaps of type H are computed. Algorithms call it `N`.
template <heap_type H>
using working_type =
    std::conditional_t<multiprecision_integer<H>, H,
                       std::conditional_t<(sizeof(H) > 8), uint128, std::uint64_t>>;

template <heap_type H>
constexpr bool is_negative(const H& number) {
  return number != 0 && !(number > 0);
}

/// How many bits a non-negative H can have.
template <heap_type H>
constexpr std::size_t bit_capacity() {
  if constexpr (builtin_integer<H>) {
    return 8 * sizeof(H) - (is_negative(static_cast<H>(-1)) ? 1 : 0);
  } else if constexpr (std::numeric_limits<H>::is_bounded) {
    return std::numeric_limits<H>::digits;
  } else {
    return (std::numeric_limits<std::size_t>::max)();
  }
}

template <heap_type N>
constexpr std::size_t bit_length(const N& number) {
  if constexpr (multiprecision_integer<N>) {
    return number == 0 ? 0 : std::size_t{msb(number)} + 1;
  } else if constexpr (sizeof(N) > 8) {
    const auto high = static_cast<std::uint64_t>(number >> 64);
    return high != 0 ? 64 + bit_length(high) : bit_length(static_cast<std::uint64_t>(number));
  } else {
    return static_cast<std::size_t>(64 - std::countl_zero(static_cast<std::uint64_t>(number)));
  }
}

template <heap_type N>
constexpr bool has_bit(const N& number, std::size_t bit) {
  if constexpr (multiprecision_integer<N>) {
    return bit_test(number, static_cast<unsigned>(bit));
  } else {
    return bit < 8 * sizeof(N) && ((number >> bit) & 1U) != 0;
  }
}

/// The 64-bit words in a number. Its bytes and the price of arithmetic on it grow with these.
template <heap_type N>
constexpr std::uint64_t words_in(const N& number) {
  return 1 + bit_length(number) / 64;
}

/// `number`, or the largest 64-bit number if that is smaller.
template <heap_type N>
constexpr std::uint64_t clamped(const N& number) {
  return bit_length(number) > 64 ? (std::numeric_limits<std::uint64_t>::max)()
                                 : static_cast<std::uint64_t>(number);
}

template <heap_type N>
constexpr std::uint64_t remainder(const N& number, std::uint64_t divisor) {
  return static_cast<std::uint64_t>(N(number % divisor));
}

}  // namespace detail
}  // namespace takeaway
