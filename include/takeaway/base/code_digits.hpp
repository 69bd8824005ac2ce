// The digits of a take-and-break code, and how they are read from text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "takeaway/base/decimal.hpp"
#include "takeaway/base/text.hpp"

namespace takeaway::detail {

// The bits of a digit.
inline constexpr unsigned leaves_none = 1;
inline constexpr unsigned leaves_one = 2;
inline constexpr unsigned leaves_two = 4;
inline constexpr unsigned leaves_three = 8;
inline constexpr unsigned unequal_parts = 16;  ///< No two of the parts may be equal.
inline constexpr unsigned plain_take = leaves_none | leaves_one;

inline constexpr std::size_t max_code_digits = 100'000;

inline constexpr const char* repeats_in_brackets =
    "must end with its repeating digits in brackets, as in 0.1[3]";

/// The fault in the digits for taking 0, 1, 2, ..., or null.
TAKEAWAY_LAZY
const char* why_not_digits(const std::vector<std::uint8_t>& digits) {
  if (digits.empty()) return "needs a digit for taking nothing";
  if ((digits[0] & plain_take) != 0) {
    return "must start with 0, 4, 8 or C: a move that takes nothing has to split the heap";
  }
  for (const unsigned digit : digits) {
    if (digit >= 2 * unequal_parts) return "has digits up to 15, plus 16 to bar equal parts";
    if (digit >= unequal_parts && (digit & (leaves_two | leaves_three)) == 0) {
      return "can bar equal parts only in a digit that splits the heap";
    }
  }
  return nullptr;
}

/// Appends the digits of `letters`, which are in lower case. Returns the fault, or nothing.
TAKEAWAY_LAZY
std::string append_digits(std::string_view letters, std::vector<std::uint8_t>& digits) {
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const char letter = letters[i];
    const std::string_view rest = letters.substr(i);
    if (const std::size_t value = std::string_view("0123456789abcdef").find(letter); value < 16) {
      digits.push_back(static_cast<std::uint8_t>(value));
    } else if ((letter == '!' || letter == '?') && i != 0) {
      // Two parts that are not all equal are unequal, so there '?' means what '!' does.
      if (letter == '?' && (digits.back() & leaves_three) != 0) {
        return "has '?' for three heaps that are not all equal, which is not supported";
      }
      if ((digits.back() & (leaves_two | leaves_three)) != 0) digits.back() |= unequal_parts;
    } else if (letter >= 'g' && letter <= 'v') {
      return joined({"has ", in_quotes({&letter, 1}),
                     ", which is not a digit up to F; moves that leave four or more heaps are "
                     "not supported"});
    } else if (letter == '{') {
      return "lists numbers of heaps in braces, which is not supported; a digit adds up 1, 2, 4 "
             "and 8 for moves that leave no, one, two and three heaps";
    } else if (letter == '(' || rest.starts_with("..") || letter == '\xcc') {  // or a dot above
      return repeats_in_brackets;
    } else {
      const bool is_ascii = static_cast<unsigned char>(letter) < 0x80;
      return joined(
          {"has ", in_quotes(is_ascii ? rest.substr(0, 1) : rest), ", which is not a digit"});
    }
  }
  return {};
}

/// Fills the empty `head` and `tail`. Returns the fault, or nothing.
TAKEAWAY_LAZY
std::string read_code_digits(std::string_view code, std::vector<std::uint8_t>& head,
                             std::vector<std::uint8_t>& tail) {
  std::string text;
  for (const char c : code) {
    if (!is_space(c)) text += to_lower(c);
  }
  const std::size_t point = text.find('.');
  if (point == std::string::npos) return "needs a point, as in 0.77";
  std::string_view fraction = std::string_view(text).substr(point + 1);
  if (fraction.empty()) return "needs a digit after the point";

  std::string fault =
      append_digits(point == 0 ? "0" : std::string_view(text).substr(0, point), head);
  if (!fault.empty()) return fault;
  for (std::size_t i = 0; i + 1 < head.size(); ++i) {
    if (head[i] == 0) continue;
    return "has several digits before the point; moves that add to a heap are not supported";
  }
  head.erase(head.begin(), head.end() - 1);
  if (const char* why = why_not_digits(head)) return why;
  if (const std::size_t open = fraction.find('['); open != std::string_view::npos) {
    if (!fraction.ends_with(']') || open + 2 == fraction.size()) return repeats_in_brackets;
    fault = append_digits(fraction.substr(open + 1, fraction.size() - open - 2), tail);
    fraction = fraction.substr(0, open);
  }
  if (fault.empty()) fault = append_digits(fraction, head);
  if (!fault.empty() || head.size() - 1 + tail.size() <= max_code_digits) return fault;
  return joined({"has more than ", decimal(max_code_digits), " digits"});
}

/// As `read_code_digits`, with the whole message for a fault.
TAKEAWAY_LAZY
std::string read_code(std::string_view code, std::vector<std::uint8_t>& head,
                      std::vector<std::uint8_t>& tail) {
  const std::string fault = read_code_digits(code, head, tail);
  return fault.empty() ? fault : joined({"the code ", in_quotes(code), " ", fault});
}

TAKEAWAY_COMPILED_ONCE(std::string read_code<>(std::string_view, std::vector<std::uint8_t>&,
                                               std::vector<std::uint8_t>&));

}  // namespace takeaway::detail
