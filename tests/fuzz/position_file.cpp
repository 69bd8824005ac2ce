// Any bytes as a position file, under each of several options.
#include "../../examples/cli/position_file.hpp"

#include <array>
#include <sstream>

#include "fuzz.hpp"

// The length of the input picks the options.
void try_input(const std::string& bytes) {
  const std::size_t pick = bytes.size() % 8;
  cli::request asked;
  asked.layout = std::array{"", "", "plain", "counted", "contest", "", "", ""}[pick];
  asked.columns = std::array{"", "", "", "", "", "3-,1", "b,a", "1+2"}[pick];
  const sum_of rule{pick % 6 == 1 ? 2U : 1U};
  std::stringbuf in(bytes);
  cli::position_file file(in, asked, rule.count > 1);
  takeaway::budget meter(asked.settings);
  std::size_t rows = 0;
  while (const auto text = file.read(meter)) {
    insist(++rows <= bytes.size() && takeaway::parse_position(*text, rule).size() == rule.count);
  }
}
