// The exact probability that one strategy beats another, and the skill that gives a wanted one.
//
// A strategy draws all its chance from its source. So a source that answers its draws in every
// possible way, one run each, yields all its moves with their probabilities. That works for users'
// strategies too, and no strategy is written twice.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/ledger.hpp"
#include "takeaway/search/depth_first.hpp"
#include "takeaway/search/memo_table.hpp"
#include "takeaway/strategy/opponents.hpp"
#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

namespace detail {

/// Answers a strategy's draws in every possible way, one run each. Once the meter has stopped it
/// draws at random, so that a strategy that draws until it is content comes to an end.
template <class Move>
class every_draw {
 public:
  static constexpr bool is_exhaustive = true;

  explicit every_draw(budget& meter) : meter_(&meter) {}

  std::uint64_t below(std::uint64_t bound) {
    if (bound == 0 || !next({.ways = bound})) return spare_.below(bound);
    return path_[depth_ - 1].taken;
  }

  bool chance(std::uint64_t times, std::uint64_t out_of) {
    if (times == 0 || times >= out_of) return times != 0;
    if (!next({.ways = 2, .times = times, .out_of = out_of})) return spare_.chance(times, out_of);
    return path_[depth_ - 1].taken == 0;
  }

  /// A draw from the moves that `list()` returns. Only the first run that comes this way lists
  /// them.
  template <class List>
    requires std::derived_from<std::invoke_result_t<List>, std::vector<Move>>
  std::optional<Move> pick(List list) {
    draw fresh;
    if (depth_ == path_.size()) fresh.listed = list();
    fresh.ways = std::max<std::uint64_t>(fresh.listed.size(), 1);
    if (!fresh.held.add(bytes_behind(fresh.listed), *meter_) || !next(std::move(fresh)) ||
        path_[depth_ - 1].listed.empty()) {
      return std::nullopt;
    }
    return path_[depth_ - 1].listed[static_cast<std::size_t>(path_[depth_ - 1].taken)];
  }

  template <class Number>
  Number probability_of_run() const {
    Number probability = 1;
    for (const draw& each : path_) {
      if (each.out_of == 0) {
        probability /= static_cast<Number>(each.ways);
      } else {
        probability *= static_cast<Number>(each.taken == 0 ? each.times : each.out_of - each.times);
        probability /= static_cast<Number>(each.out_of);
      }
    }
    return probability;
  }

  /// False once every run is done.
  bool start_next_run() {
    while (!path_.empty() && ++path_.back().taken == path_.back().ways) path_.pop_back();
    depth_ = 0;
    return !path_.empty();
  }

 private:
  struct draw {
    std::uint64_t ways = 1;
    std::uint64_t times = 0;
    std::uint64_t out_of = 0;  // 0 if the ways are equally likely
    std::uint64_t taken = 0;
    std::vector<Move> listed = {};
    claim held = {};
  };

  /// Goes one draw along the path, which `fresh` extends at its end. Each draw is charged, as a
  /// strategy that draws until it is content has runs of any length.
  bool next(draw fresh) {
    if (!meter_->charge(10) || !meter_->can_afford(fresh.ways)) return false;
    if (depth_ == path_.size() && !path_.push_back(std::move(fresh), *meter_)) return false;
    ++depth_;
    return true;
  }

  budget* meter_;
  counted_array<draw> path_;
  std::size_t depth_ = 0;
  rng spare_{0};
};

/// Gives a number to each state that a strategy has been in, such as the gifts that `generous` has
/// left. The number can be hashed, which the strategy cannot.
template <class Strategy>
struct strategy_states {
  std::vector<Strategy> seen;

  std::size_t number(const Strategy& state) {
    if constexpr (std::equality_comparable<Strategy>) {
      const auto found = std::find(seen.begin(), seen.end(), state);
      if (found != seen.end()) return static_cast<std::size_t>(found - seen.begin());
      seen.push_back(state);
    }
    return seen.size() - 1;
  }
};

/// `depth_first` drives it. It serves one question, so it is not used again after a stop.
template <class Number, class Game, class Position, class First, class Second>
class odds_search : public plain_method {
  /// The position, whether the first player moves, and the state of each strategy.
  using situation = std::tuple<Position, bool, std::size_t, std::size_t>;
  using question = question_about<situation>;

  struct frame {
    question asked;
    bool is_listed = false;
    Number wins = 0;
    counted_array<std::pair<situation, Number>> next = {};  ///< Not yet counted, with their odds.
    claim positions = {};
  };

 public:
  using answer = Number;

  odds_search(const Game& played, const First& first, const Second& second, budget& meter)
      : played_(&played), meter_(&meter), first_{{first}}, second_{{second}} {}

  Number first_wins(Position start) {
    return engine_.solve({{std::move(start), true, 0, 0}}, *this, *meter_).value_or(Number(0));
  }

  std::optional<question> advance(frame& top, budget& meter) {
    if (!std::exchange(top.is_listed, true)) list(top);
    while (!top.next.empty() && !meter.stopped()) {
      const Number* found = known_.find(top.next.back().first);
      if (found == nullptr) return question{top.next.back().first};
      report(top, *found);
    }
    return std::nullopt;
  }

  void report(frame& top, const Number& wins) {
    if (!meter_->charge(price_of_adding(wins))) return;
    top.wins += top.next.back().second * wins;
    top.next.pop_back();
  }

