// Seeded matches, for positions too large for exact odds.
#pragma once

#include <cstdint>

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

struct match_result {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;  ///< Of the first player.

  double rate() const noexcept { return static_cast<double>(wins) / static_cast<double>(games); }

  /// The ends of Wilson's 95% confidence interval for the first player's true rate.
  double low() const noexcept { return wins == 0 ? 0 : bound(-z); }
  double high() const noexcept { return wins == games ? 1 : bound(z); }

 private:
  static constexpr double z = 1.959963984540054;

  double bound(double sigmas) const noexcept {
    const auto n = static_cast<double>(games);
    const double spread = __builtin_sqrt(n * rate() * (1 - rate()) + z * z / 4);
    return (n * rate() + z * z / 2 + sigmas * spread) / (n + z * z);
  }
};

/// Plays `games` games, with `first` moving first in each. Every move is checked.
template <class Game, class Position = detail::braced<Game>, strategy_for<Game, Position> First,
          strategy_for<Game, Position> Second>
match_result play_match(const Game& played, const Position& start, const First& first,
                        const Second& second, std::uint64_t games, std::uint64_t seed) {
  if (games == 0) detail::raise(input_error("a match needs at least 1 game"));
  detail::task_budget meter(played);
  meter.foresee(detail::saturating_product(games, 100));
  rng source(seed);
  match_result result;
  for (; result.games < games; ++result.games) {
    auto at = detail::game_access::copy(played, start);
    First first_player = first;
    Second second_player = second;
    bool first_moves = true;
    for (; meter.catch_up(0), !played.is_over(at); first_moves = !first_moves) {
      const choice<Game, Position> move =
          first_moves ? first_player(played, at, source) : second_player(played, at, source);
      if (!move) detail::raise(illegal_move("a strategy gave no move, though one is legal"));
      played.apply(at, *move);
    }
    result.wins += first_moves == played.play().is_misere() ? 1U : 0U;
  }
  return result;
}

}  // namespace takeaway
