// The opponent for a frame of a game loop, which does its best within a number of steps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/strategy/opponents.hpp"

namespace takeaway {

/// Moves within a number of steps, and raises no `limit_error`. Where it can solve the position it
/// plays as `optimal`. Elsewhere it tries the moves one by one, takes one that it proves to win,
/// and otherwise draws among those that it cannot prove to lose. The game keeps all that it learns.
class within {
 public:
  template <heap_type H>
  constexpr explicit within(const H& steps)
      : steps_(detail::checked_cast<std::uint64_t>(steps, "a number of steps")) {}

  constexpr std::uint64_t steps() const noexcept { return steps_; }
  std::string name() const { return detail::joined({"within:", detail::decimal(steps_)}); }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    return detail::pick(source, [&] {
      std::vector<typename Game::template move_type<Position>> best;
      const auto finished = played.attempt(steps_, [&] {
        return played.as_one_question(
            [&](budget& meter) { return find_best(played, at, best, meter); });
      });
      const bool is_over = finished && *finished && best.empty();
      if (best.empty() && !is_over && !detail::has_stopped(played))
        add_first_move(played, at, best);
      return best;
    });
  }

  friend bool operator==(const within&, const within&) = default;

 private:
  static constexpr std::uint64_t most_tried = 1024;
  static constexpr std::uint64_t first_share = 1024;

  /// Leaves in `best` the moves that are equally good, as far as it came. False if it could not
  /// even list any.
  template <class Game, class Position, class Moves>
  static bool find_best(const Game& played, const Position& at, Moves& best, budget& meter) {
    const auto solved = played.attempt(meter.work_left() - meter.work_left() / 4,
                                       [&] { return played.winning_move(at); });
    if (solved && *solved) {
      best.push_back(**solved);
      return true;
    }
    const auto cap = std::clamp<std::uint64_t>(meter.work_left() / first_share, 1, most_tried);
    const auto listed = played.attempt(
        meter.work_left(), [&] { return played.moves(at, static_cast<std::size_t>(cap)); });
    if (!listed) return false;
    best = *listed;
    if (!solved) {
      try_each(played, at, best, meter);
    } else if (!best.empty()) {
      rng unused{0};
      const auto best_try =
          played.attempt(meter.work_left(), [&] { return optimal{}(played, at, unused); });
      if (best_try) best.assign(1, **best_try);
    }
    return true;
  }

  /// Some moves leave far easier positions than others, so each gets a share that grows by rounds.
  template <class Game, class Position, class Moves>
  static void try_each(const Game& played, const Position& at, Moves& open, budget& meter) {
    for (std::uint64_t share = first_share; share < meter.work_left();
         share = detail::saturating_product(share, 4)) {
      for (std::size_t i = open.size(); i-- > 0 && open.size() > 1 && !meter.stopped();) {
        const auto left =
            played.attempt(share, [&] { return played.outcome(played.after(at, open[i])); });
        if (!left) continue;
        std::swap(open[i], open.back());
        if (*left == outcome::loss) {
          open.erase(open.begin(), open.end() - 1);
        } else {
          open.pop_back();
        }
      }
    }
  }

  /// The last resort, if the limits are too low to list any move: a copy of the game with the
  /// default limits lists one.
  template <class Game, class Position, class Moves>
  static void add_first_move(const Game& played, const Position& at, Moves& best) {
    const Game spare(played.rule(), played.play());
    const auto first = spare.attempt(spare.settings().max_work, [&] { return spare.moves(at, 1); });
    if (first) best = *first;
  }

  std::uint64_t steps_;
};

}  // namespace takeaway
