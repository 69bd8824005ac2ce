// Codes with a '!' after any digit, against their definitions.
#include "support/heap_checks.hpp"
#include "takeaway/octal.hpp"

namespace unequal_parts_test {

TEST_CASE("a code may bar equal parts for any amount") {
  for (const char* text :
       {"0.4!", "0.6!7", "4.07!", "4!.7!7", "0.1[7!3]", "8!.0", "C!.2", "0.F!8"}) {
    INFO(text);
    const takeaway::octal code(text);
    CHECK(code.name() == text);
    const brute::rule definition = brute::from_digits(brute::digits_of(text));
    check_rule_type(code, takeaway::any_play(takeaway::normal), definition);
    check_rule_type(code, takeaway::any_play(takeaway::misere), definition, 14);

    const takeaway::game game{code, takeaway::any_play(takeaway::normal)};
    const int last = code.most_parts() == 3 ? 60 : code.tail().empty() ? 400 : 70;
    std::vector<int> values;
    for (int heap = 0; heap <= last; ++heap) {
      std::set<int> options;
      for (const brute::option& each : definition(heap)) {
        int value = 0;
        for (const int part : each.left) value ^= values[static_cast<std::size_t>(part)];
        options.insert(value);
      }
      values.push_back(brute::mex(options));
      REQUIRE(game.grundy({heap}) == takeaway::nimber{values.back()});
    }
    takeaway::rng source{5};
    const auto legal = game.moves({9});
    for (int trial = 0; trial < 40; ++trial) {
      REQUIRE(std::count(legal.begin(), legal.end(), game.random_move(std::vector{9}, source)) ==
              1);
    }
  }
  const takeaway::game three{takeaway::octal("8!.0"), takeaway::any_play(takeaway::normal)};
  CHECK(three.is_legal({9}, {.heap = 0, .take = 0, .left = {4, 2, 3}}));
  CHECK(!three.is_legal({9}, {.heap = 0, .take = 0, .left = {2, 5, 2}}));
  CHECK(!three.is_legal({9}, {.heap = 0, .take = 0, .left = {1, 4, 4}}));
}

}  // namespace unequal_parts_test
