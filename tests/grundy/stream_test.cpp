// Runs in bounded memory. The windows are made tiny, so that they are outgrown.
#include <sstream>

#include "support/checks.hpp"

namespace stream_test {

using sequence = std::vector<std::uint64_t>;

const ta::settings no_period{.use_period = false};

ta::grundy_stream tiny(const std::string& rule, const ta::settings& chosen = no_period) {
  return ta::grundy_stream(
      ta::parse_rule(rule), chosen,
      {.least_window = 256, .piece = 512, .allows_for_proofs = false, .prefers_table = false});
}

sequence read(ta::grundy_stream& stream, std::uint64_t first, std::uint64_t last) {
  sequence values;
  bool in_order = true;
  stream.for_each_span(first, last, [&](std::uint64_t heap, auto span) {
    in_order = in_order && heap == first + values.size();
    values.insert(values.end(), span.begin(), span.end());
  });
  CHECK(in_order);
  return values;
}

std::uint64_t checksum_of(const sequence& values, std::size_t count) {
  std::uint64_t sum = 0;
  for (std::size_t heap = 0; heap < count; ++heap) sum = sum * 1'000'003 + values[heap];
  return sum;
}

std::string saved(const ta::grundy_stream& stream) {
  std::ostringstream out;
  ta::save_checkpoint(stream, out);
  return out.str();
}

ta::grundy_stream resumed(const char* rule, const std::string& bytes,
                          const ta::settings& chosen = no_period) {
  std::istringstream in(bytes);
  return ta::resume_stream(ta::parse_rule(rule), in, chosen);
}

/// Where a checkpoint gives the window of its furthest run.
std::size_t window_place(const std::string& file) {
  return 49 + 2 * static_cast<std::size_t>(file[12]);
}

std::string window_of(const ta::grundy_stream& stream) {
  const std::string file = saved(stream);
  return file.substr(window_place(file), 8);
}

TEST_CASE("inside a window, the methods stop at a late rare heap and do not guess it") {
  const sequence expected = brute::sparse_space_values("0.16", 14'000);
  ta::budget meter(no_period);
  ta::detail::value_store values;
  REQUIRE((values.reserve(expected.size(), meter) && values.push_back(0, meter)));
  ta::detail::code_generator<> methods(ta::octal_code{"0.16"});
  REQUIRE(methods.extend(values, 8200, meter));
  const ta::detail::colouring colours = *methods.colours();
  methods.keep_to_window(4096, colours);
  // It also stops for far witnesses. Those heaps are common, and are helped over.
  while (!methods.extend(values, expected.size(), meter)) {
    const auto value = static_cast<std::size_t>(expected[values.size()]);
    if (!colours.is_common(value, values.size())) break;
    REQUIRE(values.push_back(value, meter));
  }
  CHECK(values.size() <= 13'935);
  for (std::size_t heap = 8200; heap < values.size(); ++heap)
    REQUIRE(values[heap] == expected[heap]);
}

TEST_CASE("a window that a far witness outgrows is widened") {
  struct row {
    const char* code;
    std::uint64_t narrow_at;
    std::uint64_t last;
  };
  for (const row& each : {row{"0.174", 10'000, 12'000}, row{"0.454", 31'000, 36'000}}) {
    INFO(each.code);
    const sequence expected = brute::sparse_space_values(each.code, each.last);
    ta::grundy_stream stream = tiny(each.code);
    sequence values = read(stream, 0, each.narrow_at);
    const std::string narrow = window_of(stream);
    CHECK(stream.is_windowed());
    const sequence rest = read(stream, each.narrow_at + 1, each.last);
    values.insert(values.end(), rest.begin(), rest.end());
    CHECK(values == expected);
    CHECK(window_of(stream) != narrow);
  }
}

TEST_CASE("forgotten heaps are found again") {
  for (const char* rule : {"0.106", "0.77", "0.3033", "sub:2,5,7", "sub:3,70..90,200"}) {
    INFO(rule);
    const sequence expected = values_of(ta::grundy_table(ta::parse_rule(rule), 100'000), 100'000);
    ta::grundy_stream stream = tiny(rule);
    CHECK(stream.checksum(100'000) == checksum_of(expected, 100'001));
    CHECK(stream.is_windowed());
    for (const std::ptrdiff_t first : {70'001, 3, 99'000, 40'960}) {
      const auto heap = static_cast<std::uint64_t>(first);
      CHECK(read(stream, heap, heap + 999) ==
            sequence(expected.begin() + first, expected.begin() + first + 1000));
      CHECK(stream.checksum(heap) == checksum_of(expected, heap + 1));
    }
  }
}

TEST_CASE("a repeated window gives the least preperiod and period") {
  const auto from_window = [](const char* rule) {
    ta::grundy_stream stream = tiny(rule, {});
    const auto found = stream.find_period().proved;
    CHECK(stream.is_windowed());
    return found;
  };
  CHECK(from_window("0.156") == ta::period{3479, 349});
  CHECK(from_window("0.356") == ta::period{7315, 142});
  CHECK(from_window("0.16") == ta::period{105'351, 149'459});
  CHECK(from_window("0.56") == ta::period{326'640, 144});

  ta::rng source{21};
  int windowed = 0;
  for (int round = 0; round < 30; ++round) {
    const std::string rule = "sub:" + brute::random_set(source, 6, 250).text;
    INFO(rule);
    const auto expected = ta::grundy_table(ta::parse_rule(rule), 50'000).period();
    if (!expected) continue;
    ta::grundy_stream stream = tiny(rule, {});
    REQUIRE(stream.find_period().proved == expected);
    windowed += stream.is_windowed() ? 1 : 0;
  }
  CHECK(windowed >= 3);
}

TEST_CASE("a period lets a stream start at any heap") {
  constexpr std::uint64_t first = 1'000'000'000'000'000;
  for (const char* rule : {"0.156", "0.77", "allbut:2,3,7", "lasker"}) {
    INFO(rule);
    const ta::grundy_table table(ta::parse_rule(rule), first + 5000);
    ta::grundy_stream stream = tiny(rule, {});
    const sequence values = read(stream, first, first + 5000);
    for (std::size_t i = 0; i <= 5000; i += 7) REQUIRE(values[i] == table[first + i].value());
  }
  ta::grundy_stream nim(ta::nim{});
  CHECK(read(nim, ta::unlimited - 1, ta::unlimited) == sequence{ta::unlimited - 1, ta::unlimited});
}

TEST_CASE("a stream saved at any moment goes on to the same end") {
  ta::grundy_stream stream = tiny("0.356");
  std::vector<std::string> files;
  for (const unsigned last : {100U, 5000U, 9001U, 20'000U}) {
    stream.statistics(last);
    files.push_back(saved(stream));
  }
  CHECK((!resumed("0.356", files.front()).is_windowed() &&
         resumed("0.356", files.back()).is_windowed()));
  const ta::grundy_table table(ta::octal{"0.356"}, 30'000);
  for (const std::string& file : files) {
    ta::grundy_stream again = resumed("0.356", file);
    const ta::statistics found = again.statistics(30'000);
    CHECK((found.largest == 19 && found.largest_at == 86));
    CHECK((found.mask == 0x1b && found.rare_count == 7 && found.last_rare == 43));
    CHECK(again.checksum(30'000) == ta::checksum(table, 30'000));
    CHECK(again.find_period().proved == ta::period{7315, 142});
  }
}

TEST_CASE("a stream saved while it reports progress goes on to the same end") {
  std::string file;
  const ta::grundy_stream* running = nullptr;
  ta::settings chosen = no_period;
  chosen.on_progress = [&](const ta::progress& /*done*/) {
    if (file.empty()) file = saved(*running);
    return true;
  };
  ta::grundy_stream stream = tiny("0.354", chosen);
  running = &stream;
  std::uint64_t last = 1'500'000;
  while (file.empty()) stream.extend_to(last *= 2);  // until one call is long enough for a report
  ta::grundy_stream again = resumed("0.354", file);
  CHECK(again.is_windowed());
  CHECK(again.last_heap() < last);
  CHECK(again.checksum(last) == stream.checksum(last));
}

TEST_CASE("a search under a small work limit gets there when it is asked again") {
  ta::grundy_stream stream = tiny("0.156", {.max_work = 100'000});
  int calls = 1;
  while (!stream.find_period().proved && calls < 1000) ++calls;
  CHECK((calls > 1 && calls < 1000));
}

TEST_CASE("a checkpoint of windows is refused if it is damaged, or makes no sense") {
  ta::grundy_stream stream = tiny("0.77");
  stream.extend_to(3000);
  const std::string good = saved(stream);
  CHECK(resumed("0.77", good).last_heap() == 3000);
  CHECK_ERROR(ta::checkpoint_error, "truncated", resumed("0.77", good.substr(0, 900)));
  std::istringstream in(good);
  CHECK_ERROR(ta::checkpoint_error, "resume_stream", ta::load_checkpoint(ta::octal{"0.77"}, in));

  // The window, the mask, the heap's parity, and the ceiling.
  const std::size_t body = 29 + std::string("0.77").size();
  for (const std::size_t field : {0U, 9U, 16U, 32U}) {
    std::string forged = good.substr(0, good.size() - 4);
    forged[window_place(good) + field] = 3;
    CHECK_ERROR(ta::checkpoint_error, "damaged",
                resumed("0.77", forged + good.substr(forged.size())));
    const std::uint32_t crc =
        ta::detail::crc32(0, forged.substr(0, body - 4) + forged.substr(body));
    for (int shift = 0; shift < 32; shift += 8) forged += static_cast<char>(crc >> shift);
    CHECK_ERROR(ta::checkpoint_error, "no sense", resumed("0.77", forged));
  }
}

/// Asks again and again with little work, each time from the checkpoint of the time before, until
/// `ask` gives an answer. No instalment may leave fewer heaps than it found.
template <class Ask>
auto in_instalments(const char* rule, std::string file, const ta::settings& chosen, Ask ask) {
  std::uint64_t reached = 0;
  for (int instalment = 0;; ++instalment) {
    REQUIRE(instalment < 2000);
    ta::grundy_stream stream = resumed(rule, file, chosen);
    REQUIRE(stream.last_heap() >= reached);
    reached = stream.last_heap();
    decltype(ask(stream)) answer;
    message_of<ta::limit_error>([&] { answer = ask(stream); });
    if (answer) {
      CHECK(instalment > 1);
      return *answer;
    }
    file = saved(stream);
  }
}

std::string saved_at(const char* rule, std::uint64_t last) {
  ta::grundy_stream stream = tiny(rule);
  stream.extend_to(last);
  return saved(stream);
}

TEST_CASE("a window that proves too short loses nothing, and its successor is saved" *
          needs_exceptions()) {
  const sequence expected = brute::sparse_space_values("0.454", 36'000);
  const std::string narrow = saved_at("0.454", 31'000);
  const ta::settings frugal{.max_work = 30'000, .use_period = false};
  CHECK(in_instalments("0.454", narrow, frugal, [](ta::grundy_stream& stream) {
          return std::optional(stream.checksum(36'000));
        }) == checksum_of(expected, 36'001));

  // While the successor is still behind, the first run answers for its heaps.
  ta::grundy_stream stream = resumed("0.454", narrow, frugal);
  for (std::uint64_t had = 0; had != stream.last_heap();) {
    had = stream.last_heap();
    CHECK_ERROR(ta::limit_error, "work", stream.extend_to(36'000));
  }
  const std::uint64_t last = stream.last_heap();
  ta::grundy_stream idle = resumed("0.454", saved(stream), {.max_work = 100});
  CHECK(idle.checksum(last) == checksum_of(expected, static_cast<std::size_t>(last) + 1));
}

TEST_CASE("every question ends in instalments, wherever its work lies" * needs_exceptions()) {
  const auto period_of = [](ta::grundy_stream& stream) { return stream.find_period().proved; };
  // Going back for the least period costs far more than an instalment.
  CHECK(in_instalments("0.356", saved_at("0.356", 40'000), {.max_work = 5000}, period_of) ==
        ta::period{7315, 142});
  // So does catching up with a long run of amounts, in a table and in a window.
  for (const std::uint64_t last : {2500U, 20'000U}) {
    const char* rule = "sub:1..2000,2100";
    CHECK(in_instalments(rule, saved_at(rule, last), {.max_work = 3000}, period_of) ==
          ta::find_period(ta::parse_rule(rule)).proved);
  }
  // Counts of old heaps, of heaps past a period, and of a formula.
  for (const char* rule : {"0.106", "0.77", "sub:2,5,7", "lasker"}) {
    INFO(rule);
    const ta::grundy_table table(ta::parse_rule(rule), 20'000);
    const ta::statistics whole = ta::statistics_of(table, 20'000);
    for (const std::uint64_t computed : {3000U, 40'000U}) {
      const std::string file =
          rule == std::string("lasker") ? saved_at(rule, 0) : saved_at(rule, computed);
      const ta::statistics found = in_instalments(
          rule, file, {.max_work = 2000},
          [](ta::grundy_stream& stream) { return std::optional(stream.statistics(20'000)); });
      CHECK((found.largest_at == whole.largest_at && found.mask == whole.mask));
      CHECK((found.rare_count == whole.rare_count && found.last_rare == whole.last_rare));
    }
  }
  CHECK(in_instalments("0.77", saved_at("0.77", 0), {.max_work = 10'000},
                       [](ta::grundy_stream& stream) {
                         return std::optional(stream.checksum(100'000));
                       }) == ta::checksum(ta::octal{"0.77"}, 100'000));
}

TEST_CASE("any mix of stopped questions on one checkpoint leaves the right answers" *
          needs_exceptions()) {
  constexpr std::uint64_t most = 60'000;
  ta::rng source{33};
  for (const char* rule : {"0.174", "0.454", "0.156", "0.356", "0.3033", "sub:3,70..90,200"}) {
    INFO(rule);
    const ta::grundy_table table(ta::parse_rule(rule), most);
    const sequence expected = values_of(table, most);
    std::string file = saved_at(rule, 9000);
    std::uint64_t reached = 0;
    for (int round = 0; round < 60; ++round) {
      const ta::settings chosen{.max_work = std::uint64_t{500} << source.below(12),
                                .use_period = source.chance(1, 2)};
      ta::grundy_stream stream = resumed(rule, file, chosen);
      REQUIRE(stream.last_heap() >= reached);
      reached = stream.last_heap();
      const auto last = static_cast<std::size_t>(100 + source.below(most - 100));
      message_of<ta::limit_error>([&] {
        if (round % 4 == 0) REQUIRE(stream.checksum(last) == checksum_of(expected, last + 1));
        if (round % 4 == 1)
          REQUIRE(stream.statistics(last).rare_count == ta::statistics_of(table, last).rare_count);
        if (round % 4 == 2) REQUIRE(read(stream, last - 99, last).back() == expected[last]);
        if (round % 4 != 3) return;
        const auto proved = stream.find_period(last).proved;
        REQUIRE((!proved || proved == table.period()));
      });
      file = saved(stream);
    }
  }
}

TEST_CASE("a question about fewer heaps keeps the counts of more") {
  ta::grundy_stream stream(ta::octal{"0.77"});
  const std::uint64_t sum = stream.checksum(100'000);
  const std::uint64_t rare = stream.statistics(100'000).rare_count;
  CHECK(stream.checksum(1000) == ta::checksum(ta::octal{"0.77"}, 1000));
  CHECK(stream.statistics(20).largest == 7);
  ta::grundy_stream idle = resumed("0.77", saved(stream), {.max_work = 0});
  CHECK((idle.checksum(100'000) == sum && idle.statistics(100'000).rare_count == rare));
}

TEST_CASE("statistics keep to the memory limit") {
  ta::grundy_stream stream(ta::lasker{}, {.max_bytes = 1 << 20});
  CHECK(stream.statistics(10'000).largest == 10'000);
  CHECK_ERROR(ta::limit_error, "memory", stream.statistics(100'000));
}

}  // namespace stream_test
