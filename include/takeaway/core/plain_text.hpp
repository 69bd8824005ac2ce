// Text copied from a book, a web page or LaTeX, as it would be typed.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "takeaway/core/text.hpp"

namespace takeaway {
namespace detail {

struct printed_sign {
  std::string_view printed;  // in UTF-8
  std::string_view typed;
};

/// A thin space groups digits, as an underscore does. A superscript is typed after a caret.
inline constexpr std::array<printed_sign, 43> printed_signs{{
    {"\xc2\xa0", " "},        // no-break space
    {"\xef\xbb\xbf", " "},    // byte order mark
    {"\xe2\x80\x89", "_"},    // thin space
    {"\xe2\x80\xaf", "_"},    // narrow no-break space
    {"\xe2\x88\x92", "-"},    // minus
    {"\xe2\x80\x93", "-"},    // en dash
    {"\xc3\x97", "*"},        // times
    {"\xc2\xb7", "."},        // middle dot
    {"\xe2\x8b\x85", "."},    // dot operator
    {"\xe2\x80\xa2", "."},    // bullet
    {"\xe2\x80\xa6", "..."},  // ellipsis
    {"\xe2\x8b\xaf", "..."},  // raised ellipsis
    {"\xe2\x88\xaa", ", "},   // union
    {"\xef\xbc\x8c", ", "},   // wide comma
    {"\xe2\x80\x98", "'"},    // curly quotes
    {"\xe2\x80\x99", "'"},
    {"\xe2\x80\x9c", "\""},
    {"\xe2\x80\x9d", "\""},
    {"\xe2\x9f\xa8", "("},  // angle brackets
    {"\xe2\x9f\xa9", ")"},
    {"\xe2\x81\xb0", "^0"},
    {"\xc2\xb9", "^1"},
    {"\xc2\xb2", "^2"},
    {"\xc2\xb3", "^3"},
    {"\xe2\x81\xb4", "^4"},
    {"\xe2\x81\xb5", "^5"},
    {"\xe2\x81\xb6", "^6"},
    {"\xe2\x81\xb7", "^7"},
    {"\xe2\x81\xb8", "^8"},
    {"\xe2\x81\xb9", "^9"},
    {"**", "^"},
    {"\\{", "{"},
    {"\\}", "}"},
    {"\\,", "_"},
    {"\\ldots", "..."},
    {"\\cdots", "..."},
    {"\\dots", "..."},
    {"\\cdot", "."},
    {"\\times", "*"},
    {"\\cup", ", "},
    {"\\left", ""},
    {"\\right", ""},
    {"{,}", "_"},
}};

constexpr std::size_t leading_digits(std::string_view text) noexcept {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  return count;
}

/// The digits of an exponent such as ^{18} or ^(18) at the start of `text`, if there is one.
constexpr std::string_view bracketed_exponent(std::string_view text) noexcept {
  if (!text.starts_with("^{") && !text.starts_with("^(")) return {};
  const std::size_t count = leading_digits(text.substr(2));
  return text.substr(2 + count).starts_with(text[1] == '{' ? '}' : ')') ? text.substr(2, count)
                                                                        : "";
}

constexpr bool may_start_sign(char c) noexcept {
  return static_cast<unsigned char>(c) > 0x7f || c == '\\' || c == '*' || c == '^' || c == '{';
}

}  // namespace detail

/// `text` with superscripts, dashes, ellipses, thin spaces and their LaTeX forms written in ASCII.
/// A raised dot becomes `raised_dot`: it multiplies in a number, and is the point of a code.
TAKEAWAY_LAZY
std::string plain_text(std::string_view text, char raised_dot = '*') {
  if (std::none_of(text.begin(), text.end(), detail::may_start_sign)) return std::string(text);
  std::string plain;
  bool in_superscript = false;
  while (!text.empty()) {
    if (const std::string_view digits = detail::bracketed_exponent(text); !digits.empty()) {
      plain.append("^").append(digits);
      text.remove_prefix(digits.size() + 3);
      continue;
    }
    detail::printed_sign sign{text.substr(0, 1), text.substr(0, 1)};
    bool is_known = false;
    for (std::size_t i = 0;
         i < detail::printed_signs.size() && detail::may_start_sign(text[0]) && !is_known; ++i) {
      is_known = text.starts_with(detail::printed_signs[i].printed);
      if (is_known) sign = detail::printed_signs[i];
    }
    text.remove_prefix(sign.printed.size());
    const bool is_superscript = sign.typed.size() == 2 && sign.typed[0] == '^';
    if (is_superscript && in_superscript) sign.typed.remove_prefix(1);
    in_superscript = is_superscript;
    if (is_known && sign.typed == ".") sign.typed = {&raised_dot, 1};
    if (is_known && sign.typed == "_") {
      const bool groups =
          !plain.empty() && detail::is_digit(plain.back()) && detail::leading_digits(text) == 3;
      if (!groups) sign.typed = sign.printed[0] == '{' ? sign.printed : " ";
    }
    plain += sign.typed;
  }
  return plain;
}

}  // namespace takeaway
