// What a heap size can be, its digits, and arithmetic on it that never wraps or narrows silently.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#include "takeaway/base/errors.hpp"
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

template <builtin_integer N>
TAKEAWAY_ENTRY std::string signed_decimal(bool negative, N magnitude) {
  std::array<char, 40> digits{};
  char* const end = digits.data() + digits.size();
  char* first = end;
  do {
    *--first = static_cast<char>('0' + static_cast<int>(magnitude % 10));
  } while ((magnitude /= 10) != 0);
  if (negative) *--first = '-';
  return joined({{first, static_cast<std::size_t>(end - first)}});
}

template <heap_type H>
std::string decimal(const H& number) {
  if constexpr (multiprecision_integer<H>) {
    const bool is_small = !is_negative(number) && bit_length(number) <= 64;
    return is_small ? std::to_string(static_cast<std::uint64_t>(number)) : number.str();
  } else {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse)
    const auto bits = static_cast<working_type<H>>(number);
    return signed_decimal(is_negative(number), is_negative(number) ? 0 - bits : bits);
  }
}

/// A number as a message shows it: a long one by its first digits and their count.
template <heap_type H>
std::string short_decimal(const H& number) {
  if constexpr (multiprecision_integer<H>) {
    constexpr std::size_t longest = 45;
    // The digits that are not shown are divided off, as spelling them out takes quadratic time.
    const std::size_t bits = is_negative(number) ? 0 : bit_length(number);
    const auto dropped = static_cast<unsigned>(bits < 4 * longest ? 0 : bits / 10 * 3 - longest);
    std::string digits = decimal(H(number / H(pow(H(10), dropped))));
    if (digits.size() + dropped <= longest) return digits;
    return joined({digits.substr(0, 12), "... (", decimal(digits.size() + dropped), " digits)"});
  } else {
    return decimal(number);
  }
}

/// Whether `number` is not negative, and a To can hold it.
template <heap_type To, heap_type From>
constexpr bool fits(const From& number) {
  return !is_negative(number) &&
         (bit_capacity<To>() >= bit_capacity<From>() || bit_length(number) <= bit_capacity<To>());
}

template <heap_type From>
TAKEAWAY_COLD std::string why_misfit(const From& number, const char* what, std::size_t bits) {
  if (is_negative(number)) {
    return joined({what, " cannot be negative, but it is ", short_decimal(number)});
  }
  return joined({what, " of ", short_decimal(number), " does not fit in ", decimal(bits), " bits"});
}

template <heap_type From>
[[noreturn]] TAKEAWAY_COLD void reject_number(const From& number, const char* what,
                                              std::size_t bits) {
  raise(input_error(why_misfit(number, what, bits)));
}

/// `number` as a To. Raises `input_error` unless it fits.
template <heap_type To, heap_type From>
constexpr To checked_cast(const From& number, const char* what = "a heap") {
  if (!fits<To>(number)) reject_number(number, what, bit_capacity<To>());
  return static_cast<To>(number);
}

template <heap_type N>
constexpr bool sum_fits(const N& a, const N& b) {
  if constexpr (bit_capacity<N>() == (std::numeric_limits<std::size_t>::max)()) {
    return true;
  } else if constexpr (builtin_integer<N>) {
    return b <= static_cast<N>(~a);
  } else {
    return b <= (std::numeric_limits<N>::max)() - a;
  }
}

template <heap_type N>
constexpr N checked_sum(const N& a, const N& b) {
  if (!sum_fits(a, b)) {
    raise(input_error(
        joined({short_decimal(a), " + ", short_decimal(b), " does not fit in the heap type"})));
  }
  return a + b;
}

/// a + b, or the largest 64-bit number if that does not fit.
constexpr std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) noexcept {
  return a + b < a ? ~std::uint64_t{0} : a + b;
}

/// a * b, likewise.
constexpr std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) noexcept {
  return b != 0 && a > ~std::uint64_t{0} / b ? ~std::uint64_t{0} : a * b;
}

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

/// The floor of the square root, or of the cube root, by Newton's method from above.
template <unsigned Degree = 2, heap_type N>
  requires(Degree == 2 || Degree == 3)
constexpr N floor_root(const N& number) {
  if (number < 2) return number;
  // The root of the upper half has half of the digits right, and each round doubles those.
  const std::size_t half = bit_length(number) / Degree / 2;
  N root = half < 32 ? N(N(1) << (2 * half + 2))
                     : N(N(floor_root<Degree>(N(number >> (Degree * half))) + 1) << half);
  for (;;) {
    const N next = ((Degree - 1) * root + number / (Degree == 2 ? root : N(root * root))) / Degree;
    if (next >= root) return root;
    root = next;
  }
}

}  // namespace detail
}  // namespace takeaway
