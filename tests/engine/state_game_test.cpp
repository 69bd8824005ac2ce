#include "support/checks.hpp"

namespace state_game_test {

/// Kayles as a row of pins. With `split`, each run of pins is an independent part.
struct pins {
  using state = std::string;
  bool split;

  void for_each_option(const state& row, auto visit) const {
    for (std::size_t at = 0; at < row.size(); ++at) {
      if (row[at] == '|') visit(state(row).replace(at, 1, "."));
      if (row.compare(at, 2, "||") == 0) visit(state(row).replace(at, 2, ".."));
    }
  }

  void for_each_part(const state& row, auto visit) const {
    if (!split) return visit(row);
    for (const std::string_view run : ta::detail::pieces(row, ".")) visit(state(run));
  }
};

/// Count down by 1 or 2. From `loop` the count may also go up.
struct countdown {
  using state = int;
  int loop = -1;

  void for_each_option(int count, auto visit) const {
    for (int next = std::max(count - 2, 0); next < count; ++next) visit(next);
    if (count == loop) visit(count + 1);
  }
};

TEST_CASE("a user's own game equals the built-in one, with parts and without") {
  for (const bool last_loses : {false, true}) {
    const any_game kayles = game_of("kayles", last_loses);
    for (const bool split : {false, true}) {
      const ta::game game{pins{split}, kayles.play()};
      for (int a = 0; a <= 7; ++a) {
        const std::string row = std::string(static_cast<std::size_t>(a), '|') + ".|||";
        REQUIRE(game.outcome(row) == kayles.outcome({a, 3}));
        if (!last_loses) REQUIRE(game.grundy(row) == kayles.grundy({a, 3}));
        REQUIRE(game.winning_move(row).has_value() == (game.outcome(row) == ta::outcome::win));
        for (const std::string& next : game.winning_moves(row)) {
          REQUIRE(game.outcome(next) == ta::outcome::loss);
        }
      }
    }
  }
  const ta::game game{pins{true}, ta::any_play{}};
  CHECK(game.grundy(std::string(70, '|')) == ta::nimber{6});
  std::string row = "|||";
  CHECK_ERROR(ta::illegal_move, "does not list", game.apply(row, ".|."));
  game.apply(row, "|.|");
  CHECK(row == "|.|");
}

TEST_CASE("depth does not overflow the stack, and a cycle is an error") {
  CHECK(ta::game{countdown{}}.grundy(300'001) == ta::nimber{1});
  const ta::game looping{countdown{5}};
  CHECK_ERROR(ta::cycle_error, "cycle", looping.grundy(9));
  CHECK(looping.grundy(4) == ta::nimber{1});
  CHECK_ERROR(ta::cycle_error, "cycle", looping.grundy(9));
}

TEST_CASE("strategies and genus work on a user's own game") {
  const ta::game game{countdown{}};
  CHECK(ta::win_probability(game, 4, ta::random{}, ta::optimal{}) == 0.25);
  CHECK(ta::play_match(game, 10, ta::lookahead{10}, ta::generous{0}, 5, 1).wins == 5);
  CHECK(ta::genus_of(game, 5).text() == "2^20");
}

}  // namespace state_game_test
