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
struct turnip_spacings {
  static constexpr std::size_t value_bound = 128;
  static constexpr std::size_t most_places = 41;

  /// One of the two subtractions, part way through.
  struct difference {
    std::uint64_t rest;       ///< Its digits from this place on, if those of d are all 0.
    std::uint64_t value = 0;  ///< 0 until a digit 2 settles it.

    difference minus(std::uint64_t amount, std::size_t place) const noexcept {
      return {(rest - amount) / 3, value == 0 && (rest - amount) % 3 == 2 ? odious(place) : value};
    }
  };

  std::uint64_t coin;
  std::uint64_t value;  ///< Below the bound.
  Turn& turn;
  std::vector<bool> is_dead_end = std::vector<bool>(most_places * 4 * 6 * value_bound);

  /// Whether any spacing has these digits below `place`, whose unit is `unit`.
  bool extend(std::uint64_t spacing, std::size_t place, std::uint64_t unit, difference nearer,
              difference further) {
    const std::uint64_t wanted = value ^ nearer.value ^ further.value;
    const unsigned open = (nearer.value == 0 ? 1U : 0U) + (further.value == 0 ? 2U : 0U);
    const bool one_can_give = wanted / 2 >= place && wanted == odious(wanted / 2);
    if (wanted != 0 && open != 3 && (open == 0 || !one_can_give)) return false;
    if (nearer.rest == 0) {
      if (wanted == 0 && spacing != 0) turn(coin - 2 * spacing, coin - spacing);
      return wanted == 0;
    }
    // The rests at one place differ only by what was borrowed: up to 1, and up to 2.
    const std::uint64_t borrows = nearer.rest % 2 * 3 + further.rest % 3;
    const auto index =
        static_cast<std::size_t>(((place * 4 + open) * 6 + borrows) * value_bound + wanted);
    if (is_dead_end[index]) return false;
    bool any = false;
    for (std::uint64_t digit = 0; digit < 3 && 2 * digit <= further.rest; ++digit) {
      any |=
          turn.wants_more() && extend(spacing + digit * unit, place + 1, 3 * unit,
                                      nearer.minus(digit, place), further.minus(2 * digit, place));
    }
    is_dead_end[index] = !any;
    return any;
  }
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
      // The pairs a < b whose nim-sum is the value's index. Its top bit is in b.
      const std::uint64_t top = std::bit_floor(value / 2);
      for (std::uint64_t b = top; b + 1 < coin && turn.wants_more(); b = (b + 1) | top) {
        turn((b ^ value / 2) + 1, b + 1);
      }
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
    if (value >= spacings::value_bound) return;
    spacings{coin, value, turn}.extend(0, 0, 1, {coin - 1}, {coin - 1});
  }
};

}  // namespace coins
}  // namespace takeaway
