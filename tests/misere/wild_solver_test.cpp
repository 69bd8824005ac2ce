#include "takeaway/misere/wild_solver.hpp"

#include <doctest/doctest.h>

#include "support/quotients.hpp"

namespace wild_solver_test {

namespace ta = takeaway;

TEST_CASE("a wild misère sum is solved by many small budgets, with little lost between them") {
  // The check of one of its quotients takes more than one budget.
  const std::vector<std::uint32_t> heaps{29, 27, 25};
  const auto solve = [&](const ta::settings& limits, std::uint64_t& work) {
    ta::detail::wild_solver<> solver(quotient_test::source_of(quotient_test::octal("0.07")),
                                     ta::move_bounds{2, 2});
    for (int attempts = 0; attempts < 500; ++attempts) {
      ta::budget meter(limits);
      const auto searched = solver.solve(heaps, meter);
      work += meter.work_done();
      if (meter.stopped()) continue;
      if (searched) return *searched == ta::outcome::loss;
      const ta::misere_quotient& quotient = solver.quotient();
      const auto pair = quotient.product(quotient.image(29), quotient.image(27));
      return quotient.is_losing(quotient.product(pair, quotient.image(25)));
    }
    FAIL("no end");
    return false;
  };
  std::uint64_t at_once = 0;
  std::uint64_t in_pieces = 0;
  CHECK(solve({}, at_once) == solve({.max_work = 300'000}, in_pieces));
  CHECK(in_pieces < 2 * at_once);
}

TEST_CASE("a sum has one key, whether it is a product, a short list or a long one") {
  const ta::settings limits;
  ta::budget meter(limits);
  ta::detail::sum_keys<> keys;
  for (const std::uint32_t bound : {200U, 300U, 5000U, 0x7fff'ffffU}) {
    for (const std::uint32_t small_ones : {0U, 12U}) {
      std::vector<ta::detail::sum_key> sums{ta::detail::empty_sum};
      std::vector<std::uint32_t> added;
      std::vector<std::uint32_t> found;
      for (std::uint32_t i = 0; i < 40; ++i) {
        added.push_back(i < small_ones ? i / 4 : bound - 1 - i * i * 37 % bound);
        sums.push_back(keys.plus(sums.back(), keys.of_atom(added.back()) | 1, meter));
        keys.atoms_of(sums.back(), found);
        REQUIRE(std::is_sorted(found.begin(), found.end()));
        REQUIRE(std::is_permutation(found.begin(), found.end(), added.begin(), added.end()));
        REQUIRE((keys.without(sums.back(), added.back(), meter) ^ 1) == sums[i]);
      }
    }
  }
}

TEST_CASE("heaps whose forms are too costly keep their own moves") {
  for (const char* code : {"0.77", "0.6", "4.7", "0.156"}) {
    const auto options = quotient_test::source_of(quotient_test::octal(code));
    ta::detail::part_solver<> with_forms(options);
    ta::detail::part_solver<> with_few(options, nullptr, 3000);
    const ta::settings limits;
    ta::budget meter(limits);
    for (std::uint32_t heap = 1; heap < 22; ++heap) {
      const auto outcome_by = [&](ta::detail::part_solver<>& solver) {
        return solver.outcome_of(solver.sum_of_heaps(std::vector{heap, 4U}, meter), {}, meter);
      };
      REQUIRE(outcome_by(with_few) == outcome_by(with_forms));
    }
    REQUIRE(with_few.form_of(std::vector{15U}, meter).id != 0);
    REQUIRE(!meter.stopped());
  }
}

}  // namespace wild_solver_test
