// The side door of `game`, for the library's own strategies and analyses.
#pragma once

#include <cstdint>
#include <utility>

#include "takeaway/engine/front.hpp"

namespace takeaway::detail {

struct game_access {
  /// Calls `with_engine(engine, position, budget)`.
  template <class Game, class Position, class Ask>
  static auto ask(const Game& played, const Position& at, Ask with_engine) {
    typename Game::question meter(played);
    return with_engine(played.engine(), played.read(at), meter);
  }

  /// Uniform over the legal moves, of which there must be one.
  template <class Game, class Position, random_source Source>
  static auto random_move(const Game& played, const Position& at, Source& source) {
    return ask(played, at, [&](auto& engine, const auto& inner, budget& meter) {
      return Game::template view<Position>::write_move(engine.random_move(inner, source, meter));
    });
  }

  /// A copy of the position, of the type that `after` returns.
  template <class Game, class Position>
  static auto copy(const Game& played, const Position& at) {
    return Game::template view<Position>::write(played.read(at), played.engine().term_count());
  }

  /// The same game in a standard form, so that searches meet fewer positions.
  template <class Game, class Position>
  static auto simplified(const Game& played, const Position& at) {
    auto inner = played.read(at);
    played.engine().simplify(inner);
    return Game::template view<Position>::write(std::move(inner), played.engine().term_count());
  }

  /// The steps that all questions so far have taken.
  template <class Game>
  static std::uint64_t work_done(const Game& played) noexcept {
    return played.work_done_;
  }

  template <class Game>
  static typename Game::braced braced();
  template <class Game, class Position>
  static auto view() {
    return typename Game::template view<Position>{};
  }
};

/// One budget for a task that puts many questions to a game.
template <class Game>
class task_budget : public budget {
 public:
  explicit task_budget(const Game& played)
      : budget(played.settings()), played_(&played), seen_(game_access::work_done(played)) {}

  /// Counts `steps`, and those that the game has taken since the last call.
  void catch_up(std::uint64_t steps) {
    const std::uint64_t before = std::exchange(seen_, game_access::work_done(*played_));
    spend(steps + (seen_ - before));
  }

 private:
  const Game* played_;
  std::uint64_t seen_;
};

/// What a position in braces becomes for `Game`.
template <class Game>
using braced = decltype(game_access::braced<Game>());

template <class Game, class Position>
using view_of = decltype(game_access::view<Game, Position>());

}  // namespace takeaway::detail
