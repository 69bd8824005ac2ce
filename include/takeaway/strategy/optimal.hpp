#pragma once

#include <cstddef>

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// Never gives up a win. In a lost position it leaves the smallest share of winning replies, if
/// there are few enough moves to compare, and otherwise stalls with the first and smallest move.
struct optimal {
  template <class Game, class Position = detail::braced<Game>, random_source Source>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Source& /*source*/) const {
    if (auto move = played.winning_move(at)) return move;
    const auto moves = played.moves(at, most_compared);
    if (moves.empty()) return std::nullopt;
    try {
      return moves[moves.truncated ? 0 : trickiest(played, at, moves)];
    } catch (const limit_error&) {
      return moves[0];
    }
  }

  friend bool operator==(const optimal&, const optimal&) = default;

 private:
  static constexpr std::size_t most_compared = 128;

  template <class Game, class Position, class Moves>
  static std::size_t trickiest(const Game& played, const Position& at, const Moves& moves) {
    detail::task_budget meter(played);
    std::size_t best = 0;
    std::size_t best_wins = 1;
    std::size_t best_replies = 1;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const auto next = played.after(at, moves[i]);
      const auto replies = played.moves(next, 2 * most_compared);
      if (replies.truncated) return 0;
      const std::size_t wins = played.winning_moves(next).size();
      meter.catch_up(0);
      if (wins * best_replies < best_wins * replies.size()) {
        best = i;
        best_wins = wins;
        best_replies = replies.size();
      }
    }
    return best;
  }
};

}  // namespace takeaway
