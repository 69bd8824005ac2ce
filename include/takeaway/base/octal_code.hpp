// The code of a take-and-break game: its digits, and how they are read and written.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/heap.hpp"

namespace takeaway {
namespace detail {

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
TAKEAWAY_COLD std::string append_digits(std::string_view letters,
                                        std::vector<std::uint8_t>& digits) {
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
TAKEAWAY_COLD std::string read_code_digits(std::string_view code, std::vector<std::uint8_t>& head,
                                           std::vector<std::uint8_t>& tail) {
  std::string text;
  for (std::size_t at = 0, word = 0; at < code.size(); at = word + 1) {
    word = (std::min)(code.find_first_not_of(" \t\n\r", at), code.size());
    if (word == code.size()) break;
    const char c = code[word];
    const auto is_mark = [](char each) { return each == '.' || each == '['; };
    if (word != at && !text.empty() && !is_mark(text.back()) && !is_mark(c) && c != ']') {
      return joined({"has ", in_quotes(code.substr(word)), " left over after a space"});
    }
    text += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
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
TAKEAWAY_COLD std::string read_code(std::string_view code, std::vector<std::uint8_t>& head,
                                    std::vector<std::uint8_t>& tail) {
  const std::string fault = read_code_digits(code, head, tail);
  return fault.empty() ? fault : joined({"the code ", in_quotes(code), " ", fault});
}

TAKEAWAY_COMPILED_ONCE(std::string read_code<>(std::string_view, std::vector<std::uint8_t>&,
                                               std::vector<std::uint8_t>&));

}  // namespace detail

/// The code of a take-and-break game. The k-th digit says what taking k may leave of the
/// heap: nothing (1), one heap (2), two (4) or three (8). The digit before the point is for taking
/// nothing. A `!` after a digit bars equal parts. Digits in brackets repeat for ever.
/// Examples: "0.77", ".6", "4!.0", "0.3F", "0.1[37]".
class octal_code {
 public:
  static constexpr std::size_t max_digits = detail::max_code_digits;

  TAKEAWAY_LAZY
  explicit octal_code(std::string_view code) {
    const std::string fault = detail::read_code(code, head_, tail_);
    if (!fault.empty()) detail::raise(input_error(fault));
    shorten();
  }

  /// A code with no tail, from its digits for taking 0, 1, 2, ... Adding 16 to one stands for `!`.
  TAKEAWAY_LAZY
  explicit octal_code(std::vector<std::uint8_t> digits) : head_(std::move(digits)) {
    if (const char* fault = detail::why_not_digits(head_)) {
      detail::raise(input_error(detail::joined({"a code ", fault})));
    }
    shorten();
  }

  /// The digits for taking 0, 1, 2, ..., up to the tail.
  const std::vector<std::uint8_t>& head() const noexcept { return head_; }
  /// The digits that repeat after those. Empty for a finite code.
  const std::vector<std::uint8_t>& tail() const noexcept { return tail_; }

  /// The bits that occur in any digit.
  unsigned all_bits() const noexcept {
    unsigned bits = 0;
    for (const unsigned each : head_) bits |= each;
    for (const unsigned each : tail_) bits |= each;
    return bits;
  }

  /// The most heaps that a move can leave, or 1 if it can leave none.
  std::size_t most_parts() const noexcept {
    const unsigned bits = all_bits();
    return (bits & detail::leaves_three) != 0 ? 3 : (bits & detail::leaves_two) != 0 ? 2 : 1;
  }

  friend bool operator==(const octal_code&, const octal_code&) = default;

  /// None for a code with a tail, nor where equal parts are barred, as `move_bounds` cannot say so.
  std::optional<move_bounds> bounds() const noexcept {
    if (!tail_.empty() || (all_bits() & detail::unequal_parts) != 0) return std::nullopt;
    return move_bounds{head_.size() - 1, most_parts()};
  }

  TAKEAWAY_LAZY
  TAKEAWAY_COLD std::string text() const {
    std::string code;
    const auto append = [&](unsigned bits) {
      code += "0123456789ABCDEF"[bits % 16];
      if ((bits & detail::unequal_parts) != 0) code += '!';
    };
    append(head_[0]);
    code += '.';
    for (std::size_t k = 1; k < head_.size(); ++k) append(head_[k]);
    if (tail_.empty()) return head_.size() == 1 ? code + '0' : code;
    code += '[';
    for (const unsigned each : tail_) append(each);
    return code + ']';
  }

  template <heap_type N>
  unsigned digit(const N& amount) const {
    if (amount < head_.size()) return head_[static_cast<std::size_t>(amount)];
    if (tail_.empty()) return 0;
    const std::uint64_t place = detail::remainder(N(amount - head_.size()), tail_.size());
    return tail_[static_cast<std::size_t>(place)];
  }

 private:
  /// Gives each game one spelling: the shortest tail, begun as early as it can be.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD void shorten() {
    if (tail_.empty()) tail_ = {0};
    for (std::size_t length = 1; length < tail_.size(); ++length) {
      const auto second = tail_.begin() + static_cast<std::ptrdiff_t>(length);
      if (tail_.size() % length == 0 && std::equal(second, tail_.end(), tail_.begin())) {
        tail_.resize(length);
      }
    }
    std::size_t start = 0;
    while (head_.size() > 1) {
      const std::size_t before = (start + tail_.size() - 1) % tail_.size();
      if (head_.back() != tail_[before]) break;
      head_.pop_back();
      start = before;
    }
    std::rotate(tail_.begin(), tail_.begin() + static_cast<std::ptrdiff_t>(start), tail_.end());
    if (tail_.size() == 1 && tail_[0] == 0) tail_.clear();
  }

  std::vector<std::uint8_t> head_;
  std::vector<std::uint8_t> tail_;
};

}  // namespace takeaway
