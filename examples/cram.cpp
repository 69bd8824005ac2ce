// The Grundy value of an empty Cram board, as in `examples/run cram 5 7`. The rule is in cram.hpp.
#include "cram.hpp"

#include <cstdlib>
#include <iostream>
#include <takeaway/state_rule.hpp>

int main(int count, char** words) {
  const int one = count == 3 ? std::atoi(words[1]) : 0;
  const int other = count == 3 ? std::atoi(words[2]) : 0;
  const int rows = std::max(one, other);
  const int columns = std::min(one, other);
  if (!cram::fits(rows, columns)) {
    std::cerr << "usage: cram ROWS COLUMNS, where the longer side times one more than the shorter "
                 "is at most 64\n";
    return 2;
  }
  const cram rule(rows, columns);
  const takeaway::game game{rule, takeaway::normal, {.max_work = takeaway::unlimited}};
  const takeaway::nimber value = game.grundy(rule.empty_board());
  std::cout << value << (value == takeaway::nimber{0} ? ": the second" : ": the first")
            << " player wins\n";
  return 0;
}
