#pragma once

#include <cstddef>
#include <string>

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// Never gives up a win. In a lost position it leaves the smallest share of winning replies, if
/// there are few enough moves to compare, and otherwise stalls with the first and smallest move.
struct optimal {
  static std::string name() { return "optimal"; }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& /*generator*/) const {
    if (auto move = played.winning_move(at)) return move;
    const auto moves = played.moves(at, most_compared);
    if (moves.empty()) return std::nullopt;
    if (moves.truncated) return moves[0];
    // Any move will do, so the comparison gets only half of the work that is left, and may fail.
    return moves[played.as_one_question([&](const budget& meter) {
      const auto best = played.attempt(meter.work_left() / 2,
                                       [&] { return hardest_to_answer(played, at, moves); });
      return best ? *best : 0;
    })];
  }

  friend bool operator==(const optimal&, const optimal&) = default;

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
      const auto replies = played.moves(next, 2 * most_compared);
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

}  // namespace takeaway
