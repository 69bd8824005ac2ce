#include "support/checks.hpp"
#include "takeaway/big.hpp"

namespace count_test {

constexpr ta::outcome win = ta::outcome::win;
constexpr ta::outcome loss = ta::outcome::loss;

/// Asks about every position in turn.
std::uint64_t one_by_one(const any_game& game, ta::outcome wanted, const ta::position_range& range,
                         std::vector<std::uint64_t> at = {}) {
  std::uint64_t count = at.size() >= range.heaps && game.outcome(at) == wanted ? 1 : 0;
  if (at.size() == range.most_heaps.value_or(range.heaps)) return count;
  std::set<std::uint64_t> sizes;
  if (range.sizes) sizes.insert(range.sizes->begin(), range.sizes->end());
  for (auto size = range.least; !range.sizes && size <= range.most; ++size) sizes.insert(size);
  for (const std::uint64_t size : sizes) {
    if (!range.ordered && !at.empty() && size < at.back()) continue;
    if (range.distinct && std::count(at.begin(), at.end(), size) != 0) continue;
    at.push_back(size);
    count += one_by_one(game, wanted, range, at);
    at.pop_back();
  }
  return count;
}

void check_count(const any_game& game, const ta::position_range& range, ta::outcome wanted,
                 std::uint64_t expected) {
  REQUIRE(ta::count_positions<ta::big>(game, wanted, range) == expected);
  for (const std::uint64_t modulus : {1U, 12U, 35U})
    REQUIRE(ta::count_positions(game, wanted, range, modulus) == expected % modulus);
}

TEST_CASE("counts equal those made one position at a time") {
  ta::rng source{16};
  for (const char* name :
       {"nim", "sub:1,4,10", "sub:squares", "allbut:2", "kayles", "0.123", "0.75", "moore:2"}) {
    for (int round = 0; round < 64; ++round) {
      const any_game game = game_of(name, round % 2 == 1);
      const std::uint64_t heaps = source.below(5);
      const std::uint64_t least = source.below(heaps < 3 ? 60 : 12);
      const std::uint64_t most = least + source.below(heaps < 3 ? 30 : 6);
      ta::position_range range{heaps, least, most, (round & 2) != 0, (round & 4) != 0};
      if ((round & 8) != 0) range.most_heaps = std::exchange(range.heaps, source.below(heaps + 1));
      if ((round & 16) != 0) {
        std::vector<std::uint64_t> sizes(std::size_t(source.below(7)));
        for (std::uint64_t& size : sizes) size = source.below(most + 1);
        range.sizes = sizes;
        range.least = range.most = 1;
      }
      const ta::outcome wanted = source.chance(1, 2) ? win : loss;
      INFO(name, " in round ", round);
      check_count(game, range, wanted, one_by_one(game, wanted, range));
    }
  }
}

TEST_CASE("a few large sizes are counted, whether or not their nim-sums are few") {
  constexpr std::uint64_t a = 1'000'000'000'000'000'003;
  constexpr std::uint64_t b = 77'777'777'777'777;
  ta::position_range range{.heaps = 2, .most_heaps = 5, .sizes = {a, b, a ^ b, a ^ 1, b % 2}};
  for (const bool last_loses : {false, true}) {
    const any_game game = game_of("nim", last_loses);
    check_count(game, range, loss, one_by_one(game, loss, range));
  }
  std::vector<std::uint64_t> powers(64);
  for (std::size_t bit = 0; bit < 64; ++bit) powers[bit] = std::uint64_t{1} << bit;
  check_count(game_of("nim"), {.heaps = 2, .sizes = powers}, loss, 64);
}

TEST_CASE("a count of sizes for each value stands for the sizes") {
  for (int round = 0; round < 8; ++round) {
    const any_game game = game_of("upto:4", round % 2 == 1);
    ta::position_range range{2, 0, 7, (round & 2) != 0, (round & 4) != 0, 4};
    const std::uint64_t expected = one_by_one(game, win, range);
    range.least = range.most = 1;
    range.per_value = {2, 2, 2, 1, 1};
    check_count(game, range, win, expected);
  }
}

TEST_CASE("Nim heaps may have any number of bits") {
  const ta::big end = ta::big{1} << 70;
  const any_game game = game_of("nim");
  const any_game misere = game_of("nim", true);
  // The last heap is the xor of the others. With 0s and 1s alone, 1 1 1 is lost and 0 0 0 is not.
  const ta::position_range triples{.heaps = 3, .distinct = true, .bits = 70};
  CHECK(ta::count_positions<ta::big>(game, loss, triples) == (end - 1) * (end - 2));
  CHECK(ta::count_positions<ta::big>(game, win, triples) == (end - 1) * (end - 2) * (end - 4));
  CHECK(ta::count_positions<ta::big>(misere, loss, {.heaps = 3, .bits = 70}) ==
        (end - 1) * (end - 2) + 1);
  CHECK(ta::count_positions<ta::big>(misere, loss, {.least = 0, .most_heaps = 3, .bits = 70}) ==
        1 + end + end * end);
  for (const std::uint64_t bits : {62U, 63U, 64U, 200U}) {
    const ta::position_range range{.heaps = 4, .distinct = true, .most_heaps = 9, .bits = bits};
    const auto exact = ta::count_positions<ta::big>(game, win, range);
    for (const std::uint64_t modulus : {1ULL, 1024ULL, 720'720ULL, ~0ULL - 1, ~0ULL})
      CHECK(ta::count_positions(game, win, range, modulus) == exact % modulus);
  }
}

TEST_CASE("the published counts") {
  const any_game game = game_of("nim");
  // AtCoder ABC212 H, and Project Euler 409 and 509.
  CHECK(ta::count_positions(game, win, {.most_heaps = 100, .sizes = {3, 5, 7}}, 998'244'353) ==
        112'184'936);
  check_count(game, {.heaps = 5, .most = 31, .distinct = true}, win, 19'764'360);
  CHECK(ta::count_positions(game, win, {.heaps = 100, .distinct = true, .bits = 100},
                            1'000'000'007) == 384'777'056);
  std::vector<std::uint64_t> per_value;
  for (std::uint64_t n = 123'456'787'654'321; n != 0; n /= 2) per_value.push_back(n - n / 2);
  CHECK(ta::count_positions(game, win, {.heaps = 3, .per_value = per_value}, 1'234'567'890) ==
        151'725'678);
}

TEST_CASE("a range that makes no sense, or that the game cannot count, is refused") {
  const auto count = [](const char* rule, const ta::position_range& range) {
    return ta::count_positions(game_of(rule, true), win, range, 7);
  };
  CHECK_ERROR(ta::input_error, "in one way", count("nim", {.most = 5, .sizes = {1, 2}}));
  CHECK_ERROR(ta::input_error, "in one way", count("nim", {.least = 0, .per_value = {1}}));
  CHECK_ERROR(ta::input_error, "most_heaps", count("nim", {.heaps = 3, .most_heaps = 2}));
  CHECK_ERROR(ta::input_error, "-1", count("nim", {.sizes = {2, -1}}));
  CHECK_ERROR(ta::input_error, "63 bits", count("nim", {.per_value = {~0ULL, 2ULL}}));
  CHECK_ERROR(ta::input_error, "Grundy values decide", count("kayles", {.per_value = {1, 2}}));
  CHECK_ERROR(ta::input_error, "past 62 bits", count("upto:3", {.bits = 63}));
  CHECK_ERROR(ta::limit_error, "work",
              count("nim", {.heaps = 1ULL << 50, .distinct = true, .bits = 60}));
}

TEST_CASE("Nim is counted in closed form, over any range") {
  for (std::uint64_t most = 0; most < 20; ++most) {
    for (std::uint64_t least = 0; least <= most; ++least) {
      const any_game game = game_of("nim", (least + most) % 3 == 0);
      const ta::position_range range{3, least, most, least % 2 == 0};
      REQUIRE(ta::count_positions<ta::big>(game, loss, range) == one_by_one(game, loss, range));
    }
  }
  CHECK(ta::count_positions<ta::big>(game_of("nim"), loss, {3, 0, (1ULL << 60) - 1}) == ta::big{1}
                                                                                            << 120);
}

TEST_CASE("a count modulo any number is the exact count's remainder") {
  for (const bool last_loses : {false, true}) {
    const any_game game = game_of("0.123", last_loses);
    for (const bool ordered : {false, true}) {
      const ta::position_range range{30, 3, 1'000'000'000'000'000'000, ordered};
      const auto exact = ta::count_positions<ta::big>(game, loss, range);
      for (const std::uint64_t modulus : {1ULL, 2ULL, 720'720ULL, 1'000'000'007ULL, 1ULL << 63,
                                          1'000'000'000'000'000'000ULL, ~0ULL}) {
        CHECK(ta::count_positions(game, loss, range, modulus) == exact % modulus);
      }
    }
  }
  // With heaps 0..3 in Nim, the last heap is decided by the others: 4^(k-1), and 4^3 = 1 mod 9.
  CHECK(ta::count_positions(game_of("nim"), loss, {3'000'000'000'002, 0, 3}, 9) == 4);
  CHECK_ERROR(ta::input_error, "modulus", ta::count_positions(game_of("nim"), loss, {}, 0));
  CHECK_ERROR(ta::input_error, "5..2 is empty",
              ta::count_positions(game_of("nim"), loss, {1, 5, 2}, 7));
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
  CHECK_ERROR(ta::limit_error, "memory", ta::count_positions(game, loss, many, 7));
  CHECK_ERROR(ta::limit_error, "memory", ta::count_positions<ta::big>(game, loss, many));
  CHECK_ERROR(ta::limit_error, "memory", ta::losing_positions(game, heap_list(4, 60)));
  CHECK_ERROR(ta::limit_error, "memory",
              ta::win_probability(game, large, ta::random{}, ta::random{}));
  CHECK(room() == before);
}

/// Takes from two heaps as a queen or a knight moves. With a `gift`, the second heap gains that
/// much when one is taken from the first.
struct maharaja {
  using heaps = std::vector<std::uint64_t>;
  std::uint64_t gift = 0;
  bool may_pass = false;

  bool for_each_move(const heaps& at, auto visit) const {
    for (std::size_t heap = 0; heap < at.size(); ++heap) {
      for (std::uint64_t take = 1; take <= at[heap]; ++take) {
        if (!visit({heap, take})) return false;
        if (heap == 1 && take <= at[0] && !visit({0, take, {}, {{1, take}}})) return false;
      }
    }
    const ta::heap_move<std::uint64_t> jump{0, 2, {}, {{1, 1}}};
    if (at[0] >= 2 && at[1] >= 1 && !visit(jump)) return false;
    const std::vector<ta::heap_take<std::uint64_t>> two{{1, 2}};
    if (at[0] >= 1 && at[1] >= 2 && !visit({0, 1, {}, two})) return false;
    return !may_pass || visit({0, 0});
  }
  void apply(heaps& at, const ta::heap_move<std::uint64_t>& move) const {
    at[move.heap] -= move.take;
    for (const auto& more : move.also) at[more.heap] -= more.take;
    if (move.heap == 0 && move.take == 1) at[1] += gift;
  }
  static std::string why_invalid(const heaps& at) { return at.size() < 2 ? "too few heaps" : ""; }
};

TEST_CASE("the lost positions of a user's rule are those that a search finds") {
  for (const std::uint64_t gift : {0U, 3U, 40U}) {
    for (const heap_list& bound : {heap_list{9, 14}, heap_list{3, 5, 2}}) {
      const ta::game game{maharaja{gift}, gift == 3 ? ta::any_play{ta::misere} : ta::normal};
      std::vector<heap_list> expected;
      for (heap_list at(bound.size()); at[0] <= bound[0];) {
        if (game.outcome(at) == loss) expected.push_back(at);
        std::size_t place = at.size() - 1;
        while (++at[place] > bound[place] && place != 0) at[place--] = 0;
      }
      CHECK(ta::losing_positions(game, bound) == expected);
    }
  }
  ta::game game{maharaja{}, ta::any_play{ta::normal}, {.max_work = 200'000'000}};
  CHECK(ta::losing_positions(game, heap_list{400, 400}).size() == 307);
  CHECK(ta::count_positions(game, loss, {.heaps = 2, .sizes = {1, 3, 4, 5}}, 100) == 4);
  CHECK_ERROR(ta::input_error, "too few", ta::losing_positions(game, heap_list{4}));
  CHECK_ERROR(ta::limit_error, "work", ta::losing_positions(game, heap_list{900, 900}));
  game = ta::game{maharaja{0, true}, game.play()};
  CHECK_ERROR(ta::cycle_error, "", ta::losing_positions(game, heap_list{4, 4}));
}

}  // namespace count_test
