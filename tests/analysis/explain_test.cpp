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
