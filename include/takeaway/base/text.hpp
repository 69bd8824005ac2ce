// Reading names as people type them, and showing their text in messages.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "takeaway/base/decimal.hpp"
#include "takeaway/platform/lazy.hpp"

namespace takeaway::detail {

constexpr bool is_space(char c) noexcept { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) noexcept {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr std::string_view trimmed(std::string_view text) noexcept {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// A name in lower case, without spaces, hyphens, underscores and apostrophes.
TAKEAWAY_LAZY
std::string bare_name(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (!is_space(c) && c != '-' && c != '_' && c != '\'') name += to_lower(c);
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

/// The end of a message about an unknown name: the nearest known one, or else all of them.
TAKEAWAY_LAZY
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known) {
  const std::string name = bare_name(typed.substr(0, 64));
  std::size_t least = 2 + name.size() / 4;
  std::string nearest;
  std::string all;
  for (const std::string_view candidate : known) {
    const std::string bare = bare_name(candidate.substr(0, candidate.find(':')));
    const bool begun = name.size() > 2 && bare.starts_with(name);
    const std::size_t distance = begun ? 1 : edit_distance(name, bare);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
    all.append(all.empty() ? "" : ", ").append(candidate);
  }
  return nearest.empty() ? "; choose from " + all : "; did you mean '" + nearest + "'?";
}

}  // namespace takeaway::detail

namespace takeaway {

// For programs that read names of their own, and want their messages to be like the library's.
using detail::bare_name;
using detail::in_quotes;
using detail::pieces;
using detail::short_decimal;
using detail::suggestion;
using detail::trimmed;

}  // namespace takeaway
