// The engine for turning coins. A position is the coins that show heads, and a move is the coins
// that it turns. A solver gives the values and the moves of a single head: here in a row of coins,
// and in coin_grid.hpp in a product.
//
// A user's facts are compared with `for_each_turn`: at every small coin, at coins further and
// further apart until a listing costs too much, and at each head of a question below that.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/coins/coin_rule.hpp"
#include "takeaway/game/engine.hpp"
#include "takeaway/search/audit.hpp"
#include "takeaway/search/nimber_search.hpp"
#include "takeaway/search/winning_moves.hpp"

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
    return read_turns(single_head<const Rule&>{rule()}, head, meter, visit);
  }

  /// The turns that change the position's value by the nim-sum with `change`.
  template <class Visit>
  bool for_each_turn_by(coin head, std::uint64_t change, budget& meter, const Visit& visit) {
    const std::uint64_t own_value = value_of(head, meter);
    if (!meter.charge(listing_price)) return false;
    [[maybe_unused]] const auto by_trying = [&](budget& payer, const auto& each) {
      return for_each_turn(head, payer, [&](const turn& turned) {
        const bool reaches = value_of(turned, payer) == change;
        return !payer.stopped() && (!reaches || each(turned));
      });
    };
    if constexpr (has_turns_to_value<Rule>) {
      const char* const fact = "for_each_turn_to";
      const single_head<const Rule&, true> turns{rule(), own_value ^ change};
      const auto by_fact = [&](budget& payer, const auto& each) {
        return read_turns(turns, head, payer, each);
      };
      if constexpr (is_checked) {
        if (check_up_to(head, meter)) {
          audit_.template compare_moves<turn>({head, turns.value}, by_trying, by_fact, fact, head,
                                              meter);
        }
      }
      bool is_owed = turns.value < own_value;  // by the mex rule
      const bool is_whole = by_fact(meter, [&](const turn& turned) {
        is_owed = false;
        const bool is_right =
            !is_checked || (value_of(turned, meter) == change && may_be_allowed(turned));
        audit_.expect(is_right, fact, head, meter);
        return !meter.stopped() && visit(turned);
      });
      audit_.expect(!is_owed, fact, head, meter);
      return is_whole;
    } else {
      return by_trying(meter, visit);
    }
  }

  bool allows(const turn& turned, budget& meter) {
    if constexpr (!has_turn_test<Rule>) return is_listed(turned, meter);
    const bool is_allowed = may_be_allowed(turned);
    if constexpr (has_turn_test<Rule> && is_checked) {
      if (!check_up_to(turned.back(), meter)) return is_allowed;
      audit_.spend(meter, [&](budget& own) {
        audit_.expect(is_listed(turned, own) == is_allowed, "allows", turned.back(), own);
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

  /// Returns whether the head's turns are cheap to list. A rule need not heed `wants_more`, so a
  /// listing is begun only where a somewhat smaller one was cheap.
  bool check_up_to(coin head, budget& meter) {
    constexpr coin last_of_spread = 8192;
    constexpr std::uint64_t most_steps_in_a_row = 60'000'000;
    audit_.begin();
    while (next_checked_ <= (std::min)(head, last_of_spread)) {
      if (!check(next_checked_, meter)) return false;
      next_checked_ += steps_ <= most_steps_in_a_row ? 1 : next_checked_ / 8 + 1;
    }
    return head <= largest_listed_number && check(head, meter);
  }

  bool check(coin head, budget& meter) {
    return audit_.spend_once({0, head}, meter, [&](budget& own) {
      const std::uint64_t stated = has_coin_values<Rule> ? believed_value(head, own) : 0;
      std::vector<std::uint64_t> values;
      for_each_turn(head, own, [&](const turn& turned) {
        audit_.expect(may_be_allowed(turned), "allows", head, own);
        if (has_coin_values<Rule>) values.push_back(value_of(turned, own) ^ stated);
        return true;
      });
      audit_.expect(mex_of<std::uint64_t>(values) == stated, "grundy", head, own);
      steps_ += own.work_done();
    });
  }

  static bool read_turns(const auto& turns, coin head, budget& meter, const auto& visit) {
    turn turned;
    bool goes_on = true;
    const auto read = [&](std::span<coin> others) {
      if (others.size() >= turned.size() && !meter.can_hold(others.size_bytes())) return false;
      turned.resize(others.size() + 1);
      for (std::size_t i = 0; i < others.size(); ++i) turned[i] = others[i];
      turned.back() = head;
      return goes_on = meter.charge(turn_price) && visit(std::as_const(turned));
    };
    if (!meter.stopped()) for_each_option_of(turns, head, meter, read);
    return goes_on && !meter.stopped();
  }

  nimber_search<single_head<Rule>> search_;
  audit<std::pair<coin, coin>> audit_{0, "coin "};  ///< Keys: {0, head}, {head, value turned to}.
  coin next_checked_ = 1;
  std::uint64_t steps_ = 0;
};

/// Takes any range of coins, in any order, to the ascending list that the engine works on.
template <class Solver, class Coins = typename Solver::turn>
struct coin_view : plain_view<Coins, Coins> {
  template <class Range>
  static Coins read_move(const Range& given, std::string& fault) {
    Coins coins;
    if constexpr (requires { given.size(); }) coins.reserve(static_cast<std::size_t>(given.size()));
    for (const auto& each : given) coins.push_back(Solver::coin_from(each));
    std::sort(coins.begin(), coins.end());
    if (!coins.empty() && coins[0] == typename Solver::coin{}) {
      fault = "coins count from 1, and must be below 2^63";
    } else if (std::adjacent_find(coins.begin(), coins.end()) != coins.end()) {
      fault = "a coin is listed twice";
    }
    return coins;
  }

  template <class Range>
  static Coins read(const Range& given, std::size_t /*terms*/) {
    std::string fault;
    Coins heads = read_move(given, fault);
    if (!fault.empty()) raise(input_error(fault));
    return heads;
  }

  /// A move adds only earlier coins, so they fit the user's type.
  template <class Position>
  static void assign(Position& to, const Coins& next) {
    to = Position(next.begin(), next.end());
  }
};

/// A row of coins shares the misère search of all games on lists of numbers.
template <>
struct search_form<std::vector<std::uint64_t>> {
  using state = std::string;

  static state store(const auto& heads) { return packed(heads); }
  static auto load(const auto& kept) {
    return unpacked<deferred<std::uint64_t, decltype(kept)>>(kept);
  }
};

template <class Rule>
class coin_game : public engine_base {
  using solver = coin_solver<Rule>;
  using coin = typename solver::coin;
  using coin_set = typename solver::turn;

 public:
  using braced = coin_set;

  template <class Position>
  using view = coin_view<solver>;

  coin_game(const Rule& rule, bool last_loses, const settings& /*chosen*/)
      : solver_(rule), misere_(last_loses) {}

  static constexpr std::size_t term_count() noexcept { return 1; }
  static void simplify(coin_set& /*heads*/) {}

  method method_for(const coin_set& /*heads*/, budget& /*meter*/) const {
    return misere_ ? method::search : method::nim_sum;
  }

  std::uint64_t grundy(const coin_set& heads, budget& meter) {
    std::uint64_t total = 0;
    for (const coin& head : heads) total ^= solver_.value_of(head, meter);
    return total;
  }

  std::vector<std::uint64_t> heap_values(const coin_set& heads, budget& meter) {
    std::vector<std::uint64_t> values;
    values.reserve(heads.size());
    for (const coin& head : heads) values.push_back(solver_.value_of(head, meter));
    return values;
  }

  /// In misère play the heads do not add, so whole positions are searched.
  outcome outcome_of(const coin_set& heads, budget& meter) {
    return misere_ ? misere_search_.outcome_of(*this, heads, meter)
                   : loss_if(grundy(heads, meter) == 0);
  }

  bool has_move(const coin_set& heads, budget& meter) const {
    return !for_each_move(heads, meter, [](const coin_set& /*turned*/) { return false; });
  }

  template <class Visit>
  bool for_each_move(const coin_set& heads, budget& meter, Visit visit) const {
    return std::all_of(heads.begin(), heads.end(),
                       [&](const coin& head) { return solver_.for_each_turn(head, meter, visit); });
  }

  /// The heads whose own value is to fall come first, as each of those is sure to have a move.
  template <class Visit>
  bool for_each_move_to(const coin_set& heads, std::uint64_t value, budget& meter, Visit visit) {
    if (misere_) return misere_search_.for_each_winning_move(*this, heads, meter, visit);
    const std::uint64_t change = grundy(heads, meter) ^ value;
    if (change == 0) return true;
    for (const bool falling : {true, false}) {
      for (const coin& head : heads) {
        const bool falls = (solver_.value_of(head, meter) & std::bit_floor(change)) != 0;
        if (meter.stopped()) return false;
        if (falls == falling && !solver_.for_each_turn_by(head, change, meter, visit)) return false;
      }
    }
    return true;
  }

  std::string why_illegal(const coin_set& heads, const coin_set& turned, budget& meter) {
    if (turned.empty()) return "a move must turn a coin";
    if (!std::binary_search(heads.begin(), heads.end(), turned.back())) {
      return "the last coin turned must show heads";
    }
    return solver_.allows(turned, meter) ? "" : "the rule does not let those coins be turned";
  }

  void apply(coin_set& heads, const coin_set& turned) {
    spare_.clear();
    std::set_symmetric_difference(heads.begin(), heads.end(), turned.begin(), turned.end(),
                                  std::back_inserter(spare_));
    heads.swap(spare_);
  }

  template <random_source Source>
  coin_set random_move(const coin_set& heads, Source& source, budget& meter) const {
    return draw_by_counting<coin_set>(*this, heads, source, meter);
  }

 private:
  solver solver_;
  misere_search<coin_set, coin_set> misere_search_;
  coin_set spare_;  // kept only to spare each move an allocation
  bool misere_;
};

template <class Rule, bool MayBeMisere>
  requires turns_coins<Rule>
struct engine_choice<Rule, MayBeMisere, rule_kind::coins> {
  using type = coin_game<Rule>;
};

}  // namespace takeaway::detail
