// The computer as a player, in a form that can be written down between its moves.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "rows.hpp"
#include "takeaway/strategies.hpp"

namespace web {

struct computer {
  std::string strategy;         ///< Its name holds its state, such as the gifts that are left.
  std::uint64_t seed = 0;       ///< The state of its `rng`.
  std::uint64_t basic_rnd = 0;  ///< How often NIM.BAS has called RND.
  bool is_hurried = false;      ///< Whether it has run out of steps, or been told to move.
  bool has_guessed = false;     ///< Whether `within` made its last move for it.

  /// There must be a legal move. Where its strategy needs too many steps, `within` stands in.
  move choose(const board& now) {
    ta::any_strategy player = ta::parse_strategy(strategy);
    source chance{*this, player.is<ta::nim_bas>()};
    const auto chosen = now.game.attempt(is_hurried ? short_thought : long_thought,
                                         [&] { return player(now.game, now.at, chance); });
    has_guessed = !chosen;
    is_hurried |= has_guessed;
    strategy = player.name();
    const std::optional<move> made =
        chosen ? *chosen : ta::within{short_thought}(now.game, now.at, chance);
    if (!made) throw ta::error("the computer found no move within its limits");
    return *made;
  }

 private:
  /// NIM.BAS gets GW-BASIC's numbers, so that it makes the original's very moves.
  struct source {
    computer& owner;
    bool is_basic;

    std::uint64_t below(std::uint64_t bound) {
      if (is_basic) {
        ta::gw_basic_rnd rnd;
        for (std::uint64_t call = 0; call < owner.basic_rnd; ++call) rnd();
        ++owner.basic_rnd;
        return rnd.below(bound);
      }
      ta::rng rng{owner.seed};
      const std::uint64_t drawn = rng.below(bound);
      owner.seed = rng.state();
      return drawn;
    }
    bool chance(std::uint64_t times, std::uint64_t out_of) { return below(out_of) < times; }
  };
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(computer, strategy, seed, basic_rnd, is_hurried, has_guessed)

}  // namespace web
