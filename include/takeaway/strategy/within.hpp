// Best play: `optimal`, which solves the game, and `within`, which does what it can in a number of
// steps. The beatable opponents fall back on that where a game is too large for them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// Never gives up a win. In a lost position it leaves the smallest share of winning replies, if
/// there are few enough moves to compare, and otherwise stalls with the first and smallest move.
struct optimal : detail::strategy_call<optimal> {
  static std::string name() { return "optimal"; }

  template <class Game, class Position>
  static choice<Game, Position> choose(const Game& played, const Position& at,
                                       auto&... /*source*/) {
    if (auto move = played.winning_move(at)) return move;
    const auto moves = detail::first_moves(played, at, most_compared);
    if (moves.empty()) return std::nullopt;
    if (moves.truncated) return moves[0];
    // Any move will do, so the comparison gets only half of the work that is left, and may fail.
    return moves[played.as_one_question([&](const budget& meter) {
      const auto best = played.attempt(meter.work_left() / 2,
                                       [&] { return hardest_to_answer(played, at, moves); });
      return best ? *best : 0;
    })];
  }

 private:
  static constexpr std::size_t most_compared = 128;

  /// The index of the move after which the smallest share of the replies wins.
  template <class Game, class Position, class Moves>
  static std::size_t hardest_to_answer(const Game& played, const Position& at, const Moves& moves) {
    std::size_t best = 0;
    std::size_t best_wins = 1;
    std::size_t best_replies = 1;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const auto next = played.after(at, moves[i]);
      const auto replies = detail::first_moves(played, next, 2 * most_compared);
      if (replies.truncated || detail::has_stopped(played)) return 0;
      const std::size_t wins = played.winning_moves(next).size();
      if (wins * best_replies < best_wins * replies.size()) {
        best = i;
        best_wins = wins;
        best_replies = replies.size();
      }
    }
    return best;
  }
};

namespace detail {

/// The moves that are equally good for one who wants to leave the outcome `wanted`: one that is
/// proved to, or else those that are not proved to leave the other. `nullopt` takes any.
template <class Wanted, class Game, class Position>
auto best_guesses([[maybe_unused]] Wanted wanted, const Game& played, const Position& at,
                  budget& meter) {
  constexpr std::uint64_t first_share = 1024;
  constexpr bool has_aim = std::same_as<Wanted, outcome>;
  if constexpr (has_aim) {
    const std::uint64_t steps = meter.work_left() - meter.work_left() / 4;
    const auto solve = [&] { return optimal::choose(played, at); };
    const auto solved = wanted == outcome::loss ? played.attempt(steps, solve) : refusal{};
    if (solved && *solved) return decltype(played.moves(at)){{**solved}};
  }
  const auto count = std::clamp<std::uint64_t>(meter.work_left() / first_share, 1, 1024);
  auto open = played.moves(at, static_cast<std::size_t>(count), count);
  if constexpr (has_aim) {
    // Some moves leave far easier positions than others, so each gets a share that grows by rounds.
    for (std::uint64_t share = first_share; share < meter.work_left();
         share = saturating_product(share, 4)) {
      for (std::size_t i = open.size(); i-- > 0 && open.size() > 1 && !meter.stopped();) {
        const auto left =
            played.attempt(share, [&] { return played.outcome(played.after(at, open[i])); });
        if (!left) continue;
        std::swap(open[i], open.back());
        if (*left == wanted) open.erase(open.begin(), open.end() - 1);
        if (*left != wanted) open.pop_back();
      }
    }
  }
  return open;
}

/// Draws among the best guesses that `steps` find. If the limits are too low to list any move, a
/// copy of the game with the default limits lists one.
template <class Game, class Position>
choice<Game, Position> guess(auto wanted, std::uint64_t steps, const Game& played,
                             const Position& at, auto& source) {
  return pick(source, [&] {
    decltype(played.moves(at)) found;
    const auto look = [&](budget& meter) { return best_guesses(wanted, played, at, meter); };
    played.attempt(steps, [&] { return (found = played.as_one_question(look)).size(); });
    if (!found.empty() || has_stopped(played)) return found;
    const Game spare(played.rule(), played.play(), {.on_progress = played.settings().on_progress});
    spare.attempt(default_max_work, [&] { return (found = spare.moves(at, 1, 1)).size(); });
    return found;
  });
}

/// The move of a beatable opponent. Exact odds cannot rest on a guess, so they meet the limit.
template <class Game, class Position, class Source>
choice<Game, Position> plan_or_guess(auto wanted, const Game& played, const Position& at,
                                     Source& source, auto plan) {
  const auto by_guess = [&](auto steps) { return guess(wanted, steps, played, at, source); };
  if constexpr (!exhaustive_source<Source>) return played.plan_or_guess(plan, by_guess);
  return plan();
}

}  // namespace detail

/// Moves within a number of steps, and raises no `limit_error`. Where it can solve the position it
/// plays as `optimal`. Elsewhere it tries the moves one by one, takes one that it proves to win,
/// and otherwise draws among those that it cannot prove to lose. The game keeps all that it learns.
class within : public detail::strategy_call<within> {
 public:
  template <heap_type H>
  constexpr explicit within(const H& steps)
      : steps_(detail::checked_cast<std::uint64_t>(steps, "a number of steps")) {}

  constexpr std::uint64_t steps() const noexcept { return steps_; }
  std::string name() const { return detail::joined({"within:", detail::decimal(steps_)}); }

  template <class Game, class Position>
  choice<Game, Position> choose(const Game& played, const Position& at, auto& source) const {
    return detail::guess(outcome::loss, steps_, played, at, source);
  }

  friend bool operator==(const within&, const within&) = default;

 private:
  std::uint64_t steps_;
};

}  // namespace takeaway
