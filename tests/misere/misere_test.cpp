#include "support/checks.hpp"

namespace misere_test {

TEST_CASE("the game picks its method by itself") {
  const auto method = [](const char* rule, const heap_list& at) {
    return ta::explain(game_of(rule, true), at).method;
  };
  CHECK(method("sub:2,5,7", {1'000'000'000}) == ta::method::bouton_rule);
  CHECK(method("0.32", {1'000'000'000}) == ta::method::bouton_rule);
  CHECK(method("0.331", {3}) == ta::method::bouton_rule);
  CHECK(method("0.123", {1'000'000'000}) == ta::method::misere_quotient);
  CHECK(method("kayles", {5, 5}) == ta::method::search);
  CHECK(method("0.07", heap_list(500, 33)) == ta::method::misere_quotient);
  CHECK(method("wythoff", {5, 5}) == ta::method::closed_form);
}

TEST_CASE("answers through a quotient are those of the definition") {
  ta::rng source{12};
  for (const char* code : {"0.77", "0.123", "0.15", "0.75", "0.34", "0.71", "0.1377"}) {
    INFO(code);
    const any_game game = game_of(code, true);
    game.outcome({1'000'000});
    auto solver = brute::sum_solver({brute::from_digits(brute::digits_of(code))});
    for (int round = 0; round < 25; ++round) {
      const heap_list at{brute::draw(source, 0, 12), brute::draw(source, 0, 9)};
      REQUIRE(ta::explain(game, at).method != ta::method::search);
      const brute::mixed_heaps whole{{0, at[0]}, {0, at[1]}};
      REQUIRE((game.outcome(at) == ta::outcome::loss) == (solver.value(whole, true) == 0));
      auto winning = game.moves(at);
      std::erase_if(winning, [&](const auto& move) {
        return solver.value(brute::replaced(whole, {0, at[move.heap]}, move.left), true) != 0;
      });
      REQUIRE((game.winning_moves(at) == winning));
    }
  }
}

TEST_CASE("a search of random codes and sums gives the answers of the definition") {
  ta::rng source{14};
  for (int round = 0; round < 40; ++round) {
    const std::string first = brute::random_code(source, 4, round % 4 == 0 ? 16 : 8);
    const std::string second = brute::random_code(source, 3);
    INFO(first, " + ", second);
    const any_game game = game_of(std::string(first).append(" + ").append(second), true);
    auto solver = brute::sum_solver({brute::from_digits(brute::digits_of(first)),
                                     brute::from_digits(brute::digits_of(second))});
    for (int heap = 13; heap > 0; heap -= 3) {
      const std::vector<heap_list> at{{heap, brute::draw(source, 1, 3)},
                                      {brute::draw(source, 1, 5)}};
      const int value = solver.value({{0, at[0][0]}, {0, at[0][1]}, {1, at[1][0]}}, true);
      REQUIRE((game.outcome(at) == ta::outcome::loss) == (value == 0));
      REQUIRE(static_cast<int>(ta::misere_value_of(game, at)) == value);
      if (heap < 12)
        REQUIRE(static_cast<int>(ta::misere_form_of(game, at).misere_value()) == value);
    }
  }
}

TEST_CASE("misère Dawson's Kayles goes past heap 100 in a moment") {
  const any_game game = game_of("0.07", true, {.max_work = 50'000'000});
  CHECK(game.outcome({100}) == ta::outcome::win);
  CHECK(game.outcome({102}) == ta::outcome::loss);
  CHECK(game.outcome(game.after({100}, *game.winning_move({100}))) == ta::outcome::loss);
}

TEST_CASE("large heaps that never split take few steps") {
  const any_game game = game_of("0.3102", true, {.max_work = 100'000'000});
  CHECK(game.outcome({1000, 900}) == ta::outcome::loss);
  CHECK(game.outcome({1000, 901}) == ta::outcome::win);
}

TEST_CASE("the form of a sum is the sum of the forms, by whatever engine") {
  const auto of = [](const char* rule, const heap_list& at) {
    return ta::misere_form_of(game_of(rule), at);
  };
  const ta::misere_form five = of("kayles", {5});
  CHECK(five.text() == "{{3,2},3,2,1}");
  CHECK((five.birthday() == 5 && five.outcome() == ta::outcome::win));
  CHECK(five.genus() == ta::genus_of(game_of("kayles"), {5}));
  CHECK(five.options()[0] == of("nim", {2, 2}));
  CHECK(ta::misere_form::with_options(five.options()) == five);
  CHECK(of("0.07", {10}) == of("grundy", {13}));
  CHECK(of("0.07", {10}) != five);
  CHECK(five + of("kayles", {11}) == of("kayles", {11, 5}));
  CHECK(five + five != ta::misere_form{});
  CHECK(of("nim", {1}) + of("kayles", {4}) == ta::misere_form{});
  CHECK(of("moore:1", {2, 3, 4}) == of("nim", {2, 3}) + ta::misere_form::nim_heap(4));
  CHECK(ta::misere_form_of(game_of("sub:1,3,4"), std::vector{7'000'000'005LL}).text() == "3");
  CHECK(ta::misere_form_of(game_of("wythoff + kayles"), std::vector<heap_list>{{2, 3}, {5}}) ==
        of("wythoff", {2, 3}) + five);
}

TEST_CASE("a form past the limits is refused, and the game stays usable") {
  const any_game game = game_of("0.6", true, {.max_bytes = 400'000});
  CHECK_ERROR(ta::limit_error, "memory", ta::misere_form_of(game, {70}));
  CHECK(!game.attempt(ta::unlimited, [&] { return ta::genus_of(game, {70}); }));
  CHECK(game.outcome({30}) == game_of("0.6", true).outcome({30}));
  const ta::misere_form form = ta::misere_form_of(game, {20});
  CHECK_ERROR(ta::limit_error, "work", form.plus(form, {.max_work = 10'000}));
  CHECK_ERROR(ta::limit_error, "memory", form.text({.max_bytes = 1000}));
}

TEST_CASE("a value, a genus and a form each go on after a limit") {
  const auto check = [](const char* rule, const heap_list& at, const auto& ask) {
    INFO(rule);
    constexpr std::uint64_t share = 50'000;
    const any_game fresh = game_of(rule);
    std::uint64_t steps = 0;
    const auto expected = fresh.as_one_question([&](ta::budget& meter) {
      auto found = ask(fresh, at);
      steps = meter.work_done();
      return found;
    });
    REQUIRE(steps > 5 * share);
    const any_game game = game_of(rule);
    const auto again = [&] { return game.attempt(share, [&] { return ask(game, at); }); };
    for (std::uint64_t spent = 0; !again(); spent += share) REQUIRE(spent < 2 * steps);
    CHECK((*again() == expected));
  };
  const auto genus = [](const any_game& game, const heap_list& at) {
    return ta::genus_of(game, at);
  };
  check("0.07", {45}, genus);
  check("wythoff", {14, 15}, genus);
  check("0.07", {70}, [](auto& game, auto& at) { return ta::misere_value_of(game, at); });
  check("0.07", {45}, [](auto& game, auto& at) { return ta::misere_form_of(game, at); });
}

TEST_CASE("a sum of rules with many heaps goes through one quotient") {
  const any_game game = game_of("kayles + nim", true);
  std::vector<heap_list> at{heap_list(301, 7), {3, 2}};
  CHECK(ta::explain(game, at).method == ta::method::misere_quotient);
  CHECK(game.outcome(game.after(at, *game.winning_move(at))) == ta::outcome::loss);
  auto solver = brute::sum_solver({brute::from_digits(brute::digits_of("0.77")),
                                   brute::from_digits(brute::digits_of("0.[3]"))});
  for (int pins = 0; pins <= 7; ++pins) {
    for (int heap = 0; heap <= 3; ++heap) {
      at = {{pins, 5}, {heap}};
      CHECK((game.outcome(at) == ta::outcome::loss) ==
            (solver.value({{0, pins}, {0, 5}, {1, heap}}, true) == 0));
    }
  }
}

TEST_CASE("an infinite quotient stops at the limit with what was proved") {
  const ta::quotient_search kayles = ta::find_quotient(ta::octal{"0.77"});
  CHECK((kayles.quotient.order() == 40 && kayles.quotient.period() && !kayles.stopped_by));
  for (const char* code : {"0.26", "4.7"}) {
    const ta::quotient_search search =
        ta::find_quotient(ta::octal{code}, ta::unlimited, {.max_work = 20'000'000});
    CHECK((search.stopped_by && search.quotient.order() > 6 && !search.quotient.period()));
  }
}

TEST_CASE("a quotient takes one rule in any run-time form, and refuses a sum") {
  CHECK(ta::find_quotient(ta::parse_rule("kayles")).quotient.order() == 40);
  CHECK(ta::find_quotient(ta::sum{ta::octal{"0.77"}}).quotient.order() == 40);
  CHECK_ERROR(ta::input_error, "0.77 + nim", ta::find_quotient(ta::parse_rule("kayles + nim")));
}

TEST_CASE("a quotient refuses a move that leaves a heap no smaller") {
  const auto endless = [](std::size_t heap, auto take) {
    if (heap > 0) take(0, heap);
  };
  CHECK_ERROR(ta::input_error, "would never end", ta::find_quotient(endless, 1));
}

TEST_CASE("a genus lists the misere values with heaps of 2 added") {
  ta::rng source{13};
  for (int round = 0; round < 25; ++round) {
    const std::string code = round == 0 ? "0.3033" : brute::random_code(source, 3);
    INFO(code);
    auto solver = brute::sum_solver({brute::from_digits(brute::digits_of(code)),
                                     brute::from_digits(brute::digits_of("0.[3]"))});
    const heap_list at{brute::draw(source, 0, 9), brute::draw(source, 0, 3)};
    const ta::genus genus = ta::genus_of(game_of(code), at);
    brute::mixed_heaps whole{{0, at[0]}, {0, at[1]}};
    REQUIRE(static_cast<int>(genus.normal_value) == solver.value(whole, false));
    for (std::size_t twos = 0; twos < 6; ++twos, whole.emplace(1, 2)) {
      REQUIRE(static_cast<int>(genus.misere_value(twos)) == solver.value(whole, true));
    }
  }
}

TEST_CASE("published genera, and which heaps are tame") {
  const auto of = [](const char* rule, int heap) {
    return ta::genus_of(game_of(rule), heap_list{heap});
  };
  CHECK(of("nim", 0).text() == "0^120");
  CHECK(of("nim", 1).text() == "1^031");
  CHECK(of("nim", 1'000'000).text() == "1000000^(1000000,1000002)");
  CHECK(of("kayles", 5).text() == "4^146");
  CHECK(of("grundy", 13).text() == "3^1431");
  CHECK(of("0.3F", 12).text() == "6^(1,9,10,8)");
  for (const int heap : {0, 1, 2, 3, 4, 6, 7, 8, 10, 13, 14}) CHECK(of("kayles", heap).tame);
  for (const int heap : {5, 9, 11, 12, 15, 16}) CHECK(!of("kayles", heap).tame);
}

}  // namespace misere_test
