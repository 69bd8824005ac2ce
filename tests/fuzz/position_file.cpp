#include "../../examples/cli/position_file.hpp"

#include <sstream>

#include "fuzz.hpp"

void try_input(const std::string& bytes) {
  std::stringbuf text(bytes);
  cli::position_file<std::uint64_t> file(text, 1 + bytes.size() % 2, [](const std::string&) {});
  std::size_t rows = 0;
  for (std::vector<std::vector<std::uint64_t>> at; file.read(at);) insist(++rows <= bytes.size());
}
