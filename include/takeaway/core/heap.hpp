// What a heap size can be, and arithmetic on heap sizes that never wraps or narrows silently.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#include "takeaway/core/errors.hpp"

namespace takeaway {
namespace detail {

__extension__ using int128 = __int128;
__extension__ using uint128 = unsigned __int128;

template <class T>
concept builtin_integer = (std::integral<T> && !std::same_as<T, bool>) || std::same_as<T, int128> ||
                          std::same_as<T, uint128>;

template <class T>
concept multiprecision_integer = std::is_class_v<T> && std::numeric_limits<T>::is_integer;

}  // namespace detail

/// A built-in integer type, `__int128`, or a Boost.Multiprecision integer.
template <class T>
concept heap_type = detail::builtin_integer<T> || detail::multiprecision_integer<T>;

namespace detail {

/// The type in which heaps of type H are computed. Algorithms call it `N`.
template <heap_type H>
using natural = std::conditional_t<multiprecision_integer<H>, H,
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
    return std::numeric_limits<std::size_t>::max();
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

/// The steps that one addition of numbers like this one costs, and an eighth of their bytes.
template <heap_type N>
constexpr std::uint64_t words_in(const N& number) {
  return 1 + bit_length(number) / 64;
}

[[gnu::cold, gnu::noinline]] inline std::string signed_decimal(bool negative, uint128 magnitude) {
  std::array<char, 40> digits{};
  char* first = digits.end();
  do {
    *--first = static_cast<char>('0' + static_cast<int>(magnitude % 10));
  } while ((magnitude /= 10) != 0);
  if (negative) *--first = '-';
  return joined({{first, digits.end()}});
}

template <heap_type H>
std::string decimal(const H& number) {
  if constexpr (multiprecision_integer<H>) {
    const bool is_small = !is_negative(number) && bit_length(number) <= 64;
    return is_small ? std::to_string(static_cast<std::uint64_t>(number)) : number.str();
  } else {
    const auto bits = static_cast<uint128>(number);  // NOLINT(bugprone-signed-char-misuse)
    return signed_decimal(is_negative(number), is_negative(number) ? 0 - bits : bits);
  }
}

/// A number as a message shows it.
template <heap_type H>
std::string brief(const H& number) {
  std::string digits = decimal(number);
  if constexpr (multiprecision_integer<H>) {
    if (digits.size() > 45) {
      return joined({digits.substr(0, 12), "... (", decimal(digits.size()), " digits)"});
    }
  }
  return digits;
}

template <heap_type H>
[[noreturn, gnu::cold, gnu::noinline]] void reject_number(const H& number, const char* what,
                                                          std::size_t bits) {
  throw input_error(
      is_negative(number)
          ? joined({what, " cannot be negative, but it is ", brief(number)})
          : joined({what, " of ", brief(number), " does not fit in ", decimal(bits), " bits"}));
}

/// `number` as a To. Throws if it is negative or does not fit.
template <heap_type To, heap_type From>
constexpr To exactly(const From& number, const char* what = "a heap") {
  if (is_negative(number) ||
      (bit_capacity<To>() < bit_capacity<From>() && bit_length(number) > bit_capacity<To>())) {
    reject_number(number, what, bit_capacity<To>());
  }
  return static_cast<To>(number);
}

/// `number`, or the largest 64-bit number if that is smaller.
template <heap_type N>
constexpr std::uint64_t clamped(const N& number) {
  return bit_length(number) > 64 ? std::numeric_limits<std::uint64_t>::max()
                                 : static_cast<std::uint64_t>(number);
}

template <heap_type N>
constexpr std::uint64_t remainder(const N& number, std::uint64_t divisor) {
  return static_cast<std::uint64_t>(N(number % divisor));
}

template <heap_type N>
constexpr bool sum_fits(const N& a, const N& b) {
  if constexpr (bit_capacity<N>() == std::numeric_limits<std::size_t>::max()) {
    return true;
  } else if constexpr (builtin_integer<N>) {
    return b <= static_cast<N>(~a);
  } else {
    return b <= std::numeric_limits<N>::max() - a;
  }
}

template <heap_type N>
constexpr N checked_sum(const N& a, const N& b) {
  if (!sum_fits(a, b)) {
    throw input_error(brief(a) + " + " + brief(b) + " does not fit in the heap type");
  }
  return a + b;
}

/// `base` to the `exponent`, where `one` is the identity of `times`. No product on the way is a
/// higher power, so a `times` that checks for overflow throws only if the result does not fit.
template <class Value, heap_type N, class Times>
constexpr Value raised(Value one, const Value& base, const N& exponent, Times times) {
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

}  // namespace detail
}  // namespace takeaway
