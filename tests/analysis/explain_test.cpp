#include <set>

#include "support/checks.hpp"

TEST_CASE("an explanation has the table of blocks before and after the move") {
  const auto why = ta::explain(game_of("nim", true), heap_list{1, 3, 5, 6});
  CHECK(why.method == ta::method::bouton_rule);
  CHECK(why.before->counts == std::vector<std::size_t>{3, 2, 2});
  CHECK(why.after->counts == std::vector<std::size_t>{2, 2, 2});
  CHECK((why.before->has_block(3, 2) && !why.before->has_block(3, 0)));
  CHECK(!why.endgame_switch);
  CHECK(ta::explain(game_of("nim", true), heap_list{1, 1, 5}).endgame_switch);
  CHECK(!ta::explain(game_of("nim"), heap_list{1, 1, 5}).endgame_switch);

  const auto kayles = ta::explain(game_of("kayles"), heap_list{5, 4, 3});
  CHECK(kayles.method == ta::method::nim_sum);
  CHECK(kayles.before->values == std::vector<std::uint64_t>{4, 1, 3});
  CHECK(!ta::explain(game_of("kayles", true), heap_list{5}).before);
}

namespace {

bool says(const std::string& text, const std::string& words) {
  return text.find(words) != std::string::npos;
}

/// Whether a move does what the advice asks, judged from its words as a reader would. It knows the
/// values and the product that a move leaves, but not who wins.
bool obeys(const std::string& advice, const any_game& game, const heap_list& left, int take) {
  const auto next = ta::explain(game, left);
  if (says(advice, "products")) {
    return says(advice, ' ' + next.product + ',') || says(advice, ' ' + next.product + '.');
  }
  if (says(advice, "pair")) {
    return says(advice, '(' + std::to_string(left[0]) + ", " + std::to_string(left[1]) + ").");
  }
  if (!next.before) return says(advice, "To win, take " + std::to_string(take) + '.');
  const std::size_t modulus = says(advice, "multiple of 3") ? 3 : says(advice, "of 4") ? 4 : 2;
  const std::vector<std::size_t>& counts = next.before->counts;
  if (says(advice, "above 1")) return counts.size() == 1 && counts[0] % modulus == 1;
  REQUIRE(says(advice, "blocks in every column"));
  return std::all_of(counts.begin(), counts.end(),
                     [&](auto count) { return count % modulus == 0; });
}

/// Whether the mover wins by any moves that obey the advice, whatever the other player does.
bool advice_wins(const any_game& game, const heap_list& at, std::set<heap_list>& proved) {
  if (game.is_over(at)) return game.play().is_misere();
  if (!proved.insert(at).second) return true;
  const std::string advice = ta::explain(game, at).advice;
  bool can_obey = false;
  for (const auto& move : game.moves(at)) {
    const heap_list left = game.after(at, move);
    if (!obeys(advice, game, left, move.take)) continue;
    can_obey = true;
    if (game.is_over(left) && game.play().is_misere()) return false;
    for (const auto& reply : game.moves(left)) {
      if (!advice_wins(game, game.simplified(game.after(left, reply)), proved)) return false;
    }
  }
  return can_obey;
}

}  // namespace

TEST_CASE("whoever follows the advice from a won position wins") {
  const std::vector<std::pair<std::string, heap_list>> games{
      {"nim", {3, 4, 5}},         {"upto:3", {9, 6}},        {"sub:2,5,7", {14, 9}},
      {"sub:1,3,4", {7, 5, 4}},   {"kayles", {7, 4}},        {"wythoff", {9, 11}},
      {"moore:2", {3, 2, 2, 4}},  {"moore:3", {2, 2, 2, 3}}, {"fibonacci-nim", {22, 5}},
      {"staircase", {0, 2, 2, 3}}};
  for (const auto& game_and_bound : games) {
    for (const bool last_loses : {false, true}) {
      const std::string& rule = game_and_bound.first;
      const heap_list& bound = game_and_bound.second;
      if (rule == "staircase" && last_loses) continue;  // it is searched, and has no advice
      CAPTURE(rule);
      CAPTURE(last_loses);
      const auto game = game_of(rule, last_loses);
      if (rule == "kayles") game.outcome(heap_list{1'000'000});  // so that its quotient decides
      std::set<heap_list> proved;
      for (heap_list at(bound.size()); at.back() <= bound.back();) {
        const bool is_won = game.outcome(at) == ta::outcome::win;
        const std::string advice = ta::explain(game, at).advice;
        REQUIRE(says(advice, "no such move") == (!is_won && !advice.empty()));
        if (is_won) REQUIRE(advice_wins(game, at, proved));
        for (std::size_t i = 0; ++at[i] > bound[i] && i + 1 < at.size(); ++i) at[i] = 0;
      }
      CHECK(proved.size() > 20);
    }
  }
}

