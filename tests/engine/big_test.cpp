#include "takeaway/big.hpp"

#include "support/checks.hpp"

namespace big_test {

using big_heaps = std::vector<ta::big>;

ta::big number(const char* text) { return ta::parse_heap<ta::big>(text); }

TEST_CASE("big heaps are read as decimal, up to the stated size") {
  CHECK(number("010") == 10);
  CHECK(number("2^64+5") == (ta::big{1} << 64) + 5);
  CHECK(number("1e30").str() == "1" + std::string(30, '0'));
  for (const char* text : {"1e200000", "10^10000000000", "2^2^30", "9^999999"}) {
    CHECK_ERROR(ta::input_error, text, number(text));
  }
  CHECK_ERROR(ta::input_error, "negative", game_of("nim").outcome(big_heaps{-1, 1}));
  CHECK_ERROR(ta::input_error, "negative", game_of("kayles").outcome(big_heaps{-1}));
}

TEST_CASE("a winning move on heaps of 100,000 digits leaves a lost position") {
  const ta::big huge = (ta::big{1} << 332'200) + 12'345;
  for (const char* name : {"nim", "upto:7", "sub:1,4,10", "allbut:2,3,7", "lasker", "kayles",
                           "0.07", "0.156", "4.3", "0.B", "staircase", "moore:2"}) {
    INFO(name);
    const any_game game = game_of(name);
    int wins = 0;
    for (const int other : {2, 3, 5}) {
      const big_heaps at{huge, other};
      const auto moves = game.winning_moves(at, 2);
      REQUIRE(moves.empty() == (game.outcome(at) == ta::outcome::loss));
      for (const auto& move : moves) {
        wins += game.outcome(game.after(at, move)) == ta::outcome::loss ? 1 : -100;
      }
    }
    CHECK(wins > 0);
  }
}

TEST_CASE("a huge heap is not taken for its low 64 bits") {
  const ta::big heap = number("2^64+5");
  CHECK(game_of("nim").grundy(big_heaps{heap}).value() == heap);
  CHECK(game_of("sub:1,3,4").grundy(big_heaps{heap}) == ta::nimber{0});  // 2^64 = 2 mod 7
  CHECK(game_of("kayles").winning_move(big_heaps{heap})->left == big_heaps{4, heap - 5});
  CHECK_ERROR(ta::limit_error, "limit", game_of("sub:squares").outcome(big_heaps{heap}));
  CHECK_ERROR(ta::limit_error, "limit", game_of("staircase", true).outcome(big_heaps{0, heap}));
}

TEST_CASE("the Fibonacci games on big heaps") {
  ta::big lesser = 1;  // (F(2k), F(2k+1)) is a lost pair of Wythoff's game
  ta::big greater = 2;
  for (int k = 0; k < 400; ++k, lesser += greater, greater += lesser) {
    REQUIRE(game_of("wythoff").outcome(big_heaps{lesser, greater}) == ta::outcome::loss);
    REQUIRE(game_of("wythoff").winning_move(big_heaps{lesser, greater + 7})->take <= 7 + greater);
    REQUIRE(game_of("wythoff").outcome(big_heaps{lesser + 1, greater + 1}) == ta::outcome::win);
  }
  CHECK(game_of("fibonacci-nim").outcome(big_heaps{greater}) == ta::outcome::loss);
  CHECK(game_of("fibonacci-nim").winning_move(big_heaps{greater + 4})->take == 1);
  CHECK(game_of("wythoff").winning_move(big_heaps{lesser, greater * greater})->left ==
        big_heaps{greater});
}

TEST_CASE("Fibonacci Nim needs little more memory than its heap") {
  const ta::game game{ta::fibonacci_nim{}, ta::normal, {.max_bytes = 100'000}};
  const big_heaps at{number("1e2000")};
  CHECK(game.outcome(game.after(at, *game.winning_move(at))) == ta::outcome::loss);
}

TEST_CASE("misere Kayles on heaps of 50 digits goes through its quotient") {
  const any_game game = game_of("kayles", true);
  const big_heaps at{number("1e50"), number("1e50+7"), 9};
  CHECK(ta::explain(game, at).method == ta::method::misere_quotient);
  CHECK(game.outcome(game.after(at, *game.winning_move(at))) == ta::outcome::loss);
  CHECK(game.outcome(big_heaps{at[0], at[0]}) == ta::outcome::loss);
}

TEST_CASE("Boost's other integers are heaps too") {
  namespace mp = boost::multiprecision;
  const std::vector<mp::cpp_int> lazy{mp::cpp_int{1} << 200, 12};
  const ta::game kayles{ta::any_heap_rule(ta::octal{"0.77"})};
  CHECK(kayles.outcome(kayles.after(lazy, *kayles.winning_move(lazy))) == ta::outcome::loss);
  const std::vector<mp::uint256_t> bounded{~mp::uint256_t{0}, 1};
  CHECK(ta::game{ta::nim{}, ta::misere}.winning_move(bounded)->left.empty());
}

TEST_CASE("random moves on huge heaps are legal, and spread over the whole heap") {
  ta::rng source{11};
  const big_heaps at{number("1e40"), number("1e40")};
  for (const char* name :
       {"nim", "sub:squares", "sub:fibonacci", "sub:triangles", "allbut:1", "lasker", "0.6",
        "grundy", "0.8", "0.1[4]", "wythoff", "fibonacci-nim", "moore:2", "staircase"}) {
    INFO(name);
    const any_game game = game_of(name);
    int large = 0;
    for (int i = 0; i < 30; ++i) {
      const auto move = *ta::random{}(game, at, source);
      REQUIRE(game.after(at, move) != at);
      large += move.left.size() > 1 ? (move.left[0] > 1'000'000 ? 1 : 0)
                                    : (move.take > 1'000'000 ? 1 : 0);
    }
    CHECK(large > 15);
  }
  CHECK(ta::random{}(game_of("0.[1]"), at, source)->take == at[0]);
}

TEST_CASE("NIM.BAS has its published strength, exactly") {
  const auto odds = [](int coins, int most) {
    return ta::win_probability<ta::rational>(ta::game{ta::take_up_to{most}, ta::misere}, {coins},
                                             ta::nim_bas{}, ta::random{});
  };
  CHECK(odds(10, 3) == ta::rational(13, 18));
  CHECK(odds(21, 3) == ta::rational(173, 216));
  CHECK(odds(50, 5) == ta::rational(48'264'697, 60'000'000));
}

}  // namespace big_test
