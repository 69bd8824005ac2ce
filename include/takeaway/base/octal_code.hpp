#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/checked.hpp"
#include "takeaway/base/code_digits.hpp"
#include "takeaway/base/move_bounds.hpp"

namespace takeaway {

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
  std::string text() const {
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
