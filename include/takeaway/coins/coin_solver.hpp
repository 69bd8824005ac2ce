// The values and the moves of a single head, in a row of coins. coin_grid.hpp adds products.
//
// A user's facts are compared with `for_each_turn`: at every small coin, at coins further and
// further apart until a listing costs too much, and at each head of a question below that.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/coins/coin_rule.hpp"
#include "takeaway/search/audit.hpp"
#include "takeaway/search/nimber_search.hpp"

namespace takeaway::detail {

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

  std::uint64_t value_of(coin head, budget& meter) {
    if constexpr (is_checked && has_coin_values<Rule>) check_up_to(head, meter);
    return believed_value(head, meter);
  }

  /// The change that a turn makes to the position's value.
  std::uint64_t value_of(const turn& turned, budget& meter) {
    std::uint64_t total = 0;
    for (const coin each : turned) total ^= believed_value(each, meter);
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
    const std::uint64_t own_value = value_of(head, meter);
    if (!meter.charge(listing_price)) return false;
    [[maybe_unused]] const std::uint64_t value = own_value ^ change;
    [[maybe_unused]] const auto by_trying = [&](budget& payer, const auto& each) {
      return for_each_turn(head, payer, [&](const turn& turned) {
        const bool reaches = value_of(turned, payer) == change;
        return !payer.stopped() && (!reaches || each(turned));
      });
    };
    if constexpr (!has_turns_to_value<Rule>) {
      return by_trying(meter, visit);
    } else if constexpr (!is_checked) {
      return read_turns_to(head, value, meter, visit);
    } else {
      const char* const fact = "for_each_turn_to";
      const auto by_fact = [&](budget& payer, const auto& each) {
        return read_turns_to(head, value, payer, each);
      };
      if (check_up_to(head, meter)) {
        audit_.template compare_moves<turn>({head, value}, by_trying, by_fact, fact, named(head),
                                            meter);
      }
      bool is_owed = value < own_value;  // by the mex rule
      const bool is_whole = by_fact(meter, [&](const turn& turned) {
        is_owed = false;
        const bool is_right = value_of(turned, meter) == change && may_be_allowed(turned);
        audit_.expect(is_right, fact, named(head), meter);
        return !meter.stopped() && visit(turned);
      });
      audit_.expect(!is_owed, fact, named(head), meter);
      return is_whole;
    }
  }

  bool allows(const turn& turned, budget& meter) {
    if constexpr (!has_turn_test<Rule>) return is_listed(turned, meter);
    const bool is_allowed = may_be_allowed(turned);
    if constexpr (has_turn_test<Rule> && is_checked) {
      if (!check_up_to(turned.back(), meter)) return is_allowed;
      audit_.spend(listing_steps, meter, [&](budget& own) {
        audit_.expect(is_listed(turned, own) == is_allowed, "allows", named(turned.back()), own);
      });
    }
    return is_allowed;
  }

 private:
  static constexpr bool is_checked = !is_trusted<Rule>;
  static constexpr std::uint64_t formula_price = 20;
  static constexpr std::uint64_t listing_price = 2000;  // a formula may work on each digit
  static constexpr std::uint64_t turn_price = 20;

  const Rule& rule() const noexcept { return search_.rule().rule; }

  std::uint64_t believed_value(coin head, budget& meter) {
    if constexpr (has_coin_values<Rule>) {
      static_cast<void>(meter.charge(formula_price));
      return static_cast<std::uint64_t>(rule().grundy(head));
    } else {
      return search_.value_of(std::array{head}, meter);
    }
  }

  bool may_be_allowed([[maybe_unused]] const turn& turned) const {
    if constexpr (has_turn_test<Rule>) return rule().allows(turned);
    return true;
  }

  bool is_listed(const turn& turned, budget& meter) const {
    return !for_each_turn(turned.back(), meter, [&](const turn& each) { return each != turned; });
  }

  static auto named(coin head) {
    return [head] { return joined({"coin ", decimal(head)}); };
  }

  /// Returns whether the head's turns are cheap to list. A rule need not heed `wants_more`, so a
  /// listing is begun only where a somewhat smaller one was cheap.
  bool check_up_to(coin head, budget& meter) {
    constexpr coin last_of_spread = 8192;
    constexpr std::uint64_t most_steps_in_a_row = 60'000'000;
    audit_.begin();
    while (next_checked_ <= (std::min)(head, last_of_spread) && !is_next_costly_) {
      if (meter.stopped()) return false;
      is_next_costly_ = !audit_.spend(listing_steps, meter, [&](budget& own) {
        compare(next_checked_, own);
        steps_ += own.work_done();
      });
      if (is_next_costly_) break;
      if (steps_ <= most_steps_in_a_row) proved_ = next_checked_;
      next_checked_ += proved_ == next_checked_ ? 1 : next_checked_ / 8;
    }
    if (head > largest_listed_number || (is_next_costly_ && head >= next_checked_)) return false;
    if (head > proved_) {
      audit_.spend_once({head, unlimited}, meter, [&](budget& own) { compare(head, own); });
    }
    return true;
  }

  void compare(coin head, budget& own) {
    std::vector<std::uint64_t> values;
    for_each_turn(head, own, [&](const turn& turned) {
      audit_.expect(may_be_allowed(turned), "allows", named(head), own);
      if (has_coin_values<Rule>)
        values.push_back(value_of(turned, own) ^ believed_value(head, own));
      return true;
    });
    if constexpr (has_coin_values<Rule>) {
      const bool is_mex = mex_of<std::uint64_t>(values) == believed_value(head, own);
      audit_.expect(is_mex, "grundy", named(head), own);
    }
  }

  template <class Visit>
  bool read_turns_to(coin head, std::uint64_t value, budget& meter, const Visit& visit) const {
    const auto list = [&](coin from, auto& others) {
      rule().for_each_turn_to(from, value, others);
    };
    return read_turns(head, list, meter, visit);
  }

  template <class List, class Visit>
  static bool read_turns(coin head, const List& list, budget& meter, const Visit& visit) {
    bool goes_on = !meter.stopped();
    if (!goes_on) return false;
    for_each_option_of(listed_turns<Rule, List>{list}, head, meter, [&](turn& turned) {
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
  audit<std::pair<coin, std::uint64_t>> audit_;  ///< A key is a head, and a value turned to.
  coin proved_ = 0;                              ///< Every coin up to this has been compared.
  coin next_checked_ = 1;
  std::uint64_t steps_ = 0;
  bool is_next_costly_ = false;
};

}  // namespace takeaway::detail
