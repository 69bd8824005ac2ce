#include "takeaway/misere/wild_solver.hpp"

#include <doctest/doctest.h>

#include "support/quotients.hpp"

namespace wild_solver_test {

namespace ta = takeaway;

TEST_CASE("a wild misère sum is solved by many small budgets, with little lost between them") {
  // The check of one of its quotients takes more than one budget.
  const std::vector<std::size_t> heaps{29, 27, 25};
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

}  // namespace wild_solver_test
