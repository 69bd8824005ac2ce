// The contracts of `game`.
#include <array>
#include <deque>
#include <limits>

#include "support/checks.hpp"

namespace game_test {

TEST_CASE("Marienbad") {
  ta::game marienbad{ta::nim{}, ta::misere};
  CHECK(marienbad.outcome({1, 3, 5, 7}) == ta::outcome::loss);
  CHECK((marienbad.winning_move({1, 3, 5, 6}) == ta::heap_move<int>{0, 1, {}}));
  CHECK(marienbad.outcome({}) == ta::outcome::win);
  CHECK(!marienbad.winning_move({0, 0}));
  CHECK(marienbad.outcome({10'000'000'000, 1}) == ta::outcome::win);
  CHECK_ERROR(ta::input_error, "normal play", game_of("nim", true).grundy({1}));
}

TEST_CASE_TEMPLATE("the largest heap of each type neither wraps nor narrows", H, signed char,
                   unsigned short, std::int64_t, std::uint64_t) {
  constexpr H most = std::numeric_limits<H>::max();
  std::array<H, 2> heaps{most, 5};
  const ta::game nim{ta::nim{}};
  nim.apply(heaps, *nim.winning_move(heaps));
  CHECK(heaps == std::array<H, 2>{5, 5});
  const ta::game coins{ta::take_up_to{1'000'000'000'000}, ta::misere};
  const auto move = coins.winning_move(std::array{most});
  CHECK(static_cast<std::uint64_t>(move->take) ==
        (static_cast<std::uint64_t>(most) - 1) % 1'000'000'000'001);
}

#if defined(TAKEAWAY_INT128)
TEST_CASE("128-bit heaps") {
  using wide = ta::detail::int128;
  const std::vector<wide> heaps{wide{1} << 126, 3};
  CHECK(ta::game{ta::nim{}}.grundy(heaps) == ta::nimber_for<wide>{(wide{1} << 126) + 3});
  CHECK((ta::game{ta::nim{}}.winning_move(heaps)->take == heaps[0] - 3));
  CHECK(ta::grundy_table(ta::octal{"0.77"}, 200)[heaps[0]] == ta::nimber{1});  // 2^126 = 4 mod 12
  CHECK_ERROR(ta::input_error, "-85070591730234615865843651857942052864",
              ta::game{ta::nim{}}.outcome({-heaps[0]}));
  CHECK_ERROR(ta::input_error, "does not fit", game_of("lasker").grundy({ta::unlimited}));
}
#endif

TEST_CASE("a split keeps its first part in place, and an emptied heap stays as 0") {
  const any_game kayles = game_of("kayles");
  std::deque<int> heaps{2, 9, 4};
  kayles.apply(heaps, {1, 2, {3, 4}});
  kayles.apply(heaps, {0, 2});
  CHECK(heaps == std::deque<int>{0, 3, 4, 4});
  std::array fixed{9};
  CHECK_ERROR(ta::input_error, "std::vector", kayles.apply(fixed, {0, 2, {3, 4}}));
  CHECK(fixed[0] == 9);
  std::vector<heap_list> mixed{{9}, {10}, {14}};
  game_of("upto:3 + kayles + nim").apply(mixed, {1, 1, {4, 5}});
  CHECK(mixed == std::vector<heap_list>{{9}, {4, 5}, {14}});
  CHECK_ERROR(ta::input_error, "2 rules and 1 lists", game_of("nim + nim").outcome({1, 2}));
}

TEST_CASE("an illegal move says why and changes nothing") {
  const any_game game = game_of("0.34");
  const std::vector<std::pair<ta::heap_move<int>, const char*>> faults{
      {{2, 1}, "no heap with index 2"},
      {{0, 6}, "cannot take 6 from a heap of 5"},
      {{0, 0}, "not allowed"},
      {{0, -1}, "cannot be negative, but it is -1"},
      {{0, 3}, "not allowed"},
      {{0, 2}, "as one heap"},
      {{1, 2}, "may not empty"},
      {{0, 1, {2, 2}}, "may not leave 2 heaps"},
      {{0, 2, {1, 1}}, "do not add up"},
      {{0, 2, {0, 3}}, "cannot be 0"},
      {{0, 1, {}, {{1, 1}}}, "only one heap"}};
  heap_list heaps{5, 2};
  for (const auto& fault : faults) {
    CHECK_ERROR(ta::illegal_move, fault.second, game.apply(heaps, fault.first));
    CHECK(!game.is_legal(heaps, fault.first));
  }
  CHECK(heaps == heap_list{5, 2});
  CHECK_ERROR(ta::illegal_move, "unequal", game_of("grundy").after({4}, {0, 0, {2, 2}}));
  CHECK_ERROR(ta::input_error, "but it is -2", game.outcome({1, -2}));
}

TEST_CASE("lists of moves stop at their cap, and say so") {
  const any_game game = game_of("0.4");
  const std::vector<std::int64_t> huge{1'000'000'000'000'000'001};
  CHECK((game.moves(huge).size() == ta::default_move_cap && game.moves(huge).truncated));
  CHECK(game_of("4.0").winning_moves({1'000'000'000'000'000'000}, 7).size() == 7);
  CHECK(!game.moves({5}, 2).truncated);
  CHECK(game.moves({5}, 1).truncated);
}

TEST_CASE("a limit throws its own error, and the game stays usable") {
  any_game officers = game_of("0.6", false, {.max_work = 2'000'000});
  CHECK_ERROR(ta::limit_error, "max_work", officers.winning_move({30'000}));
  CHECK(officers.grundy({24}) == ta::nimber{5});
  officers.set_limits(ta::unlimited, ta::unlimited);
  CHECK(officers.grundy({10'344}) == ta::nimber{256});
  CHECK_ERROR(ta::limit_error, "max_bytes",
              game_of("sub:squares").outcome({1'000'000'000'000'000'000}));

  for (const ta::settings& tight :
       {ta::settings{.max_work = 5'000'000}, ta::settings{.max_bytes = 300'000}}) {
    const any_game wild = game_of("0.6", true, tight);
    CHECK_ERROR(ta::limit_error, "limit", wild.outcome({900, 800}));
    CHECK(wild.outcome({2}) == ta::outcome::loss);
    CHECK(wild.outcome({12, 7}) == game_of("0.6", true).outcome({12, 7}));
  }
}

TEST_CASE("an attempt gives a refusal in place of an error, and keeps what it learnt") {
  const any_game officers = game_of("0.6");
  const auto value = [&] { return officers.grundy({10'344}); };
  const auto refused = officers.attempt(1000, value);
  CHECK((!refused && refused.why().spent == ta::resource::work));
  CHECK(refused.why().message == "the work limit of 1000 steps (max_work) was reached");
  CHECK_ERROR(ta::limit_error, "1000 steps", *refused);
  int attempts = 1;
  while (!officers.attempt(1'000'000, value)) REQUIRE(++attempts < 200);
  CHECK(attempts > 1);
  CHECK(*officers.attempt(1000, value) == ta::nimber{256});

  const any_game squares = game_of("sub:squares");
  const auto too_large =
      squares.attempt(ta::unlimited, [&] { return squares.grundy({ta::unlimited}); });
  CHECK(too_large.why().spent == ta::resource::memory);
}

TEST_CASE("the questions of one task share a limit") {
  const any_game game = game_of("nim", false, {.max_work = 10'000});
  const auto ask = [&](int times) {
    return game.as_one_question([&](ta::budget& meter) {
      for (int i = 0; i < times; ++i) game.outcome({1, 2});
      return meter.work_done();
    });
  };
  CHECK(ask(20) == 2 * ask(10));
  CHECK(ask(10) > 0);
  CHECK_ERROR(ta::limit_error, "max_work", ask(10'000));
  CHECK(game.outcome({1, 2}) == ta::outcome::win);
}

TEST_CASE("the first question of a game that spells Nim may be its winning move") {
  const ta::game spelt{ta::octal{"0.[3]"}};
  CHECK(spelt.winning_move({9, 14, 20}) == game_of("nim").winning_move({9, 14, 20}));
}

}  // namespace game_test
