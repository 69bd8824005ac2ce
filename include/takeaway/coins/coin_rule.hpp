// What a rule for turning coins must have, and the facts that it may add.
//
// Coins lie in a row and count from 1. A move turns a set of them over, and the last of the set
// must go from heads to tails. A position is then worth the nim-sum of its single heads.
// coin_solver.hpp checks the facts.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>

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
inline constexpr bool turns_coins<coins::product<Rows, Columns>> =
    std::conjunction_v<std::bool_constant<turns_coins<Rows>>,
                       std::bool_constant<turns_coins<Columns>>>;

}  // namespace detail
}  // namespace takeaway
