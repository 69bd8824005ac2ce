// Numbers past 2^32, each of which would pass for a small one if it were cut to a 32-bit size_t.
#include <cstdint>
#include <string>
#include <vector>

#include "support/checks.hpp"

namespace large_numbers_test {

using heaps = std::vector<std::uint64_t>;
constexpr std::uint64_t past = std::uint64_t{1} << 32;

std::string past_plus(std::uint64_t extra) { return std::to_string(past + extra); }

bool is_lost(const std::string& rule, const heaps& at, bool last_loses = false) {
  return game_of(rule, last_loses).outcome(at) == ta::outcome::loss;
}

std::uint64_t value_of(const std::string& rule, const heaps& at) {
  return game_of(rule).grundy(at).value();
}

TEST_CASE("an amount past 2^32 is no move from a small heap") {
  const std::string two = past_plus(2);
  for (const std::string& rule :
       {"sub:1," + two, "sub:powers:" + two, "sub:1," + two + ".." + past_plus(90)}) {
    CAPTURE(rule);
    for (const std::uint64_t heap : heaps{2, 9, 10, 1001}) {
      CHECK(value_of(rule, {heap}) == heap % 2);
      CHECK(is_lost(rule, {heap}, true) == (heap % 2 == 1));
      CHECK(game_of(rule).moves(heaps{heap}).size() == 1);
    }
  }
  CHECK(value_of("allbut:" + two, {100}) == 100);
  CHECK(value_of("upto:" + two, {100}) == 100);
  CHECK_ERROR(ta::input_error, "does not fit", game_of("moore:" + two));

  const ta::subtraction rule{std::uint64_t{1}, past + 2};
  const ta::outcome_table outcomes{rule, 1000};
  const ta::grundy_table values{rule, 1000};
  for (std::uint64_t heap = 0; heap <= 1000; ++heap) {
    REQUIRE((outcomes[heap] == ta::outcome::loss) == (heap % 2 == 0));
    REQUIRE(values[heap] == ta::nimber{heap % 2});
  }
}

TEST_CASE("closed forms hold for heaps past 2^32") {
  CHECK(value_of("nim", {past + 5, 5}) == past);
  CHECK(game_of("nim").winning_move(heaps{past + 5, 5})->take == past);
  CHECK_FALSE(is_lost("nim", {past + 1}, true));
  CHECK(value_of("upto:" + past_plus(1), {3 * past + 5}) == past + 1);
  CHECK(game_of("upto:" + past_plus(9)).winning_move(heaps{past + 1})->take == past + 1);
  CHECK(value_of("lasker", {past + 3}) == past + 4);
  CHECK_FALSE(is_lost("staircase", {0, past}));
  CHECK_FALSE(is_lost("moore:2", {past + 1, 1, 1}));
  CHECK(is_lost("moore:2", {past + 1, past + 1, past + 1}));
  // 2^32 times the golden ratio is 6949403065.497.
  CHECK(is_lost("wythoff", {6'949'403'065, 6'949'403'065 + past}));
  CHECK(game_of("wythoff").winning_move(heaps{past + 7, 0})->take == past + 7);
}

TEST_CASE("a heap past 2^32 folds into its period") {
  // 2^32 is 4 modulo both 12 and 7.
  for (std::uint64_t extra = 0; extra < 12; ++extra) {
    CHECK(value_of("kayles", {past + extra}) == value_of("kayles", {76 + extra}));
    CHECK(value_of("sub:1,3,4", {past + extra}) == value_of("sub:1,3,4", {4 + extra}));
  }
  const any_game kayles = game_of("kayles");
  const heaps at{past, past + 1};
  CHECK(kayles.outcome(kayles.after(at, *kayles.winning_move(at))) == ta::outcome::loss);
  const any_game misere_kayles = game_of("kayles", true);
  for (std::uint64_t other = 0; other < 12; ++other) {
    CHECK(misere_kayles.outcome(heaps{past, other}) == misere_kayles.outcome(heaps{76, other}));
  }
  CHECK(ta::grundy_table{ta::octal{"0.77"}, past + 1}[past + 1] == ta::nimber{4});
}

TEST_CASE("counts of heaps and limits past 2^32 are not cut") {
  // With heaps of 0 and 1, half of all positions are lost: 2^(heaps - 1), and 2^(2^32) is 2 mod 7.
  CHECK(ta::count_positions(game_of("nim"), ta::outcome::loss, {past + 1, 0, 1}, 7) == 2);
  CHECK(ta::count_positions(game_of("nim"), ta::outcome::loss, {2, 1, past + 3}, 2 * past) ==
        past + 3);
  const ta::settings roomy{.max_work = past + 1, .max_bytes = past + 1};
  CHECK(game_of("0.6", false, roomy).grundy(heaps{2000}).value() == value_of("0.6", {2000}));
  ta::rng source{1234567};
  CHECK(source.below(past << 8) == 6457827717110365317ULL >> 24);
}

TEST_CASE("a table past 2^32 heaps is refused, and not cut") {
  for (const char* rule : {"0.6", "sub:squares", "sub:1,4294967298"}) {
    for (const bool last_loses : {false, true}) {
      CAPTURE(rule);
      const any_game played = game_of(rule, last_loses);
      const auto answer =
          played.attempt(2'000'000, [&] { return played.outcome(heaps{2 * past + 3}); });
      CHECK(answer.why().spent.has_value());
    }
  }
  const ta::subtraction rule{std::uint64_t{1}, past + 2};
  CHECK_ERROR(ta::limit_error, "limit", ta::outcome_table{rule, 64 * past + 3});
  CHECK_ERROR(ta::limit_error, "limit",
              ta::count_positions(game_of("nim"), ta::outcome::loss, {past + 1, 0, 1, false}, 7));
}

TEST_CASE("with no limits, what 32 bits cannot address is refused" *
          doctest::skip(sizeof(std::size_t) > 4)) {
  const ta::settings boundless{.max_work = ta::unlimited, .max_bytes = ta::unlimited};
  CHECK_ERROR(
      ta::limit_error, "memory",
      ta::outcome_table{ta::infinite_subtraction::squares(), 64 * past + 3, ta::normal, boundless});
  CHECK_ERROR(ta::limit_error, "memory",
              ta::count_positions(game_of("nim", false, boundless), ta::outcome::loss,
                                  {past + 1, 0, 1, false}, 7));
}

}  // namespace large_numbers_test
