// Wins and losses of subtraction games with no Grundy values, against the definition.
#include <doctest/doctest.h>

#include "support/amount_lists.hpp"
#include "takeaway/grundy/subtraction/outcome_sieve.hpp"

namespace outcome_test {

using namespace amount_lists;
using sieve = ta::detail::outcome_sieve<>;

bool extend_to(sieve& heaps, std::uint64_t last, const ta::settings& chosen = {}) {
  ta::budget meter(chosen);
  return heaps.extend_to(last, meter);
}

/// How many of the first heaps are right.
std::size_t agreed(const sieve& heaps, const std::vector<char>& won) {
  std::size_t heap = 0;
  while (heap < won.size() && heaps.lost().contains(heap) == (won[heap] == 0)) ++heap;
  return heap;
}

void check_sieve(const list& amounts, std::size_t size) {
  for (const bool last_loses : {false, true}) {
    INFO(amounts.size(), " amounts up to ", amounts.empty() ? 0 : amounts.back(), ", ", last_loses);
    const std::vector<char> won = wins(amounts, size, last_loses);
    for (const ta::kernel kernel : supported_kernels()) {
      sieve heaps(runs_of(amounts), last_loses);
      REQUIRE(extend_to(heaps, size - 1, {.kernel = kernel}));
      REQUIRE(agreed(heaps, won) == size);
    }
  }
}

TEST_CASE("the sieve, for short and long amounts and runs") {
  ta::rng source{10};
  for (std::size_t round = 0; round < 40; ++round) {
    list amounts = drawn(source, round, round % 2 == 0 ? 100 : 3000);
    for (std::size_t run = 0; run < round % 4; ++run) {
      const std::size_t least = drawn(source, 1, 4000)[0];
      amounts =
          joined(amounts, between(least, least + 55 + drawn(source, 1, run == 2 ? 2000 : 20)[0]));
    }
    check_sieve(amounts, drawn(source, 1, 12'000)[0]);
  }
  check_sieve(between(1024, 1087), 9000);
  check_sieve(between(2500, 2600), 20'000);
  check_sieve({1, 2, 150'001}, 400'000);
}

TEST_CASE("the sieve, where amounts are fewer than lost heaps and where they are more") {
  check_sieve(squares(280'000), 280'000);
  check_sieve(primes(40'000), 40'000);
  ta::rng source{11};
  check_sieve(drawn(source, 2000, 9000), 40'000);
}

TEST_CASE("the sieve, where the long amounts are all odd") {
  ta::rng source{12};
  for (const list& shortest : {list{2, 3}, list{2, 3, 5, 7, 11, 13}, primes(60), primes(900)}) {
    list amounts = drawn(source, 600, 4000);
    for (std::size_t& amount : amounts) amount = 2 * amount + 9001;
    check_sieve(joined(shortest, amounts), 40'000);
  }
}

TEST_CASE("the sieve goes on in any steps, and after each stop") {
  const list amounts = joined(squares(60'000), between(5000, 5100));
  sieve heaps(runs_of(amounts), false);
  for (const std::size_t last : list{0, 1023, 1024, 5000}) REQUIRE(extend_to(heaps, last));
  CHECK_FALSE(extend_to(heaps, 1'000'000'000, {.max_bytes = 100'000}));
  int stops = 0;
  while (!extend_to(heaps, 60'000, {.max_work = 10})) REQUIRE(++stops < 60);
  CHECK(stops > 1);
  CHECK(agreed(heaps, wins(amounts, 60'000, false)) == 60'000);
}

}  // namespace outcome_test
