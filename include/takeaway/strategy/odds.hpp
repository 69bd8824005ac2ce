// How often one strategy beats another: exactly, or by a seeded match where the positions are too
// many. And the skill that gives a wanted rate.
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

#include "takeaway/platform/builtins.hpp"
#include "takeaway/search/depth_first.hpp"
#include "takeaway/strategy/opponents.hpp"

namespace takeaway {
namespace detail {

template <class Move>
const Move& given(const std::optional<Move>& move) {
  if (!move) raise(illegal_move("a strategy gave no move, though one is legal"));
  return *move;
}

/// Answers a strategy's draws in every possible way, one run each. Once the meter has stopped it
/// draws at random, so that a strategy that draws until it is content comes to an end.
template <class Move>
class every_draw {
 public:
  using exhaustive = void;

  explicit every_draw(budget& meter) : meter_(&meter) {}

  std::uint64_t below(std::uint64_t bound) {
    return bound != 0 && next({bound, bound}) ? path_[depth_ - 1].taken : spare_.below(bound);
  }

  bool chance(std::uint64_t times, std::uint64_t out_of) {
    if (times == 0 || times >= out_of) return times != 0;
    if (!next({2, out_of, times, out_of - times})) return spare_.chance(times, out_of);
    return path_[depth_ - 1].taken == 0;
  }

  /// Only the first run that comes this way lists the moves.
  std::optional<Move> pick(function_ref<move_list<Move>()> list) {
    draw fresh;
    if (depth_ == path_.size()) fresh.listed = list();
    fresh.ways = fresh.out_of = std::max<std::uint64_t>(fresh.listed.size(), 1);
    if (!fresh.held.add(bytes_behind(fresh.listed), *meter_) || !next(std::move(fresh))) return {};
    const draw& made = path_[depth_ - 1];
    if (made.listed.empty()) return std::nullopt;
    return made.listed[static_cast<std::size_t>(made.taken)];
  }

