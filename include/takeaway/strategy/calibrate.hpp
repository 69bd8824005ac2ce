// From a wanted win rate to the opponent that gives it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "takeaway/strategy/odds.hpp"
#include "takeaway/strategy/skill.hpp"

namespace takeaway {

enum class first_mover { player, opponent };

struct calibration {
  /// Gives the player the wanted rate to within 10^-6. Empty if that is out of reach.
  std::optional<skill> opponent = {};

  /// The player's lowest and highest rates against the skills 0, 0.1, ..., 1.
  double lowest = 0;
  double highest = 0;
};

/// Finds the skill against which `player`, a model of the user, wins the share `wanted` of games.
template <class Game, class Position = detail::braced<Game>, strategy_for<Game, Position> Player>
calibration calibrate(const Game& played, const Position& start, const Player& player,
                      double wanted, first_mover first = first_mover::player) {
  if (!(wanted >= 0) || wanted > 1) {
    detail::raise(
        input_error("a win rate must be from 0 to 1, but it is " + std::to_string(wanted)));
  }
  const auto rate = [&](double level) {
    return first == first_mover::player ? win_probability(played, start, player, skill(level))
                                        : 1 - win_probability(played, start, skill(level), player);
  };
  // The rate is a polynomial in the skill, but need not be monotone, so a grid brackets it first.
  std::array<double, 11> rates{};
  for (std::size_t i = 0; i < rates.size(); ++i) rates[i] = rate(static_cast<double>(i) / 10);
  const auto [lowest, highest] = std::minmax_element(rates.begin(), rates.end());
  calibration found{{}, *lowest, *highest};
  const auto hits = [&](double value) { return value - wanted < 1e-6 && wanted - value < 1e-6; };
  for (std::size_t i = 0; i < rates.size() && !found.opponent; ++i) {
    double low = static_cast<double>(i) / 10;
    if (hits(rates[i])) {
      found.opponent = skill(low);
    } else if (i < 10 && !hits(rates[i + 1]) && (rates[i] < wanted) != (rates[i + 1] < wanted)) {
      for (int halvings = 1; halvings <= 30; ++halvings) {
        const double middle = low + 0.1 / (1 << halvings);
        const double value = rate(middle);
        found.opponent = skill(middle);
        if (hits(value)) break;
        if ((value < wanted) == (rates[i] < wanted)) low = middle;
      }
    }
  }
  return found;
}

}  // namespace takeaway
