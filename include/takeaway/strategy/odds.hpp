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
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/search/depth_first.hpp"
#include "takeaway/search/memo_table.hpp"
#include "takeaway/strategy/opponents.hpp"
#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

namespace detail {

/// Answers a strategy's draws in every possible way, one run each. Once the meter has stopped it
/// draws at random, so that a strategy that draws until it is content comes to an end.
TAKEAWAY_LAZY
class every_draw {
 public:
  static constexpr bool is_exhaustive = true;

  explicit every_draw(budget& meter) : meter_(&meter) {}

  std::uint64_t below(std::uint64_t bound) {
    if (bound == 0 || !meter_->can_afford(bound) || !can_draw()) return spare_.below(bound);
    return next({.ways = bound}).taken;
  }

  bool chance(std::uint64_t times, std::uint64_t out_of) {
    if (times == 0 || times >= out_of) return times != 0;
    if (!can_draw()) return spare_.chance(times, out_of);
    return next({.ways = 2, .times = times, .out_of = out_of}).taken == 0;
  }

  /// The result of `make()`, made only in the first run that comes this way.
  template <class Make>
  const auto& remember(Make make) {
    using kept = decltype(make());
    if (meter_->stopped()) path_.resize(depth_);  // its draws no longer follow the path
    const std::size_t at = depth_;
    if (!next({}).kept) path_[at].kept = std::make_shared<kept>(make());
    return *static_cast<const kept*>(path_[at].kept.get());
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
    std::shared_ptr<const void> kept = nullptr;
  };

  /// Each draw is charged, as a strategy that draws until it is content has runs of any length.
  bool can_draw() {
    constexpr std::uint64_t price_of_draw = 10;
    return meter_->charge(price_of_draw) &&
           meter_->can_hold(std::uint64_t{depth_} * 2 * sizeof(draw));
  }

  draw& next(draw fresh) {
    if (depth_ == path_.size()) path_.push_back(std::move(fresh));
    return path_[depth_++];
  }

  budget* meter_;
  std::vector<draw> path_;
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
    std::vector<std::pair<situation, Number>> next = {};  ///< Not yet counted, with their odds.
  };

 public:
  using answer = Number;

  odds_search(const Game& played, const First& first, const Second& second)
      : played_(&played), first_{{first}}, second_{{second}} {}

  Number first_wins(Position start, budget& meter) {
    return engine_.solve({{std::move(start), true, 0, 0}}, *this, meter).value_or(Number(0));
  }

  std::optional<question> advance(frame& top, budget& meter) {
    if (!std::exchange(top.is_listed, true)) list(top, meter);
    while (!top.next.empty() && meter.charge(price_of_arithmetic + std::exchange(unpaid_, 0))) {
      const Number* found = known_.find(top.next.back().first);
      if (found == nullptr) return question{top.next.back().first};
      report(top, *found);
    }
    return std::nullopt;
  }

  void report(frame& top, const Number& wins) {
    top.wins += top.next.back().second * wins;
    const std::uint64_t words = long_words_in(top.wins);
    unpaid_ += price_of_reducing * words * words;
    open_bytes_ -= size_of(top.next.back().first);
    top.next.pop_back();
  }

  Number close(frame& top, budget& meter) {
    open_bytes_ +=
        2 * sizeof(std::uint64_t) * long_words_in(top.wins);  // the digits stay in the table
    if (meter.charge(std::exchange(unpaid_, 0)) &&
        !known_.store(top.asked.at, top.wins, room_beside(open_bytes_, meter))) {
      meter.stop_for_memory();
    }
    return top.wins;
  }

 private:
  static constexpr std::uint64_t price_of_run = 300;
  static constexpr std::uint64_t price_of_arithmetic = std::is_arithmetic_v<Number> ? 0 : 5000;
  static constexpr std::uint64_t price_of_reducing = 40;  // a fraction, for each pair of its words

  static std::uint64_t long_words_in([[maybe_unused]] const Number& odds) {
    if constexpr (requires { words_in(denominator(odds)); }) return words_in(denominator(odds)) - 1;
    return 0;
  }

  static std::uint64_t size_of(const situation& at) { return 2 * sizeof(frame) + bytes_behind(at); }

  void list(frame& top, budget& meter) {
    const bool first_moves = std::get<1>(top.asked.at);
    if (played_->is_over(std::get<0>(top.asked.at))) {
      top.wins = first_moves == played_->play().is_misere() ? 1 : 0;
    } else if (first_moves) {
      add_moves<2>(top, first_, meter);
    } else {
      add_moves<3>(top, second_, meter);
    }
  }

  template <std::size_t Mover, class Strategy>
  void add_moves(frame& from, strategy_states<Strategy>& states, budget& meter) {
    static_assert(std::equality_comparable<Strategy> ||
                      std::invocable<const Strategy&, const Game&, const Position&, every_draw<>&>,
                  "takeaway: for exact odds a strategy must take any random_source, and needs "
                  "operator== if it has state");
    const Position& at = std::get<0>(from.asked.at);
    every_draw<> source(meter);
    do {
      Strategy strategy = states.seen[std::get<Mover>(from.asked.at)];
      const choice<Game, Position> move = strategy(*played_, at, source);
      if (!meter.charge(price_of_run)) return;
      if (!move) reject_missing_move();
      situation next{played_->after(at, *move), Mover != 2, std::get<2>(from.asked.at),
                     std::get<3>(from.asked.at)};
      std::get<Mover>(next) = states.number(strategy);
      open_bytes_ += size_of(next);
      if (!meter.charge(bytes_behind(next) / 2)) return;  // for hashing and comparing it
      if (!meter.can_hold(known_.bytes() + open_bytes_)) return;
      from.next.emplace_back(std::move(next), source.probability_of_run<Number>());
    } while (source.start_next_run());
  }

  const Game* played_;
  strategy_states<First> first_;
  strategy_states<Second> second_;
  depth_first<frame> engine_;
  memo_table<situation, Number> known_;
  std::uint64_t open_bytes_ = 0;
  std::uint64_t unpaid_ = 0;  // steps of arithmetic that are not yet charged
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
  detail::odds_search<Number, Game, owned, First, Second> search(played, first, second);
  return played.as_one_question(
      [&](budget& meter) { return search.first_wins(played.copy_of(start), meter); });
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
