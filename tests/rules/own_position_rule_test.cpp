// A user's rule on a whole position: with nothing but its moves, and with each fact.
#include "support/brute.hpp"
#include "support/errors.hpp"
#include "takeaway/nim.hpp"
#include "takeaway/position_rules.hpp"

namespace own_position_rule_test {

namespace ta = takeaway;
using heap_list = std::vector<int>;
using numbers = std::vector<std::uint64_t>;
using move = ta::heap_move<std::uint64_t>;

/// Euclid's game: take a multiple of the smaller heap from the larger.
struct euclid {
  static bool for_each_move(const numbers& heaps, auto visit) {
    for (std::size_t heap = 0; heap < 2; ++heap) {
      const std::uint64_t step = heaps[1 - heap];
      for (std::uint64_t take = step; step != 0 && take <= heaps[heap]; take += step) {
        if (!visit({heap, take})) return false;
      }
    }
    return true;
  }

  static void apply(numbers& heaps, const move& made) { heaps[made.heap] -= made.take; }
};

/// Cole and Davie: the mover wins if the heaps are equal, or their ratio is above the golden one.
struct solved_euclid : euclid {
  static bool has_closed_form(bool last_loses) { return !last_loses; }

  static bool is_loss(const numbers& heaps, bool /*last_loses*/, ta::budget& /*meter*/) {
    const auto [low, high] = std::minmax(heaps[0], heaps[1]);
    return low == 0 || (low != high && high * (high - low) < low * low);
  }

  static std::string why_invalid(const numbers& heaps) {
    return heaps.size() == 2 ? "" : "Euclid's game has two heaps";
  }

  static std::string why_illegal(const numbers& heaps, const move& made) {
    const std::uint64_t step = heaps[1 - made.heap];
    const bool is_plain = made.also.empty() && made.left.size() < 2 && made.take != 0;
    return is_plain && step != 0 && made.take % step == 0 ? ""
                                                          : "take a multiple of the other heap";
  }

