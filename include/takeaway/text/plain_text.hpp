// Text as people type it or copy it from a book, a web page or LaTeX, made plain for the readers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "takeaway/base/heap.hpp"

namespace takeaway {
namespace detail {

constexpr bool is_space(char c) noexcept { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr bool is_among(char c, std::string_view some) noexcept {
  return some.find(c) != std::string_view::npos;
}
constexpr char to_lower(char c) noexcept {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

struct printed_sign {
  std::string_view printed;  // in UTF-8
  std::string_view typed;
};

/// A thin or no-break space may group digits, as an underscore does. A superscript is typed after a
/// caret.
inline constexpr std::array<printed_sign, 47> printed_signs{{
    {"\xef\xbb\xbf", " "},    // byte order mark
    {"\xc2\xa0", "_"},        // no-break space
    {"\xe2\x80\x87", "_"},    // figure space
    {"\xe2\x80\x89", "_"},    // thin space
    {"\xe2\x80\x8a", "_"},    // hair space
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

/// Whether `text` ends with one to three digits, as a group of thousands has.
constexpr bool ends_with_group(std::string_view text) noexcept {
  const std::size_t digits = text.size() - (text.find_last_not_of("0123456789") + 1);
  return digits >= 1 && digits <= 3;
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

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
TAKEAWAY_LAZY
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> cost((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t* here = &cost[i * width + j];
      *here = i + j;
      if (i == 0 || j == 0) continue;
      const std::size_t replace = *(here - width - 1) + (a[i - 1] == b[j - 1] ? 0 : 1);
      *here = (std::min)({*(here - width) + 1, *(here - 1) + 1, replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        *here = (std::min)(*here, *(here - 2 * width - 2) + 1);
      }
    }
  }
  return cost.back();
}

}  // namespace detail

using detail::in_quotes;
using detail::short_decimal;

constexpr std::string_view trimmed(std::string_view text) noexcept {
  while (!text.empty() && detail::is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && detail::is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// A name in lower case, without spaces, hyphens, underscores and apostrophes.
TAKEAWAY_LAZY
std::string bare_name(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (!detail::is_space(c) && c != '-' && c != '_' && c != '\'') name += detail::to_lower(c);
  }
  return name;
}

/// The pieces of `text` between any of `separators`, trimmed, without the empty ones.
TAKEAWAY_LAZY
std::vector<std::string_view> pieces(std::string_view text, std::string_view separators) {
  // A table, as `find_first_of` would search the separators anew for each character.
  std::array<bool, 256> separates{};
  for (const char c : separators) separates[static_cast<unsigned char>(c)] = true;
  std::vector<std::string_view> found;
  found.reserve(8);
  while (!text.empty()) {
    std::size_t end = 0;
    while (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) ++end;
    if (const auto piece = trimmed(text.substr(0, end)); !piece.empty()) found.push_back(piece);
    text.remove_prefix((std::min)(end + 1, text.size()));
  }
  return found;
}

/// The end of a message about an unknown name: the nearest known one, or else all of them.
TAKEAWAY_LAZY
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known) {
  const std::string name = bare_name(typed.substr(0, 64));
  std::size_t least = 2 + name.size() / 4;
  std::string_view nearest;
  std::string all;
  for (const std::string_view candidate : known) {
    const std::string bare = bare_name(candidate.substr(0, candidate.find(':')));
    const bool begun = name.size() > 2 && bare.starts_with(name);
    const std::size_t distance = begun ? 1 : detail::edit_distance(name, bare);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
    all.append(all.empty() ? "" : ", ").append(candidate);
  }
  return nearest.empty() ? detail::joined({"; choose from ", all})
                         : detail::joined({"; did you mean '", nearest, "'?"});
}

/// `text` with superscripts, dashes, ellipses, thin spaces, their LaTeX forms and full-width forms
/// written in ASCII. A raised dot becomes `raised_dot`: it multiplies in a number, and is the point
/// of a code.
TAKEAWAY_LAZY
std::string plain_text(std::string_view text, char raised_dot = '*') {
  if (std::none_of(text.begin(), text.end(), [](char c) { return detail::may_start_sign(c); }))
    return std::string(text);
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
      const bool groups =
          sign->typed == "_" && detail::leading_digits(text) == 3 && detail::ends_with_group(plain);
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
