// The Grundy value and the winning bites of a bar of Chomp, as in `examples/run chomp 8 10`. The
// rule is in chomp.hpp.
#include "chomp.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <takeaway/state_rule.hpp>

int main(int count, char** words) {
  const int rows = count == 3 ? std::atoi(words[1]) : 0;
  const int columns = count == 3 ? std::atoi(words[2]) : 0;
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > chomp::longest_side) {
    std::cerr << "usage: chomp ROWS COLUMNS, each from 1 to " << chomp::longest_side << '\n';
    return 2;
  }
  const takeaway::game game{chomp{},
                            takeaway::normal,
                            {.max_work = takeaway::unlimited, .max_bytes = takeaway::unlimited}};
  const chomp::state bar = chomp::bar(rows, columns);
  std::cout << game.grundy(bar) << '\n';
  for (const chomp::bite bite : game.winning_moves(bar)) {
    std::cout << "bite row " << bite.row << ", column " << bite.column << '\n';
  }
  return 0;
}