  Number close(frame& top, budget& meter) {
    if (digits_.add(2 * sizeof(std::uint64_t) * long_words_in(top.wins), meter)) {
      static_cast<void>(known_.store(top.asked.at, top.wins, meter));
    }
    return top.wins;
  }

 private:
  static constexpr std::uint64_t price_of_run = 300;  // besides hashing its position

  static std::uint64_t long_words_in([[maybe_unused]] const Number& odds) {
    if constexpr (requires { words_in(denominator(odds)); }) return words_in(denominator(odds)) - 1;
    return 0;
  }

  /// A fraction is reduced each time, which costs the square of its length.
  static std::uint64_t price_of_adding(const Number& odds) {
    return std::is_arithmetic_v<Number> ? 0 : 5000 + 40 * long_words_in(odds) * long_words_in(odds);
  }

  void list(frame& top) {
    const bool first_moves = std::get<1>(top.asked.at);
    if (played_->is_over(std::get<0>(top.asked.at))) {
      top.wins = first_moves == played_->play().is_misere() ? 1 : 0;
    } else if (first_moves) {
      add_moves<2>(top, first_);
    } else {
      add_moves<3>(top, second_);
    }
  }

  template <std::size_t Mover, class Strategy>
  void add_moves(frame& from, strategy_states<Strategy>& states) {
    using draws = every_draw<typename Game::template move_type<Position>>;
    static_assert(std::equality_comparable<Strategy> ||
                      std::invocable<const Strategy&, const Game&, const Position&, draws&>,
                  "takeaway: for exact odds a strategy must take any random_source, and needs "
                  "operator== if it has state");
    const Position& at = std::get<0>(from.asked.at);
    draws source(*meter_);
    do {
      Strategy strategy = states.seen[std::get<Mover>(from.asked.at)];
      const choice<Game, Position> move = strategy(*played_, at, source);
      if (!meter_->charge(price_of_run + bytes_behind(at) / 2)) return;
      if (!move) reject_missing_move();
      situation next{played_->after(at, *move), Mover != 2, std::get<2>(from.asked.at),
                     std::get<3>(from.asked.at)};
      std::get<Mover>(next) = states.number(strategy);
      if (!from.positions.add(bytes_behind(next), *meter_) ||
          !from.next.push_back({std::move(next), source.template probability_of_run<Number>()},
                               *meter_)) {
        return;
      }
    } while (source.start_next_run());
  }

  const Game* played_;
  budget* meter_;
  strategy_states<First> first_;
  strategy_states<Second> second_;
  depth_first<frame> engine_;
  memo_table<situation, Number> known_;
  claim digits_;  // of the fractions in that table
};

}  // namespace detail

/// The probability that `first`, moving first, beats `second`: as a double, or exactly with
/// `Number` = `rational`. Raises `limit_error` if too many positions can arise; use `play_match`
/// then.
template <class Number = double, class Game, class Position = detail::braced<Game>,
          strategy_for<Game, Position> First, strategy_for<Game, Position> Second>
Number win_probability(const Game& played, const Position& start, const First& first,
                       const Second& second) {
  using owned = typename Game::template position_type<Position>;
  return played.as_one_question([&](budget& meter) {
    detail::odds_search<Number, Game, owned, First, Second> search(played, first, second, meter);
    return search.first_wins(played.copy_of(start));
  });
}

enum class first_mover { player, opponent };

struct calibration {
  /// Gives the player the wanted rate to within 10^-6. Empty if that is out of reach.
  std::optional<skill> opponent = {};

  /// The player's lowest and highest rates against the skills 0, 0.1, ..., 1.
  double lowest = 0;
  double highest = 0;
};

/// Finds the skill against which `player`, a model of the user, wins the share `wanted` of games.
template <class Game, class Position = detail::braced<Game>, strategy_for<Game, Position> Player>
calibration calibrate(const Game& played, const Position& start, const Player& player,
                      double wanted, first_mover first = first_mover::player) {
  if (!(wanted >= 0) || wanted > 1) {
    detail::raise(
        input_error("a win rate must be from 0 to 1, but it is " + std::to_string(wanted)));
  }
  const auto rate = [&](double level) {
    return first == first_mover::player ? win_probability(played, start, player, skill(level))
                                        : 1 - win_probability(played, start, skill(level), player);
  };
  // The rate is a polynomial in the skill, but need not be monotone, so a grid brackets it first.
  std::array<double, 11> rates{};
  for (std::size_t i = 0; i < rates.size(); ++i) rates[i] = rate(static_cast<double>(i) / 10);
  const auto [lowest, highest] = std::minmax_element(rates.begin(), rates.end());
  calibration found{{}, *lowest, *highest};
  const auto hits = [&](double value) { return value - wanted < 1e-6 && wanted - value < 1e-6; };
  for (std::size_t i = 0; i < rates.size() && !found.opponent; ++i) {
    double low = static_cast<double>(i) / 10;
    if (hits(rates[i])) {
      found.opponent = skill(low);
    } else if (i < 10 && !hits(rates[i + 1]) && (rates[i] < wanted) != (rates[i + 1] < wanted)) {
      for (int halvings = 1; halvings <= 30; ++halvings) {
        const double middle = low + 0.1 / (1 << halvings);
        const double value = rate(middle);
        found.opponent = skill(middle);
        if (hits(value)) break;
        if ((value < wanted) == (rates[i] < wanted)) low = middle;
      }
    }
  }
  return found;
}

}  // namespace takeaway
