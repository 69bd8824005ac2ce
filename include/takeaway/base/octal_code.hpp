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
#include "takeaway/base/reading.hpp"

namespace takeaway {
namespace detail {

// The bits of a digit.
inline constexpr unsigned leaves_none = 1;
inline constexpr unsigned leaves_one = 2;
inline constexpr unsigned leaves_two = 4;
inline constexpr unsigned leaves_three = 8;
inline constexpr unsigned unequal_parts = 16;  ///< No two of the parts may be equal.
inline constexpr unsigned plain_take = leaves_none | leaves_one;
inline constexpr unsigned leaves_several = leaves_two | leaves_three;

}  // namespace detail

/// The code of a take-and-break game. The k-th digit says what taking k may leave of the
/// heap: nothing (1), one heap (2), two (4) or three (8). The digit before the point is for taking
/// nothing. A `!` after a digit bars equal parts. Digits in brackets repeat for ever.
/// Examples: "0.77", ".6", "4!.0", "0.3F", "0.1[37]".
class octal_code {
 public:
  static constexpr std::size_t max_digits = 100'000;

  TAKEAWAY_LAZY
  explicit octal_code(std::string_view code, detail::reading&& in = {}) : octal_code(code, in) {
    if (in.failed()) detail::reject("{}", {in.why.message});
  }

  /// For the library's readers, which raise nothing.
  TAKEAWAY_LAZY
  TAKEAWAY_ENTRY octal_code(std::string_view code, detail::reading& in) {
    read(code, in);
    in.introduce("the code {:?} ", {code});
    shorten();
  }

  /// A code with no tail, from its digits for taking 0, 1, 2, ... Adding 16 to one stands for `!`.
  TAKEAWAY_LAZY
  TAKEAWAY_ENTRY explicit octal_code(std::vector<std::uint8_t> digits) : head_(std::move(digits)) {
    detail::reading in;
    check_head(in);
    if (in.failed()) detail::reject("a code {}", {in.why.message});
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
  TAKEAWAY_ENTRY std::string text() const {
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
  static constexpr const char* needs_brackets =
      "must end with its repeating digits in brackets, as in 0.1[3]";

  /// Its faults lack their subject.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD void read(std::string_view code, detail::reading& in) {
    const std::string text = squeezed(code, in);
    const std::size_t point = text.find('.');
    if (point == std::string::npos) return in.fail("needs a point, as in 0.77");
    const std::string_view fraction = std::string_view(text).substr(point + 1);
    if (fraction.empty()) in.fail("needs a digit after the point");

    append(point == 0 ? "0" : std::string_view(text.data(), point), head_, in);
    if (in.failed()) return;
    for (; head_.size() > 1; head_.pop_back()) {
      if (std::exchange(head_[head_.size() - 2], head_.back()) != 0)
        in.fail("has several digits before the point; moves that add to a heap are not supported");
    }
    check_head(in);
    const std::size_t open = fraction.find('[');
    if (open != std::string_view::npos) {
      if (!fraction.ends_with(']') || open + 2 == fraction.size()) in.fail(needs_brackets);
      append(fraction.substr(open + 1, fraction.size() - open - 2), tail_, in);
    }
    append(fraction.substr(0, open), head_, in);
    if (head_.size() - 1 + tail_.size() > max_digits)
      in.fail("has more than {} digits", {max_digits});
  }

  TAKEAWAY_LAZY
  TAKEAWAY_COLD void check_head(detail::reading& in) const {
    if (head_.empty()) return in.fail("needs a digit for taking nothing");
    if ((head_[0] & detail::plain_take) != 0)
      in.fail("must start with 0, 4, 8 or C: a move that takes nothing has to split the heap");
    for (const unsigned digit : head_) {
      if (digit >= 2 * detail::unequal_parts)
        in.fail("has digits up to 15, plus 16 to bar equal parts");
      if (digit >= detail::unequal_parts && (digit & detail::leaves_several) == 0)
        in.fail("can bar equal parts only in a digit that splits the heap");
    }
  }

  /// In lower case. Spaces may stand only beside the point and the brackets.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD static std::string squeezed(std::string_view code, detail::reading& in) {
    std::string text;
    bool follows_space = false;
    for (std::size_t at = 0; at < code.size(); ++at) {
      const char c = code[at];
      const bool is_parted = std::exchange(follows_space, detail::is_among(c, " \t\n\r"));
      if (follows_space) continue;
      if (is_parted && !text.empty() && !detail::is_among(text.back(), ".[") &&
          !detail::is_among(c, ".[]"))
        in.fail("has {:?} left over after a space", {code.substr(at)});
      text += detail::to_lower(c);
    }
    return text;
  }

  TAKEAWAY_LAZY
  TAKEAWAY_COLD static void append(std::string_view letters, std::vector<std::uint8_t>& to,
                                   detail::reading& in) {
    for (std::size_t i = 0; i < letters.size() && !in.failed(); ++i) {
      const char letter = letters[i];
      const std::string_view rest = letters.substr(i);
      if (const std::size_t value = std::string_view("0123456789abcdef").find(letter); value < 16) {
        to.push_back(static_cast<std::uint8_t>(value));
      } else if ((letter == '!' || letter == '?') && i != 0) {
        // Two parts that are not all equal are unequal, so there '?' means what '!' does.
        if (letter == '?' && (to.back() & detail::leaves_three) != 0)
          in.fail("has '?' for three heaps that are not all equal, which is not supported");
        if ((to.back() & detail::leaves_several) != 0) to.back() |= detail::unequal_parts;
      } else if (letter == '{') {
        in.fail(
            "lists numbers of heaps in braces, which is not supported; a digit adds up 1, 2, 4 "
            "and 8 for moves that leave no, one, two and three heaps");
      } else if (letter == '(' || rest.starts_with("..") || letter == '\xcc') {  // or a dot above
        in.fail(needs_brackets);
      } else {
        const char* const more = " up to F; moves that leave four or more heaps are not supported";
        in.fail("has {:?}, which is not a digit{}",
                {(letter & 0x80) == 0 ? rest.substr(0, 1) : rest,
                 letter >= 'g' && letter <= 'v' ? more : ""});
      }
    }
  }

  /// Gives each game one spelling: the shortest tail, begun as early as it can be.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD void shorten() {
    if (tail_.empty()) tail_.push_back(0);
    const std::uint8_t* const tail = tail_.data();
    std::size_t length = 1;
    while (tail_.size() % length != 0 || !std::equal(tail + length, tail + tail_.size(), tail))
      ++length;
    std::size_t last = length - 1;  // the digit of the tail that would stand before its start
    for (; head_.size() > 1 && head_.back() == tail[last]; head_.pop_back())
      last = (last + length - 1) % length;
    std::vector<std::uint8_t> shortest(length == 1 && tail[0] == 0 ? 0 : length);
    for (std::uint8_t& digit : shortest) digit = tail[++last % length];
    tail_.swap(shortest);
  }

  std::vector<std::uint8_t> head_;
  std::vector<std::uint8_t> tail_;
};

TAKEAWAY_COMPILED_ONCE(void octal_code::read<>(std::string_view, detail::reading&));

}  // namespace takeaway
