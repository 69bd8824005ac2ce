// The move at which a finished game was lost.
#pragma once

#include <cstddef>
#include <optional>

#include "view.hpp"

namespace web {

/// It is the loser's last move from a won position: had that move kept the win, the next position
/// before the loser would have been won too. Null if the loser never had a win.
inline json turning_point_json(const match& played) {
  const std::size_t winner = played.winner().value();
  const any_game& game = played.now().game;
  return game.as_one_question([&](ta::budget& /*meter*/) -> json {
    for (std::size_t number = played.moves_made(); number-- > 0;) {
      if (played.player_of(number) == winner) continue;
      const board& then = played.before(number);
      const std::optional<move> better = game.winning_move(then.at);
      if (!better) continue;
      return {{"number", number},
              {"board", board_json(then, played.kept().turns[number].picked)},
              {"lesson", lesson_json(then, played.before(number + 1))},
              {"better", words_for(then, picks_of(then, *better))},
              {"canGoBack", !played.is_by_computer(number)}};
    }
    return nullptr;
  });
}

}  // namespace web
