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
  /// The splits whose smaller part has a value u with given low two bits. Those bits fix how far
  /// each part is from its value, so both the sum and the xor of the two values are known. The
  /// values then share the bits (sum - xor) / 2, and u has any subset of the bits of the xor.
  template <heap_type N>
  class split_family {
   public:
    split_family(const N& heap, const N& value, unsigned low) : free_(N(value >> 2) << 2) {
      const auto value_low = static_cast<unsigned>(detail::remainder(value, 4));
      // A part is worth its size - 1 + offset(the low two bits of that value).
      const auto offset = [](unsigned bits) { return bits == 0 ? 2U : bits == 3 ? 0U : 1U; };
      const N sum = detail::checked_sum(N(heap - 2), N(offset(low) + offset(low ^ value_low)));
      if (sum < value || detail::has_bit(N(sum - value), 0)) return;
      const N shared = (sum - value) / 2;
      if ((shared & value) != 0 || detail::remainder(shared, 4) != (low & ~value_low)) return;
      fixed_ = shared | low;
      open_ = true;
      if (fixed_ == 0) advance();
    }

    bool open() const { return open_; }
    N part() const { return grundy(N(fixed_ | subset_)); }

    /// Counts upwards within the free bits.
    void advance() {
      const N unused = free_ ^ subset_;
      open_ = unused != 0;
      if (open_) subset_ ^= N(unused ^ N(unused - 1)) & free_;
    }

   private:
    N free_;
    N fixed_ = 0;
    N subset_ = 0;
    bool open_ = false;
  };

  template <heap_type N, class Take>
  static void for_each_split_to(const N& heap, const N& value, Take& take) {
    if (heap < 2) return;
    std::array<split_family<N>, 4> families{
        {{heap, value, 0}, {heap, value, 1}, {heap, value, 2}, {heap, value, 3}}};
    while (take.wants_more()) {
      split_family<N>* next = nullptr;
      for (auto& family : families) {
        if (family.open() && (next == nullptr || family.part() < next->part())) next = &family;
      }
      if (next == nullptr || next->part() > heap / 2) return;
      const N part = next->part();
      take(0, part, N(heap - part));
      next->advance();
    }
  }
};

}  // namespace takeaway
