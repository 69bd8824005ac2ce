// Text as people type it or copy it from a book, a web page or LaTeX, made plain for the readers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/reading.hpp"

namespace takeaway {

using detail::in_quotes;
using detail::short_decimal;

constexpr std::string_view trimmed(std::string_view text) noexcept {
  while (!text.empty() && detail::is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && detail::is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// The pieces of `text` between any of `separators`, trimmed, without the empty ones.
TAKEAWAY_LAZY
std::vector<std::string_view> pieces(std::string_view text, std::string_view separators) {
  // A table, as `find_first_of` would search the separators anew for each character.
  std::array<bool, 256> separates{};
  for (const char c : separators) separates[static_cast<unsigned char>(c)] = true;
  std::vector<std::string_view> found;
  found.reserve(8);
  for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) ++end;
    const std::string_view piece = trimmed({&text[start], end - start});
    if (!piece.empty()) found.push_back(piece);
  }
  return found;
}

namespace detail {

/// Whether `word` is one of `words`, which have a space between them.
TAKEAWAY_LAZY
TAKEAWAY_COLD bool is_one_of(std::string_view word, std::string_view words) {
  return joined({" ", words, " "}).find(joined({" ", word, " "})) != std::string::npos;
}

TAKEAWAY_LAZY
TAKEAWAY_COLD std::string without(std::string_view marks, std::string_view text) {
  std::string rest;
  for (const char c : text) {
    if (!is_among(c, marks)) rest += c;
  }
  return rest;
}

constexpr std::size_t leading_digits(std::string_view text) noexcept {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  return count;
}

/// Whether a gap between these two may group thousands.
constexpr bool may_be_grouped(std::string_view before, std::string_view after) noexcept {
  const std::size_t digits = before.size() - (before.find_last_not_of("0123456789") + 1);
  return digits >= 1 && digits <= 3 && leading_digits(after) == 3;
}

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
TAKEAWAY_LAZY
TAKEAWAY_COLD std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> cost((a.size() + 1) * width);
  for (std::size_t i = 0, at = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j, ++at) {
      cost[at] = i + j;
      if (i == 0 || j == 0) continue;
      const std::size_t replace = cost[at - width - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[at] = (std::min)({cost[at - width] + 1, cost[at - 1] + 1, replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[at] = (std::min)(cost[at], cost[at - 2 * width - 2] + 1);
    }
  }
  return cost.back();
}

struct printed_sign {
  std::string_view typed;
  std::u16string_view characters;
  std::string_view markup = {};
};

/// A thin or no-break space may group digits, as an underscore does.
inline constexpr std::array<printed_sign, 19> printed_signs{{
    {" ", u"\ufeff\u3000"},                           // byte order mark, ideographic space
    {"_", u"\u00a0\u2007\u2009\u200a\u202f", "\\,"},  // no-break, figure, thin and hair spaces
    {"-", u"\u2212\u2013"},                           // minus, en dash
    {"*", u"\u00d7", "\\times"},
    {"...", u"\u2026", "\\ldots"},
    {"...", u"\u22ef", "\\cdots"},
    {".", u"\u00b7\u22c5\u2022", "\\cdot"},  // middle dot, dot operator, bullet
    {", ", u"\u222a\uff0c\u3001", "\\cup"},  // union, wide and ideographic commas
    {"'", u"\u2018\u2019"},                  // curly quotes
    {"\"", u"\u201c\u201d"},
    {"(", u"\u27e8"},  // angle brackets
    {")", u"\u27e9"},
    {"^", u"", "**"},
    {"{", u"", "\\{"},
    {"}", u"", "\\}"},
    {"_", u"", "{,}"},
    {"...", u"", "\\dots"},
    {"", u"", "\\left"},
    {"", u"", "\\right"},
}};

/// The character that starts `text` in two or three bytes of UTF-8, and how many. Otherwise 0
/// and 1.
constexpr std::pair<char16_t, std::size_t> leading_character(std::string_view text) noexcept {
  const std::size_t size = (text[0] & 0xe0) == 0xc0 ? 2 : (text[0] & 0xf0) == 0xe0 ? 3 : 1;
  int code = text[0] & 0x1f;
  for (std::size_t i = 1; i < size; ++i) {
    if (i == text.size() || (text[i] & 0xc0) != 0x80) return {0, 1};
    code = 64 * code + (text[i] & 0x3f);
  }
  if (code < (size == 2 ? 0x80 : 0x800)) return {0, 1};
  return {static_cast<char16_t>(code), size};
}

/// Appends what is typed for the sign that starts `text`, and returns the bytes of that sign.
/// `is_raised` says whether the last sign was a superscript, as a row of those needs one caret.
TAKEAWAY_LAZY
TAKEAWAY_COLD std::size_t type_sign(std::string_view text, char raised_dot, bool& is_raised,
                                    std::string& plain) {
  constexpr std::u16string_view raised =
      u"\u2070\u00b9\u00b2\u00b3\u2074\u2075\u2076\u2077\u2078\u2079";
  const auto [code, bytes] = leading_character(text);
  const bool was_raised = std::exchange(is_raised, raised.find(code) < 10);
  if (is_raised) {
    plain.append(was_raised ? "" : "^") += static_cast<char>('0' + raised.find(code));
    return bytes;
  }
  if (text.starts_with("^{") || text.starts_with("^(")) {  // as in 10^{18}
    const std::size_t end = 2 + leading_digits(text.substr(2));
    if (end != 2 && text.substr(end).starts_with(text[1] == '{' ? '}' : ')')) {
      plain.append("^").append(text.substr(2, end - 2));
      return end + 1;
    }
  }
  for (const printed_sign& sign : printed_signs) {
    const bool is_markup = !sign.markup.empty() && text.starts_with(sign.markup);
    if (!is_markup && sign.characters.find(code) == std::u16string_view::npos) continue;
    const std::size_t size = is_markup ? sign.markup.size() : bytes;
    const bool is_gap = sign.typed == "_" && !may_be_grouped(plain, text.substr(size));
    if (is_gap && sign.characters.empty()) break;  // a comma in braces is then no space
    plain += is_gap ? " " : sign.typed == "." ? std::string_view(&raised_dot, 1) : sign.typed;
    return size;
  }
  const bool is_full_width = code >= 0xff01 && code <= 0xff5e;
  plain += is_full_width ? static_cast<char>(code - 0xff01 + '!') : text[0];
  return is_full_width ? bytes : 1;
}

}  // namespace detail

/// `text` with superscripts, dashes, ellipses, thin spaces, their LaTeX forms and full-width forms
/// written in ASCII. A raised dot becomes `raised_dot`: it multiplies in a number, and is the point
/// of a code.
TAKEAWAY_LAZY
std::string plain_text(std::string_view text, char raised_dot = '*') {
  const auto is_plain = [](char c) {
    return (c & 0x80) == 0 && c != '\\' && c != '*' && c != '^' && c != '{';
  };
  std::string plain;
  for (bool is_raised = false; !text.empty();) {
    std::size_t size = 0;
    while (size < text.size() && is_plain(text[size])) ++size;
    plain += text.substr(0, size);
    is_raised = is_raised && size == 0;
    text.remove_prefix(size != 0 ? size : detail::type_sign(text, raised_dot, is_raised, plain));
  }
  return plain;
}
TAKEAWAY_COMPILED_ONCE(std::string plain_text<>(std::string_view, char));

/// A name in lower case, without spaces, hyphens, underscores and apostrophes.
TAKEAWAY_LAZY
TAKEAWAY_ENTRY std::string bare_name(std::string_view text) {
  std::string name = detail::without(" \t\n\v\f\r-_'", text);
  for (char& c : name) c = detail::to_lower(c);
  return name;
}

/// The end of a message about an unknown name: the nearest known one, or else all of them.
TAKEAWAY_LAZY
TAKEAWAY_ENTRY std::string suggestion(std::string_view typed,
                                      const std::vector<std::string_view>& known) {
  const std::string name = bare_name(typed.substr(0, 64));
  std::size_t least = 2 + name.size() / 4;
  std::string_view nearest;
  std::string all;
  for (const std::string_view candidate : known) {
    const std::string bare = bare_name(candidate.substr(0, candidate.find(':')));
    const bool begun = name.size() > 2 && bare.starts_with(name);
    const std::size_t distance = begun ? 1 : detail::edit_distance(name, bare);
    if (distance < least) nearest = candidate;
    least = (std::min)(least, distance);
    all.append(all.empty() ? "" : ", ").append(candidate);
  }
  return nearest.empty() ? phrase("; choose from {}", {all})
                         : phrase("; did you mean '{}'?", {nearest});
}

}  // namespace takeaway
