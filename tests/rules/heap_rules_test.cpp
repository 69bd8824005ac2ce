// Every question about sums of heaps, against a search of the whole game.
#include "support/checks.hpp"
#include "support/heap_checks.hpp"

namespace heap_rules_test {

struct twin {
  ta::any_heap_rule rule;
  brute::rule definition;
};

/// A user's rule that lists the moves of a definition backwards and twice.
struct listed_rule {
  brute::rule definition;

  void for_each_move(std::size_t heap, auto take) const {
    const auto options = definition(static_cast<int>(heap));
    for (std::size_t i = 2 * options.size(); i-- > 0;) {
      const brute::option& each = options[i / 2];
      if (each.left.size() < 2) take(each.take);
      if (each.left.size() == 2) take(each.take, each.left[1], each.left[0]);
      if (each.left.size() == 3) take(each.take, each.left[2], each.left[0], each.left[1]);
    }
  }
};

twin among(const char* name, const std::set<int>& amounts) {
  return {ta::parse_rule(name),
          brute::from_set([amounts](int take) { return amounts.contains(take); })};
}

twin random_rule(ta::rng& source) {
  const brute::random_set set(source, 3, 7);
  const int least = brute::draw(source, 1, 4);
  const int most = least + brute::draw(source, 0, 4);
  std::string code = brute::random_code(source, 4,
                                        source.chance(1, 4)   ? 16
                                        : source.chance(1, 3) ? 4
                                                              : 8);
  switch (source.below(16)) {
    case 0: return {ta::nim{}, brute::from_set([](int) { return true; })};
    case 1:
      return {ta::take_range{least, most},
              brute::from_set([=](int take) { return take >= least && take <= most; })};
    case 2: return {ta::parse_rule("sub:" + set.text), brute::from_digits(set.digits())};
    case 3:
      return {ta::parse_rule("allbut:" + set.text),
              brute::from_set([=](int take) { return !set.amounts.contains(take); })};
    case 4: return {ta::lasker{}, brute::from_digits(brute::digits_of("4.[3]"))};
    case 5: {
      const std::vector<twin> sets{among("sub:squares", {1, 4, 9, 16}),
                                   among("sub:primes", {2, 3, 5, 7, 11, 13, 17}),
                                   among("sub:fibonacci", {1, 2, 3, 5, 8, 13}),
                                   among("sub:triangles", {1, 3, 6, 10, 15}),
                                   among("sub:factorials", {1, 2, 6}),
                                   among("sub:powers:3", {1, 3, 9})};
      return sets[source.below(sets.size())];
    }
    case 6:
      code += '[' + std::to_string(source.below(8)) + std::to_string(source.below(8)) + ']';
      break;
    case 7:
    case 8:
      return {listed_rule{brute::from_digits(brute::digits_of(code))},
              brute::from_digits(brute::digits_of(code))};
    default: break;
  }
  return {ta::octal(code), brute::from_digits(brute::digits_of(code))};
}

TEST_CASE("random rules and sums of rules agree with a search of the whole game") {
  ta::rng source{3};
  for (int round = 0; round < rounds(260); ++round) {
    std::vector<ta::any_heap_rule> rules;
    std::vector<brute::rule> definitions;
    for (int terms = round % 4 == 0 ? 2 : 1; terms > 0; --terms) {
      const twin made = random_rule(source);
      rules.push_back(made.rule);
      definitions.push_back(made.definition);
    }
    auto solver = brute::sum_solver(definitions);
    for (const ta::any_play play : {ta::any_play(ta::normal), ta::any_play(ta::misere)}) {
      const any_game game(ta::sum(rules), play);
      for (int trial = 0; trial < 4; ++trial) {
        std::vector<heap_list> at(rules.size());
        for (int tokens = 16, i = 0; i < static_cast<int>(at.size()) + trial % 3; ++i) {
          at[static_cast<std::size_t>(i) % at.size()].push_back(brute::draw(source, 0, tokens));
          tokens -= at[static_cast<std::size_t>(i) % at.size()].back();
        }
        INFO(game.rule().name(), " in round ", round, play.is_misere() ? ", misere" : "");
        check_position(game, definitions, solver, at);
      }
    }
  }
}

TEST_CASE("Lasker's Nim lists every split to a value, in order") {
  const any_game game = game_of("lasker");
  const auto value_of = [](int heap) { return ta::lasker::grundy(static_cast<unsigned>(heap)); };
  for (int heap = 1; heap < 80; ++heap) {
    for (int other = 0; other < 2 * heap; ++other) {
      std::vector<int> expected;
      for (int part = 1; part <= heap / 2; ++part) {
        if ((value_of(part) ^ value_of(heap - part)) == value_of(other)) expected.push_back(part);
      }
      std::vector<int> found;
      for (const auto& move : game.winning_moves({heap, other})) {
        if (move.heap == 0 && move.take == 0) found.push_back(move.left[0]);
      }
      REQUIRE((found == expected));
    }
  }
}

TEST_CASE("moves found through a period or a closed form are those that the values give") {
  for (const char* name : {"0.77", "0.07", "4.3", "0.156", "0.123", "sub:1,4,10", "allbut:2,3,7",
                           "allbut:1,8,9", "lasker", "sub:3..14", "0.F1", "8.0"}) {
    INFO(name);
    const any_game game = game_of(name);
    const bool is_cubic = name == std::string("0.F1") || name == std::string("8.0");
    const int heap = is_cubic ? 150 : 9001;
    const ta::grundy_table plain(ta::parse_rule(name), heap + 3, {.use_period = false});
    for (int other = 0; other < rounds(12); ++other) {
      const heap_list at{heap + other % 4, other};
      std::vector<ta::heap_move<int>> winning;
      for (const auto& move : game.moves(at, ta::unlimited)) {
        ta::nimber value = plain[at[1 - move.heap]];
        for (const int part : move.left) value += plain[part];
        if (value == ta::nimber{0}) winning.push_back(move);
      }
      REQUIRE((game.winning_moves(at, ta::unlimited) == winning));
    }
  }
}

TEST_CASE("positions that other programs get wrong") {
  const auto take = [](const char* rule, bool last_loses, const heap_list& at) {
    const auto move = game_of(rule, last_loses).winning_move(at);
    return move ? heap_list{static_cast<int>(move->heap), move->take} : heap_list{};
  };
  CHECK(take("sub:2,3", false, {4}) == heap_list{0, 3});
  CHECK(take("upto:3", false, {15}) == heap_list{0, 3});
  CHECK(take("upto:3", true, {15}) == heap_list{0, 2});
  CHECK(take("nim", true, {1, 2, 3}).empty());
  CHECK(take("nim", true, {1, 2, 2}) == heap_list{0, 1});
  CHECK(take("upto:3", true, {5, 5}) == heap_list{0, 1});
  CHECK(!take("kayles", true, {8}).empty());
  CHECK(take("kayles", true, {9}).empty());
  CHECK(!take("kayles", true, {5, 5}).empty());
}

}  // namespace heap_rules_test
