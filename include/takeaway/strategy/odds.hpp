// The exact probability that one strategy beats another.
//
// A strategy draws all its chance from its source. So a source that answers its draws in every
// possible way, one run each, yields all its moves with their probabilities. That works for users'
// strategies too, and no strategy is written twice.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {
namespace detail {

TAKEAWAY_LAZY
class every_draw {
 public:
  static constexpr bool is_exhaustive = true;

  explicit every_draw(budget& meter) : meter_(&meter) {}

  std::uint64_t below(std::uint64_t bound) {
    if (bound == 0) raise(input_error("cannot draw a number below 0"));
    meter_->foresee(bound);
    return next({.ways = bound}).taken;
  }

  bool chance(std::uint64_t times, std::uint64_t out_of) {
    if (times == 0 || times >= out_of) return times != 0;
    return next({.ways = 2, .times = times, .out_of = out_of}).taken == 0;
  }

  /// The result of `make()`, made only in the first run that comes this way.
  template <class Make>
  const auto& remember(Make make) {
    using kept = decltype(make());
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

  draw& next(draw fresh) {
    meter_->spend(10);
    if (depth_ == path_.size()) {
      // A strategy that draws until it is content has runs of any length.
      meter_->hold(2 * sizeof(draw) * depth_);
      path_.push_back(std::move(fresh));
    }
    return path_[depth_++];
  }

  budget* meter_;
  std::vector<draw> path_;
  std::size_t depth_ = 0;
};

/// Numbers the states that a strategy passes through.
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

template <class Number, class Game, class Position, class First, class Second>
class odds_search {
 public:
  odds_search(const Game& played, const First& first, const Second& second)
      : played_(&played), meter_(played), first_{{first}}, second_{{second}} {}

  Number first_wins(Position start) {
    std::vector<frame> stack;
    stack.push_back(open({std::move(start), true, 0, 0}));
    for (;;) {
      frame& top = stack.back();
      if (top.next.empty()) {
        if (stack.size() == 1) return top.wins;
        meter_.hold(bytes_ += size_of(top.at));
        known_.emplace(std::move(top.at), std::move(top.wins));
        stack.pop_back();
      } else if (const auto found = known_.find(top.next.back().first); found != known_.end()) {
        top.wins += top.next.back().second * found->second;
        if constexpr (!std::is_arithmetic_v<Number>) meter_.spend(5000);
        bytes_ -= size_of(found->first);
        top.next.pop_back();
      } else {
        stack.push_back(open(top.next.back().first));
      }
    }
  }

 private:
  /// The position, whether the first player moves, and the state of each strategy.
  using situation = std::tuple<Position, bool, std::size_t, std::size_t>;

  struct frame {
    situation at;
    Number wins = 0;
    std::vector<std::pair<situation, Number>> next = {};
  };

  static std::uint64_t size_of(const situation& at) {
    return 64 + 2 * sizeof(frame) + bytes_behind(at);
  }

  frame open(const situation& at) {
    frame made{at};
    if (played_->is_over(std::get<0>(at))) {
      made.wins = std::get<1>(at) == played_->play().is_misere() ? 1 : 0;
    } else if (std::get<1>(at)) {
      add_moves<2>(made, first_);
    } else {
      add_moves<3>(made, second_);
    }
    return made;
  }

  template <std::size_t Mover, class Strategy>
  void add_moves(frame& from, strategy_states<Strategy>& states) {
    static_assert(std::equality_comparable<Strategy> ||
                      std::invocable<const Strategy&, const Game&, const Position&, every_draw<>&>,
                  "takeaway: for exact odds a strategy must take any random_source, and needs "
                  "operator== if it has state");
    const Position& at = std::get<0>(from.at);
    every_draw<> source(meter_);
    do {
      Strategy strategy = states.seen[std::get<Mover>(from.at)];
      const choice<Game, Position> move = strategy(*played_, at, source);
      if (!move) raise(illegal_move("a strategy gave no move, though one is legal"));
      situation next{played_->after(at, *move), Mover != 2, std::get<2>(from.at),
                     std::get<3>(from.at)};
      std::get<Mover>(next) = states.number(strategy);
      meter_.catch_up(300);
      meter_.hold(bytes_ += size_of(next));
      from.next.emplace_back(std::move(next), source.probability_of_run<Number>());
    } while (source.start_next_run());
  }

  const Game* played_;
  task_budget<Game> meter_;
  strategy_states<First> first_;
  strategy_states<Second> second_;
  std::unordered_map<situation, Number, state_hash> known_;
  std::uint64_t bytes_ = 0;
};

}  // namespace detail

/// The probability that `first`, moving first, beats `second`: as a double, or exactly with
/// `Number` = `rational`. Throws `limit_error` if too many positions can arise; use `play_match`
/// then.
template <class Number = double, class Game, class Position = detail::braced<Game>,
          strategy_for<Game, Position> First, strategy_for<Game, Position> Second>
Number win_probability(const Game& played, const Position& start, const First& first,
                       const Second& second) {
  using owned = typename Game::template position_type<Position>;
  return detail::odds_search<Number, Game, owned, First, Second>(played, first, second)
      .first_wins(detail::game_access::copy(played, start));
}

}  // namespace takeaway