  template <class Number>
  Number probability_of_run() const {
    Number probability = 1;
    for (const draw& each : path_) {
      const std::uint64_t times = each.taken == 0 ? each.first_times : each.other_times;
      if (times != 1) probability *= static_cast<Number>(times);
      probability /= static_cast<Number>(each.out_of);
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
  /// The first of its `ways` comes `first_times` in `out_of`, and each other one `other_times`.
  struct draw {
    std::uint64_t ways = 1;
    std::uint64_t out_of = 1;
    std::uint64_t first_times = 1;
    std::uint64_t other_times = 1;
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

/// A method for `depth_first`. It serves one question, so it is not used again after a stop.
template <class Number, class Game, class Position, class First, class Second>
struct odds_search : plain_method {
  using answer = Number;

  /// The position, whether the first player moves, and the states of the mover and the other.
  using situation = std::tuple<Position, bool, std::size_t, std::size_t>;
  using question = question_about<situation>;

  struct frame {
    question asked;
    bool is_listed = false;
    Number wins = 0;
    counted_array<std::pair<situation, Number>> next = {};  ///< Not yet counted, with their odds.
    claim positions = {};
  };

  const Game& played;
  budget& meter;

  // The states that each strategy has been in, such as the gifts that `generous` has left. Their
  // places here can be hashed, which a strategy cannot.
  std::vector<First> firsts;
  std::vector<Second> seconds;

  memo_table<situation, Number> known = {};
  claim digits = {};  ///< Of the fractions in that table.

  std::optional<question> advance(frame& top, budget& /*meter*/) {
    const auto& [at, first_moves, mover, other] = top.asked.at;
    if (!std::exchange(top.is_listed, true)) {
      if (!played.is_over(at)) {
        first_moves ? list_moves(top, firsts) : list_moves(top, seconds);
      } else if (first_moves == played.play().is_misere()) {
        top.wins = 1;
      }
    }
    while (!top.next.empty() && !meter.stopped()) {
      const Number* found = known.find(top.next.back().first);
      if (found == nullptr) return question{top.next.back().first};
      report(top, *found);
    }
    return std::nullopt;
  }

  /// A fraction is reduced each time, which costs the square of its length.
  void report(frame& top, const Number& wins) {
    const std::uint64_t words = long_words_in(wins);
    if (!meter.charge(std::is_arithmetic_v<Number> ? 0 : 5000 + 40 * words * words)) return;
    top.wins += top.next.back().second * wins;
    top.next.pop_back();
  }

  Number close(frame& top, budget& /*meter*/) {
    if (digits.add(2 * sizeof(std::uint64_t) * long_words_in(top.wins), meter))
      static_cast<void>(known.store(top.asked.at, top.wins, meter));
    return top.wins;
  }

  static std::uint64_t long_words_in([[maybe_unused]] const Number& odds) {
    if constexpr (requires { words_in(denominator(odds)); }) return words_in(denominator(odds)) - 1;
    return 0;
  }

  template <class Strategy>
  void list_moves(frame& from, std::vector<Strategy>& states) {
    constexpr std::uint64_t price_of_run = 300;  // besides hashing its position
    using draws = every_draw<typename Game::template move_type<Position>>;
    static_assert(std::equality_comparable<Strategy> ||
                      std::invocable<const Strategy&, const Game&, const Position&, draws&>,
                  "takeaway: for exact odds a strategy must take any random_source, and needs "
                  "operator== if it has state");
    const auto& [at, first_moves, mover, other] = from.asked.at;
    draws source(meter);
    do {
      Strategy strategy = states[mover];
      const choice<Game, Position> move = strategy(played, at, source);
      if (!meter.charge(price_of_run + bytes_behind(at) / 2)) return;
      std::size_t state = 0;
      if constexpr (std::equality_comparable<Strategy>) {
        while (state < states.size() && !(states[state] == strategy)) ++state;
        if (state == states.size()) states.push_back(strategy);
      }
      situation next{played.after(at, given(move)), !first_moves, other, state};
      if (!from.positions.add(bytes_behind(next), meter)) return;
      Number odds = source.template probability_of_run<Number>();
      if (!from.next.push_back({std::move(next), std::move(odds)}, meter)) return;
    } while (source.start_next_run());
  }
};

}  // namespace detail

/// The probability that `first`, moving first, beats `second`: as a double, or exactly with
/// `Number` = `rational`. Raises `limit_error` if too many positions can arise; use `play_match`
/// then.
template <class Number = double, class Game, class Position = detail::braced<Game>,
          strategy_for<Game, Position> First, strategy_for<Game, Position> Second>
Number win_probability(const Game& played, const Position& start, const First& first,
                       const Second& second) {
  using search_type =
      detail::odds_search<Number, Game, typename Game::template position_type<Position>, First,
                          Second>;
  return played.as_one_question([&](budget& meter) {
    search_type search{{}, played, meter, std::vector(1, first), std::vector(1, second)};
    detail::depth_first<typename search_type::frame> engine;
    return engine.solve({{played.copy_of(start), true, 0, 0}}, search, meter).value_or(Number(0));
  });
}

struct match_result {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;  ///< Of the first player.

  double rate() const noexcept { return static_cast<double>(wins) / static_cast<double>(games); }

  /// The ends of Wilson's 95% confidence interval for the first player's true rate.
  double low() const noexcept { return wins == 0 ? 0 : bound(-z); }
  double high() const noexcept { return wins == games ? 1 : bound(z); }

 private:
  static constexpr double z = 1.959963984540054;

  double bound(double sigmas) const noexcept {
    const auto n = static_cast<double>(games);
    const double spread = detail::square_root(n * rate() * (1 - rate()) + z * z / 4);
    return (n * rate() + z * z / 2 + sigmas * spread) / (n + z * z);
  }
};

/// Plays `games` games, with `first` moving first in each. Every move is checked.
template <class Game, class Position = detail::braced<Game>, strategy_for<Game, Position> First,
          strategy_for<Game, Position> Second>
match_result play_match(const Game& played, const Position& start, const First& first,
                        const Second& second, std::uint64_t games, std::uint64_t seed) {
  if (games == 0) detail::raise(input_error("a match needs at least 1 game"));
  constexpr std::uint64_t least_price_of_game = 100;
  return played.as_one_question([&](budget& meter) {
    match_result tally;
    if (!meter.can_afford(detail::saturating_product(games, least_price_of_game))) return tally;
    for (rng source(seed); tally.games < games && !meter.stopped(); ++tally.games) {
      auto at = played.copy_of(start);
      // A turn copies the position and the move, which is dear with big numbers or with many lists.
      std::uint64_t price_of_turn =
          detail::multiprecision_integer<typename Game::template value_type<Position>> ? 170 : 0;
      if constexpr (requires { at.empty(), at.size(), at[0].capacity(); })
        price_of_turn += 2 * detail::price::allocation * (at.empty() ? 0 : at.size() - 1);
      First one = first;
      Second other = second;
      bool first_moves = true;
      for (; !played.is_over(at); first_moves = !first_moves) {
        const choice<Game, Position> move =
            first_moves ? one(played, at, source) : other(played, at, source);
        if (!meter.charge(price_of_turn)) break;
        played.apply(at, detail::given(move));
      }
      if (first_moves == played.play().is_misere()) ++tally.wins;
    }
    return tally;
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
  if (!(wanted >= 0) || wanted > 1)
    detail::reject("a win rate must be from 0 to 1, but it is {}", {std::to_string(wanted)});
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
