#include "takeaway/runtime/checkpoint.hpp"

#include <array>
#include <sstream>

#include "fuzz.hpp"
#include "takeaway/runtime/notation.hpp"

// Random bytes never get past a checksum, so the input is also tried as the values of a sealed
// file.
void try_input(const std::string& bytes) {
  if (bytes.size() < 2) return;
  constexpr std::array names{"0.6",           "0.3F",     "sub:2,5,7",   "sub:1,3..9,11",
                             "sub:1..99,200", "allbut:2", "sub:squares", "nim"};
  const auto choice = static_cast<std::uint8_t>(bytes[0]);
  const takeaway::any_heap_rule rule = takeaway::parse_rule(names[choice % 8U]);
  std::stringstream stream;
  if (choice < 128) {
    stream << bytes.substr(1);
  } else {
    const std::size_t width = 1 + choice / 8U % 2;
    takeaway::detail::checkpoint_writer writer(stream);
    writer.text(takeaway::detail::checkpoint_magic);
    writer.number(1, 4);
    writer.number(rule.name().size(), 4);
    writer.text(rule.name());
    writer.number(width, 1);
    writer.number((bytes.size() - 1) / width, 8);
    writer.seal();
    writer.text(bytes.substr(1));
    writer.seal();
  }
  const takeaway::settings small{.max_work = 300'000, .max_bytes = 1 << 24};
  takeaway::grundy_builder builder(takeaway::load_checkpoint(rule, stream, small), small);
  builder.extend_to(builder.table().last_heap() + 20);
}
