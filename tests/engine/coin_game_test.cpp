#include <algorithm>
#include <bit>
#include <functional>
#include <set>
#include <string>

#include "support/errors.hpp"
#include "takeaway/coin_turning.hpp"

namespace coin_game_test {

namespace ta = takeaway;
namespace coins = ta::coins;
using mask = unsigned;
using row = std::vector<std::uint64_t>;
using grid = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
using set_test = std::function<bool(mask)>;

row coins_of(mask set) {
  row found;
  for (unsigned bit = 0; set >> bit != 0; ++bit) {
    if ((set >> bit & 1U) != 0) found.push_back(bit + 1);
  }
  return found;
}

/// Solves every position of the first `bits` coins as a whole, and compares all that a game says.
template <class Rule, class Coins>
void check_all(const Rule& rule, unsigned bits, const set_test& may_turn, Coins (*list)(mask)) {
  for (const bool last_loses : {false, true}) {
    const ta::game game{rule, last_loses ? ta::any_play(ta::misere) : ta::normal};
    std::vector<std::uint64_t> values;
    ta::rng source(bits);
    for (mask heads = 0; heads < 1U << bits; ++heads) {
      std::set<std::uint64_t> reached;
      std::multiset<Coins> legal;
      std::multiset<Coins> winning;
      const bool is_asked = heads < 8 || source.chance(12, 1U << bits);
      for (mask turned = 1; turned < 2 * std::bit_floor(heads); ++turned) {
        if ((std::bit_floor(turned) & heads) == 0) continue;
        const bool is_legal = may_turn(turned);
        if (is_asked) REQUIRE(game.is_legal(list(heads), list(turned)) == is_legal);
        if (!is_legal) continue;
        reached.insert(values[heads ^ turned]);
        if (!is_asked) continue;
        REQUIRE((game.after(list(heads), list(turned)) == list(heads ^ turned)));
        legal.insert(list(turned));
        if (values[heads ^ turned] == 0) winning.insert(list(turned));
      }
      values.push_back(reached.empty() && last_loses ? 1 : 0);
      while (reached.contains(values.back())) ++values.back();
      if (!is_asked) continue;
      const auto as_set = [](const auto& moves) {
        return std::multiset<Coins>(moves.begin(), moves.end());
      };
      if (!last_loses) REQUIRE(game.grundy(list(heads)).value() == values.back());
      REQUIRE((game.outcome(list(heads)) == ta::outcome::loss) == (values.back() == 0));
      REQUIRE((as_set(game.moves(list(heads))) == legal));
      REQUIRE((as_set(game.winning_moves(list(heads))) == winning));
      const auto drawn = game.random_move(list(heads), source);
      REQUIRE((drawn ? legal.contains(*drawn) : legal.empty()));
    }
  }
}

bool is_run(mask set) { return std::has_single_bit((set >> std::countr_zero(set)) + 1); }

/// A rule with no facts: it may turn the sets in a list.
struct listed_sets {
  std::set<mask> sets;

