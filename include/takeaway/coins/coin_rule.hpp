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
  requires turns_coins<Rows>
inline constexpr bool turns_coins<coins::product<Rows, Columns>> = turns_coins<Columns>;

inline void check_turned_with(std::uint64_t head, std::uint64_t other) {
  if (other == 0 || other >= head) {
    raise(input_error(joined({"the rule turns coin ", decimal(other), " with coin ", decimal(head),
                              ", but it must be an earlier one, counted from 1"})));
  }
}

/// A coin rule as a state rule: the state is a single head, and an option is the sum of the others
/// that are turned with it.
template <coin_rule Rule>
struct single_head {
  using state = std::uint64_t;
  using trusted_rule = single_head;

  static constexpr bool wraps_noexcept =
      requires(const Rule& given, any_state_visitor<state> turn) {
        { given.for_each_turn(state{}, turn) } noexcept;
      } || requires(const Rule& given, any_state_visitor<state> turn) {
        { given.for_each_turn_to(state{}, state{}, turn) } noexcept;
      };

  template <class Visit>
  struct checked_turn {
    state head;
    Visit& visit;

    bool wants_more() const { return visit.wants_more(); }

    template <std::integral... Coins>
    void operator()(Coins... others) const {
      (check_turned_with(head, static_cast<state>(others)), ...);
      visit(static_cast<state>(others)...);
    }

    template <range_of_states<state> Range>
    void operator()(const Range& others) const {
      for (const auto other : others) check_turned_with(head, static_cast<state>(other));
      visit(others);
    }
  };

  Rule rule;

  template <class Visit>
  void for_each_option(state head, Visit visit) const {
    rule.for_each_turn(head, checked_turn<Visit>{head, visit});
  }

  static state dense_index(state head) noexcept { return head; }
};

/// A state rule made of `list(head, visit)`, so that any listing of turns is read and paid for as a
/// state's options are.
template <coin_rule Rule, class List>
struct listed_turns {
  using state = std::uint64_t;

  static constexpr bool wraps_noexcept = single_head<Rule>::wraps_noexcept;

  const List& list;

  void for_each_option(state head, auto visit) const { list(head, visit); }
};

}  // namespace detail
}  // namespace takeaway
