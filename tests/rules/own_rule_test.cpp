// A user's rule on heaps, and each fact that it may state.
#include "support/checks.hpp"
#include "support/heap_checks.hpp"

namespace own_rule_test {

using parts_view = std::span<const std::uint64_t>;

constexpr std::uint64_t huge = 1'000'000'000'000'000'000;

struct plain_kayles {
  void for_each_move(std::size_t heap, auto take) const {
    for (std::size_t pins = 1; pins <= 2 && pins <= heap; ++pins) {
      for (std::size_t left = 0; left <= heap - pins; ++left) take(pins, left, heap - pins - left);
    }
  }
};

struct coded_kayles : plain_kayles {
  const char* text = "0.77";
  static std::string name() { return "skittles"; }
  ta::octal_code code() const { return ta::octal_code{text}; }
};

struct bounded_kayles : plain_kayles {
  ta::move_bounds limits{.most_taken = 2, .most_parts = 2};
  ta::move_bounds bounds() const { return limits; }
};

template <class Rule>
void check_as_kayles(const Rule& rule) {
  check_both_conventions(rule, brute::from_digits(brute::digits_of("0.77")));
  const std::vector<std::vector<std::uint64_t>> at{{huge + 1, 5000, 9}};
  for (const bool last_loses : {false, true}) {
    const any_game built_in = game_of("kayles", last_loses);
    const ta::game typed{rule, built_in.play()};
    const any_game erased(rule, built_in.play());
    CHECK((typed.winning_moves(at, 40) == built_in.winning_moves(at, 40)));
    CHECK((erased.winning_moves(at, 40) == built_in.winning_moves(at, 40)));
    CHECK((typed.moves(at, 40) == built_in.moves(at, 40)));
    ta::rng source{1};
    CHECK(built_in.is_legal(at, *typed.random_move(at, source)));
  }
  CHECK(ta::find_period(rule).proved == ta::period{71, 12});
  CHECK(ta::find_quotient(rule).quotient.period() ==
        ta::find_quotient(ta::octal{"0.77"}).quotient.period());
}

TEST_CASE("a copy of Kayles that states its code, or only its bounds, is as good as the built-in") {
  check_as_kayles(coded_kayles{});
  check_as_kayles(bounded_kayles{});
  CHECK(ta::any_heap_rule(coded_kayles{}).name() == "skittles");
}

struct take_cubes {
  void for_each_move(std::size_t heap, auto take) const {
    for (std::size_t side = 1; side * side * side <= heap; ++side) take(side * side * side);
  }
  static auto amounts() {
    return ta::amounts_where{[](std::uint64_t amount) {
      std::uint64_t side = 1;
      while (side * side * side < amount) ++side;
      return side * side * side == amount;
    }};
  }
};

struct sticks : ta::moves_from_amounts<sticks> {
  static ta::amount_set amounts() { return {1, 3, 4}; }
};

TEST_CASE("a subtraction game states its set") {
  check_both_conventions(take_cubes{},
                         brute::from_set([](int take) { return take == 1 || take == 8; }));
  CHECK(ta::game{sticks{}, ta::misere}.outcome({huge}) ==
        game_of("sub:1,3,4", true).outcome({huge}));
  CHECK(ta::any_heap_rule(sticks{}).name() == "sub:1,3,4");
}

TEST_CASE("a lambda is a rule, and costs what its moves cost") {
  const auto take_or_halve = [](std::size_t heap, auto take) {
    if (heap > 0) take(1);
    if (heap > 0 && heap % 2 == 0) take(0, heap / 2, heap / 2);
  };
  check_both_conventions(take_or_halve, [](int heap) {
    std::vector<brute::option> options;
    if (heap > 0 && heap % 2 == 0) options.push_back({0, {heap / 2, heap / 2}});
    if (heap > 0) options.push_back({1, heap > 1 ? heap_list{heap - 1} : heap_list{}});
    return options;
  });
  // Ten times as far for its limit as 10^7 is for the default one.
  const ta::game game{take_or_halve, ta::any_play{}, {.max_work = ta::settings{}.max_work / 500}};
  CHECK(game.grundy({std::uint64_t{200'000}}) == ta::nimber{1});
}

/// Take 1 to a third of the heap. It counts the moves that it lists.
struct up_to_third {
  std::uint64_t* listed;

  void for_each_move(std::size_t heap, auto take) const {
    for (std::size_t amount = 1; amount <= heap / 3 && take.wants_more(); ++amount, ++*listed)
      take(amount);
  }
  static std::uint64_t grundy(std::size_t heap) {
    while (heap > 2 && heap % 3 != 0) heap -= heap / 3 + 1;
    return heap / 3;
  }
};

struct tested_third : up_to_third {
  static bool is_legal(std::uint64_t heap, std::uint64_t amount, parts_view parts) {
    return amount <= heap / 3 && amount > 0 && parts.size() == 1;
  }
  static void for_each_move_to(std::uint64_t heap, std::uint64_t value, auto take) {
    for (std::uint64_t rest = 3 * value; rest < heap; rest += rest / 2 + 1) {
      if (heap - rest <= heap / 3) take(heap - rest);
    }
  }
};

TEST_CASE("nothing lists all the moves to end a game or to check one") {
  std::uint64_t listed = 0;
  const heap_list at{1'000'000'000};
  const ta::game plain{up_to_third{&listed}};
  CHECK(!plain.is_over(at));
  CHECK(plain.after(at, {0, 7}) == heap_list{999'999'993});
  CHECK(listed < 10);

  const auto check_quick = [&](const auto& game) {
    CHECK((game.is_legal(at, {0, 333'333'333}) && !game.is_legal(at, {0, 333'333'334})));
    CHECK(game.grundy(game.after(at, *game.winning_move(at))) == ta::nimber{0});
    CHECK(listed < 1'000'000);  // to check the facts on small heaps
  };
  check_quick(ta::game{tested_third{{&listed}}});
  check_quick(any_game(tested_third{{&listed}}));
}

TEST_CASE("a rule that does not ask when to stop is stopped" * needs_exceptions()) {
  const auto endless = [](std::size_t heap, ta::move_sink take) {
    if (heap == 0) return;
    for (;;) take(1);
  };
  const any_game game(endless, ta::normal, {.max_work = 100'000});
  CHECK(!game.is_over({5}));
  CHECK_ERROR(ta::limit_error, "max_work", game.outcome({5}));
}

TEST_CASE("more moves than a batch holds come in order, each once") {
  const any_game game([](std::size_t heap, ta::move_sink take) {
    for (std::size_t twice = 2 * heap; twice > 0; --twice) take((twice + 1) / 2);
  });
  CHECK((game.moves({10'000}, ta::unlimited) == game_of("nim").moves({10'000}, ta::unlimited)));
}

struct odd_nim : ta::nim {
  void for_each_move(std::size_t heap, auto take) const {
    for (std::size_t amount = 1; amount <= heap; amount += 2) take(amount);
  }
};

struct solved_odd_nim : odd_nim {
  std::uint64_t wrong_at = ta::unlimited;
  static std::string name() { return "odd"; }
  std::uint64_t grundy(std::size_t heap) const { return heap == wrong_at ? 7 : heap % 2; }
};

struct renamed_nim : ta::nim {
  static std::string name() { return "matches"; }
};

TEST_CASE("a derived rule keeps its own facts, and those that it inherits only with the moves") {
  static_assert(!ta::states_closed_form<odd_nim> && !ta::states_amounts<odd_nim> &&
                !ta::states_name<odd_nim>);
  static_assert(ta::states_closed_form<solved_odd_nim> &&
                !ta::states_moves_to_value<solved_odd_nim>);
  static_assert(ta::states_moves_to_value<renamed_nim> && !ta::is_trusted<renamed_nim>);
  CHECK(any_game(odd_nim{}).grundy({6}) == ta::nimber{0});
  CHECK(any_game(solved_odd_nim{}).grundy({1'000'000'001}) == ta::nimber{1});
  CHECK(ta::game{solved_odd_nim{}}.grundy({1'000'000'001}) == ta::nimber{1});
  CHECK(ta::any_heap_rule(solved_odd_nim{}).name() == "odd");
  CHECK(ta::any_heap_rule(renamed_nim{}).name() == "matches");
  CHECK(ta::any_heap_rule(renamed_nim{}).as<ta::nim>() != nullptr);
}

struct lax_kayles : plain_kayles {
  static bool is_legal(std::uint64_t, std::uint64_t amount, parts_view) { return amount <= 3; }
};

struct forgetful_third : up_to_third {
  static void for_each_move_to(std::uint64_t, std::uint64_t, auto /*take*/) {}
};

TEST_CASE("a fact that disagrees with the moves is an error") {
  const solved_odd_nim wrong{{}, 4};
  CHECK(ta::game{wrong}.grundy({3}) == ta::nimber{1});
  CHECK_ERROR(ta::input_error, "grundy() disagrees with its moves at heap 4",
              ta::game{wrong}.grundy({99}));
  CHECK_ERROR(ta::input_error, "at heap 4", any_game(wrong).outcome({4}));
  CHECK_ERROR(ta::input_error, "at heap 4", ta::grundy_table(wrong, 10));
  const coded_kayles miscoded{{}, "0.73"};
  CHECK_ERROR(ta::input_error, "code() disagrees with its moves at heap 4", any_game(miscoded));
  CHECK_ERROR(ta::input_error, "code()", ta::game{miscoded, ta::any_play{}}.is_over({1}));
  CHECK_ERROR(ta::input_error, "beyond its bounds()",
              any_game(bounded_kayles{{}, {1, 2}}).outcome({1}));
  CHECK_ERROR(ta::input_error, "is_legal() disagrees", any_game(lax_kayles{}).outcome({1}));
  std::uint64_t listed = 0;
  CHECK_ERROR(ta::input_error, "for_each_move_to()",
              any_game(forgetful_third{{&listed}}).outcome({9}));
}

/// Take 1, 2 or `third`, though what follows claims just 1 and 2.
struct third_amount {
  std::size_t third;
  void for_each_move(std::size_t heap, auto take) const {
    for (const std::size_t amount : {std::size_t{1}, std::size_t{2}, third}) {
      if (amount <= heap) take(amount);
    }
  }
};

struct third_by_formula : third_amount {
  static std::size_t grundy(std::size_t heap) { return heap % 3; }
};

struct third_by_set : third_amount {
  static ta::amount_set amounts() { return {1, 2}; }
};

struct third_by_code : third_amount {
  static ta::octal_code code() { return ta::octal_code{"0.33"}; }
};

struct third_by_bounds : third_amount {
  static ta::move_bounds bounds() { return {2, 1}; }
};

TEST_CASE("a fact that fails only on large heaps is an error from the first of them on") {
  for (const std::size_t third : {33U, 3000U, 300'000U}) {
    INFO(third);
    const auto check = [&](const auto& rule, const char* fact) {
      const any_game game(rule);
      CHECK(game.grundy({third - 1}) == ta::nimber{2});
      CHECK_ERROR(ta::input_error, fact, game.outcome({third}));
      CHECK_ERROR(ta::input_error, fact, game.winning_move({4 * third + 1, third / 2}));
      CHECK_ERROR(ta::input_error, fact, any_game(rule, ta::misere).outcome({huge}));
      CHECK_ERROR(ta::input_error, fact, ta::grundy_table(rule, third));
    };
    check(third_by_formula{{third}}, "grundy()");
    check(third_by_set{{third}}, "amounts()");
    check(third_by_code{{third}}, "code()");
    check(third_by_bounds{{third}}, "bounds()");
  }
  CHECK_ERROR(ta::input_error, "at heap 15000000",
              any_game(third_by_formula{{15'000'000}}).outcome({15'000'000}));
  const third_by_set wrong{{33}};
  CHECK_ERROR(ta::input_error, "amounts() disagrees with its moves at heap 33",
              ta::game{wrong}.moves({33}));
  CHECK_ERROR(ta::input_error, "amounts()", ta::find_period(wrong));
  CHECK_ERROR(ta::input_error, "amounts()", ta::find_outcome_period(wrong));
  CHECK_ERROR(ta::input_error, "amounts()", ta::outcome_table(wrong, 40));
  CHECK_ERROR(ta::input_error, "amounts()", ta::find_quotient(wrong));
  const any_game asked_little(wrong);
  CHECK(asked_little.outcome({30}) == ta::outcome::loss);
  CHECK_ERROR(ta::input_error, "amounts()", asked_little.known_period());
}

struct capped_nim : ta::nim {
  std::uint64_t most;
  ta::amount_run amounts() const { return {1, most}; }
};

/// Its hint gives a move that wins by the values, but is not there, from heap 50 on.
struct overreaching_third : up_to_third {
  static void for_each_move_to(std::uint64_t heap, std::uint64_t value, auto take) {
    tested_third::for_each_move_to(heap, value, take);
    if (heap >= 50 && value == 0) take(heap);
  }
};

/// It allows one move too many, on one heap.
struct lax_third : up_to_third {
  static bool is_legal(std::uint64_t heap, std::uint64_t amount, parts_view parts) {
    return tested_third::is_legal(heap, amount, parts) || (heap == 20'000 && amount == 9000);
  }
};

TEST_CASE("the move that is returned or judged is checked against the rule's own") {
  CHECK_ERROR(ta::input_error, "amounts()", ta::game{capped_nim{{}, 100}}.winning_move({150}));
  // Too many moves to list, so only the facts can disagree.
  CHECK_ERROR(ta::input_error, "amounts()",
              ta::game{capped_nim{{}, huge / 2}}.winning_move({huge}));
  std::uint64_t listed = 0;
  CHECK_ERROR(ta::input_error, "for_each_move_to() disagrees with its moves at heap 9000",
              any_game(overreaching_third{{&listed}}).winning_moves({9000}));
  CHECK_ERROR(ta::input_error, "is_legal() disagrees with its moves at heap 20000",
              any_game(lax_third{{&listed}}).is_legal({20'000}, {0, 9000}));
}

TEST_CASE("what was checked is not listed again") {
  std::uint64_t listed = 0;
  const any_game game(up_to_third{&listed});
  CHECK(game.grundy({30'000, 9000, 300}) == ta::nimber{10'000 ^ 3000 ^ 100});
  CHECK(std::exchange(listed, 0) > 13'000);
  CHECK(game.outcome({9000, 9000, 30'000}) == ta::outcome::win);
  CHECK(listed == 0);
}

struct faulty {
  int amount;
  int part;
  void for_each_move(std::size_t /*heap*/, auto take) const { take(amount, part); }
};

TEST_CASE("each move that a rule lists is checked") {
  CHECK_ERROR(ta::input_error, "is more than the heap", any_game(faulty{5, 0}).outcome({3}));
  CHECK_ERROR(ta::input_error, "never end", any_game(faulty{0, 1}).outcome({3}));
  CHECK_ERROR(ta::input_error, "do not add up", any_game(faulty{1, 7}).outcome({3}));
  CHECK_ERROR(ta::input_error, "negative", any_game(faulty{-1, 2}).outcome({3}));
}

}  // namespace own_rule_test
