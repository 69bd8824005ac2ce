// Each closed form for a game on a whole position, against a search from its definition.
#include "support/checks.hpp"

namespace position_rules_test {

using options = std::vector<heap_list>;

/// Every position with no heap larger than its counterpart, the position itself first.
options all_below(const heap_list& most) {
  options found{most};
  for (std::size_t i = 0; i < most.size(); ++i) {
    for (std::size_t j = 0, end = found.size(); j < end; ++j) {
      for (heap_list lower = found[j]; lower[i]-- > 0;) found.push_back(lower);
    }
  }
  return found;
}

template <class Allowed>
std::function<options(const heap_list&)> lowering(Allowed allowed) {
  return [allowed](const heap_list& at) {
    options found = all_below(at);
    std::erase_if(found, [&](const heap_list& next) { return next == at || !allowed(at, next); });
    return found;
  };
}

void check_rule(const char* name, const std::function<options(const heap_list&)>& next,
                const options& positions) {
  brute::solver<heap_list> solver(next);
  for (const bool last_loses : {false, true}) {
    const any_game game = game_of(name, last_loses);
    for (const heap_list& at : positions) {
      INFO(name, last_loses ? " misere " : " ", at[0], " .. ", at.back());
      REQUIRE((game.outcome(at) == ta::outcome::loss) == (solver.value(at, last_loses) == 0));
      if (!last_loses) REQUIRE(game.grundy(at) == ta::nimber{solver.value(at, false)});
      std::multiset<heap_list> reached;
      std::vector<ta::heap_move<int>> winning;
      for (const auto& move : game.moves(at)) {
        const heap_list after = *reached.insert(game.after(at, move));
        if (solver.value(after, last_loses) == 0) winning.push_back(move);
      }
      const options expected = next(at);
      REQUIRE(reached == std::multiset<heap_list>(expected.begin(), expected.end()));
      const auto found = game.winning_moves(at);
      REQUIRE(std::is_permutation(found.begin(), found.end(), winning.begin(), winning.end()));
      if (name[0] != 'm') REQUIRE((found == winning));  // Moore's come in an order of their own
    }
  }
}

TEST_CASE("Wythoff's game") {
  const auto queen = [](const heap_list& at, const heap_list& next) {
    return at[0] == next[0] || at[1] == next[1] || at[0] - next[0] == at[1] - next[1];
  };
  check_rule("wythoff", lowering(queen), all_below({19, 19}));
  const any_game game = game_of("wythoff");
  CHECK(game.outcome({165580140, 165580140 + 102334155}) == ta::outcome::loss);
  CHECK(game.outcome({165580141, 165580141 + 102334155}) == ta::outcome::win);
  const std::vector<std::uint64_t> largest{ta::unlimited, ta::unlimited - 5};
  for (const auto& move : game.winning_moves(largest)) {
    CHECK(game.outcome(game.after(largest, move)) == ta::outcome::loss);
  }
  CHECK_ERROR(ta::input_error, "2 heaps, not 3", game.outcome({1, 2, 3}));
  CHECK_ERROR(ta::illegal_move, "the same from each", game.after({5, 5}, {0, 1, {}, {{1, 2}}}));
}

TEST_CASE("Moore's Nim") {
  for (const int k : {1, 2, 3}) {
    const auto few = [k](const heap_list& at, const heap_list& next) {
      int changed = 0;
      for (std::size_t i = 0; i < at.size(); ++i) changed += at[i] != next[i] ? 1 : 0;
      return changed <= k;
    };
    const std::string name = "moore:" + std::to_string(k);
    check_rule(name.c_str(), lowering(few), all_below({3, 1, 4, 2}));
    check_rule(name.c_str(), lowering(few), all_below({1, 1, 2, 1, 1, 1}));
  }
  const any_game game = game_of("moore:2");
  const heap_list at{5, 8, 10};
  REQUIRE(game.winning_moves(at).size() == 1);
  CHECK(game.after(at, *game.winning_move(at)) == heap_list{5, 5, 5});
  CHECK_ERROR(ta::illegal_move, "at most 2 heaps",
              game.after({5, 5, 5}, {0, 1, {}, {{1, 1}, {2, 1}}}));
  CHECK_ERROR(ta::illegal_move, "twice", game.after({5, 5, 5}, {0, 1, {}, {{0, 1}}}));
}

TEST_CASE("Fibonacci Nim") {
  const auto next = [](const heap_list& at) {
    options found;
    for (int take = 1; take <= (at.size() == 1 ? at[0] - 1 : std::min(at[0], at[1])); ++take) {
      found.push_back({at[0] - take, std::min(at[0] - take, 2 * take)});
    }
    return found;
  };
  check_rule("fibonacci-nim", next, all_below({36, 14}));
  check_rule("fibonacci-nim", next, all_below({60}));
  CHECK_ERROR(ta::illegal_move, "at most 9", game_of("fibonacci-nim").after({10}, {0, 10}));
}

TEST_CASE("staircase Nim") {
  const auto next = [](const heap_list& at) {
    options found;
    for (std::size_t stair = 1; stair < at.size(); ++stair) {
      for (heap_list moved = at; moved[stair]-- > 0; found.push_back(moved)) ++moved[stair - 1];
    }
    return found;
  };
  check_rule("staircase", next, all_below({1, 3, 2, 3, 1}));
  CHECK_ERROR(ta::illegal_move, "floor", game_of("staircase").after({1, 1}, {0, 1}));
  heap_list full{std::numeric_limits<int>::max(), 1};
  CHECK_ERROR(ta::input_error, "does not fit in 31 bits", game_of("staircase").apply(full, {1, 1}));
  CHECK(full[1] == 1);
}

TEST_CASE("sums of games on a whole position, chosen at run time") {
  using lists = std::vector<heap_list>;
  const std::vector<std::string> names{"fibonacci-nim", "kayles", "wythoff", "fibonacci-nim"};
  std::vector<any_game> terms;
  terms.reserve(names.size());
  for (const std::string& name : names) terms.push_back(game_of(name));
  const auto next = [&](const lists& at) {
    std::vector<lists> found;
    for (std::size_t i = 0; i < at.size(); ++i) {
      for (const auto& move : terms[i].moves(at[i])) {
        found.emplace_back(at)[i] = terms[i].after(at[i], move);
      }
    }
    return found;
  };
  brute::solver<lists> solver(next);
  ta::rng source{16};
  const auto draw = [&](int most) { return brute::draw(source, 0, most); };
  for (const bool last_loses : {false, true}) {
    const any_game game = game_of("fibonacci-nim + kayles + wythoff + fibonacci-nim", last_loses);
    for (int turn = 0; turn < 25; ++turn) {
      const lists at{{draw(4)}, {draw(3)}, {draw(1), draw(2)}, {draw(3), draw(2)}};
      const auto reached = [&](const auto& moves) {
        std::vector<lists> found;
        for (const auto& move : moves) found.push_back(game.after(at, move));
        return found;
      };
      std::vector<lists> expected = next(at);
      REQUIRE((game.outcome(at) == ta::outcome::loss) == (solver.value(at, last_loses) == 0));
      REQUIRE((reached(game.moves(at)) == expected));
      if (const auto move = game.random_move(at, source)) REQUIRE(game.is_legal(at, *move));
      std::erase_if(expected,
                    [&](const lists& each) { return solver.value(each, last_loses) != 0; });
      REQUIRE((reached(game.winning_moves(at)) == expected));
    }
  }
  const any_game game = game_of("nim + wythoff");
  CHECK(game.rule().name() == "nim + wythoff");
  CHECK(game.outcome(lists{{2}, {3, 5}}) == ta::outcome::win);
  CHECK_ERROR(ta::illegal_move, "only one game",
              game.after(lists{{2}, {3, 5}}, {0, 1, {}, {{1, 1}}}));
  CHECK_ERROR(ta::input_error, "2 heaps, not 0", game.outcome(lists{{2}, {}}));
  const ta::any_rule nested(std::vector{ta::parse_rule("nim + kayles"), game.rule()});
  CHECK(nested.terms().size() == 4);
  CHECK(ta::any_rule(std::vector{ta::parse_rule("nim"), ta::parse_rule("kayles")}).is_on_heaps());
}

}  // namespace position_rules_test