  static void simplify(numbers& heaps) { std::sort(heaps.begin(), heaps.end()); }
};

static_assert(ta::position_rule<euclid> && !ta::position_facts::closed_form<euclid> &&
              ta::position_facts::closed_form<solved_euclid> && !ta::position_rule<ta::nim>);

template <class Rule>
void check_euclid() {
  const auto options = [](const heap_list& at) {
    std::vector<heap_list> found;
    for (int a = at[0] - at[1]; at[1] > 0 && a >= 0; a -= at[1]) found.push_back({a, at[1]});
    for (int b = at[1] - at[0]; at[0] > 0 && b >= 0; b -= at[0]) found.push_back({at[0], b});
    return found;
  };
  brute::solver<heap_list> solver(options);
  for (const bool last_loses : {false, true}) {
    const ta::game game{Rule{}, last_loses ? ta::any_play(ta::misere) : ta::normal};
    for (int cell = 0; cell < 15 * 15; ++cell) {
      const heap_list at{cell / 15, cell % 15};
      INFO(at[0], " ", at[1], last_loses ? " misere" : "");
      REQUIRE((game.outcome(at) == ta::outcome::loss) == (solver.value(at, last_loses) == 0));
      if (!last_loses) REQUIRE(game.grundy(at) == ta::nimber{solver.value(at, false)});
      std::vector<heap_list> winning = options(at);
      std::erase_if(winning, [&](const auto& next) { return solver.value(next, last_loses) != 0; });
      std::vector<heap_list> found;
      for (const auto& each : game.winning_moves(at)) found.push_back(game.after(at, each));
      REQUIRE(found == winning);
      for (int take = 0; take <= 15; ++take) {
        REQUIRE(game.is_legal(at, {0, take}) ==
                (take != 0 && take <= at[0] && at[1] != 0 && take % at[1] == 0));
      }
    }
  }
}

TEST_CASE("a user's rule on a whole position agrees with brute force, with facts or without") {
  check_euclid<euclid>();
  check_euclid<solved_euclid>();
}

TEST_CASE("the facts of a rule on a whole position are used") {
  const ta::game bare{euclid{}, ta::any_play(), {.max_work = 10'000}};
  const ta::game solved{solved_euclid{}, ta::any_play(), {.max_work = 10'000}};
  const heap_list large{1'000'000'000, 3};
  CHECK(bare.method_for(large) == ta::method::search);
  CHECK(!bare.attempt(10'000, [&] { return bare.outcome(large); }));
  CHECK(!bare.is_over(large));
  CHECK(solved.method_for(large) == ta::method::closed_form);
  CHECK(solved.outcome(large) == ta::outcome::win);
  CHECK(solved.after(large, {0, 999'999'999}) == heap_list{1, 3});
  CHECK(solved.simplified(large) == heap_list{3, 1'000'000'000});
  CHECK(bare.moves(large, 1)[0].left == heap_list{999'999'997});
  CHECK_ERROR(ta::illegal_move, "does not list", bare.after(heap_list{9, 3}, {0, 2}));
  CHECK_ERROR(ta::illegal_move, "a multiple", solved.after(large, {0, 2}));
  CHECK_ERROR(ta::illegal_move, "no heap with index 2", solved.after(large, {2, 3}));
  CHECK_ERROR(ta::input_error, "has two heaps", solved.outcome(heap_list{1}));
}

TEST_CASE("a rule with no draw of its own is drawn from uniformly") {
  const ta::game game{euclid{}, ta::any_play()};
  ta::rng source{1};
  std::map<int, int> counts;
  for (int i = 0; i < 2000; ++i) ++counts[game.random_move(heap_list{3, 16}, source)->take];
  CHECK(counts.size() == 5);
  for (const auto& each : counts) CHECK(std::abs(each.second - 400) < 70);
}

struct overdraws : euclid {
  static bool for_each_move(const numbers& heaps, auto visit) { return visit({0, heaps[0] + 1}); }
};

TEST_CASE("a move that a rule lists is checked") {
  const ta::game game{overdraws{}};
  CHECK_ERROR(ta::input_error, "unsound move: cannot take 4 from a heap of 3", game.moves({3}));
  CHECK_ERROR(ta::input_error, "unsound move", game.outcome({3}));
}

/// Nim with every fact, one of which is spoilt once the first heap reaches `from`.
struct careless_nim {
  std::string wrong;
  std::uint64_t from = 0;

  bool errs(const char* fact, const numbers& heaps) const {
    return wrong == fact && heaps[0] >= from;
  }
  static std::string why_invalid(const numbers& heaps) { return heaps.size() == 2 ? "" : "two"; }
  static void apply(numbers& heaps, const move& made) { heaps[made.heap] -= made.take; }

  static bool for_each_move(const numbers& heaps, auto visit) {
    for (std::size_t heap = 0; heap < 2; ++heap) {
      for (std::uint64_t take = 1; take <= heaps[heap]; ++take) {
        if (!visit({heap, take})) return false;
      }
    }
    return true;
  }

  static bool has_closed_form(bool last_loses) { return !last_loses; }
  bool is_loss(const numbers& heaps, bool /*last_loses*/, ta::budget& /*meter*/) const {
    return (heaps[0] == heaps[1]) != errs("is_loss", heaps);
  }
  bool for_each_winning_move(const numbers& heaps, bool /*last_loses*/, ta::budget& /*meter*/,
                             auto visit) const {
    return errs("for_each_winning_move", heaps) || for_each_move_to(heaps, 0, visit);
  }
  std::uint64_t grundy(const numbers& heaps) const {
    return (heaps[0] ^ heaps[1]) + (errs("grundy", heaps) ? 1 : 0);
  }
  bool for_each_move_to(const numbers& heaps, std::uint64_t value, auto visit) const {
    for (std::size_t heap = 0; heap < 2; ++heap) {
      const std::uint64_t left =
          (heaps[1 - heap] ^ value) + (errs("for_each_move_to", heaps) ? 1 : 0);
      if (left < heaps[heap] && !visit({heap, heaps[heap] - left})) return false;
    }
    return true;
  }
  std::string why_illegal(const numbers& heaps, const move& made) const {
    return made.take != 0 || errs("why_illegal", heaps) ? "" : "take something";
  }
  move random_move(const numbers& heaps, auto& /*source*/, ta::budget& /*meter*/) const {
    return {0, errs("random_move", heaps) ? 0U : 1U};
  }
  void simplify(numbers& heaps) const {
    if (errs("simplify", heaps)) heaps[0] /= 2;
  }
  void clear_idle(numbers& heaps) const {
    if (errs("clear_idle", heaps)) heaps[1] = 0;
  }
};

TEST_CASE("a wrong fact of a rule on a whole position is an error that names it") {
  const auto game = [](const char* wrong, std::uint64_t from, ta::any_play play = {}) {
    return ta::game{careless_nim{wrong, from}, play};
  };
  const numbers huge{1'000'000'000'000'000'000, 5};
  CHECK(game("", 0).winning_move(huge)->left == numbers{5});
  for (const char* fact : {"is_loss", "grundy"}) {
    CHECK_ERROR(ta::input_error, fact, game(fact, 0).outcome(numbers{1, 1}));
    CHECK_ERROR(ta::input_error, fact, game(fact, 700).outcome(numbers{700, 5}));
    CHECK_ERROR(ta::input_error, fact, game(fact, 700).outcome(huge));
  }
  for (const numbers& at : {numbers{9, 5}, huge}) {
    CHECK_ERROR(ta::input_error, "for_each_winning_move",
                game("for_each_winning_move", at[0]).winning_move(at));
    CHECK_ERROR(ta::input_error, "for_each_winning_move",
                game("for_each_move_to", at[0]).winning_move(at));
    ta::rng source{1};
    CHECK_ERROR(ta::input_error, "random_move", game("random_move", at[0]).random_move(at, source));
  }
  CHECK_ERROR(ta::input_error, "why_illegal disagrees with its moves at {9, 5}",
              game("why_illegal", 9).is_legal(numbers{9, 5}, {0, 0}));
  for (const char* fact : {"simplify", "clear_idle"}) {
    CHECK_ERROR(ta::input_error, fact, game(fact, 4, ta::misere).outcome(numbers{4, 2}));
  }
}

/// Its only fact lists moves, so nothing but a search could test them.
struct nim_with_moves {
  static bool for_each_move(const numbers& heaps, auto visit) {
    return careless_nim::for_each_move(heaps, visit);
  }
  static void apply(numbers& heaps, const move& made) { careless_nim::apply(heaps, made); }
  static bool for_each_move_to(const numbers& heaps, std::uint64_t value, auto visit) {
    return careless_nim{}.for_each_move_to(heaps, value, visit);
  }
};

TEST_CASE("a check never causes a refusal") {
  const ta::game game{nim_with_moves{}, ta::normal, {.max_work = 1000}};
  CHECK(game.winning_move(numbers{ta::unlimited, 5})->left == numbers{5});
  CHECK(game.winning_move(numbers{900, 700})->take == 200);
}

/// Its moves are Wythoff's no longer, so its inherited facts are wrong.
struct one_heap_at_a_time : ta::wythoff {
  static bool for_each_move(const numbers& heaps, auto visit) {
    return careless_nim::for_each_move(heaps, visit);
  }
};

/// Taking the one token of the second heap ends the game. Taking the third's moves round a ring.
struct ring_of_heaps {
  static bool for_each_move(const numbers& heaps, auto visit) {
    return heaps[1] == 0 || (visit({2, 1}) && (heaps[0] % 2 == 1 || visit({1, 1})));
  }
  static void apply(numbers& heaps, const move& made) {
    heaps = made.heap == 1 ? numbers{0, 0, 0} : numbers{(heaps[0] + 1) % 500, 1, 1};
  }
};

TEST_CASE("a rule derived from a built-in one is checked, and a cycle is met") {
  CHECK_ERROR(ta::input_error, "disagrees", ta::game{one_heap_at_a_time{}}.outcome(numbers{1, 2}));
  const ta::game game{ring_of_heaps{}};
  const auto play_on = [&] {
    numbers at{0, 1, 1};
    for (int turns = 0; turns < 1000; ++turns) {
      game.apply(at, *game.winning_move(at));
      game.apply(at, game.moves(at)[0]);
    }
  };
  CHECK_ERROR(ta::cycle_error, "cycle", play_on());
}

TEST_CASE("Wythoff's table goes on after a limit, and a hopeless search is refused at once") {
  const ta::game queen{ta::wythoff{}};
  const auto ask = [&] { return queen.attempt(100'000, [&] { return queen.grundy({200, 150}); }); };
  int attempts = 1;
  while (!ask() && attempts < 20) ++attempts;
  CHECK((attempts > 1 && attempts < 20));
  CHECK(*ask() == ta::wythoff_table(150, 200)(150, 200));
  CHECK(queen.grundy({7, 9}) == ta::nimber{14});

  const ta::game several{ta::moore{2}};
  const auto value =
      several.attempt(1000, [&] { return several.grundy({100, 200, 300, 400, 500}); });
  CHECK(value.why().spent == ta::resource::memory);
}

TEST_CASE("the coins on the floor of a staircase are kept, but not searched") {
  const ta::game stairs{ta::staircase{}, ta::misere};
  CHECK(stairs.simplified(heap_list{1, 0, 2}) == heap_list{1, 0, 2});
  CHECK(stairs.outcome(numbers{ta::unlimited - 1, 1}) == ta::outcome::loss);
}

}  // namespace own_position_rule_test
