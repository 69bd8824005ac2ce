// How often `within` beats `random` in games that it cannot solve, and the time of its longest
// move. Each game starts with empty caches, and the players take turns to begin.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <vector>

#include "support/token_games.hpp"
#include "takeaway/octal.hpp"
#include "takeaway/state_rule.hpp"
#include "takeaway/strategies.hpp"

namespace opponent_bench {

namespace ta = takeaway;

template <class Game, class Position>
void play(benchmark::State& state, const Game& rules, const Position& start) {
  ta::rng source{1};
  int games = 0;
  int wins = 0;
  std::clock_t longest = 0;
  while (state.KeepRunning()) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a copy has empty caches
    const Game game = rules;
    bool has_turn = games++ % 2 == 0;
    for (Position at = start; !game.is_over(at); has_turn = !has_turn) {
      const std::clock_t before = std::clock();
      game.apply(at, *(has_turn ? ta::within{4'000'000}(game, at, source)
                                : ta::random{}(game, at, source)));
      longest = std::max(longest, std::clock() - before);
    }
    wins += has_turn == game.play().is_misere() ? 1 : 0;
  }
  state.counters["percent_won"] = 100.0 * wins / games;
  state.counters["longest_move_ms"] = 1000.0 * static_cast<double>(longest) / CLOCKS_PER_SEC;
}

void cram(benchmark::State& state) {
  play(state, ta::game{token_games::dominoes{}}, token_games::dominoes::board(7, 7));
}

void dawsons_kayles(benchmark::State& state) {
  play(state, ta::game{ta::octal{"0.07"}, ta::misere}, std::vector{100});
}

BENCHMARK(cram)->Name("within/cram_7x7")->Iterations(200)->Unit(benchmark::kMillisecond);
BENCHMARK(dawsons_kayles)
    ->Name("within/misere_0.07_100")
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);

}  // namespace opponent_bench
