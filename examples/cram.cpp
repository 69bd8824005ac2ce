// The Grundy value of an empty Cram board, as in `examples/run cram 5 7`, or with `--misere` its
// misère value. The rule is in cram.hpp.
#include "cram.hpp"

#include <cstdlib>
#include <iostream>
#include <string_view>
#include <takeaway/misere.hpp>
#include <takeaway/state_rule.hpp>

int main(int count, char** words) {
  const bool is_misere = count == 4 && std::string_view(words[3]) == "--misere";
  const int one = count == 3 || is_misere ? std::atoi(words[1]) : 0;
  const int other = count == 3 || is_misere ? std::atoi(words[2]) : 0;
  const int rows = std::max(one, other);
  const int columns = std::min(one, other);
  if (!cram::fits(rows, columns)) {
    std::cerr << "usage: cram ROWS COLUMNS [--misere], where the longer side times one more than "
                 "the shorter is at most 64\n";
    return 2;
  }
  const cram rule(rows, columns);
  const takeaway::game game{rule, takeaway::normal, {.max_work = takeaway::unlimited}};
  const auto report = [](auto value) {
    std::cout << value << (value == decltype(value){0} ? ": the second" : ": the first")
              << " player wins\n";
  };
  is_misere ? report(takeaway::misere_value_of(game, rule.empty_board()))
            : report(game.grundy(rule.empty_board()));
  return 0;
}
