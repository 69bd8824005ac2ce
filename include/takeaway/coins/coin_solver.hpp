// The values and the moves of a single head, in a row of coins. coin_grid.hpp adds products.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/coins/coin_rule.hpp"
#include "takeaway/search/nimber_search.hpp"

namespace takeaway::detail {

/// The coins that are in one of two ascending lists, but not in both.
template <class Coin>
std::vector<Coin> turned_over(const std::vector<Coin>& heads, const std::vector<Coin>& turned) {
  std::vector<Coin> next(heads.size() + turned.size());
  const auto end = std::set_symmetric_difference(heads.begin(), heads.end(), turned.begin(),
                                                 turned.end(), next.begin());
  next.erase(end, next.end());
  return next;
}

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
template <class List>
struct listed_turns {
  using state = std::uint64_t;
  const List& list;

  void for_each_option(state head, auto visit) const { list(head, visit); }
};

/// A turn is all the coins of a move, ascending, so its head is the last. Each `for_each` calls
/// `visit(turn)` until that returns false or the meter stops, and then returns false.
template <class Rule>
class coin_solver {
 public:
  using coin = std::uint64_t;
  using turn = std::vector<coin>;

  /// The values of all the built-in rules fit 64 bits up to here.
  static constexpr coin last_coin = unlimited / 2;

  explicit coin_solver(const Rule& rule) : search_({rule}, false) {}

  /// 0 for a number that no coin has.
  template <heap_type Number>
  static coin coin_from(const Number& given) {
    return is_negative(given) || clamped(given) > last_coin ? 0 : clamped(given);
  }
  static bool is_coin(coin each) noexcept { return each != 0; }

  std::uint64_t bytes() const noexcept { return search_.bytes(); }

  std::uint64_t value_of(coin head, budget& meter) {
    if constexpr (has_coin_values<Rule>) {
      static_cast<void>(meter.charge(formula_price));
      return static_cast<std::uint64_t>(rule().grundy(head));
    } else {
      return search_.value_of(std::array{head}, meter);
    }
  }

  std::uint64_t value_of(const turn& heads, budget& meter) {
    std::uint64_t total = 0;
    for (const coin head : heads) total ^= value_of(head, meter);
    return total;
  }

  template <class Visit>
  bool for_each_turn(coin head, budget& meter, const Visit& visit) const {
    const auto list = [&](coin from, auto& others) { rule().for_each_turn(from, others); };
    return read_turns(head, list, meter, visit);
  }

  /// The turns that change the position's value by the nim-sum with `change`.
  template <class Visit>
  bool for_each_turn_by(coin head, std::uint64_t change, budget& meter, const Visit& visit) {
    const std::uint64_t value = value_of(head, meter) ^ change;
    if (!meter.charge(listing_price)) return false;
    if constexpr (has_turns_to_value<Rule>) {
      const auto list = [&](coin from, auto& others) {
        rule().for_each_turn_to(from, value, others);
      };
      return read_turns(head, list, meter, visit);
    } else {
      return for_each_turn(head, meter, [&](const turn& turned) {
        const bool reaches = value_of(turned, meter) == change;
        return !meter.stopped() && (!reaches || visit(turned));
      });
    }
  }

  bool allows(const turn& turned, budget& meter) const {
    if constexpr (has_turn_test<Rule>) {
      return rule().allows(turned);
    } else {
      return !for_each_turn(turned.back(), meter, [&](const turn& each) { return each != turned; });
    }
  }

 private:
  static constexpr std::uint64_t formula_price = 20;
  static constexpr std::uint64_t listing_price = 2000;  // a formula may work on each digit
  static constexpr std::uint64_t turn_price = 20;

  const Rule& rule() const noexcept { return search_.rule().rule; }

  template <class List, class Visit>
  static bool read_turns(coin head, const List& list, budget& meter, const Visit& visit) {
    bool goes_on = !meter.stopped();
    if (!goes_on) return false;
    for_each_option_of(listed_turns<List>{list}, head, meter, [&](turn& turned) {
      std::sort(turned.begin(), turned.end());
      for (const coin other : turned) check_turned_with(head, other);
      if (std::adjacent_find(turned.begin(), turned.end()) != turned.end()) {
        raise(input_error(joined({"the rule turns a coin twice with coin ", decimal(head)})));
      }
      turned.push_back(head);
      goes_on = meter.charge(turn_price) && visit(std::as_const(turned));
      return goes_on;
    });
    return goes_on && !meter.stopped();
  }

  nimber_search<single_head<Rule>> search_;
};

}  // namespace takeaway::detail
