// Heap sizes as text.
#pragma once

#include <array>
#include <string>

#include "takeaway/base/errors.hpp"
#include "takeaway/base/heap.hpp"

namespace takeaway::detail {

template <builtin_integer N>
TAKEAWAY_COLD std::string signed_decimal(bool negative, N magnitude) {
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

}  // namespace takeaway::detail
