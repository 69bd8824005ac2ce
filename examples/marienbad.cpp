// Marienbad: rows of 1, 3, 5 and 7 matches. Whoever takes the last match loses, or with --normal
// wins. You move first, which is lost against best play, but the computer errs once a game unless
// you ask for --perfect. --table shows the binary table that the game is taught with.
#include <iostream>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "ask.hpp"
#include "takeaway/analysis.hpp"
#include "takeaway/nim.hpp"
#include "takeaway/strategies.hpp"

namespace ta = takeaway;

namespace {

void draw(const std::vector<unsigned>& rows, bool with_table) {
  const ta::block_table<unsigned> table(rows);
  std::cout << (with_table ? "\n                 4 2 1\n" : "\n");
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::cout << "Row " << row + 1 << ": " << std::string(rows[row], '|');
    if (with_table) std::cout << std::string(9 - rows[row], ' ');
    for (std::size_t column = 3; with_table && column-- > 0;) {
      std::cout << (table.has_block(row, column) ? " #" : " .");
    }
    std::cout << '\n';
  }
  if (!with_table) return;
  std::cout << "Blocks:         ";
  for (std::size_t column = 3; column-- > 0;) {
    std::cout << ' ' << (column < table.counts.size() ? table.counts[column] : 0);
  }
  std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  std::set<std::string> flags(argv + 1, argv + argc);
  const ta::game game{ta::nim{},
                      flags.erase("--normal") != 0 ? ta::any_play(ta::normal) : ta::misere};
  const bool with_table = flags.erase("--table") != 0;
  ta::generous computer{flags.erase("--perfect") != 0 ? 0 : 1};
  if (!flags.empty()) {
    std::cerr << "usage: marienbad [--normal] [--table] [--perfect]\n";
    return 2;
  }

  std::cout << "Take any number of matches from one row. Whoever takes the last match "
            << (game.play().is_misere() ? "loses.\n" : "wins.\n");
  ta::rng rng{std::random_device{}()};
  std::vector<unsigned> rows{1, 3, 5, 7};
  bool human_moves = true;
  while (!game.is_over(rows)) {
    draw(rows, with_table);
    if (human_moves) {
      const auto row = ask("Which row", 1, 4);
      if (!row) return 0;
      const auto index = static_cast<std::size_t>(*row - 1);
      if (rows[index] == 0) {
        std::cout << "That row is empty.\n";
        continue;
      }
      const auto take = ask("How many", 1, static_cast<int>(rows[index]));
      if (!take) return 0;
      game.apply(rows, ta::heap_move<int>{index, *take});
    } else {
      const auto move = computer(game, rows, rng);
      std::cout << "I take " << move->take << " from row " << move->heap + 1 << ".\n";
      game.apply(rows, *move);
    }
    human_moves = !human_moves;
  }
  std::cout << (human_moves == game.play().is_misere() ? "You win!\n" : "I win!\n");
  return 0;
}