TEST_CASE("the switch of misere play follows the values now, and not the first winning move") {
  // The values are 0 and 2. The first winning move raises the 0 to 2, but taking the 2 loses.
  const auto why = ta::explain(game_of("upto:3", true), heap_list{4, 2});
  CHECK(why.after->values == std::vector<std::uint64_t>{2, 2});
  CHECK(why.endgame_switch);
  CHECK(why.advice.starts_with("To win, leave no value above 1, and an odd number of ones."));
  CHECK(!ta::explain(game_of("nim", true), heap_list{1, 1}).before->is_balanced(0));
  CHECK(ta::explain(game_of("moore:2", true), heap_list{1, 1, 1, 1}).before->is_balanced(0));
}

TEST_CASE("games with a theorem of their own are explained by it, also as rules of known type") {
  CHECK(ta::explain(game_of("fibonacci-nim"), heap_list{20}).advice ==
        "Here 20 = 13 + 5 + 2. To win, take 2.");
  CHECK(ta::explain(game_of("fibonacci-nim"), heap_list{21}).advice ==
        "Here 21 is a Fibonacci number. To win, take 21. But there is no such move here.");
  CHECK(says(ta::explain(game_of("fibonacci-nim"), heap_list{10'945}).advice, "= ... + 987 + 377"));
  CHECK(says(ta::explain(ta::game{ta::wythoff{}}, heap_list{7, 12}).advice, "such as (7, 4)."));
  CHECK(says(ta::explain(game_of("upto:3"), heap_list{5}).theorem, "modulo 4."));
  CHECK(ta::explain(game_of("nim"), heap_list{0}).advice.empty());
}

TEST_CASE("the losing positions of Marienbad") {
  const std::vector<heap_list> expected{{1},          {2, 2},       {3, 3},       {4, 4},
                                        {5, 5},       {1, 1, 1},    {1, 2, 3},    {1, 4, 5},
                                        {2, 4, 6},    {2, 5, 7},    {3, 4, 7},    {3, 5, 6},
                                        {1, 1, 2, 2}, {1, 1, 3, 3}, {1, 1, 4, 4}, {1, 1, 5, 5},
                                        {1, 2, 4, 7}, {1, 2, 5, 6}, {1, 3, 4, 6}, {1, 3, 5, 7}};
  CHECK(ta::losing_positions(game_of("nim", true), heap_list{1, 3, 5, 7}) == expected);
  CHECK(ta::losing_positions(game_of("wythoff"), heap_list{3, 5}) ==
        std::vector<heap_list>{{0, 0}, {1, 2}, {2, 1}, {3, 5}});
  CHECK_ERROR(ta::limit_error, "limit", ta::losing_positions(game_of("nim"), heap_list(9, 1000)));
  std::vector<heap_list> visited;
  ta::losing_positions(game_of("nim", true), heap_list{1, 3},
                       [&](const heap_list& at) { visited.push_back(at); });
  CHECK(visited == std::vector<heap_list>{{0, 1}, {1, 0}});
}

TEST_CASE("losing positions are those of every order of the heaps, each asked about once") {
  for (const char* rule : {"nim", "kayles", "sub:1,3,4", "moore:2", "staircase"}) {
    for (const bool last_loses : {false, true}) {
      CAPTURE(rule);
      const auto played = game_of(rule, last_loses);
      std::set<heap_list> expected;
      for (int code = 0; code < 3 * 6 * 2 * 5; ++code) {
        const heap_list at{code % 3, code / 3 % 6, code / 18 % 2, code / 36};
        if (played.outcome(at) == ta::outcome::loss) expected.insert(played.simplified(at));
      }
      const auto lost = ta::losing_positions(played, heap_list{2, 5, 1, 4});
      CHECK(lost.size() == expected.size());
      CHECK(std::set<heap_list>(lost.begin(), lost.end()) == expected);
    }
  }
  // There are 4^40 orders. The heaps 1, 2 and 3 must be all even in number or all odd: that is,
  // up to 20 pairs of them, or one of each and up to 18 pairs.
  CHECK(ta::losing_positions(game_of("nim"), heap_list(40, 3)).size() ==
        23 * 22 * 21 / 6 + 21 * 20 * 19 / 6);
}
