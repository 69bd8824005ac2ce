// Big numbers in decimal, and the steps that it takes to write them.
//
// Writing a number takes time quadratic in its length. But the moves in one huge heap leave many
// numbers that differ only in their last digits, so the digits before those are kept for the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "limits.hpp"
#include "takeaway/big.hpp"

namespace cli {

inline constexpr std::size_t tail_digits = 18;
inline constexpr std::uint64_t tail_scale = 1'000'000'000'000'000'000;

inline std::string text_of(const takeaway::big& number) {
  if (words_of(number) == 1) return std::to_string(static_cast<std::uint64_t>(number));
  static takeaway::big kept_head;
  static std::string kept_digits;
  takeaway::big head = number / tail_scale;
  const std::string tail = std::to_string(static_cast<std::uint64_t>(number - head * tail_scale));
  if (head != kept_head) {
    kept_digits = head.str();
    kept_head = std::move(head);
  }
  return kept_digits + std::string(tail_digits - tail.size(), '0') + tail;
}

/// Charges for `text_of` beforehand, so that a limit leaves no half of an answer. The numbers must
/// come in the order in which they will be written.
class text_bill {
 public:
  static constexpr std::uint64_t word_price = 40;

  explicit text_bill(takeaway::budget& meter) : meter_(&meter) {}

  /// Throws `limit_error`.
  void add(const takeaway::big& number) {
    constexpr std::uint64_t long_number_price = 300;
    constexpr std::uint64_t division_price = 2;  // for each pair of words
    const std::uint64_t words = words_of(number);
    charge(*meter_, word_price * words);
    if (words == 1) return;
    takeaway::big head = number / tail_scale;
    charge(*meter_, long_number_price + (head == kept_head_ ? 0 : division_price * words * words));
    kept_head_ = std::move(head);
  }

  void add(const takeaway::heap_move<takeaway::big>& made) {
    add(made.take);
    add(made.left);
    for (const auto& more : made.also) add(more.take);
  }

  template <class Element>
  void add(const std::vector<Element>& list) {
    for (const Element& each : list) add(each);
  }

 private:
  takeaway::budget* meter_;
  takeaway::big kept_head_;
};

/// A long number by its first digits and their count. Throws `limit_error`.
inline std::string short_text(const takeaway::big& number, takeaway::budget& meter) {
  constexpr std::uint64_t long_word_price = 400;
  constexpr std::uint64_t pairs_a_step = 8;  // of words, in raising ten to a power
  const std::uint64_t words = words_of(number);
  charge(meter,
         words == 1 ? text_bill::word_price : words * (long_word_price + words / pairs_a_step));
  return takeaway::short_decimal(number);
}

}  // namespace cli
