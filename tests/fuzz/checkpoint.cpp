#include "takeaway/tables/stream_checkpoint.hpp"

#include <array>
#include <sstream>

#include "fuzz.hpp"
#include "takeaway/text/notation.hpp"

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
    writer.header({1 + choice / 16U % 2, width, (bytes.size() - 1) / width}, rule);
    for (const char byte : bytes.substr(1)) writer.number(static_cast<std::uint8_t>(byte), 1);
    writer.seal();
  }
  const takeaway::settings limits{.max_work = 300'000, .max_bytes = 1 << 24};
  takeaway::grundy_stream resumed = takeaway::resume_stream(rule, stream, limits);
  resumed.extend_to(resumed.last_heap() + 300);
}
