#include "support/checks.hpp"

namespace table_test {

TEST_CASE("a table answers past its end only through a proved period") {
  const ta::grundy_table kayles(ta::octal{"0.77"}, 1000);
  CHECK(kayles[1'000'000'000'000'000'007] == kayles[71 + 12 * 5]);
  CHECK(values_of(kayles, 5000) == brute::grundy_values(brute::digits_of("0.77"), 2, 5000));
  const ta::grundy_table officers(ta::octal{"0.6"}, 100);
  CHECK_ERROR(ta::input_error, "past the table", officers[101]);
  CHECK_ERROR(ta::input_error, "negative", officers[-1]);
  CHECK(values_of(ta::grundy_table(ta::lasker{}, 3000), 3000) ==
        brute::grundy_values(brute::digits_of("4.[3]"), 3000, 3000));
  const auto a = values_of(ta::grundy_table(ta::octal{"0.161"}, 600), 600);
  const auto b = values_of(ta::grundy_table(ta::octal{"0.36"}, 600), 600);
  CHECK(std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin() == 519);
}

TEST_CASE("a builder reports progress, and keeps its values when it is stopped" *
          needs_exceptions()) {
  const ta::octal rule{"0.6"};
  const auto expected = values_of(ta::grundy_table(rule, 60'000), 60'000);
  std::uint64_t reported = 0;
  const auto stop_once = [&](const ta::progress& done) {
    return std::exchange(reported, done.heaps) != 0;
  };
  ta::grundy_builder builder(rule, {.on_progress = stop_once});
  CHECK_ERROR(ta::cancelled, "cancelled", builder.extend_to(60'000));
  CHECK(reported > 0);
  CHECK((builder.table().last_heap() + 1 >= reported && builder.table().last_heap() < 60'000));
  builder.extend_to(60'000);
  CHECK(values_of(builder.table(), 60'000) == expected);

  ta::grundy_builder frugal(rule, {.max_work = 15'000'000});
  int stops = 0;
  while (message_of<ta::limit_error>([&] { frugal.extend_to(60'000); }).starts_with("the work")) {
    REQUIRE(++stops < 50);
  }
  CHECK(stops > 1);
  CHECK(values_of(frugal.table(), 60'000) == expected);
  CHECK_ERROR(ta::limit_error, "max_bytes",
              ta::grundy_table(ta::infinite_subtraction::squares(), 1'000'000'000'000));
}

TEST_CASE("checksums follow their definition, with a table or without") {
  for (const char* name : {"sub:2,5,7", "sub:3,1000", "0.77", "nim", "allbut:2"}) {
    const ta::any_heap_rule rule = ta::parse_rule(name);
    for (const std::uint64_t last : {0U, 15U, 16U, 70'001U}) {
      std::uint64_t expected = 0;
      for (const std::uint64_t value : values_of(ta::grundy_table(rule, last), last)) {
        expected = expected * 1'000'003 + value;
      }
      CHECK(ta::checksum(rule, last) == expected);
      CHECK(ta::checksum(rule, last, {.use_period = false}) == expected);
    }
  }
  CHECK_ERROR(ta::limit_error, "limit", ta::checksum(ta::octal{"0.77"}, 1'000'000'000'000'000'000));
}

TEST_CASE("a long subtraction game has the same checksum when it forgets its older values") {
  constexpr std::uint64_t last = 2'200'000;
  // One set for each method: byte lanes, planes with distant moves, and sliding windows.
  for (const char* name : {"sub:2,5,7", "sub:3,100,9001,40000", "sub:2..300"}) {
    CAPTURE(name);
    const ta::any_heap_rule rule = ta::parse_rule(name);
    CHECK(ta::checksum(rule, last, {.use_period = false}) == ta::checksum(rule, last));
  }

  const ta::subtraction rule{2, 5, 7};
  std::uint64_t reached = 0;
  const auto note = [&](const ta::progress& done) { return reached = done.heaps, true; };
  ta::checksum(rule, 11'000'000, {.max_bytes = 3 << 20, .use_period = false, .on_progress = note});
  CHECK(reached > 4'000'000);
  CHECK_ERROR(ta::input_error, "threads",
              ta::checksum(rule, last, {.threads = 0, .use_period = false}));
}

TEST_CASE("statistics match published ones") {
  const auto of = [](const char* code, std::uint64_t last) {
    const ta::statistics found = ta::statistics_of(ta::grundy_table(ta::octal{code}, last), last);
    return std::vector<std::uint64_t>{found.largest,     found.largest_at, found.mask,
                                      found.heap_parity, found.rare_count, found.last_rare};
  };
  CHECK(of("0.356", 20'000) == std::vector<std::uint64_t>{19, 86, 0x1b, 0, 7, 43});
  CHECK(of("0.127", 100'000) == std::vector<std::uint64_t>{56, 24'734, 1, 2, 693, 27'106});
  CHECK(of("0.3033", 100) == std::vector<std::uint64_t>{3, 5, 0, 0, 0, 0});
}

TEST_CASE("outcome tables of rules chosen at run time") {
  for (const char* name :
       {"nim", "sub:primes", "sub:squares", "allbut:1,2,70", "sub:3..200", "0.3033"}) {
    const ta::grundy_table values(ta::parse_rule(name), 1000);
    const ta::outcome_table table(ta::parse_rule(name), 1000);
    for (int heap = 0; heap <= 1000; ++heap) {
      REQUIRE((table[heap] == ta::outcome::loss) == (values[heap] == ta::nimber{0}));
    }
  }
  CHECK_ERROR(ta::input_error, "only subtraction games", ta::outcome_table(ta::octal{"0.77"}, 10));
  CHECK_ERROR(ta::input_error, "past the table", ta::outcome_table(ta::nim{}, 10)[11]);
}

}  // namespace table_test
