// Periods of infinite subtraction sets, against the definition.
#include "support/checks.hpp"
#include "takeaway/big.hpp"

namespace residue_test {

using infinite = ta::infinite_subtraction;

constexpr std::uint64_t huge = 1'000'000'000'000'000'000;

std::optional<ta::period> proved(const char* rule) {
  return ta::find_period(ta::parse_rule(rule), 20'000).proved;
}

TEST_CASE("the periods of the well-known infinite sets are proved") {
  CHECK(proved("sub:odd") == ta::period{0, 2});
  CHECK(proved("sub:powers:2") == ta::period{0, 3});
  CHECK(proved("sub:powers:1000") == ta::period{0, 1001});
  CHECK(proved("sub:powers:999999999999") == ta::period{0, 2});
  CHECK(proved("sub:1,primes") == ta::period{0, 4});
  CHECK(proved("sub:1,prime powers") == ta::period{0, 6});
  CHECK(proved("sub:odd,999999999999") == ta::period{0, 2});
  CHECK(proved("{2,5,8,...}") == ta::period{3, 3});
  CHECK(proved("sub:even") == ta::period{0, 2, 1});
  CHECK(proved("sub:composites") == ta::period{0, 4, 1});
  CHECK(ta::find_outcome_period(infinite::powers(4), ta::misere).proved == ta::period{0, 5});
  CHECK(ta::find_outcome_period(infinite::odd().with({4})).proved == ta::period{0, 8});
  CHECK(ta::find_outcome_period(infinite::even(), ta::misere).proved == ta::period{4, 1});
}

TEST_CASE("a pattern that a far amount will break is not proved") {
  for (const char* rule : {"sub:odd,1000000000000", "sub:powers:1000000", "sub:powers:2,3000000",
                           "sub:1,primes,4000000", "sub:odd,multiples:1000000"}) {
    INFO(rule);
    const ta::period_search search = ta::find_period(ta::parse_rule(rule), 2000);
    CHECK((!search.proved && search.observed && !search.none_exists));
  }
}

/// The winning moves of two heaps, by the values of the definition.
void check_moves(const any_game& game, const infinite& set,
                 const std::vector<std::uint64_t>& values, const heap_list& at) {
  std::vector<std::pair<std::size_t, int>> expected;
  for (std::size_t heap = 0; heap < 2; ++heap) {
    for (int take = 1; take <= at[heap]; ++take) {
      if (values[std::size_t(at[heap] - take)] == values[std::size_t(at[1 - heap])] &&
          set.contains(std::uint64_t(take)))
        expected.emplace_back(heap, take);
    }
  }
  std::vector<std::pair<std::size_t, int>> found;
  for (const auto& move : game.winning_moves(at, 5000)) found.emplace_back(move.heap, move.take);
  REQUIRE((found == expected));
}

TEST_CASE("a period that few heaps prove holds for many more, and gives every winning move") {
  constexpr int last = 1500;
  ta::rng source{24};
  const auto progression = [&] {
    const std::uint64_t first = 1 + source.below(9);
    return infinite::progression(first, 2 + source.below(6));
  };
  int periods = 0;
  for (std::size_t round = 0; round < 210; ++round) {
    const infinite powers = infinite::powers(2 + source.below(9));
    const infinite steps = progression();
    infinite set = std::array{infinite::odd(),
                              powers,
                              infinite::primes().with({1}),
                              infinite::prime_powers().with({1}),
                              steps,
                              steps.with(powers),
                              steps.with(progression())}[round % 7];
    for (auto more = source.below(4); more > 0; --more)
      set = set.with({1 + source.below(source.chance(1, 4) ? 600 : 20)});
    INFO(set.name());
    const any_game game = game_of(set.name());
    game.grundy({40 + int(source.below(300))});
    if (!game.known_period()) continue;
    ++periods;
    const auto digit = [&](int take) { return set.contains(std::uint64_t(take)) ? 3 : 0; };
    const std::vector<std::uint64_t> values = brute::grundy_values(digit, last, last);
    for (int heap = 0; heap <= last; ++heap)
      REQUIRE(game.grundy({heap}).value() == values[std::size_t(heap)]);
    for (int small = 0; small < 6; ++small)
      check_moves(game, set, values, {last - int(source.below(50)), small});
  }
  CHECK(periods > 80);
}

TEST_CASE("huge heaps of such sets are solved in both conventions") {
  const std::vector<ta::big> heap{ta::parse_heap<ta::big>("10^250")};
  CHECK(game_of("sub:powers:2").winning_move(heap)->take == 1);
  CHECK(game_of("sub:powers:2", true).outcome(heap) == ta::outcome::loss);
  CHECK(game_of("sub:powers:2").winning_moves(heap).size() == 416);  // the powers of 4
  CHECK(game_of("sub:1,prime-powers").winning_move(heap)->take == 4);
  CHECK(infinite::composites().contains(heap[0] + 5));
  CHECK((!infinite::primes().contains(heap[0]) && !infinite::prime_powers().contains(heap[0])));
  CHECK(infinite::prime_powers().contains(ta::parse_heap<ta::big>("7^100")));
  const ta::settings brief{.max_work = 1'000'000};
  CHECK(game_of("sub:odd", false, brief).outcome({1'000'000'000}) == ta::outcome::loss);
  // Only one prime is even, and a scan of the others would never end.
  CHECK(game_of("sub:1,primes", false, brief).winning_moves({huge + 2}).size() == 1);
  CHECK(game_of("sub:1,prime-powers", false, brief).winning_moves({huge}).size() == 29);
}

TEST_CASE("a refusal says so if no period exists, and only then") {
  for (const char* rule : {"sub:squares", "sub:cubes,2", "sub:triangles,primes", "sub:fibonacci"}) {
    CHECK_ERROR(ta::limit_error, "no period exists", game_of(rule).outcome({huge}));
    CHECK(ta::find_outcome_period(ta::parse_rule(rule), ta::misere, {}, 50).none_exists);
  }
  for (const char* rule : {"sub:primes", "sub:squares,odd"}) {
    CHECK_ERROR(ta::limit_error, "no period is known",
                game_of(rule, false, {.max_work = 1'000'000}).outcome({huge}));
  }
}

bool is_palindrome(std::uint64_t number) {
  const std::string digits = std::to_string(number);
  return std::equal(digits.begin(), digits.end(), digits.rbegin());
}

struct take_palindrome : ta::moves_from_amounts<take_palindrome> {
  static infinite amounts() {
    return infinite::where(is_palindrome, 10, {1, 2, 3, 4, 5, 6, 7, 8, 9});
  }
};

TEST_CASE("a user's set states its residues, and they are checked") {
  const ta::any_heap_rule palindromes = take_palindrome{};
  CHECK(ta::find_period(palindromes).proved == ta::period{0, 10});
  CHECK(any_game(ta::any_rule(palindromes)).winning_move({huge + 7})->take == 7);

  CHECK_ERROR(ta::input_error, "residues disagree with its member 9, which is 9 modulo 10",
              infinite::where(is_palindrome, 10, {1, 2, 3, 4, 5, 6, 7, 8}));
  CHECK_ERROR(ta::input_error, "below a modulus", infinite::where(is_palindrome, 10, {10}));
  const infinite late = infinite::where([](auto n) { return n % 2 == 1 || n == 100'000; }, 2, {1});
  CHECK_ERROR(ta::input_error, "member 100000", ta::outcome_table(late, 100'000));
}

}  // namespace residue_test
