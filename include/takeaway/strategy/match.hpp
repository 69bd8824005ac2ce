// Seeded matches, for positions too large for exact odds.
#pragma once

#include <cstdint>

#include "takeaway/platform/builtins.hpp"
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
    const double spread = detail::square_root(n * rate() * (1 - rate()) + z * z / 4);
    return (n * rate() + z * z / 2 + sigmas * spread) / (n + z * z);
  }
};

namespace detail {

/// Whether `first` wins one game. The strategies are copies, so each game starts them afresh.
template <class Game, class Position, class First, class Second>
bool first_player_wins(const Game& played, Position at, First first, Second second, rng& source,
                       budget& meter) {
  // A turn copies the position and the move, which is dear with big numbers or with many lists.
  std::uint64_t price_of_turn =
      multiprecision_integer<typename Game::template value_type<Position>> ? 170 : 0;
  if constexpr (requires { at.empty(), at.size(), at[0].capacity(); }) {
    price_of_turn += 2 * price::allocation * (at.empty() ? 0 : at.size() - 1);
  }
  bool first_moves = true;
  for (; !played.is_over(at); first_moves = !first_moves) {
    const choice<Game, Position> move =
        first_moves ? first(played, at, source) : second(played, at, source);
    if (!meter.charge(price_of_turn)) break;
    if (!move) reject_missing_move();
    played.apply(at, *move);
  }
  return first_moves == played.play().is_misere();
}

}  // namespace detail

/// Plays `games` games, with `first` moving first in each. Every move is checked.
template <class Game, class Position = detail::braced<Game>, strategy_for<Game, Position> First,
          strategy_for<Game, Position> Second>
match_result play_match(const Game& played, const Position& start, const First& first,
                        const Second& second, std::uint64_t games, std::uint64_t seed) {
  if (games == 0) detail::raise(input_error("a match needs at least 1 game"));
  constexpr std::uint64_t least_price_of_game = 100;
  return played.as_one_question([&](budget& meter) {
    match_result tally;
    if (!meter.can_afford(detail::saturating_product(games, least_price_of_game))) return tally;
    for (rng source(seed); tally.games < games && !meter.stopped(); ++tally.games) {
      const bool won =
          detail::first_player_wins(played, played.copy_of(start), first, second, source, meter);
      tally.wins += won ? 1U : 0U;
    }
    return tally;
  });
}

}  // namespace takeaway
