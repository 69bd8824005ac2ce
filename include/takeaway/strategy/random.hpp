#pragma once

#include <string>

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// Uniform over the legal moves, without listing them.
struct random {
  static std::string name() { return "random"; }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    return detail::random_move_where(played, at, source, [](const auto&) { return true; });
  }

  friend bool operator==(const random&, const random&) = default;
};

/// The same, by a name that POSIX does not have too.
using uniform_random = random;

}  // namespace takeaway
