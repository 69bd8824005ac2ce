#include "takeaway/tables/checkpoint.hpp"

#include <array>
#include <sstream>

#include "fuzz.hpp"
#include "takeaway/text/notation.hpp"

// Random bytes never get past a checksum, so each input has its checksums put right. Its first byte
// picks the rule, and the rest is a checkpoint.
void try_input(const std::string& bytes) {
  constexpr std::array names{"0.6",  "0.356",        "sub:2,5,7",   "sub:1,3..9,11",
                             "0.3F", "allbut:1,300", "sub:squares", "nim"};
  if (bytes.size() < 20) return;
  const auto choice = static_cast<std::uint8_t>(bytes[0]);
  const takeaway::any_heap_rule rule = takeaway::parse_rule(names[choice % 8U]);
  std::string file = bytes.substr(1);
  const std::size_t header = 25 + static_cast<std::uint8_t>(file[12]);
  const auto seal = [&](std::size_t at, const std::string& covered) {
    const std::uint32_t crc = takeaway::detail::crc32(0, covered);
    for (std::size_t i = 0; i < 4; ++i) file[at + i] = static_cast<char>(crc >> 8 * i);
  };
  if (choice < 128 && file.size() >= header + 8) {
    seal(header, file.substr(0, header));
    seal(file.size() - 4, file.substr(0, file.size() - 4).erase(header, file[8] < 3 ? 0 : 4));
  }
  std::istringstream stream(file);
  const takeaway::settings limits{.max_work = 300'000, .max_bytes = 1 << 24};
  takeaway::grundy_stream resumed = takeaway::resume_stream(rule, stream, limits);
  resumed.find_period(resumed.last_heap() + 300);
  resumed.statistics(resumed.last_heap() + 300);
}
