// Text copied from a book, a web page or LaTeX, as it would be typed.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "takeaway/base/text.hpp"

namespace takeaway {
namespace detail {

struct printed_sign {
  std::string_view printed;  // in UTF-8
  std::string_view typed;
};

/// A thin space groups digits, as an underscore does. A superscript is typed after a caret.
inline constexpr std::array<printed_sign, 45> printed_signs{{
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
    {"\xe3\x80\x81", ", "},   // ideographic comma
    {"\xe3\x80\x80", " "},    // ideographic space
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

/// The sign that `text` starts with, or null.
constexpr const printed_sign* leading_sign(std::string_view text) noexcept {
  if (!may_start_sign(text[0])) return nullptr;
  for (const printed_sign& sign : printed_signs) {
    if (text.starts_with(sign.printed)) return &sign;
  }
  return nullptr;
}

/// The ASCII character whose full-width form, from U+FF01 to U+FF5E, starts `text`. Otherwise 0.
constexpr char leading_wide_form(std::string_view text) noexcept {
  if (text.size() < 3 || !text.starts_with('\xef') || (text[2] & 0xc0) != 0x80) return 0;
  const int code = ' ' + 64 * (text[1] - '\xbc') + (text[2] & 0x3f);
  return code > ' ' && code <= '~' ? static_cast<char>(code) : '\0';
}

}  // namespace detail

/// `text` with superscripts, dashes, ellipses, thin spaces, their LaTeX forms and full-width forms
/// written in ASCII. A raised dot becomes `raised_dot`: it multiplies in a number, and is the point
/// of a code.
TAKEAWAY_LAZY
std::string plain_text(std::string_view text, char raised_dot = '*') {
  if (std::none_of(text.begin(), text.end(), detail::may_start_sign)) return std::string(text);
  std::string plain;
  for (bool in_superscript = false; !text.empty();) {
    const detail::printed_sign* sign = detail::leading_sign(text);
    const bool is_superscript = sign != nullptr && sign->typed.size() == 2 && sign->typed[0] == '^';
    if (const std::string_view digits = detail::bracketed_exponent(text); !digits.empty()) {
      plain.append("^").append(digits);
      text.remove_prefix(digits.size() + 3);
    } else if (sign == nullptr) {
      const char narrow = detail::leading_wide_form(text);
      plain += narrow != 0 ? narrow : text[0];
      text.remove_prefix(narrow != 0 ? 3 : 1);
    } else {
      text.remove_prefix(sign->printed.size());
      const bool groups = sign->typed == "_" && !plain.empty() && detail::is_digit(plain.back()) &&
                          detail::leading_digits(text) == 3;
      if (sign->typed == ".") {
        plain += raised_dot;
      } else if (sign->typed == "_" && !groups) {
        plain += sign->printed == "{,}" ? sign->printed : " ";
      } else {
        plain += sign->typed.substr(is_superscript && in_superscript ? 1 : 0);
      }
    }
    in_superscript = is_superscript;
  }
  return plain;
}

}  // namespace takeaway
