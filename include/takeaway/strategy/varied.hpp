#pragma once

#include <string>

#include "takeaway/strategy/optimal.hpp"

namespace takeaway {

/// Plays as `optimal`, but draws among its winning moves: the first 1,000, if there are more.
struct varied {
  static std::string name() { return "varied"; }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    auto move = detail::pick(source, [&] { return played.winning_moves(at); });
    return move ? move : optimal{}(played, at, source);
  }

  friend bool operator==(const varied&, const varied&) = default;
};

}  // namespace takeaway
