// What a checkpoint holds, and which files are refused. stream_test.cpp has runs in instalments.
#include <fstream>
#include <sstream>

#include "support/checks.hpp"

namespace checkpoint_test {

std::string saved(const auto& table_or_stream) {
  std::ostringstream out;
  ta::save_checkpoint(table_or_stream, out);
  return out.str();
}

ta::grundy_table loaded(const ta::any_heap_rule& rule, const std::string& bytes) {
  std::istringstream in(bytes);
  return ta::load_checkpoint(rule, in);
}
ta::grundy_table loaded(const char* rule, const std::string& bytes) {
  return loaded(ta::parse_rule(rule), bytes);
}

ta::grundy_stream resumed(const ta::any_heap_rule& rule, const std::string& bytes,
                          const ta::settings& chosen = {}) {
  std::istringstream in(bytes);
  return ta::resume_stream(rule, in, chosen);
}

std::string stored(const std::string& name) {
  const std::ifstream in(TAKEAWAY_TEST_DATA "/" + name + ".checkpoint", std::ios::binary);
  return (std::ostringstream{} << in.rdbuf()).str();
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
  // A table whose period is proved again reaches as far as its stored values.
  CHECK(loaded("0.77", saved(ta::grundy_table(ta::octal{"0.77"}, 170))).last_heap() == 170);
}

TEST_CASE("the files of earlier commits open whole, and go on as a fresh run does") {
  struct row {
    const char* file;
    const char* rule;
    std::uint64_t last;
  };
  const ta::settings no_period{.use_period = false};
  for (const auto& [file, name, last] : {row{"officers-300.v1.53721cd", "officers", 300},
                                         row{"allbut-1-300.v1.53721cd", "allbut:1,300", 700},
                                         row{"squares-2000.v1.2a02945", "sub:squares", 2000},
                                         row{"sub-2-5-7.v2.2a02945", "sub:2,5,7", 300'000},
                                         row{"0.356-statistics.v2.2a02945", "0.356", 655'359},
                                         row{"0.356-small.v3", "0.356", 9215}}) {
    const std::string fixture = file;
    INFO(fixture);
    const ta::any_heap_rule rule = ta::parse_rule(name);
    const ta::grundy_table fresh(rule, last + 5000, no_period);
    // Each is also written in today's format, and read again.
    for (const std::string& bytes : {stored(file), saved(resumed(rule, stored(file)))}) {
      ta::grundy_stream stream = resumed(rule, bytes, no_period);
      CHECK(stream.last_heap() == last);
      std::vector<std::uint64_t> values;
      stream.for_each_span(0, last + 5000, [&](std::uint64_t /*heap*/, auto span) {
        values.insert(values.end(), span.begin(), span.end());
      });
      CHECK(values == values_of(fresh, last + 5000));
      CHECK(stream.checksum(last + 5000) == ta::checksum(fresh, last + 5000));
    }
  }
  CHECK(values_of(loaded("0.6", stored("officers-300.v1.53721cd")), 300) ==
        brute::grundy_values(brute::digits_of("0.6"), 1, 300));

  // With no work allowed, the statistics can only come from the file.
  const std::string file = stored("0.356-statistics.v2.2a02945");
  const ta::statistics found =
      resumed(ta::octal{"0.356"}, file, {.max_work = 0}).statistics(600'000);
  CHECK((found.largest == 19 && found.largest_at == 86));
  CHECK((found.mask == 0x1b && found.rare_count == 7 && found.last_rare == 43));
  const ta::period_search search = resumed(ta::octal{"0.356"}, file).find_period();
  CHECK((search.proved == ta::period{7315, 142} && search.searched_to == 655'359));
}

TEST_CASE("every truncation and every flipped bit is refused") {
  CHECK(ta::detail::crc32(0, "123456789") == 0xcbf43926);
  ta::grundy_stream stream(ta::octal{"0.6"});
  stream.statistics(12);
  for (const std::string& good : {saved(ta::grundy_table(ta::octal{"0.6"}, 40)), saved(stream),
                                  stored("officers-300.v1.53721cd")}) {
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
    CHECK_ERROR(ta::checkpoint_error, "version 4",
                loaded("0.6", std::string(good).replace(8, 1, "\4")));
  }
  CHECK_ERROR(ta::checkpoint_error, "not a checkpoint", loaded("0.6", "1 3 5 7\n"));
}

std::string header_of(const char* rule, std::size_t width, std::uint64_t heaps,
                      std::uint64_t version) {
  std::ostringstream out;
  ta::detail::checkpoint_file<std::ostream> file(out, width, heaps);
  file.version = version;
  file.header(ta::parse_rule(rule));
  return out.str();
}

/// The header that `rule` would have, before the body of `file`.
std::string joined(const char* rule, const std::string& file) {
  const std::size_t name_size = static_cast<std::uint8_t>(file[12]);
  std::uint64_t heaps = 0;
  for (std::size_t i = 8; i-- > 0;)
    heaps = heaps << 8 | static_cast<std::uint8_t>(file[17 + name_size + i]);
  const std::size_t width = static_cast<std::uint8_t>(file[16 + name_size]);
  return header_of(rule, width, heaps, static_cast<std::uint64_t>(file[8])) +
         file.substr(29 + name_size);
}

TEST_CASE("a header before the body of another file is refused, in every version") {
  const std::string kayles = saved(ta::grundy_table(ta::octal{"0.77"}, 60));
  CHECK(joined("0.77", kayles) == kayles);
  CHECK_ERROR(ta::checkpoint_error, "checksum is wrong", loaded("0.07", joined("0.07", kayles)));
  for (const auto& each : {std::pair{"0.007", "officers-300.v1.53721cd"},
                           std::pair{"allbut:2,300", "allbut-1-300.v1.53721cd"},
                           std::pair{"sub:2,5,8", "sub-2-5-7.v2.2a02945"},
                           std::pair{"0.156", "0.356-statistics.v2.2a02945"}}) {
    const char* const rule = each.first;
    INFO(std::string(rule));
    CHECK_ERROR(ta::checkpoint_error, "not the values of that rule",
                resumed(ta::parse_rule(rule), joined(rule, stored(each.second))));
  }
}

/// Takes 1 or 2, and from the heaps first..last also 3.
struct edited {
  std::uint64_t first = 1;
  std::uint64_t last = 0;

  static std::string name() { return "mine"; }
  void for_each_move(std::uint64_t heap, ta::move_sink take) const {
    const std::uint64_t most = first <= heap && heap <= last ? 3 : 2;
    for (std::uint64_t amount = 1; amount <= std::min(most, heap); ++amount) take(amount);
  }
};

struct edited_formula : edited {
  std::uint64_t grundy(std::uint64_t heap) const { return heap % (last == 0 ? 3 : 4); }
};

TEST_CASE("a user's rule that has changed under its name is refused") {
  const std::string file = saved(ta::grundy_table(edited{}, 9000));
  CHECK(loaded(edited{}, file).last_heap() == 9000);
  CHECK(loaded(edited{9001, ta::unlimited}, file).last_heap() == 9000);
  for (const edited& changed : {edited{1, ta::unlimited}, edited{5001, 5001}, edited{9000, 9000}}) {
    CHECK_ERROR(ta::checkpoint_error, "as it is now", loaded(changed, file));
  }

  // A stream stores no values of a formula, but it does store their checksum.
  ta::grundy_stream stream(edited_formula{});
  const std::uint64_t sum = stream.checksum(5000);
  CHECK(resumed(edited_formula{}, saved(stream)).checksum(5000) == sum);
  CHECK_ERROR(ta::checkpoint_error, "as it is now",
              resumed(edited_formula{{1, ta::unlimited}}, saved(stream)));
}

/// A checkpoint whose last value is 100, under a right checksum.
std::string forged(const char* rule, std::uint64_t last) {
  std::vector<std::uint64_t> values = values_of(ta::grundy_table(ta::parse_rule(rule), last), last);
  values.back() = 100;
  std::string bytes = header_of(rule, 1, values.size(), 1);
  for (const std::uint64_t value : values) bytes += static_cast<char>(value);
  const std::uint32_t crc = ta::detail::crc32(0, bytes);
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(crc >> shift);
  return bytes;
}

TEST_CASE("a forged value is refused") {
  CHECK_ERROR(ta::checkpoint_error, "heap 5 cannot have", loaded("sub:2,5", forged("sub:2,5", 5)));
  CHECK_ERROR(ta::checkpoint_error, "not the values",
              loaded("sub:squares", forged("sub:squares", 2000)));
}

TEST_CASE("a stream that fails is reported") {
  std::ostream nowhere(nullptr);
  CHECK_ERROR(ta::checkpoint_error, "could not be written",
              ta::save_checkpoint(ta::grundy_table(ta::nim{}, 1), nowhere));
}

}  // namespace checkpoint_test
