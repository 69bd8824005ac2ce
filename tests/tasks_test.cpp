// Each task on its published sample, and at full size against a direct computation.
#include "support/tasks.hpp"

#include "support/checks.hpp"

namespace tasks_test {

TEST_CASE("task: who wins Nim, take 1..3, take L..R and staircase Nim") {
  CHECK(!tasks::nim_is_won({3, 5, 6}));
  CHECK(!tasks::take_range_is_won(1, 3, {4, 4, 4}));
  CHECK(tasks::take_range_is_won(3, 14, {10, 20, 30, 40, 50, 60, 70}));
  CHECK(tasks::staircase_is_won({0, 2, 1}));
  CHECK(tasks::staircase_is_won({5, 3}));

  const heap_list half = tasks::random_numbers(100'000, 1'000'000'000);
  heap_list twice = half;  // the second player copies each move
  twice.insert(twice.end(), half.begin(), half.end());
  for (const bool spoilt : {false, true}) {
    if (spoilt) twice.insert(twice.end(), {0, 300'000'001});
    CHECK(tasks::nim_is_won(twice) == spoilt);
    CHECK(tasks::take_range_is_won(1, 3, twice) == spoilt);
    CHECK(tasks::take_range_is_won(200'000'000, 1'000'000'000, twice) == spoilt);
    CHECK(tasks::staircase_is_won(twice) == spoilt);
  }
}

TEST_CASE("task: win or loss for every heap") {
  CHECK(tasks::wins_and_losses({1, 3, 4}, 10) == "WLWWWWLWLW");
  const heap_list amounts = tasks::random_numbers(100, 1'000'000);
  const std::string letters = 'L' + tasks::wins_and_losses(amounts, 1'000'000);
  for (std::size_t heap = 0; heap < letters.size(); heap += 997) {
    const auto wins = [&](std::size_t amount) {
      return amount <= heap && letters[heap - amount] == 'L';
    };
    REQUIRE(std::any_of(amounts.begin(), amounts.end(), wins) == (letters[heap] == 'W'));
  }
}

TEST_CASE("task: Grundy's game") {
  const ta::grundy_table table = tasks::grundys_game_to(1'000'000);
  CHECK((table[6] != ta::nimber{0} && table[7] == ta::nimber{0} && table[8] != ta::nimber{0}));
  const ta::statistics found = ta::statistics_of(table, 1'000'000);
  CHECK((found.largest == 231 && found.largest_at == 763'622 && found.last_rare == 82'860));
}

TEST_CASE("task: where to remove cards from a row") {
  // Taking the middle and then copying wins whenever the two sides can be made equal.
  for (const auto& range :
       std::vector<std::pair<std::size_t, std::size_t>>{{1, 2000}, {3, 500}, {700, 701}, {2, 2}}) {
    const auto move = tasks::cards_to_remove(range.first, range.second, 2000);
    REQUIRE(move);
    const std::string code =
        "0." + std::string(range.first - 1, '0') + std::string(range.second - range.first + 1, '7');
    CHECK(game_of(code).outcome(game_of(code).after(heap_list{2000}, *move)) == ta::outcome::loss);
  }
}

TEST_CASE("task: counting") {
  CHECK(tasks::won_single_heaps_of_dawsons_kayles(50) == 40);
  CHECK(tasks::lost_sorted_triples_of_squares(29) == 1160);
  CHECK(tasks::won_ordered_triples_of_divisors(10) == 692);
  CHECK(tasks::won_ordered_triples_of_divisors(100) == 735'494);
  CHECK(tasks::lost_multisets(4, 12) == 204);
  CHECK(tasks::lost_multisets(9, 124) == 2'259'208'528'408);

  const auto dawson = values_of(ta::grundy_table(ta::octal{"0.07"}, 1'000'000), 1'000'000);
  CHECK(tasks::won_single_heaps_of_dawsons_kayles(1'000'000) ==
        1'000'001 - std::count(dawson.begin(), dawson.end(), 0U));

  // Ordered triples by the number of heaps with each value; Burnside's lemma then sorts them.
  const auto lost_triples = [](const std::vector<std::uint64_t>& values) {
    std::vector<std::uint64_t> counts(128);
    for (const std::uint64_t value : values) ++counts.at(value);
    std::uint64_t lost = 0;
    for (std::size_t i = 0; i < counts.size() * counts.size(); ++i) {
      lost += counts[i / 128] * counts[i % 128] * counts[(i / 128) ^ (i % 128)];
    }
    return std::pair(lost, (lost + (3 * values.size() + 2) * counts[0]) / 6);
  };
  CHECK(tasks::lost_sorted_triples_of_squares(100'000) ==
        lost_triples(
            values_of(ta::grundy_table(ta::infinite_subtraction::squares(), 100'000), 100'000))
            .second);
  std::vector<std::uint64_t>
      twos;  // with proper divisors, a heap's value is its number of factors 2
  for (unsigned heap = 1; heap <= 10'000; ++heap) {
    twos.push_back(static_cast<std::uint64_t>(std::countr_zero(heap)));
  }
  CHECK(tasks::won_ordered_triples_of_divisors(10'000) ==
        1'000'000'000'000 - lost_triples(twos).first);
  CHECK(tasks::lost_multisets(50, 10'000'000) % 1'000'000'007 ==
        ta::count_positions(game_of("4.330300003"), ta::outcome::loss, {50, 1, 10'000'000, false},
                            1'000'000'007));
}

TEST_CASE("task: a sum of different rules") {
  const ta::game game{ta::sum{ta::take_up_to{3}, ta::take_up_to{5}, ta::take_up_to{7}}};
  const std::vector<ta::heap_move<std::int64_t>> expected{{0, 3, {6}}, {2, 1, {13}}};
  CHECK((game.winning_moves({{9}, {10}, {14}}) == expected));
}

TEST_CASE("task: one coin from each of any chosen heaps") {
  CHECK(tasks::one_from_each_is_won({1, 2, 3}));
  CHECK(!tasks::one_from_each_is_won({2, 2}));
  CHECK(!tasks::one_from_each_is_won({10, 10, 10, 10}));  // lost just when all heaps are even
  CHECK(tasks::one_from_each_is_won({10, 10, 9, 10}));
}

}  // namespace tasks_test
