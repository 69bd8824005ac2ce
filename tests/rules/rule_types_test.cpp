// The engine that each built-in rule gets when it is given as a type.
#include "support/errors.hpp"
#include "support/heap_checks.hpp"
#include "takeaway/octal.hpp"
#include "takeaway/subtraction.hpp"

namespace rule_types_test {

namespace ta = takeaway;

brute::rule code(const std::string& text) { return brute::from_digits(brute::digits_of(text)); }

TEST_CASE("subtraction games given as types agree with a search of the whole game") {
  check_both_conventions(ta::nim{}, code("0.[3]"));
  for (int least = 1; least <= 4; ++least) {
    const auto in_range = [least](int take) { return take >= least && take <= 5; };
    check_both_conventions(ta::take_range{least, 5}, brute::from_set(in_range));
  }
  check_both_conventions(ta::subtraction{1, 3, 4}, code("0.3033"));
  check_both_conventions(ta::subtraction{2, 3, 4}, code("0.0333"));
  check_both_conventions(ta::fixed_subtraction<2, 5, 7>{}, code("0.0300303"));
  check_both_conventions(ta::all_but{2, 3, 7}, code("0.3003330[3]"));
  check_both_conventions(ta::infinite_subtraction::squares(), code("0.3003000030000003"));
}

TEST_CASE("codes given as types agree with a search of the whole game") {
  check_both_conventions(ta::lasker{}, code("4.[3]"));
  for (const char* text :
       {"0.77", "0.123", "4!.0", "0.3F", "0.1[37]", "0.[3]", "4.[3]", "0.333", "0.303[3]"}) {
    INFO(text);
    check_both_conventions(ta::octal{text}, code(text));
  }
}

TEST_CASE("a value still simplifies, whatever its type") {
  constexpr std::uint64_t huge = 1'000'000'000'000'000'000;
  const ta::game run{ta::subtraction(std::vector{ta::take_range{1, huge / 10}}), ta::any_play{}};
  CHECK(run.winning_move({huge})->take == huge % (huge / 10 + 1));
  const auto value_under = [](const char* text) {
    return ta::game{ta::octal{text}, ta::any_play{}}.grundy({huge}).value();
  };
  CHECK(value_under("0.[3]") == huge);
  CHECK(value_under("4.[3]") == huge - 1);
  CHECK(value_under("0.33") == huge % 3);
  CHECK(value_under("0.0[3]") == huge / 2);
  const ta::game all_but_one{ta::octal{"0.0[3]"}, ta::any_play{}};
  CHECK(all_but_one.winning_move({huge, std::uint64_t{7}})->take == huge - 7);
}

TEST_CASE("ranges and Lasker's Nim work at the edge of 64 bits") {
  constexpr std::uint64_t most = (std::uint64_t{1} << 63) - 1;
  const ta::game range{ta::take_range{most - 1, most}, ta::any_play{}};
  CHECK(range.winning_moves({ta::unlimited - 3}).size() == 1);  // 2 (most - 1), which has value 2
  CHECK(range.winning_move({ta::unlimited - 3})->take == most);
  CHECK(!ta::game{ta::lasker{}, ta::any_play{}}.is_over({ta::unlimited}));
}

static_assert(std::is_default_constructible_v<ta::game<ta::nim>> &&
              !std::is_default_constructible_v<ta::game<ta::octal>>);

TEST_CASE("runs and digits given as numbers are checked") {
  const auto set_of = [](ta::amount_run run) { return ta::subtraction(std::vector{run}); };
  CHECK(set_of({2, 5}).name() == "sub:2..5");
  CHECK_ERROR(ta::input_error, "at least 1, but it is 0", set_of({0, 3}));
  CHECK_ERROR(ta::input_error, "5..2 is empty", set_of({5, 2}));
  CHECK_ERROR(ta::input_error, "63 bits", set_of({1, ta::unlimited}));

  using digits = std::vector<std::uint8_t>;
  CHECK(ta::octal_code(digits{16 + 4, 7, 15}) == ta::octal_code("4!.7F"));
  CHECK_ERROR(ta::input_error, "needs a digit", ta::octal_code(digits{}));
  CHECK_ERROR(ta::input_error, "has to split", ta::octal_code(digits{2, 7}));
  CHECK_ERROR(ta::input_error, "up to 15", ta::octal_code(digits{0, 32}));
  CHECK_ERROR(ta::input_error, "bar equal parts only", ta::octal_code(digits{0, 16 + 3}));
}

TEST_CASE("a fixed set whose period is too long for the compiler is still a rule") {
  using wide = ta::fixed_subtraction<26, 104, 313, 417>;
  static_assert(!ta::states_closed_form<wide> &&
                ta::states_closed_form<ta::fixed_subtraction<2, 5>>);
  CHECK(ta::game{wide{}}.grundy({30}) == ta::nimber{1});
}

}  // namespace rule_types_test
