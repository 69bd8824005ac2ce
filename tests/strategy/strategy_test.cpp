#include <cmath>

#include "support/checks.hpp"

namespace strategy_test {

struct setting {
  const char* rule;
  heap_list heaps;
};

std::vector<setting> small_games() {
  return {{"nim", {1, 3, 4}},      {"upto:3", {9, 2}},     {"sub:2,5", {13}},
          {"kayles", {7}},         {"grundy", {9}},        {"0.3F", {6}},
          {"lasker", {4}},         {"sub:primes", {12}},   {"wythoff", {3, 4}},
          {"fibonacci-nim", {12}}, {"moore:2", {1, 2, 3}}, {"staircase", {0, 1, 2, 1}}};
}

double odds(const any_game& game, const heap_list& at, const char* first, const char* second) {
  return ta::win_probability(game, at, ta::parse_strategy(first), ta::parse_strategy(second));
}

/// Whether `optimal`, to move, wins whatever the opponent does.
bool always_wins(const any_game& game, const heap_list& at) {
  ta::rng unused{0};
  const auto move = ta::optimal{}(game, at, unused);
  if (!move) return game.play().is_misere();
  const heap_list next = game.after(at, *move);
  const auto replies = game.moves(next);
  if (replies.empty()) return !game.play().is_misere();
  return std::all_of(replies.begin(), replies.end(),
                     [&](const auto& reply) { return always_wins(game, game.after(next, reply)); });
}

TEST_CASE("optimal wins every won position against every line of play") {
  for (const setting& each : small_games()) {
    for (const bool last_loses : {false, true}) {
      const any_game game = game_of(each.rule, last_loses);
      for (const auto& move : game.moves(each.heaps)) {
        const heap_list at = game.after(each.heaps, move);
        REQUIRE_MESSAGE(always_wins(game, at) == (game.outcome(at) == ta::outcome::win), each.rule);
      }
    }
  }
}

TEST_CASE("when lost, optimal leaves the smallest share of winning replies, or stalls") {
  ta::rng source{0};
  // From (1, 2, 3), taking 1 leaves one winning reply in five; taking more leaves one in four or
  // three.
  CHECK(ta::optimal{}(game_of("nim"), heap_list{1, 2, 3}, source)->take == 1);
  // From (1, 3, 5, 7), taking 1 leaves three winning replies in 15, and taking 2 only one in 14.
  CHECK(ta::optimal{}(game_of("nim", true), heap_list{1, 3, 5, 7}, source)->take == 2);
  CHECK(ta::optimal{}(game_of("nim"), heap_list{1'000'000, 1'000'000}, source)->take == 1);
  CHECK(!ta::optimal{}(game_of("sub:2,5"), heap_list{1}, source));
}

TEST_CASE("every strategy moves legally, and exact odds agree with seeded matches") {
  std::uint64_t seed = 0;
  for (const setting& each : small_games()) {
    for (const char* name : {"optimal", "random", "skill:0.6", "lookahead:2", "generous:2"}) {
      INFO(each.rule, " ", name);
      const any_game game = game_of(each.rule, ++seed % 2 == 0);
      const double exact = odds(game, each.heaps, name, "random");
      // A match checks each move, and throws if one is illegal or missing.
      const auto match = ta::play_match(game, each.heaps, ta::parse_strategy(name),
                                        ta::parse_strategy("random"), 600, seed);
      REQUIRE(std::abs(match.rate() - exact) <= 4 * std::sqrt(exact * (1 - exact) / 600 + 1e-9));
    }
  }
}

TEST_CASE("random is uniform over the legal moves") {
  ta::rng source{14};
  for (setting each : small_games()) {
    INFO(each.rule);
    const any_game game = game_of(each.rule);
    const auto moves = game.moves(each.heaps);
    std::vector<int> counts(moves.size());
    for (std::size_t i = 0; i < 400 * moves.size(); ++i) {
      const auto found =
          std::find(moves.begin(), moves.end(), *ta::random{}(game, each.heaps, source));
      ++counts.at(static_cast<std::size_t>(found - moves.begin()));
    }
    for (const int count : counts) REQUIRE(std::abs(count - 400) < 90);
  }
}

TEST_CASE("a seed gives the same match on every platform") {
  const auto result =
      ta::play_match(game_of("kayles", true), heap_list{9, 6}, ta::parse_strategy("medium"),
                     ta::parse_strategy("lookahead:3"), 300, 42);
  CHECK(result.wins == 203);
  const ta::match_result half{100, 50};
  CHECK(half.low() == doctest::Approx(0.40383).epsilon(1e-4));
  CHECK(half.high() == doctest::Approx(0.59617).epsilon(1e-4));
}

TEST_CASE("skill finds the winning move with its probability, and otherwise errs") {
  CHECK(odds(game_of("upto:2"), {2}, "skill:0.7", "optimal") == doctest::Approx(0.7));
  CHECK(odds(game_of("nim"), {9, 4}, "skill:0", "optimal") == 0);
  CHECK(odds(game_of("nim"), {9, 4}, "skill:100%", "optimal") == 1);
  CHECK(odds(game_of("nim"), {1, 1, 1}, "skill:0", "optimal") == doctest::Approx(1));
  CHECK_ERROR(ta::input_error, "'1.5' is not a number from 0 to 1",
              ta::parse_strategy("skill:1.5"));
  CHECK_ERROR(ta::input_error, "from 0 to 1", ta::skill(std::nan("")));
  CHECK_ERROR(ta::input_error, "did you mean 'optimal'", ta::parse_strategy("optimla"));
}

TEST_CASE("a mistake is found even if it is one move among very many that win") {
  ta::rng source{1};
  const any_game game(ta::sum{ta::parse_rule("sub:odd"), ta::nim{}});
  for (const std::vector<heap_list>& at :
       {std::vector<heap_list>{{200'001}, {2, 2}}, {{60'001, 60'001, 60'001}, {0, 2, 2}}}) {
    REQUIRE(game.outcome(at) == ta::outcome::win);
    CHECK(game.outcome(game.after(at, *ta::skill{0}(game, at, source))) == ta::outcome::win);
  }
}

TEST_CASE("lookahead is perfect within its depth and random before") {
  const any_game game = game_of("upto:3");
  CHECK(odds(game, {7}, "lookahead:3", "optimal") == 1);
  CHECK(odds(game, {11}, "lookahead:3", "optimal") == doctest::Approx(1.0 / 3));
  CHECK(odds(game, {11}, "lookahead:5", "optimal") == 1);
  CHECK(odds(game, {6}, "lookahead:2", "optimal") == doctest::Approx(0.5));  // it never leaves 3
  CHECK(odds(game, {11}, "lookahead:0", "random") ==
        doctest::Approx(odds(game, {11}, "random", "random")));
  ta::rng source{15};
  CHECK(ta::lookahead{1}(game_of("nim"), heap_list{1'000'000'000}, source)->take == 1'000'000'000);
  CHECK(ta::lookahead{40}(game_of("nim"), heap_list{1'000'000'000, 999'999'999}, source));
  CHECK(ta::lookahead{2}(game_of("0.6", true), heap_list{900, 800}, source));
}

TEST_CASE("generous gives its gifts, at moments that vary with the seed") {
  const any_game marienbad = game_of("nim", true);
  CHECK(odds(marienbad, {1, 3, 5, 7}, "optimal", "generous:1") == doctest::Approx(1));
  CHECK(odds(marienbad, {1, 3, 5, 7}, "optimal", "generous:0") == 0);
  std::set<int> moments;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const any_game game = game_of("upto:3");
    ta::rng source{seed};
    ta::generous computer{2};
    int gifts = 0;
    for (heap_list at{61}; at[0] > 3;) {
      game.apply(at, *computer(game, at, source));
      if (at[0] % 4 != 0 && ++gifts == 1) moments.insert(at[0] / 4);
      game.apply(at, {0, at[0] % 4 == 1 ? 2 : 1});  // never the winning move
    }
    CHECK(gifts == 2);
  }
  CHECK(moments.size() > 2);
}

template <class Rule>
concept nim_bas_plays = ta::nim_bas::may_play<ta::game<Rule>, heap_list>;
static_assert(nim_bas_plays<ta::take_up_to> && !nim_bas_plays<ta::octal> &&
              !nim_bas_plays<ta::wythoff>);

TEST_CASE("nim_bas is the heuristic of NIM.BAS") {
  ta::gw_basic_rnd rnd;
  for (const double expected : {.1213501, .651861, .8688611}) {
    CHECK(rnd() == doctest::Approx(expected).epsilon(1e-6));
  }
  const auto take = [&](const char* rule, const heap_list& at) {
    return ta::nim_bas{}(game_of(rule, true), at, rnd)->take;
  };
  CHECK(take("upto:5", {20}) == 5);
  CHECK(take("upto:5", {3}) == 2);
  CHECK(take("upto:5", {1}) == 1);
  CHECK(take("upto:1", {7}) == 1);
  CHECK(ta::nim_bas{}(game_of("upto:5"), heap_list{3, 20, 20}, rnd)->heap == 1);
  CHECK_ERROR(ta::input_error, "not '0.77'", take("kayles", {5}));
  CHECK_ERROR(ta::input_error, "not 'sub:2..5'", take("sub:2..5", {5}));
}

TEST_CASE("nim_bas finds 58.26% of the winning moves") {
  struct fixed_draw {
    std::uint64_t draw;
    std::uint64_t below(std::uint64_t /*bound*/) const { return draw; }
    static bool chance(std::uint64_t /*times*/, std::uint64_t /*out_of*/) { return false; }
  };
  int winnable = 0;
  double found = 0;
  for (int most = 2; most <= 49; ++most) {
    const ta::game game{ta::take_up_to{most}, ta::misere};
    for (int coins = 2; coins <= 50; ++coins) {
      const auto best = game.winning_move({coins});
      winnable += best ? 1 : 0;
      for (fixed_draw source{0}; source.draw + 1 < static_cast<std::uint64_t>(most);
           ++source.draw) {
        if (ta::nim_bas{}(game, heap_list{coins}, source) == best) found += 1.0 / (most - 1);
      }
    }
  }
  CHECK(winnable == 2224);
  CHECK(found / winnable == doctest::Approx(0.5826).epsilon(1e-4));
}

TEST_CASE("a user's own strategy has exact odds, and an illegal one is caught") {
  const ta::game game{ta::take_up_to{2}};
  const auto coin_toss = [](const auto& played, const auto& at, auto& source) {
    const auto moves = played.moves(at);
    return std::optional(source.chance(1, 4) ? moves.front() : moves.back());
  };
  CHECK(ta::win_probability(game, {2}, coin_toss, ta::optimal{}) == 0.75);
  const auto cheat = [](const auto&, const auto&, auto&) {
    return std::optional(ta::heap_move<std::int64_t>{0, 3});
  };
  CHECK_ERROR(ta::illegal_move, " 3", ta::play_match(game, {9}, cheat, ta::random{}, 1, 1));
  const ta::game limited{ta::nim{}, ta::normal, {.max_work = 50'000'000}};
  CHECK_ERROR(ta::limit_error, "work",
              ta::win_probability(limited, {1'000'000'000'000}, ta::random{}, ta::random{}));
}

TEST_CASE("calibration finds the skill for a wanted rate, or the range in reach") {
  const ta::game game{ta::take_up_to{3}, ta::misere};
  const ta::calibration found = ta::calibrate(game, {21}, ta::lookahead{4}, 0.4);
  REQUIRE(found.opponent);
  CHECK(ta::win_probability(game, {21}, ta::lookahead{4}, *found.opponent) ==
        doctest::Approx(0.4).epsilon(1e-5));
  const ta::calibration beyond =
      ta::calibrate(game, {21}, ta::optimal{}, 0.4, ta::first_mover::opponent);
  CHECK((!beyond.opponent && beyond.lowest == doctest::Approx(1) &&
         beyond.highest == doctest::Approx(1)));
}

}  // namespace strategy_test