  void for_each_turn(std::uint64_t coin, auto turn) const {
    for (const mask set : sets) {
      if (coins_of(set).back() == coin) turn(coins_of(set ^ std::bit_floor(set)));
    }
  }
};

TEST_CASE("coin-turning games equal a search of whole positions, in both conventions") {
  check_all(coins::mock_turtles{}, 6, [](mask set) { return std::popcount(set) <= 3; }, coins_of);
  check_all(coins::triplets{}, 7, [](mask set) { return std::popcount(set) == 3; }, coins_of);
  ta::rng source(8);
  for (int round = 0; round < 3; ++round) {
    listed_sets rule;
    while (rule.sets.size() < 12) rule.sets.insert(1 + static_cast<mask>(source.below(63)));
    check_all(rule, 6, [&](mask set) { return rule.sets.contains(set); }, coins_of);
  }
}

TEST_CASE("a product of two equals a search of whole grids") {
  const auto cells_of = [](mask set) {
    grid found;
    for (const std::uint64_t coin : coins_of(set))
      found.emplace_back((coin + 2) / 3, (coin + 2) % 3 + 1);
    return found;
  };
  const auto may_turn = [](mask set) {
    const mask columns = (set | set >> 3 | set >> 6) & 7U;
    mask rows = 0;
    for (unsigned i = 0; i < 3; ++i) {
      if ((set >> 3 * i & 7U) == columns) rows |= 1U << i;
    }
    return std::popcount(set) == std::popcount(rows) * std::popcount(columns) && is_run(rows) &&
           std::popcount(columns) <= 2;
  };
  check_all(coins::product{coins::ruler{}, coins::turning_turtles{}}, 8, may_turn, +cells_of);
}

/// Compares a rule's formulas with its own listing.
template <class Rule>
void check_formulas(std::uint64_t last) {
  const ta::settings limits;
  ta::budget meter(limits);
  ta::detail::coin_solver<Rule> solver(Rule{});
  for (std::uint64_t head = 1; head <= last; ++head) {
    std::vector<std::set<row>> by_value(128);
    solver.for_each_turn(head, meter, [&](const row& turned) {
      REQUIRE(Rule::allows(turned));
      by_value.at(solver.value_of(turned, meter) ^ Rule::grundy(head)).insert(turned);
      return true;
    });
    for (std::uint64_t value = 0; value < 64; ++value) {
      if (value <= Rule::grundy(head))
        REQUIRE(by_value[value].empty() == (value == Rule::grundy(head)));
      std::set<row> found;
      solver.for_each_turn_by(head, value ^ Rule::grundy(head), meter,
                              [&](const row& turned) { return found.insert(turned).second; });
      REQUIRE((found == by_value[value]));
    }
  }
}

TEST_CASE("the closed forms for turning coins agree with the moves") {
  check_formulas<coins::up_to<1>>(3);
  check_formulas<coins::turning_turtles>(12);
  check_formulas<coins::twins>(12);
  check_formulas<coins::mock_turtles>(20);
  check_formulas<coins::triplets>(20);
  check_formulas<coins::ruler>(35);
  check_formulas<coins::turnips>(85);
}

template <class Rule, class Draw>
void check_winning_moves(const Rule& rule, Draw draw) {
  const ta::game game{rule, ta::any_play{}, {.max_work = 100'000}};
  for (int round = 0; round < 100; ++round) {
    const std::set heads{draw(), draw(), draw()};
    const auto move = game.winning_move(heads);
    REQUIRE(move.has_value() == (game.grundy(heads) != ta::nimber{0}));
    if (move) REQUIRE(game.grundy(game.after(heads, *move)) == ta::nimber{0});
  }
}

TEST_CASE("winning moves among 2^63 coins take no search") {
  ta::rng source(9);
  const auto coin = [&] { return 1 + source.below(ta::unlimited / 2 >> source.below(62)); };
  check_winning_moves(coins::triplets{}, coin);
  check_winning_moves(coins::turnips{}, coin);
  check_winning_moves(coins::product{coins::twins{}, coins::mock_turtles{}},
                      [&] { return std::pair{coin(), coin()}; });
  const std::uint64_t huge = std::uint64_t{1} << 60;
  CHECK((ta::game{coins::ruler{}}.winning_move({3, huge}) == row{huge - 1, huge}));
}

TEST_CASE("a nimber has factors of any two lengths that can give its top bit") {
  ta::rng source(10);
  for (int round = 0; round < 64 * 64; round += 3) {
    const ta::nimber a{std::uint64_t{1} << round / 64};
    const ta::nimber b{std::uint64_t{1} << round % 64};
    for (std::uint64_t top = 1; top != 0; top *= 2) {
      if (((a * b).value() & top) == 0 || source.chance(7, 8)) continue;
      const std::uint64_t product = top | source.below(top);
      const auto [u, v] = ta::detail::nim_factors(product, a.value(), b.value());
      REQUIRE((u * v).value() == product);
      REQUIRE((std::bit_floor(u.value()) == a.value() && std::bit_floor(v.value()) == b.value()));
    }
  }
}

struct turns_ahead {
  void for_each_turn(std::uint64_t coin, auto turn) const { turn(coin + 1); }
};

TEST_CASE("bad coins, moves and rules are named") {
  const ta::game game{coins::triplets{}, ta::any_play{}};
  std::vector<int> heads{5, 2};
  CHECK_ERROR(ta::input_error, "count from 1", game.grundy({0}));
  CHECK_ERROR(ta::input_error, "count from 1", game.grundy(std::vector{-4}));
  CHECK_ERROR(ta::input_error, "twice", game.grundy({3, 3}));
  const ta::game board{coins::product{coins::ruler{}, coins::turning_turtles{}}, ta::any_play{}};
  CHECK_ERROR(ta::input_error, "count from 1", board.grundy({{1, 2}, {3, 0}}));
  CHECK_ERROR(ta::input_error, "count from 1", board.grundy({{0, 2}}));
  CHECK_ERROR(ta::illegal_move, "must show heads", game.apply(heads, {1, 2, 4}));
  CHECK_ERROR(ta::illegal_move, "does not let", game.apply(heads, {1, 5}));
  CHECK(!game.is_legal(heads, {0, 1, 5}));
  game.apply(heads, {5, 1, 2});
  CHECK(heads == std::vector{1});
  CHECK_ERROR(ta::input_error, "coin 4 with coin 3", ta::game{turns_ahead{}}.grundy({3}));
}

/// It lists these coins with coin 9, and has no other move.
struct one_turn {
  row others;

  void for_each_turn(std::uint64_t coin, auto turn) const {
    if (coin == 9 && others.size() == 2) turn(others[0], others[1]);
    if (coin == 9 && others.size() != 2) turn(others);
  }
};

TEST_CASE("every question reads a rule's turns alike") {
  for (const row& twice : {row{4, 4}, row{2, 5, 2}, row{5, 3, 3, 1}}) {
    const ta::game game{one_turn{twice}};
    CHECK_ERROR(ta::input_error, "twice with coin 9", game.grundy({9}));
    CHECK_ERROR(ta::input_error, "twice with coin 9", game.moves({9}));
  }
  CHECK_ERROR(ta::input_error, "coin 0 with coin 9", ta::game{one_turn{{3, 0, 5}}}.grundy({9}));
  CHECK((ta::game{one_turn{{3, 7, 5}}}.winning_move({9}) == row{3, 5, 7, 9}));
}

/// Turning Turtles, with one fact spoilt from one coin on.
struct careless_turtles : coins::turning_turtles {
  std::string wrong;
  std::uint64_t from = 1;

  std::uint64_t grundy(std::uint64_t coin) const {
    return wrong == "grundy" && coin >= from ? coin - 1 : coin;
  }

  void for_each_turn_to(std::uint64_t coin, std::uint64_t value, auto turn) const {
    if (coin >= from && wrong == "none") return;
    up_to::for_each_turn_to(coin, coin >= from && wrong == "other" ? value + 1 : value, turn);
  }

  bool allows(std::span<const std::uint64_t> turned) const {
    return turned.size() <= (turned.back() < from ? 2U
                             : wrong == "more"    ? 3U
                             : wrong == "fewer"   ? 1U
                                                  : 2U);
  }
};

TEST_CASE("a wrong fact of a rule on coins is an error that names it") {
  const auto game = [](const char* wrong, std::uint64_t from) {
    return ta::game{careless_turtles{{}, wrong, from}};
  };
  constexpr std::uint64_t huge = 1'000'000'000'000'000'000;
  CHECK((game("", 1).winning_move({3, huge}) == row{3, huge}));
  CHECK_ERROR(ta::input_error, "grundy disagrees with its moves at coin 1",
              game("grundy", 1).outcome({1}));
  CHECK_ERROR(ta::input_error, "grundy", game("grundy", 1000).outcome({1000}));
  CHECK_ERROR(ta::input_error, "grundy", game("grundy", 1000).outcome({huge}));
  for (const std::uint64_t coin : {std::uint64_t{9}, huge}) {
    CHECK_ERROR(ta::input_error, "for_each_turn_to", game("none", coin).winning_move({coin}));
    CHECK_ERROR(ta::input_error, "for_each_turn_to", game("other", coin).winning_move({coin}));
  }
  CHECK_ERROR(ta::input_error, "allows", game("more", 9).is_legal({9}, {1, 2, 9}));
  CHECK_ERROR(ta::input_error, "allows", game("fewer", 9).is_legal({9}, {2, 9}));
}

}  // namespace coin_game_test
