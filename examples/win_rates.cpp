// Prints the table of docs/opponents.md: how often three models of a player, moving first, beat
// each opponent. The rates are exact, not sampled.
#include <cstdio>
#include <takeaway/takeaway.hpp>
#include <vector>

namespace ta = takeaway;

namespace {

void print_rates(const char* rule, const std::vector<int>& heaps, const char* opponent) {
  const ta::game game{ta::parse_rule(rule), ta::misere};
  for (const char* player : {"random", "lookahead:4", "optimal"}) {
    const double rate =
        ta::win_probability(game, heaps, ta::parse_strategy(player), ta::parse_strategy(opponent));
    std::printf(" %.1f |", 100 * rate);
  }
}

}  // namespace

int main() {
  std::puts(
      "| Opponent | Coins: random | lookahead:4 | optimal | Marienbad: random | lookahead:4 | "
      "optimal |");
  std::puts("|---|--:|--:|--:|--:|--:|--:|");
  for (const char* opponent : {"random", "nim-bas", "easy", "medium", "hard", "lookahead:2",
                               "lookahead:6", "generous:2", "generous:1", "optimal"}) {
    std::printf("| `%s` |", opponent);
    print_rates("upto:3", {21}, opponent);
    print_rates("nim", {1, 3, 5, 7}, opponent);
    std::puts("");
  }
  return 0;
}
