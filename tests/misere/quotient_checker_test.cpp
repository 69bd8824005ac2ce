#include <doctest/doctest.h>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "support/quotients.hpp"
#include "takeaway/misere/quotient_checker.hpp"

namespace quotient_checker_test {

using quotient_test::option_list;
using takeaway::budget;
using takeaway::detail::bipartite_monoid;
using takeaway::detail::quotient_checker;
using element = bipartite_monoid::element;
using rule = option_list (*)(std::size_t);

/// Take one or two.
option_list take_two(std::size_t heap) {
  if (heap <= 2) return heap == 1 ? option_list{{}} : option_list{{}, {1}};
  return {{heap - 1}, {heap - 2}};
}

option_list kayles(std::size_t heap) {
  option_list found = take_two(heap);
  for (std::size_t take = 1; take <= 2; ++take) {
    for (std::size_t part = 1; 2 * part + take <= heap; ++part) {
      found.push_back({part, heap - take - part});
    }
  }
  return found;
}

struct quotient_candidate {
  bipartite_monoid monoid;
  std::vector<element> images;
};

/// How many of the images pass, from heap 0 on. It is 0 if the monoid does not.
std::size_t heaps_passed(const quotient_candidate& claim, rule options) {
  const takeaway::settings limits;
  budget meter(limits);
  quotient_checker<> checker(&claim.monoid);
  bool passes = checker.admit_monoid(claim.images, meter);
  for (std::size_t heap = 1; passes && heap < claim.images.size(); ++heap) {
    const auto listed = quotient_test::flat(options(heap), meter);
    passes = checker.admit(claim.images[heap], listed, meter).has_value();
  }
  REQUIRE(!meter.stopped());
  return checker.heap_count();
}

/// <a, b | a^2 = 1, b^3 = b> with P = {a, b^2}. Element 2j + i is a^i b^j.
quotient_candidate small_nim(std::vector<element> images = {0, 1, 2}) {
  quotient_candidate claim{{{}, {0, 1, 0, 0, 1, 0}}, std::move(images)};
  for (element x = 0; x < 6; ++x) {
    for (element y = 0; y < 6; ++y) {
      const element power = x / 2 + y / 2;
      claim.monoid.table.push_back(2 * (power > 2 ? power - 2 : power) + (x + y) % 2);
    }
  }
  return claim;
}

quotient_candidate kayles_to(std::size_t last_heap) {
  const takeaway::settings limits;
  budget meter(limits);
  auto builder = quotient_test::builder_for({kayles, std::nullopt});
  REQUIRE(builder.extend_to(last_heap, meter));
  const takeaway::misere_quotient& quotient = builder.result();
  quotient_candidate claim{{{}, {}}, {}};
  for (element x = 0; x < quotient.order(); ++x) {
    claim.monoid.losing.push_back(quotient.is_losing(x) ? 1 : 0);
    for (element y = 0; y < quotient.order(); ++y) {
      claim.monoid.table.push_back(quotient.product(x, y));
    }
  }
  for (std::size_t heap = 0; heap <= last_heap; ++heap) {
    claim.images.push_back(quotient.image(heap));
  }
  return claim;
}

TEST_CASE("the quotient checker stops at each kind of flaw") {
  quotient_candidate claim = small_nim();
  std::vector<element>& table = claim.monoid.table;
  rule options = take_two;
  std::size_t expected = 0;

  SUBCASE("none") { expected = 3; }
  SUBCASE("a table of the wrong size") { table.pop_back(); }
  SUBCASE("a product that is no element") { table[5 * 6 + 5] = 6; }
  SUBCASE("no identity") { table[1] = table[6] = 0; }
  SUBCASE("not commutative") { table[4 * 6 + 5] = 0; }
  SUBCASE("not associative") { table[4 * 6 + 5] = table[5 * 6 + 4] = 0; }
  SUBCASE("an element that no position has") { claim.images = {0, 1}; }
  SUBCASE("an image that is no element") { claim.images.push_back(6); }
  SUBCASE("two elements that act alike") { claim.monoid.losing = {0, 1, 0, 1, 0, 1}; }
  SUBCASE("a lost empty position") { claim = {{{0, 1, 1, 0}, {1, 0}}, {0, 1}}; }
  SUBCASE("a lost heap without a move") {
    options = [](std::size_t) { return option_list{}; };
    expected = 1;
  }
  SUBCASE("a move from P to P") {
    claim.images.push_back(1);
    expected = 3;
  }
  SUBCASE("a won position without a winning move") {
    claim.images.push_back(3);  // Right for Nim, where heap 3 can also be emptied.
    expected = 3;
  }
  CHECK(heaps_passed(claim, options) == expected);
}

TEST_CASE("the quotient checker rejects every single change to Kayles") {
  // Not as far as heap 27: automorphisms of that quotient move its image and no other.
  const quotient_candidate truth = kayles_to(24);
  REQUIRE(heaps_passed(truth, kayles) == 25);
  const auto order = static_cast<element>(truth.monoid.order());
  std::size_t accepted = 0;
  const auto try_change = [&](auto change) {
    quotient_candidate claim = truth;
    change(claim);
    if (heaps_passed(claim, kayles) == 25) ++accepted;
  };
  for (element x = 0; x < order; ++x) {
    try_change([&](quotient_candidate& claim) { claim.monoid.losing[x] ^= 1U; });
    for (std::size_t heap = 0; heap < truth.images.size(); ++heap) {
      if (truth.images[heap] == x) continue;
      try_change([&](quotient_candidate& claim) { claim.images[heap] = x; });
    }
    for (element y = 0; y <= x; ++y) {
      try_change([&](quotient_candidate& claim) {
        claim.monoid.table[x * order + y] = claim.monoid.table[y * order + x] =
            (truth.monoid.product(x, y) + 1) % order;
      });
    }
  }
  CHECK(accepted == 0);
}

TEST_CASE("a period is accepted only with enough heaps") {
  const auto period_by = [](takeaway::move_bounds bounds) {
    return quotient_test::quotient_of({take_two, bounds}, 6).period();
  };
  CHECK(period_by({2, 1}) == takeaway::period{0, 3});
  CHECK_FALSE(period_by({3, 1}));
  CHECK_FALSE(period_by({6, 1}));
  CHECK_FALSE(period_by({7, 1}));
  CHECK_FALSE(period_by({2, 2}));
}

}  // namespace quotient_checker_test
