#include <fstream>
#include <sstream>

#include "support/checks.hpp"

namespace checkpoint_test {

std::string saved(const ta::grundy_table& table) {
  std::ostringstream out;
  ta::save_checkpoint(table, out);
  return out.str();
}

ta::grundy_table loaded(const char* rule, const std::string& bytes) {
  std::istringstream in(bytes);
  return ta::load_checkpoint(ta::parse_rule(rule), in);
}

TEST_CASE("a run that resumes from a checkpoint equals one that never stopped") {
  for (const char* name :
       {"0.6", "0.77", "0.3F", "sub:squares", "sub:2,5,7", "allbut:1,300", "nim"}) {
    INFO(name);
    const int last = name == std::string("0.3F") ? 150 : 16'000;
    const ta::grundy_table whole(ta::parse_rule(name), last);
    ta::grundy_builder builder(
        loaded(name, saved(ta::grundy_table(ta::parse_rule(name), last * 3 / 4))));
    builder.extend_to(last);
    CHECK(values_of(builder.table(), whole.last_heap()) == values_of(whole, whole.last_heap()));
    CHECK(builder.table().period() == whole.period());
  }
}

TEST_CASE("a version 1 file opens, and is what is still written") {
  std::ifstream in(TAKEAWAY_TEST_DATA "/officers-300.v1.checkpoint", std::ios::binary);
  const std::string bytes = (std::ostringstream{} << in.rdbuf()).str();
  const ta::grundy_table table = loaded("officers", bytes);
  CHECK(table.last_heap() == 300);
  CHECK(values_of(table, 300) == brute::grundy_values(brute::digits_of("0.6"), 1, 300));
  CHECK(saved(table) == bytes);
  CHECK(ta::detail::crc32(0, "123456789") == 0xcbf43926);
}

TEST_CASE("every truncation and every flipped bit is refused") {
  const std::string good = saved(ta::grundy_table(ta::octal{"0.6"}, 40));
  for (std::size_t size = 0; size < good.size(); ++size) {
    CHECK_ERROR(ta::checkpoint_error, "truncated", loaded("0.6", good.substr(0, size)));
  }
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    std::string altered = good;
    altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ (1 << bit % 8));
    CHECK_ERROR(ta::checkpoint_error, "checkpoint", loaded("0.6", altered));
  }
  CHECK_ERROR(ta::checkpoint_error, "past its end", loaded("0.6", good + 'x'));
  CHECK_ERROR(ta::checkpoint_error, "for the rule '0.6', not '0.77'", loaded("kayles", good));
  CHECK_ERROR(ta::checkpoint_error, "not a checkpoint", loaded("0.6", "1 3 5 7\n"));
  CHECK_ERROR(ta::checkpoint_error, "version 3",
              loaded("0.6", std::string(good).replace(8, 1, "\3")));
}

/// A checkpoint whose last value is 100, under a right checksum.
std::string forged(const char* rule, int last) {
  std::string bytes = saved(ta::grundy_table(ta::parse_rule(rule), last));
  bytes.resize(bytes.size() - 4);
  bytes.back() = 100;
  const std::uint32_t crc = ta::detail::crc32(0, bytes);
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(crc >> shift);
  return bytes;
}

TEST_CASE("a forged value is refused, or at least stays within the kernels' arrays") {
  CHECK_ERROR(ta::checkpoint_error, "heap 5 cannot have", loaded("sub:2,5", forged("sub:2,5", 5)));
  ta::grundy_builder builder(loaded("sub:squares", forged("sub:squares", 120)));
  builder.extend_to(130);
  CHECK(builder.table()[130].value() <= 11);
}

TEST_CASE("a stream that fails is reported") {
  std::ostream nowhere(nullptr);
  CHECK_ERROR(ta::checkpoint_error, "could not be written",
              ta::save_checkpoint(ta::grundy_table(ta::nim{}, 1), nowhere));
}

}  // namespace checkpoint_test
