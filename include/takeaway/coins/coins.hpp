// The coin-turning games of Winning Ways.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/coins/coin_rule.hpp"

namespace takeaway {
namespace detail {

/// The numbers with an odd count of ones, 1, 2, 4, 7, 8, ..., counted from 0. All but the last bit
/// of one are its index, so the nim-sum of two is settled by the nim-sum of their indices.
constexpr std::uint64_t odious(std::uint64_t index) noexcept {
  return 2 * index + (std::popcount(index) % 2 == 0 ? 1 : 0);
}

/// Calls `visit(a, b)` for all a < b < bound whose nim-sum is `sum`, while `visit` returns true.
template <class Visit>
void for_each_pair_with_nim_sum(std::uint64_t sum, std::uint64_t bound, Visit visit) {
  const std::uint64_t top_bit = std::bit_floor(sum);  // it is in the larger of the two
  for (std::uint64_t b = top_bit; sum != 0 && b < bound; b = (b + 1) | top_bit) {
    if (!visit(b ^ sum, b)) return;
  }
}

/// Turns every set of `count` coins before `coin`. The next set moves up the first coin that has
/// room, and puts those before it back at the start.
template <class Turn>
void turn_every_set(std::size_t count, std::uint64_t coin, Turn& turn) {
  if (count >= coin) return;
  std::vector<std::uint64_t> set(count);
  for (std::size_t to_reset = count; turn.wants_more();) {
    for (std::size_t i = 0; i < to_reset; ++i) set[i] = i + 1;
    turn(set);
    to_reset = 0;
    while (to_reset + 1 < count && set[to_reset] + 1 == set[to_reset + 1]) ++to_reset;
    if (count == 0 || ++set[to_reset] == coin) return;
  }
}

/// The coins from `first` to before `last`, as a range that holds none of them.
struct coin_run {
  struct iterator {
    std::uint64_t coin;

    std::uint64_t operator*() const noexcept { return coin; }
    void operator++() noexcept { ++coin; }
    friend bool operator==(const iterator&, const iterator&) = default;
  };

  std::uint64_t first;
  std::uint64_t last;

  iterator begin() const noexcept { return {first}; }
  iterator end() const noexcept { return {last}; }
};

/// Finds for Turnips the spacings d for which n - d and n - 2d together have a value. It chooses
/// the digits of d from the lowest up. What the later digits must do depends on little, so dead
/// ends are remembered.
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

/// Turn from one to `Most` coins. Up to three, the values have a closed form.
template <std::size_t Most>
struct up_to {
  using trusted_rule = up_to;
  static_assert(Most > 0, "takeaway: a move turns at least one coin");

  static bool allows(std::span<const std::uint64_t> turned) { return turned.size() <= Most; }

  static void for_each_turn(std::uint64_t coin, auto turn) {
    for (std::size_t others = 0; others < Most; ++others)
      detail::turn_every_set(others, coin, turn);
  }

  static constexpr std::uint64_t grundy(std::uint64_t coin) noexcept
    requires(Most <= 3)
  {
    return Most == 1 ? 1 : Most == 2 ? coin : detail::odious(coin - 1);
  }

  static void for_each_turn_to(std::uint64_t coin, std::uint64_t value, auto turn)
    requires(Most <= 3)
  {
    if (value == 0) {
      turn();
    } else if (Most == 2) {
      if (value < coin) turn(value);
    } else if (Most == 3 && value == detail::odious(value / 2)) {
      if (value / 2 + 1 < coin) turn(value / 2 + 1);
    } else if (Most == 3) {
      detail::for_each_pair_with_nim_sum(value / 2, coin - 1, [&](auto a, auto b) {
        turn(a + 1, b + 1);
        return turn.wants_more();
      });
    }
  }
};

/// Turn exactly `Count` coins. The first `Count - 1` are worth nothing and make up the number, so
/// the rest play as in `up_to<Count>`.
template <std::size_t Count>
struct exactly {
  using trusted_rule = exactly;
  static_assert(Count > 0, "takeaway: a move turns at least one coin");

  static bool allows(std::span<const std::uint64_t> turned) { return turned.size() == Count; }

  static void for_each_turn(std::uint64_t coin, auto turn) {
    detail::turn_every_set(Count - 1, coin, turn);
  }

  static constexpr std::uint64_t grundy(std::uint64_t coin) noexcept
    requires(Count <= 3)
  {
    return coin < Count ? 0 : up_to<Count>::grundy(coin - (Count - 1));
  }

  static void for_each_turn_to(std::uint64_t coin, std::uint64_t value, auto turn)
    requires(Count <= 3)
  {
    if (coin < Count) return;
    up_to<Count>::for_each_turn_to(coin - (Count - 1), value, padded<decltype(turn)>{turn});
  }

 private:
  template <class Turn>
  struct padded {
    Turn& turn;

    bool wants_more() const { return turn.wants_more(); }
    void operator()() const { turn(detail::coin_run{1, Count}); }
    void operator()(std::uint64_t a, std::uint64_t b) const { turn(a + 2, b + 2); }
    void operator()(std::uint64_t a) const {
      if (Count == 2) return turn(a + 1);
      turn(std::uint64_t{1}, a + 2);
      turn(std::uint64_t{2}, a + 2);
    }
  };
};

using turning_turtles = up_to<2>;
using mock_turtles = up_to<3>;
using moebius = up_to<5>;
using mogul = up_to<7>;
using moidores = up_to<9>;
using twins = exactly<2>;
using triplets = exactly<3>;

/// Turn any run of consecutive coins.
struct ruler {
  using trusted_rule = ruler;

  static bool allows(std::span<const std::uint64_t> turned) {
    return turned.back() - turned.front() == turned.size() - 1;
  }

  static void for_each_turn(std::uint64_t coin, auto turn) {
    for (std::uint64_t first = coin; first > 0 && turn.wants_more(); --first) {
      turn(detail::coin_run{first, coin});
    }
  }

  /// The largest power of two that divides the coin's number.
  static constexpr std::uint64_t grundy(std::uint64_t coin) noexcept { return coin & (0 - coin); }

  /// The first n coins are together worth n ^ n / 2, the Gray code of n, so one run at most will
  /// do.
  static void for_each_turn_to(std::uint64_t coin, std::uint64_t value, auto turn) {
    std::uint64_t untouched = value ^ (coin - 1) ^ (coin - 1) / 2;
    for (int shift = 1; shift < 64; shift *= 2) untouched ^= untouched >> shift;
    if (untouched < coin) turn(detail::coin_run{untouched + 1, coin});
  }
};

/// Turn four symmetrically placed coins, one of which is coin 1. Its values are those of Grundy's
/// game, and have no known closed form.
struct grunt {
  using trusted_rule = grunt;

  static bool allows(std::span<const std::uint64_t> turned) {
    return turned.size() == 4 && turned[0] == 1 && turned[1] - 1 == turned[3] - turned[2];
  }

  static void for_each_turn(std::uint64_t coin, auto turn) {
    for (std::uint64_t second = 2; 2 * second <= coin && turn.wants_more(); ++second) {
      turn(std::uint64_t{1}, second, coin + 1 - second);
    }
  }
};

/// Turn three equally spaced coins.
///
/// Count the coins from 0, in base 3. A head is worth nothing if its number has no digit 2, and
/// else the k-th odious number, where the lowest 2 is in place k.
struct turnips {
  using trusted_rule = turnips;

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
