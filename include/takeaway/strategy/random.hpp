#pragma once

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// Uniform over the legal moves, without listing them.
struct random {
  template <class Game, class Position = detail::braced<Game>, random_source Source>
  choice<Game, Position> operator()(const Game& played, const Position& at, Source& source) const {
    return detail::random_move_where(played, at, source, [](const auto&) { return true; });
  }

  friend bool operator==(const random&, const random&) = default;
};

}  // namespace takeaway
