#include <array>
#include <cstdint>
#include <cstdio>
#include <string>

#include "board.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

std::string percent(double share) {
  std::array<char, 16> text{};
  std::snprintf(text.data(), text.size(), "%.2f%%", 100 * share);
  return text.data();
}

}  // namespace

status match(const request& asked) {
  const board given(asked);
  const auto names = takeaway::pieces(asked.players, ",");
  if (names.size() != 2) {
    throw takeaway::input_error("--players needs two strategies, as in optimal,random, but it is " +
                                takeaway::in_quotes(asked.players));
  }
  const takeaway::any_strategy first = takeaway::parse_strategy(names[0]);
  const takeaway::any_strategy second = takeaway::parse_strategy(names[1]);
  std::string text = std::string(names[0]) + ", moving first, beats " + std::string(names[1]);
  json object;
  if (asked.exact) {
    const auto odds =
        takeaway::win_probability<takeaway::rational>(given.game, given.heaps, first, second);
    object = {{"first_wins", static_cast<double>(odds)}, {"exact", odds.str()}};
    text += " with probability " + odds.str() + " (" + percent(static_cast<double>(odds)) + ").";
  } else {
    const auto games = takeaway::parse_number<std::uint64_t>(asked.games, "--games");
    const auto seed =
        asked.seed.empty() ? 1 : takeaway::parse_number<std::uint64_t>(asked.seed, "--seed");
    const auto result = takeaway::play_match(given.game, given.heaps, first, second, games, seed);
    object = {{"first_wins", result.rate()},
              {"games", json_count(games)},
              {"wins", json_count(result.wins)},
              {"interval", {result.low(), result.high()}},
              {"seed", std::to_string(seed)}};
    text += " in " + std::to_string(result.wins) + " of " + std::to_string(games) +
            " games: " + percent(result.rate()) + " (95% interval " + percent(result.low()) +
            " to " + percent(result.high()) + ").";
  }
  print((asked.json ? object.dump() : text) + '\n');
  return answered;
}

}  // namespace cli
