#include "takeaway/compound.hpp"

#include "support/errors.hpp"
#include "support/token_games.hpp"
#include "takeaway/analysis.hpp"
#include "takeaway/coin_turning.hpp"
#include "takeaway/graph.hpp"
#include "takeaway/heap_rule.hpp"
#include "takeaway/nim.hpp"
#include "takeaway/position_rules.hpp"
#include "takeaway/state_rule.hpp"
#include "takeaway/strategies.hpp"

namespace compound_test {

namespace ta = takeaway;
using heap_list = std::vector<int>;
using rules = ta::compound<ta::wythoff, token_games::descent, ta::nim, ta::staircase>;
using position = std::tuple<heap_list, int, heap_list, heap_list>;

ta::game<rules, ta::any_play> game_on(const token_games::descent& graph, bool last_loses) {
  return ta::game{ta::compound{ta::wythoff{}, graph, ta::nim{}, ta::staircase{}},
                  last_loses ? ta::any_play(ta::misere) : ta::normal};
}

/// In the order of the terms.
std::vector<position> options(const token_games::descent& graph, const position& at) {
  std::vector<position> found;
  const auto& [queen, token, heaps, stairs] = at;
  for (int take = 1; take <= queen[0]; ++take) {
    std::get<0>(found.emplace_back(at))[0] -= take;
    if (take <= queen[1]) std::get<0>(found.emplace_back(at)) = {queen[0] - take, queen[1] - take};
  }
  for (int take = 1; take <= queen[1]; ++take) std::get<0>(found.emplace_back(at))[1] -= take;
  graph.for_each_option(token, [&](int next) { std::get<1>(found.emplace_back(at)) = next; });
  for (int take = 1; take <= heaps[0]; ++take) std::get<2>(found.emplace_back(at))[0] -= take;
  for (std::size_t stair = 1; stair < stairs.size(); ++stair) {
    for (int take = 1; take <= stairs[stair]; ++take) {
      heap_list& moved = std::get<3>(found.emplace_back(at));
      moved[stair] -= take;
      moved[stair - 1] += take;
    }
  }
  return found;
}

TEST_CASE("a compound agrees with brute force on random positions") {
  ta::rng source{5};
  const auto draw = [&](int most) { return brute::draw(source, 0, most); };
  for (int trial = 0; trial < 4; ++trial) {
    const token_games::descent graph(source, 5);
    const bool last_loses = trial % 2 == 1;
    const auto game = game_on(graph, last_loses);
    brute::solver<position> solver([&](const position& at) { return options(graph, at); });
    for (int turn = 0; turn < 40; ++turn) {
      INFO("trial ", trial, " turn ", turn);
      const position at{{draw(2), draw(3)}, draw(4), {draw(2)}, {0, draw(1), draw(1)}};
      const auto reached = [&](const auto& moves) {
        std::vector<position> found;
        for (const auto& move : moves) found.push_back(game.after(at, move));
        return found;
      };
      REQUIRE((game.outcome(at) == ta::outcome::loss) == (solver.value(at, last_loses) == 0));
      if (!last_loses) REQUIRE(game.grundy(at) == ta::nimber{solver.value(at, false)});
      std::vector<position> expected = options(graph, at);
      REQUIRE((reached(game.moves(at)) == expected));
      REQUIRE(game.is_over(at) == expected.empty());
      std::erase_if(expected,
                    [&](const auto& next) { return solver.value(next, last_loses) != 0; });
      REQUIRE((reached(game.winning_moves(at)) == expected));
    }
  }
}

TEST_CASE("a compound is explained term by term, at any size, and checks its moves") {
  const ta::game game{ta::compound{ta::wythoff{}, ta::nim{}}};
  CHECK(game.rule().name() == "wythoff + nim");
  const auto why = ta::explain(game, {{3, 4}, {1'000'000'000'000, 1}});
  CHECK(why.before->values == std::vector<std::uint64_t>{2, 1'000'000'000'001});
  CHECK(why.after->values == std::vector<std::uint64_t>{2, 2});
  CHECK(std::get<1>(*why.move).take == 999'999'999'997);
  using move = decltype(why.move)::value_type;
  CHECK(!game.is_legal({{3, 4}, {1}},
                       move(std::in_place_index<1>, ta::heap_move<std::int64_t>{0, 2})));
  CHECK(game.is_legal({{3, 4}, {1}},
                      move(std::in_place_index<0>, ta::heap_move<std::int64_t>{0, 2})));
  CHECK_ERROR(ta::input_error, "2 heaps, not 1", game.outcome({{3}, {1}}));
}

TEST_CASE("a term may be a lambda, a row of coins, several tokens or another compound") {
  const auto take_one = [](std::size_t heap, auto take) {
    if (heap > 0) take(1);
  };
  const ta::graph path{3, {{2, 1}, {1, 0}}};
  for (const bool last_loses : {false, true}) {
    const ta::game game{ta::compound{ta::compound{take_one, path}, ta::coins::ruler{}},
                        last_loses ? ta::any_play(ta::misere) : ta::normal};
    const auto start = game.copy_of(
        std::tuple{std::pair{heap_list{2}, std::vector<std::uint64_t>{1, 2}}, heap_list{2, 4}});
    using state = std::remove_const_t<decltype(start)>;
    brute::solver<state> solver([&](const state& at) {
      std::vector<state> found;
      for (const auto& move : game.moves(at)) found.push_back(game.after(at, move));
      return found;
    });
    CHECK(game.moves(start).size() == 1 + 2 + 2 + 4);
    if (!last_loses) CHECK(game.grundy(start) == ta::nimber{0 ^ 1 ^ 0 ^ 2 ^ 4});
    ta::rng source{17};
    for (state at = start; !game.is_over(at); game.apply(at, *game.random_move(at, source))) {
      const auto move = game.winning_move(at);
      REQUIRE(move.has_value() == (solver.value(at, last_loses) != 0));
      if (move) REQUIRE(solver.value(game.after(at, *move), last_loses) == 0);
    }
  }
}

TEST_CASE("every opponent plays a compound, and random is uniform over its moves") {
  ta::rng source{6};
  const token_games::descent graph(source, 5);
  const position start{{1, 2}, 4, {2}, {0, 1, 0}};
  for (const bool last_loses : {false, true}) {
    const auto game = game_on(graph, last_loses);
    for (const char* name :
         {"optimal", "varied", "easy", "lookahead:2", "generous:1", "within:1e6"}) {
      INFO(std::string(name));
      const ta::any_strategy other = ta::random{};
      const double exact = ta::win_probability(game, start, ta::parse_strategy(name), other);
      const double rate =
          ta::play_match(game, start, ta::parse_strategy(name), other, 60, 1).rate();
      REQUIRE((rate - exact) * (rate - exact) <= 16 * exact * (1 - exact) / 60 + 1e-3);
    }
  }
  const auto game = game_on(graph, false);
  std::map<position, int> counts;
  const std::size_t count = game.moves(start).size();
  for (std::size_t i = 0; i < 200 * count; ++i) {
    ++counts[game.after(start, *game.random_move(start, source))];
  }
  CHECK(counts.size() == count);
  for (const auto& each : counts) CHECK(std::abs(each.second - 200) < 55);
}

TEST_CASE("a misère compound goes on after a limit") {
  ta::rng source{7};
  const token_games::descent graph(source, 5);
  const position at{{4, 5}, 4, {5}, {0, 2, 1}};
  const auto game = game_on(graph, true);
  const auto ask = [&] { return game.attempt(20'000, [&] { return game.outcome(at); }); };
  int attempts = 1;
  while (!ask() && attempts < 2000) ++attempts;
  CHECK((attempts > 1 && attempts < 2000));
  CHECK(*ask() == game_on(graph, true).outcome(at));
}

TEST_CASE("misère play of a compound meets a cycle that no proof needs") {
  // From each even vertex of a ring, the first winning move goes onward, and the second leaves it.
  ta::rng source(1);
  token_games::descent ring(source, 42);
  ring.options[40] = {41};
  ring.options[41] = {};
  for (int at = 0; at < 40; ++at) {
    ring.options[static_cast<std::size_t>(at)] =
        at % 2 == 0 ? std::vector{at + 1, 40} : std::vector{(at + 1) % 40};
  }
  const auto game = game_on(ring, true);
  position at{{0, 0}, 0, {}, {}};
  CHECK(std::get<1>(game.after(at, *game.winning_move(at))) == 1);
  const auto play_on = [&] {
    for (int turns = 0; turns < 100; ++turns) {
      game.apply(at, *game.winning_move(at));
      game.apply(at, game.moves(at)[0]);
    }
  };
  CHECK_ERROR(ta::cycle_error, "cycle", play_on());
}

}  // namespace compound_test
