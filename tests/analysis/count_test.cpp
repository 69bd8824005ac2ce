#include "support/checks.hpp"
#include "takeaway/big.hpp"

namespace count_test {

/// Asks about every position in turn.
std::uint64_t one_by_one(const any_game& game, ta::outcome wanted, const ta::position_range& range,
                         heap_list at = {}) {
  if (at.size() == range.heaps) return game.outcome(at) == wanted ? 1 : 0;
  std::uint64_t count = 0;
  at.push_back(range.ordered || at.empty() ? static_cast<int>(range.least) : at.back());
  for (; at.back() <= static_cast<int>(range.most); ++at.back()) {
    count += one_by_one(game, wanted, range, at);
  }
  return count;
}

TEST_CASE("counts equal those made one position at a time") {
  ta::rng source{16};
  for (const char* name :
       {"nim", "sub:1,4,10", "sub:squares", "allbut:2", "kayles", "0.123", "0.75", "moore:2"}) {
    for (int round = 0; round < 16; ++round) {
      const any_game game = game_of(name, round % 2 == 1);
      const std::uint64_t heaps = source.below(5);
      const std::uint64_t least = source.below(heaps < 3 ? 90 : 12);
      const ta::position_range range{heaps, least, least + source.below(heaps < 3 ? 40 : 7),
                                     round % 4 < 2};
      const ta::outcome wanted = source.chance(1, 2) ? ta::outcome::win : ta::outcome::loss;
      INFO(name, " in round ", round);
      const std::uint64_t expected = one_by_one(game, wanted, range);
      REQUIRE(ta::count_positions<ta::big>(game, wanted, range) == expected);
      REQUIRE(ta::count_positions(game, wanted, range, 12) == expected % 12);
    }
  }
}

TEST_CASE("Nim is counted in closed form, over any range") {
  for (std::uint64_t most = 0; most < 20; ++most) {
    for (std::uint64_t least = 0; least <= most; ++least) {
      const any_game game = game_of("nim", (least + most) % 3 == 0);
      const ta::position_range range{3, least, most, least % 2 == 0};
      REQUIRE(ta::count_positions<ta::big>(game, ta::outcome::loss, range) ==
              one_by_one(game, ta::outcome::loss, range));
    }
  }
  CHECK(ta::count_positions<ta::big>(game_of("nim"), ta::outcome::loss, {3, 0, (1ULL << 60) - 1}) ==
        ta::big{1} << 120);
}

TEST_CASE("a count modulo any number is the exact count's remainder") {
  for (const bool last_loses : {false, true}) {
    const any_game game = game_of("0.123", last_loses);
    for (const bool ordered : {false, true}) {
      const ta::position_range range{30, 3, 1'000'000'000'000'000'000, ordered};
      const auto exact = ta::count_positions<ta::big>(game, ta::outcome::loss, range);
      for (const std::uint64_t modulus : {1ULL, 2ULL, 720'720ULL, 1'000'000'007ULL, 1ULL << 63,
                                          1'000'000'000'000'000'000ULL, ~0ULL}) {
        CHECK(ta::count_positions(game, ta::outcome::loss, range, modulus) == exact % modulus);
      }
    }
  }
  // With heaps 0..3 in Nim, the last heap is decided by the others: 4^(k-1), and 4^3 = 1 mod 9.
  CHECK(ta::count_positions(game_of("nim"), ta::outcome::loss, {3'000'000'000'002, 0, 3}, 9) == 4);
  CHECK_ERROR(ta::input_error, "modulus",
              ta::count_positions(game_of("nim"), ta::outcome::loss, {}, 0));
  CHECK_ERROR(ta::input_error, "5..2 is empty",
              ta::count_positions(game_of("nim"), ta::outcome::loss, {1, 5, 2}, 7));
}

TEST_CASE("counts, lists and odds keep to the memory limit, and give back what they took") {
  any_game game = game_of("nim");
  game.set_limits(ta::unlimited, 100'000);
  const auto room = [&] {
    return game.as_one_question([](const ta::budget& meter) { return meter.bytes_allowed(); });
  };
  const ta::position_range many{20'000, 0, 7, false};
  const heap_list large{60, 60, 60};
  REQUIRE(game.outcome(large) == ta::outcome::win);
  const std::uint64_t before = room();
  CHECK_ERROR(ta::limit_error, "memory", ta::count_positions(game, ta::outcome::loss, many, 7));
  CHECK_ERROR(ta::limit_error, "memory",
              ta::count_positions<ta::big>(game, ta::outcome::loss, many));
  CHECK_ERROR(ta::limit_error, "memory", ta::losing_positions(game, heap_list(4, 60)));
  CHECK_ERROR(ta::limit_error, "memory",
              ta::win_probability(game, large, ta::random{}, ta::random{}));
  CHECK(room() == before);
}

}  // namespace count_test
