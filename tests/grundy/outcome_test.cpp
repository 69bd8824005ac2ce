// Wins and losses of subtraction games with no Grundy values, against the definition.
#include <doctest/doctest.h>

#include "support/amount_lists.hpp"
#include "support/errors.hpp"
#include "takeaway/analysis.hpp"
#include "takeaway/outcome_table.hpp"
#include "takeaway/subtraction.hpp"

namespace outcome_test {

using namespace amount_lists;

struct sieve : ta::detail::outcome_sieve<> {
  ta::amount_set amounts;
  bool last_loses;

  sieve(ta::detail::run_span runs, bool is_misere) : amounts(runs), last_loses(is_misere) {}
};

bool extend_to(sieve& heaps, std::uint64_t last, const ta::settings& chosen = {}) {
  ta::budget meter(chosen);
  return heaps.cover(heaps.amounts, last, heaps.last_loses, meter);
}

/// How many of the first heaps are right.
std::size_t agreed(const sieve& heaps, const std::vector<char>& won) {
  std::size_t heap = 0;
  while (heap < won.size() && heaps.is_lost(heap) == (won[heap] == 0)) ++heap;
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

/// Lists the moves of taking an odd amount below 10, and says so truly or not.
struct odd_amounts {
  std::uint64_t stated_end;

  static void for_each_move(std::size_t heap, auto take) {
    for (std::size_t amount = 1; amount < 10 && amount <= heap; amount += 2) take(amount);
  }
  auto amounts() const {
    return ta::amounts_where(
        [end = stated_end](std::uint64_t take) { return take % 2 == 1 && take < end; });
  }
};

TEST_CASE("outcome tables") {
  const ta::outcome_table squares_table(ta::infinite_subtraction::squares(), 45);
  // OEIS A030193.
  CHECK(all_where(45, [&](std::size_t heap) { return squares_table[heap] == ta::outcome::loss; }) ==
        list{2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44});
  CHECK_ERROR(ta::input_error, "past the table", squares_table[46]);
  CHECK_ERROR(ta::input_error, "threads",
              ta::outcome_table(ta::nim{}, 5, ta::normal, {.threads = 0}));
  const ta::kernel foreign =
      ta::is_supported(ta::kernel::neon) ? ta::kernel::avx2 : ta::kernel::neon;
  CHECK_ERROR(ta::input_error, "kernel",
              ta::outcome_table(ta::nim{}, 5, ta::normal, {.kernel = foreign}));

  const ta::outcome_table last_loses(ta::nim{}, 5000, ta::misere);
  CHECK(all_where(5000, [&](std::size_t heap) { return last_loses[heap] == ta::outcome::loss; }) ==
        list{1});
  CHECK(last_loses[0] == ta::outcome::win);

  CHECK(ta::outcome_table(odd_amounts{10}, 3000)[3000] == ta::outcome::loss);
  CHECK_ERROR(ta::input_error, "amounts() disagrees with its moves at heap 11",
              ta::outcome_table(odd_amounts{12}, 3000));
  CHECK_ERROR(ta::limit_error, "max_bytes",
              ta::outcome_table(ta::infinite_subtraction::primes(), ta::unlimited));
}

/// Asks about lone heaps in no order, so that the sieve grows and is made anew.
template <class Rule>
void check_lone_heaps(const Rule& rule, const list& amounts, std::size_t last) {
  for (const bool last_loses : {false, true}) {
    const std::vector<char> won = wins(amounts, last + 1, last_loses);
    const ta::game played(rule, last_loses ? ta::any_play(ta::misere) : ta::normal);
    ta::rng source{13};
    for (std::size_t round = 1; round <= 40; ++round) {
      const std::size_t heap = drawn(source, 1, last * round / 40)[0];
      INFO(rule.name().substr(0, 40), " at ", heap, ", ", last_loses);
      const list at{0, heap, 0};
      REQUIRE((played.outcome(at) == ta::outcome::win) == (won[heap] != 0));
      list takes;
      for (const auto& move : played.winning_moves(at, last)) {
        REQUIRE(move.heap == 1);
        takes.push_back(move.take);
      }
      list expected = amounts;
      std::erase_if(expected,
                    [&](std::size_t take) { return take > heap || won[heap - take] != 0; });
      REQUIRE(takes == expected);
    }
    list lost;
    for (const auto& at : ta::losing_positions(played, list{last})) {
      if (!at.empty()) lost.push_back(at[0]);
    }
    CHECK(lost == all_where(last, [&](std::size_t heap) { return won[heap] == 0; }));
  }
}

TEST_CASE("a lone heap has the outcome and the moves of the definition") {
  check_lone_heaps(ta::infinite_subtraction::squares(), squares(20'000), 20'000);
  check_lone_heaps(ta::infinite_subtraction::primes(), primes(9000), 9000);
  for (const list& amounts :
       {list{1, 3, 4}, list{2, 7, 9001}, list{5000, 5003}, joined({3}, between(900, 2500))}) {
    check_lone_heaps(ta::subtraction(amounts), amounts, 20'000);
  }
}

template <class Rule>
auto limited(const Rule& rule, std::uint64_t max_work, std::uint64_t max_bytes = 1'000'000) {
  return ta::game(rule, ta::any_play(), ta::settings{.max_work = max_work, .max_bytes = max_bytes});
}

TEST_CASE("a lone heap takes far less than its Grundy value") {
  const auto by_squares = limited(ta::infinite_subtraction::squares(), 1'000'000, 100'000);
  CHECK((by_squares.outcome(list{200'000}) == ta::outcome::win) ==
        (wins(squares(200'000), 200'001, false).back() != 0));
  CHECK_ERROR(ta::limit_error, "max_", by_squares.grundy(list{200'000}));

  // Taken amount by amount, with no regard to parity, these would be over 20 million steps.
  const ta::settings chosen;
  ta::budget listing(chosen);
  sieve by_primes(ta::detail::runs_up_to(ta::infinite_subtraction::primes(), 1'000'000, listing),
                  false);
  CHECK(extend_to(by_primes, 1'000'000, {.max_work = 15'000'000}));

  // 3,000,001 leaves the remainder 1, as the amount 1 does, so the multiples of 3 stay lost.
  const auto huge = limited(ta::subtraction{1, 2, 3'000'001}, 3'000'000);
  CHECK(huge.outcome(list{6'000'000}) == ta::outcome::loss);
  CHECK(huge.winning_moves(list{6'000'001}).size() == 2);
}

TEST_CASE("a lone heap is left to a closed form or a short period") {
  CHECK(limited(ta::subtraction{1, 3, 4}, 5000).outcome(list{7'000'000}) == ta::outcome::loss);
  CHECK(limited(ta::subtraction{1, 2, 3}, 5000).outcome(list{4'000'000}) == ta::outcome::loss);
  // Here the sieve would fit the limits too.
  const auto ample = limited(ta::subtraction{1, 3, 4}, 100'000'000);
  ample.as_one_question([&](ta::budget& meter) {
    CHECK(ample.outcome(list{7'000'000}) == ta::outcome::loss);
    CHECK(meter.work_done() < 5000);
    return true;
  });
}

TEST_CASE("the sieve gives way to values that need its memory") {
  const auto played = limited(ta::subtraction{1, 2, 300'000'001}, ta::unlimited, 1'000'000);
  CHECK(played.outcome(list{7'500'000}) == ta::outcome::loss);
  CHECK(played.outcome(list{50'000, 50'000}) == ta::outcome::loss);
  CHECK(played.outcome(list{3'000'001}) == ta::outcome::win);
}

}  // namespace outcome_test
