// Turnips: turn three equally spaced coins.
//
// Count the coins from 0, in base 3. A head is worth nothing if its number has no digit 2, and else
// the k-th odious number, where the lowest 2 is in place k.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/coins/coins.hpp"

namespace takeaway {
namespace detail {

/// Finds the spacings d for which n - d and n - 2d together have a value. It chooses the digits of
/// d from the lowest up. What the later digits must do depends on little, so dead ends are
/// remembered.
template <class Turn>
class turnip_spacings {
 public:
  static constexpr std::size_t value_bound = 128;

  turnip_spacings(std::uint64_t coin, Turn& turn) : coin_(coin), turn_(turn) {}

  /// The value must be below the bound.
  void turn_all_to(std::uint64_t value) { extend({.rest = coin_ - 1, .wanted = value}); }

 private:
  static constexpr std::size_t most_places = 41;

  /// One of the two subtractions, part way through.
  struct difference {
    std::uint64_t borrow = 0;
    bool has_two = false;

    std::size_t index() const noexcept { return static_cast<std::size_t>(borrow) * 2 + has_two; }
  };

  struct choice {
    std::uint64_t rest;    ///< The digits of n from this place on.
    std::uint64_t wanted;  ///< What the differences that have no 2 yet must be worth.
    std::size_t place = 0;
    std::uint64_t unit = 1;
    std::uint64_t spacing = 0;
    difference nearer = {};
    difference further = {};
  };

  static void subtract(std::uint64_t amount, difference& from, choice& made) {
    const std::uint64_t lent = made.rest % 3 + 6 - amount - from.borrow;
    from.borrow = 2 - lent / 3;
    if (from.has_two || lent % 3 != 2) return;
    from.has_two = true;
    made.wanted ^= odious(made.place);
  }

  /// Whether any spacing begins so.
  bool extend(const choice& made) {
    if (made.rest == 0) {
      if (made.wanted != 0 || made.further.borrow != 0) return false;
      if (made.spacing != 0) turn_(coin_ - 2 * made.spacing, coin_ - made.spacing);
      return true;
    }
    const std::size_t index =
        ((made.place * 4 + made.nearer.index()) * 6 + made.further.index()) * value_bound +
        static_cast<std::size_t>(made.wanted);
    if (is_dead_end_[index]) return false;
    bool any = false;
    for (std::uint64_t digit = 0; digit < 3 && turn_.wants_more(); ++digit) {
      choice next = made;
      subtract(digit, next.nearer, next);
      subtract(2 * digit, next.further, next);
      next.spacing += digit * next.unit;
      next.rest /= 3;
      next.unit *= 3;
      ++next.place;
      if (may_reach(next) && extend(next)) any = true;
    }
    is_dead_end_[index] = !any;
    return any;
  }

  static bool may_reach(const choice& made) noexcept {
    if (made.wanted == 0 || (!made.nearer.has_two && !made.further.has_two)) return true;
    return made.nearer.has_two != made.further.has_two && made.wanted / 2 >= made.place &&
           made.wanted == odious(made.wanted / 2);
  }

  std::uint64_t coin_;
  Turn& turn_;
  std::vector<bool> is_dead_end_ = std::vector<bool>(most_places * 4 * 6 * value_bound);
};

}  // namespace detail

namespace coins {

struct turnips {
  static bool allows(std::span<const std::uint64_t> turned) {
    return turned.size() == 3 && turned[1] - turned[0] == turned[2] - turned[1];
  }

  static void for_each_turn(std::uint64_t coin, auto turn) {
    for (std::uint64_t spacing = 1; 2 * spacing < coin && turn.wants_more(); ++spacing) {
      turn(coin - 2 * spacing, coin - spacing);
    }
  }

  static constexpr std::uint64_t grundy(std::uint64_t coin) noexcept {
    for (std::uint64_t rest = coin - 1, place = 0; rest != 0; rest /= 3, ++place) {
      if (rest % 3 == 2) return detail::odious(place);
    }
    return 0;
  }

  template <class Turn>
  static void for_each_turn_to(std::uint64_t coin, std::uint64_t value, Turn turn) {
    using spacings = detail::turnip_spacings<Turn>;
    if (value < spacings::value_bound) spacings(coin, turn).turn_all_to(value);
  }
};

}  // namespace coins
}  // namespace takeaway
