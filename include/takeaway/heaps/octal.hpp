// Take-and-break games: any code, Grundy's game and Lasker's Nim.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "takeaway/heaps/code_moves.hpp"

namespace takeaway {

/// Gives a rule that states its `code()` the `for_each_move` that follows from it.
template <class Rule>
struct moves_from_code {
  template <class Take>
  void for_each_move(std::uint64_t heap, Take take) const {
    const auto tell = [&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
      if (parts.size() < 2) take(amount);
      if (parts.size() == 2) take(amount, parts[0], parts[1]);
      if (parts.size() == 3) take(amount, parts[0], parts[1], parts[2]);
      return detail::wants_more(take);
    };
    detail::for_each_code_move(static_cast<const Rule&>(*this).code(), heap, tell);
  }
};

/// A take-and-break game, given by its code, such as "0.77" for Kayles.
class octal : public octal_code, public moves_from_code<octal> {
 public:
  using trusted_rule = octal;

  TAKEAWAY_LAZY
  explicit octal(std::string_view text) : octal_code(text) {}
  explicit octal(octal_code given) noexcept : octal_code(std::move(given)) {}

  const octal_code& code() const noexcept { return *this; }
  std::string name() const { return text(); }
};

/// Split a heap into two unequal heaps.
struct grundys_game : octal {
  using trusted_rule = grundys_game;

  TAKEAWAY_LAZY
  grundys_game() : octal("4!.0") {}
};

/// Lasker's Nim: take any amount from one heap, or split a heap in two and take nothing.
/// The values are those of Nim with 4k+3 and 4k+4 swapped.
struct lasker : moves_from_code<lasker> {
  using trusted_rule = lasker;

  static std::string name() { return "lasker"; }
  static octal_code code() { return octal_code("4.[3]"); }
  static constexpr takeaway::period period() { return {1, 4, 4}; }

  template <heap_type N>
  static constexpr N grundy(const N& heap) {
    const std::uint64_t place = detail::remainder(heap, 4);
    if (place == 3) return detail::checked_sum(heap, N(1));
    return place == 0 && heap != 0 ? N(heap - 1) : heap;
  }

  template <heap_type N, class Take>
  static void for_each_move_to(const N& heap, const N& value, Take take) {
    for_each_split_to(heap, value, take);
    if (value > heap) return;
    const N rest = grundy(value);  // the swap is its own inverse
    if (rest < heap) take(N(heap - rest));
  }

 private:
  /// A part of the value 4U + low has the size 4U - 1 + offset[low]. So the low bits fix U + V for
  /// the two parts, and `value` is U xor V. Then U and V share the bits (sum - xor) / 2, and U has
  /// any subset of the xor. All low bits that allow this give the same sum.
  template <heap_type N, class Take>
  static void for_each_split_to(const N& heap, const N& value, Take& take) {
    constexpr std::array<unsigned, 4> offset{0, 2, 3, 5};
    const auto value_low = static_cast<unsigned>(detail::remainder(value, 4));
    const N differing = value >> 2;
    for (unsigned low = 0; low < 4; ++low) {
      const auto rest = detail::remainder(heap, 4) + 10 - offset[low] - offset[low ^ value_low];
      const N two_more = heap / 4 + rest / 4;  // than the sum, so that it is never negative
      if (rest % 4 != 0 || two_more < differing + 2 || detail::has_bit(N(two_more - differing), 0))
        continue;
      const N shared = N(two_more - differing) / 2 - 1;
      if ((shared & differing) == 0) return split_near(shared, heap, value, take);
    }
  }

  /// Tries as the smaller part each size that some such U can have, in rising order.
  template <heap_type N, class Take>
  static void split_near(const N& shared, const N& heap, const N& value, Take& take) {
    const N differing = value >> 2;
    N part = 1;
    for (N subset = 0; shared + subset <= heap / 8 + 1 && take.wants_more();) {
      const N block = 4 * N(shared + subset);
      for (part = block > part ? N(block - 1) : part; part <= block + 4 && part <= heap / 2;
           ++part) {
        if (N(grundy(part) ^ grundy(N(heap - part))) == value) take(0, part, N(heap - part));
      }
      const N unused = differing ^ subset;
      if (unused == 0) return;
      subset ^= N(unused ^ N(unused - 1)) & differing;  // counts upwards within those bits
    }
  }
};

}  // namespace takeaway
