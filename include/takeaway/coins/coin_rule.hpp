// What a rule for turning coins must have, and the facts that it may add.
//
// Coins lie in a row and count from 1. A move turns a set of them over, and the last of the set
// must go from heads to tails. A position is then worth the nim-sum of its single heads.
// coin_game.hpp checks the facts.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <span>
#include <utility>

#include "takeaway/search/state_rule.hpp"

namespace takeaway {

/// `for_each_turn(coin, turn)` calls `turn(earlier coins...)` or `turn(range of earlier coins)`
/// once for each set that may be turned together with `coin`. It may return once
/// `!turn.wants_more()`.
template <class Rule>
concept coin_rule =
    requires(const Rule& rule, std::uint64_t coin, detail::any_state_visitor<std::uint64_t> turn) {
      rule.for_each_turn(coin, turn);
    };

/// `grundy(coin)` is the value of a single head there.
template <class Rule>
concept has_coin_values = requires(const Rule& rule, std::uint64_t coin) {
  { rule.grundy(coin) } -> std::integral;
};

/// `for_each_turn_to(coin, value, turn)` lists only the sets whose earlier coins have this nim-sum.
template <class Rule>
concept has_turns_to_value =
    requires(const Rule& rule, std::uint64_t coin, detail::any_state_visitor<std::uint64_t> turn) {
      rule.for_each_turn_to(coin, std::uint64_t{}, turn);
    };

/// `allows(coins)` says whether these may be turned. There is at least one, and they ascend.
template <class Rule>
concept has_turn_test = requires(const Rule& rule, std::span<const std::uint64_t> coins) {
  { rule.allows(coins) } -> std::convertible_to<bool>;
};

namespace coins {

/// Coins in a grid, each a pair of a row and a column. A move turns all the coins where the rows of
/// a move of the first rule cross the columns of a move of the second.
template <class Rows, class Columns>
struct product {
  Rows rows;
  Columns columns;
};

template <class Rows, class Columns>
product(Rows, Columns) -> product<Rows, Columns>;

}  // namespace coins

namespace detail {

template <class Rule>
inline constexpr bool turns_coins = coin_rule<Rule>;

template <class Rows, class Columns>
  requires turns_coins<Rows>
inline constexpr bool turns_coins<coins::product<Rows, Columns>> = turns_coins<Columns>;

/// A coin rule as a state rule: the state is a single head, and an option is the sum of the others
/// that are turned with it. All turns are read through this. `Rule` may be a reference.
template <class Rule, bool ToValue = false>
struct single_head {
  using state = std::uint64_t;
  using trusted_rule = single_head;

  Rule rule;
  std::uint64_t value = 0;

  void for_each_option(state head, auto visit) const
      noexcept(noexcept(rule.for_each_turn(head, visit)))
    requires(!ToValue)
  {
    rule.for_each_turn(head, visit);
  }

  void for_each_option(state head, auto visit) const
      noexcept(noexcept(rule.for_each_turn_to(head, value, visit)))
    requires ToValue
  {
    rule.for_each_turn_to(head, value, visit);
  }

  /// Sorts them too.
  TAKEAWAY_ALWAYS_INLINE static void check_option(state head, std::span<state> others) {
    if (others.size() > 1 && others.front() > others.back()) {
      std::reverse(others.begin(), others.end());
    }
    state last = 0;
    bool rises = true;
    TAKEAWAY_UNROLL(3)
    for (const state other : others) rises &= std::exchange(last, other) < other;
    if (!others.empty() && (!rises || last >= head)) sort_or_reject(head, others);
  }

  static state dense_index(state head) noexcept { return head; }

 private:
  TAKEAWAY_NOINLINE static void sort_or_reject(state head, std::span<state> others) {
    std::sort(others.begin(), others.end());
    if (others.front() == 0 || others.back() >= head) {
      raise(input_error(joined(
          {"the rule turns coin ", decimal(others.front() == 0 ? 0 : others.back()), " with coin ",
           decimal(head), ", but it must be an earlier one, counted from 1"})));
    }
    if (std::adjacent_find(others.begin(), others.end()) != others.end()) {
      raise(input_error(joined({"the rule turns a coin twice with coin ", decimal(head)})));
    }
  }
};

}  // namespace detail
}  // namespace takeaway
