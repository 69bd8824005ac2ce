// Arithmetic on heap sizes that never wraps or narrows silently.
#pragma once

#include "takeaway/base/decimal.hpp"

namespace takeaway::detail {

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
    raise(input_error(short_decimal(a) + " + " + short_decimal(b) +
                      " does not fit in the heap type"));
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

}  // namespace takeaway::detail
