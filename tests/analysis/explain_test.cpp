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
