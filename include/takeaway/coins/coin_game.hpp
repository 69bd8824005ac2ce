// The engine for turning coins. A position is the coins that show heads, and a move is the coins
// that it turns.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/coins/coin_grid.hpp"
#include "takeaway/game/engine.hpp"
#include "takeaway/search/winning_moves.hpp"
#include "takeaway/states/state_position.hpp"

namespace takeaway::detail {

/// Takes any range of coins, in any order, to the ascending list that the engine works on.
template <class Solver, class Coins = typename Solver::turn>
struct coin_view : plain_view<Coins, Coins> {
  template <class Range>
  static Coins read_move(const Range& given) {
    Coins coins;
    if constexpr (requires { given.size(); }) coins.reserve(static_cast<std::size_t>(given.size()));
    for (const auto& each : given) coins.push_back(Solver::coin_from(each));
    std::sort(coins.begin(), coins.end());
    return coins;
  }

  template <class Range>
  static Coins read(const Range& given, std::size_t /*terms*/) {
    Coins heads = read_move(given);
    if (const std::string fault = why_not_a_set(heads); !fault.empty()) raise(input_error(fault));
    return heads;
  }

  template <class Range>
  static std::string why_unreadable(const Range& given) {
    return why_not_a_set(read_move(given));
  }

  /// A move adds only earlier coins, so they fit the user's type.
  template <class Position>
  static void assign(Position& to, const Coins& next) {
    to = Position(next.begin(), next.end());
  }

 private:
  static std::string why_not_a_set(const Coins& coins) {
    if (!std::all_of(coins.begin(), coins.end(), Solver::is_coin)) {
      return "coins count from 1, and must be below 2^63";
    }
    const bool repeats = std::adjacent_find(coins.begin(), coins.end()) != coins.end();
    return repeats ? "a coin is listed twice" : "";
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

  /// Leaves the coins that are in one of the two lists, but not in both.
  static void apply(coin_set& heads, const coin_set& turned) {
    coin_set next(heads.size() + turned.size());
    next.erase(std::set_symmetric_difference(heads.begin(), heads.end(), turned.begin(),
                                             turned.end(), next.begin()),
               next.end());
    heads = std::move(next);
  }

  template <random_source Source>
  coin_set random_move(const coin_set& heads, Source& source, budget& meter) const {
    return draw_by_counting<coin_set>(*this, heads, source, meter);
  }

 private:
  solver solver_;
  misere_search<coin_set, coin_set> misere_search_;
  bool misere_;
};

template <class Rule, bool MayBeMisere>
  requires turns_coins<Rule>
struct engine_choice<Rule, MayBeMisere, rule_kind::coins> {
  using type = coin_game<Rule>;
};

}  // namespace takeaway::detail
