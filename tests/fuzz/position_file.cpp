#include "../../examples/cli/position_file.hpp"

#include <array>
#include <sstream>

#include "fuzz.hpp"

// The length of the input picks the format.
void try_input(const std::string& bytes) {
  const std::array<cli::file_format, 8> formats{
      {{},
       {.shape = {.lists = 2}},
       {.shape = {.is_sum_of_heaps = false, .places_matter = true}},
       {.layout = cli::layout::counted},
       {.layout = cli::layout::contest},
       {.columns = "3-,1"},
       {.columns = "b,a"},
       {.shape = {.lists = 2}, .columns = "1+2"}}};
  std::stringbuf text(bytes);
  cli::position_file<std::uint64_t> file(text, formats[bytes.size() % formats.size()],
                                         [](const std::string&) {});
  const takeaway::settings limits;
  takeaway::budget meter(limits);
  std::size_t rows = 0;
  for (std::vector<std::vector<std::uint64_t>> at; file.read(at, meter);)
    insist(++rows <= bytes.size());
}
