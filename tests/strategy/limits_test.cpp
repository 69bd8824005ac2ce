// Opponents within a frame's budget, and the state that a saved game needs.
#include <random>

#include "support/errors.hpp"
#include "support/token_games.hpp"
#include "takeaway/heap_rule.hpp"
#include "takeaway/nim.hpp"
#include "takeaway/position_rules.hpp"
#include "takeaway/state_rule.hpp"
#include "takeaway/strategies.hpp"

namespace strategy_limits_test {

namespace ta = takeaway;
using heap_list = std::vector<int>;
using token_games::dominoes;

const std::vector<const char*> names{"optimal",     "varied",     "random",     "skill:0.65",
                                     "lookahead:3", "generous:2", "within:5000"};

template <class Game>
void check_stopping(const Game& game) {
  for (const heap_list& at : {heap_list{2, 3, 4}, heap_list{1, 2, 3}}) {
    for (const char* name : names) {
      int refusals = 0;
      for (std::uint64_t steps = 0; steps < 1'000'000; steps += 7 + steps / 8) {
        INFO(std::string(name), " ", steps);
        ta::any_strategy strategy = ta::parse_strategy(name);
        ta::rng source{steps};
        const auto move = game.attempt(steps, [&] { return strategy(game, at, source); });
        refusals += move ? 0 : 1;
        REQUIRE((move ? game.is_legal(at, **move) : strategy.name() == name));
      }
      CHECK(refusals > 0);
    }
  }
}

TEST_CASE("a strategy that a limit stops at any point is refused, and leaves all as it was") {
  check_stopping(ta::game{ta::nim{}});
  check_stopping(ta::game{ta::moore{2}});
}

TEST_CASE("matches and odds end at once inside an attempt") {
  const ta::game game{ta::nim{}};
  const heap_list at{1'000'000'000, 1'000'000'000};
  const auto stubborn = [](const auto& played, const auto& heaps, auto& source) {
    while (source.below(2) == 0) continue;
    return ta::optimal{}(played, heaps, source);
  };
  const auto is_refused = [&](auto question) {
    return game.attempt(100'000, question).why().spent == ta::resource::work;
  };
  CHECK(is_refused([&] { return ta::play_match(game, at, ta::optimal{}, ta::optimal{}, 9, 1); }));
  CHECK(is_refused([&] { return ta::win_probability(game, at, ta::optimal{}, ta::optimal{}); }));
  CHECK(is_refused([&] { return ta::win_probability(game, at, stubborn, ta::optimal{}); }));
  CHECK(is_refused([&] { return ta::calibrate(game, at, ta::optimal{}, 0.5); }));
}

TEST_CASE("lookahead pays for the size of a position") {
  const ta::game game{ta::nim{}};
  ta::rng source{0};
  // It looks at each of 3,000 moves, and copies 1,000 heaps for each.
  CHECK(
      !game.attempt(3'000'000, [&] { return ta::lookahead{2}(game, heap_list(1000, 3), source); }));
}

TEST_CASE("within moves whatever the limits, and is perfect where it can solve the game") {
  ta::rng source{8};
  const std::uint64_t large = dominoes::board(7, 7);
  const ta::game starved{dominoes{}, ta::any_play(), {.max_work = 0, .max_bytes = 0}};
  const ta::game cram{dominoes{}, ta::any_play()};
  for (const int steps : {0, 100, 10'000, 100'000}) {
    CHECK(cram.is_legal(large, *ta::within{steps}(starved, large, source)));
    CHECK(cram.is_legal(large, *ta::within{steps}(cram, large, source)));
    CHECK(!ta::within{steps}(cram, dominoes::board(1, 1), source));
  }
  for (const bool last_loses : {false, true}) {
    const ta::game game{dominoes{}, last_loses ? ta::any_play(ta::misere) : ta::normal};
    for (std::uint64_t at = dominoes::board(3, 4); !game.is_over(at);) {
      const std::uint64_t next = *ta::within{100'000'000}(game, at, source);
      REQUIRE((game.outcome(at) == ta::outcome::win) == (game.outcome(next) == ta::outcome::loss));
      at = *game.random_move(at, source);
    }
  }
}

/// From 0 one move ends the game, one loses to the reply, and the others begin a game too long to
/// solve.
struct crossroads {
  using state = int;

  bool can_win;

  void for_each_option(int at, auto visit) const {
    if (at == 0) {
      for (const int next : {1'000'000'000, -2, 2'000'000'000}) visit(next);
      if (can_win) visit(-1);
      visit(1'500'000'000);
    }
    if (at == -2 || at > 1) visit(at == -2 ? -1 : at - 1);
  }
};

TEST_CASE(
    "within takes a win and avoids a loss that it can prove, in a game that it cannot solve") {
  ta::rng source{9};
  std::set<int> chosen;
  for (int i = 0; i < 20; ++i) {
    REQUIRE(ta::within{100'000}(ta::game{crossroads{true}}, 0, source) == -1);
    chosen.insert(*ta::within{100'000}(ta::game{crossroads{false}}, 0, source));
  }
  CHECK(chosen == std::set{1'000'000'000, 1'500'000'000, 2'000'000'000});
}

TEST_CASE("within keeps what it learnt") {
  const ta::game cram{dominoes{}, ta::any_play()};
  const std::uint64_t at = dominoes::board(4, 5);
  ta::rng source{10};
  const auto is_solved = [&] {
    return bool(cram.attempt(50'000, [&] { return cram.outcome(at); }));
  };
  CHECK(!is_solved());
  for (int turn = 0; turn < 150; ++turn) REQUIRE(ta::within{200'000}(cram, at, source));
  CHECK(is_solved());
}

const std::vector<const char*> beatable{"easy", "hard", "random", "lookahead:9", "generous:1"};

TEST_CASE("a beatable opponent plays a game that is too large to its end, and thinks long once") {
  for (const char* name : beatable) {
    for (ta::settings limits : {ta::settings{.max_work = 0}, ta::settings{.max_work = 100'000},
                                ta::settings{.max_work = 100'000, .max_bytes = 0}}) {
      INFO(std::string(name), " ", limits.max_work, " ", limits.max_bytes);
      const ta::game cram{dominoes{}, ta::any_play(), limits};
      const ta::game referee{dominoes{}, ta::any_play()};
      ta::any_strategy strategy = ta::parse_strategy(name);
      ta::rng source{3};
      std::uint64_t at = dominoes::board(7, 7);
      while (const auto move = strategy(cram, at, source)) referee.apply(at, *move);
      CHECK(referee.is_over(at));
    }
  }
  ta::game cram{dominoes{}, ta::any_play(), {.max_work = 1000}};
  std::vector<std::uint64_t> given;
  const auto plan = [&] {
    return cram.as_one_question([&](ta::budget& meter) {
      given.push_back(meter.work_left());
      return meter.charge(2000);
    });
  };
  const auto guess = [](std::uint64_t steps) { return steps == 500; };
  CHECK((cram.plan_or_guess(plan, guess) && cram.plan_or_guess(plan, guess)));
  cram.set_limits(3000, 1000);
  CHECK(cram.plan_or_guess(plan, guess));
  // In a match, a plan that the whole could afford must not give way.
  cram.set_limits(1'000'000'000, 1000);
  cram.as_one_question([&](ta::budget&) { return cram.plan_or_guess(plan, guess); });
  CHECK(given == std::vector<std::uint64_t>{1000, 500, 3000, 980'000'000});
}

TEST_CASE("where the game is too large, skill still wins and errs as far as it can prove") {
  ta::rng source{4};
  const ta::game game{crossroads{true}, ta::normal, {.max_work = 200'000}};
  for (int i = 0; i < 10; ++i) {
    REQUIRE(ta::skill{1}(game, 0, source) == -1);
    REQUIRE(ta::skill{0}(game, 0, source) == -2);
  }
  CHECK_ERROR(ta::limit_error, "work", ta::optimal{}(game, 0, source));
  CHECK_ERROR(ta::limit_error, "work", ta::win_probability(game, 0, ta::hard, ta::hard));
}

/// These take any amount from one heap, never ask `wants_more`, and count what they list.
struct any_amount {
  std::uint64_t* listed;

  void for_each_move(std::size_t heap, auto take) const {
    for (std::size_t amount = heap; amount > 0; --amount, ++*listed) take(amount);
  }
};

struct any_smaller_state {
  using state = int;
  std::uint64_t* listed;

  void for_each_option(int at, auto visit) const {
    for (int next = at; next > 0; ++*listed) visit(--next);
  }
};

template <class Rule, class Position>
void check_many_moves(const Position& at) {
  std::uint64_t listed = 0;
  const ta::game game{Rule{&listed}, ta::normal, {.max_work = 10'000}};
  ta::rng source{5};
  const auto check = [&](const auto& strategy) {
    listed = 0;
    const auto move = strategy(game, at, source);
    CHECK(listed < 4'000'000);
    CHECK(ta::game{Rule{&listed}}.is_legal(at, *move));
  };
  check(ta::within{1000});
  check(ta::skill{0});
  check(ta::skill{1});
  check(ta::random{});
  const ta::game watched{Rule{&listed}, ta::normal, {.on_progress = [](auto&) { return false; }}};
  listed = 0;
  CHECK_ERROR(ta::cancelled, "cancelled", ta::skill{0}(watched, at, source));
  CHECK(listed < 1'000'000);
}

TEST_CASE("a rule with millions of moves is not listed whole" * needs_exceptions()) {
  check_many_moves<any_amount>(heap_list{2'000'000'000});
  check_many_moves<any_smaller_state>(2'000'000'000);
}

TEST_CASE("moves can ignore all but the first that each heap has") {
  const ta::game game{ta::nim{}};
  const auto moves = game.moves(heap_list{9, 1, 9}, 100, 2);
  CHECK((moves.size() == 5 && moves[2].heap == 1 && moves[4].take == 2 && !moves.truncated));
  CHECK(game.moves(heap_list{9, 1, 9}, 4, 2).truncated);
  // The next question of a task sees them all again.
  CHECK(game.as_one_question([&](ta::budget&) {
    return game.moves(heap_list{9}, 100, 2).size() + game.moves(heap_list{9}).size();
  }) == 11);
}

TEST_CASE("varied draws among the winning moves") {
  const ta::game game{ta::nim{}};
  ta::rng source{11};
  std::set<std::size_t> heaps;
  for (int i = 0; i < 30; ++i) heaps.insert(ta::varied{}(game, heap_list{3, 5, 7}, source)->heap);
  CHECK(heaps.size() == 3);
  CHECK(ta::win_probability(game, heap_list{3, 5, 7}, ta::varied{}, ta::optimal{}) ==
        doctest::Approx(1));
}

TEST_CASE("a generator and a strategy are restored from a number and a name") {
  ta::rng source{12};
  source();
  ta::rng restored{source.state()};
  CHECK(restored == source);
  CHECK(restored() == source());
  CHECK(restored != ta::rng{12});
  for (const char* name : names) CHECK(ta::parse_strategy(name).name() == name);
  for (const char* name : {"skill:0", "skill:1", "skill:0.000000001", "nim-bas"}) {
    CHECK(ta::parse_strategy(name).name() == name);
  }
  CHECK(ta::parse_strategy("within:4e6") == ta::within{4'000'000});
  CHECK(ta::parse_strategy("random") == ta::uniform_random{});
  CHECK_ERROR(ta::input_error, "the number of steps", ta::parse_strategy("within:soon"));
}

template <class Generator>
void check_uniform(Generator generator) {
  const ta::game game{ta::nim{}};
  std::map<int, int> counts;
  for (int i = 0; i < 2000; ++i) ++counts[ta::random{}(game, heap_list{5}, generator)->take];
  CHECK(counts.size() == 5);
  for (const auto& each : counts) CHECK(std::abs(each.second - 400) < 70);
  ta::generator_source source{generator};
  std::uint64_t ones = 0;
  for (int i = 0; i < 40; ++i) ones |= source.below(ta::unlimited);
  CHECK(ones == ta::unlimited);
}

TEST_CASE("strategies take a standard generator") {
  check_uniform(std::mt19937{});
  check_uniform(std::mt19937_64{});
  check_uniform(std::minstd_rand{});
  std::mt19937 generator;  // its first numbers are 3499211612 and 581869302
  ta::generator_source source{generator};
  CHECK(source.below(16) == 13);
  CHECK(source.below(1000) == 138);
  for (const char* name : names) {
    CHECK(ta::parse_strategy(name)(ta::game{ta::nim{}}, heap_list{3, 4}, generator));
  }
}

}  // namespace strategy_limits_test
