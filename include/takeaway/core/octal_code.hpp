#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/core/checked.hpp"
#include "takeaway/core/text.hpp"

namespace takeaway {
namespace detail {

// The bits of a digit.
inline constexpr unsigned leaves_none = 1;
inline constexpr unsigned leaves_one = 2;
inline constexpr unsigned leaves_two = 4;
inline constexpr unsigned leaves_three = 8;
inline constexpr unsigned unequal_parts = 16;  ///< Qualifies `leaves_two`.
inline constexpr unsigned plain_take = leaves_none | leaves_one;

}  // namespace detail

/// The code of a take-and-break game. The k-th digit says what taking k may leave of the
/// heap: nothing (1), one heap (2), two (4) or three (8). The digit before the point is for taking
/// nothing, and a `!` after it bars equal halves. Digits in brackets repeat for ever.
/// Examples: "0.77", ".6", "4!.0", "0.3F", "0.1[37]".
class octal_code {
 public:
  static constexpr std::size_t max_digits = 100'000;

  TAKEAWAY_LAZY
  explicit octal_code(std::string_view code) {
    read(code);
    shorten();
  }

  /// A code with no tail, from its digits for taking 0, 1, 2, ...
  TAKEAWAY_LAZY
  explicit octal_code(std::vector<std::uint8_t> digits) : head_(std::move(digits)) {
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

  TAKEAWAY_LAZY
  std::string text() const {
    const auto letter = [](unsigned bits) { return "0123456789ABCDEF"[bits % 16]; };
    std::string code{letter(head_[0])};
    code += (head_[0] & detail::unequal_parts) != 0 ? "!." : ".";
    for (std::size_t k = 1; k < head_.size(); ++k) code += letter(head_[k]);
    if (tail_.empty()) return head_.size() == 1 ? code + '0' : code;
    code += '[';
    for (const unsigned each : tail_) code += letter(each);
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
  TAKEAWAY_LAZY
  void read(std::string_view code) {
    const auto fail = [code](const std::string& cause) {
      detail::raise(input_error("the code " + detail::in_quotes(code) + ' ' + cause));
    };
    const auto digits_of = [&](std::string_view letters) {
      std::vector<std::uint8_t> digits;
      for (const char letter : letters) {
        const std::size_t value = std::string_view("0123456789abcdef").find(letter);
        if (value > 15) fail("has " + detail::in_quotes({&letter, 1}) + ", which is not a digit");
        digits.push_back(static_cast<std::uint8_t>(value));
      }
      return digits;
    };

    std::string text;
    for (const char c : code) {
      if (!detail::is_space(c)) text += detail::to_lower(c);
    }
    const std::size_t point = text.find('.');
    if (point == std::string::npos) fail("needs a point, as in 0.77");
    std::string_view whole = std::string_view(text).substr(0, point);
    std::string_view fraction = std::string_view(text).substr(point + 1);
    if (fraction.empty()) fail("needs a digit after the point");

    const bool unequal = whole.ends_with('!');
    if (unequal) whole.remove_suffix(1);
    while (whole.starts_with('0')) whole.remove_prefix(1);
    head_ = whole.empty() ? std::vector<std::uint8_t>{0} : digits_of(whole);
    if (head_.size() > 1 || (head_[0] & detail::plain_take) != 0) {
      fail("must start with 0, 4, 8 or C: a move that takes nothing has to split the heap");
    }
    if (unequal && head_[0] != detail::leaves_two) fail("may have '!' only after a leading 4");
    if (unequal) head_[0] |= detail::unequal_parts;

    if (const std::size_t open = fraction.find('['); open != std::string_view::npos) {
      if (!fraction.ends_with(']') || open + 2 == fraction.size()) {
        fail("must end with its repeating digits in brackets, as in 0.1[3]");
      }
      tail_ = digits_of(fraction.substr(open + 1, fraction.size() - open - 2));
      fraction = fraction.substr(0, open);
    }
    for (const std::uint8_t each : digits_of(fraction)) head_.push_back(each);
    if (head_.size() - 1 + tail_.size() > max_digits) {
      fail("has more than " + std::to_string(max_digits) + " digits");
    }
  }

  /// Gives each game one spelling: the shortest tail, begun as early as it can be.
  TAKEAWAY_LAZY
  void shorten() {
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
