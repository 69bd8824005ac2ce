// Positions as people write them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "takeaway/text/parse_number.hpp"

namespace takeaway {
namespace detail {

constexpr bool separates_numbers(char c) noexcept { return c == ',' || c == ';' || is_space(c); }

/// `text` without one pair of brackets around it.
constexpr std::string_view unbracketed(std::string_view text) {
  text = trimmed(text);
  for (const std::string_view pair : {"[]", "()", "{}"}) {
    if (text.starts_with(pair[0]) && text.ends_with(pair[1])) {
      return text.substr(1, text.size() - 2);
    }
  }
  return text;
}

}  // namespace detail

/// Calls `visit(item)` with the text of each number in a list, while it returns true. Commas,
/// semicolons and spaces separate them. So does a plus between plain numbers, as 3+3 is how a sum
/// of two heaps is written; 2^64+1 is one number.
template <class Visit>
bool for_each_list_item(std::string_view text, Visit visit) {
  bool is_first = true;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    bool has_power = false;
    for (end = start; end < text.size() && !detail::separates_numbers(text[end]); ++end) {
      has_power = has_power || text[end] == '^' || detail::to_lower(text[end]) == 'e';
    }
    std::string_view word = text.substr(start, end - start);
    if (word.empty()) continue;
    if (word == "+" && !is_first && !trimmed(text.substr(end)).empty()) continue;
    is_first = false;
    for (std::size_t plus = 1; !has_power && plus + 1 < word.size(); ++plus) {
      if (word[plus] != '+' || !detail::is_digit(word[plus + 1])) continue;
      if (!visit(word.substr(0, plus))) return false;
      word.remove_prefix(plus + 1);
      plus = 0;
    }
    if (!visit(word)) return false;
  }
  return true;
}

/// Why two items of one list cannot be told from one number, or nothing. No list writes 000 or 050
/// after up to three digits and a bare comma, unless the comma groups thousands.
TAKEAWAY_LAZY
std::string why_ambiguous(std::string_view before, std::string_view item) {
  if (item.size() != 3 || item[0] != '0' || !detail::is_digit(item[1])) return {};
  if (before.empty() || before.size() > 3 || before[0] == '0') return {};
  const char* gap = before.data() + before.size();
  if (item.data() != gap + 1 || *gap != ',') return {};
  return in_quotes({before.data(), before.size() + 4}) +
         " is ambiguous: the comma may group thousands or separate numbers; "
         "leave it out, or put a space after it";
}

/// A heap from text, as for `parse_number`.
template <heap_type H = std::uint64_t>
H parse_heap(std::string_view text) {
  return parse_number<H>(text, "the heap");
}

/// Heaps from text such as "1 3 5 7", "1,3,5,7", "[1, 3, 5, 7]" or "1+3+5+7".
template <heap_type H = std::uint64_t>
result<std::vector<H>> try_parse_heaps(std::string_view text) {
  const std::string plain = plain_text(text);
  std::vector<H> heaps;
  std::string fault;
  std::string_view before;
  for_each_list_item(detail::unbracketed(plain), [&](std::string_view item) {
    const result<H> heap = try_parse_number<H>(item, "the heap");
    fault = heap ? why_ambiguous(before, item) : heap.why().message;
    before = item;
    if (heap) heaps.push_back(*heap);
    return fault.empty();
  });
  if (!fault.empty()) return refusal{fault};
  return heaps;
}

/// The same, but raises `input_error`.
template <heap_type H = std::uint64_t>
std::vector<H> parse_heaps(std::string_view text) {
  return *try_parse_heaps<H>(text);
}

}  // namespace takeaway
