#include <array>
#include <cstdint>
#include <limits>
#include <ostream>
#include <set>

#include "support/brute.hpp"
#include "support/errors.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/nimber.hpp"

namespace ta = takeaway;

TEST_CASE("nimber products follow the mex definition") {
  std::array<std::array<int, 32>, 32> product{};
  for (std::size_t a = 0; a < 32; ++a) {
    for (std::size_t b = 0; b < 32; ++b) {
      std::set<int> reached;
      for (std::size_t i = 0; i < a * b; ++i) {
        reached.insert(product[i / b][b] ^ product[a][i % b] ^ product[i / b][i % b]);
      }
      product[a][b] = brute::mex(reached);
      REQUIRE(ta::nimber{a} * ta::nimber{b} == ta::nimber{product[a][b]});
    }
  }
}

TEST_CASE("the nimbers form a field, by every method") {
  constexpr ta::nimber large{0xfedcba9876543210};
  static_assert(ta::nimber{1ULL << 32} * ta::nimber{1ULL << 32} == ta::nimber{3ULL << 31});
  static_assert(inverse(large) * large == ta::nimber{1});
  static_assert(pow(sqrt(large), 2) == large);
  ta::rng source{2};
  for (int i = 0; i < 300; ++i) {
    const ta::nimber a{source()};
    const ta::nimber b{source() >> (i % 64)};
    const ta::nimber c{source()};
    REQUIRE((a * b).value() == ta::detail::tower_product(a.value(), b.value()));
    const ta::detail::polynomial_modulus modulus(c.value());
    REQUIRE(modulus.product(a.value(), b.value()) ==
            modulus.portable_product(a.value(), b.value()));
    REQUIRE(a * (b + c) == a * b + a * c);
    REQUIRE(b * a / a == b);
    REQUIRE(sqrt(a * a) == a);
    REQUIRE(pow(a, 3) == a * a * a);
  }
  CHECK_ERROR(ta::input_error, "no inverse", inverse(ta::nimber{0}));
}

TEST_CASE("a negative power of a nimber is a power of its inverse") {
  static_assert(pow(ta::nimber{2}, -1) == ta::nimber{3});
  CHECK(pow(ta::nimber{2}, -1) == ta::nimber{3});
  const ta::nimber large{0xfedcba9876543210};
  CHECK(pow(large, -5) * pow(large, 5U) == ta::nimber{1});
  CHECK(pow(large, std::numeric_limits<std::int64_t>::min()) == inverse(sqrt(large)));
  CHECK(pow(large, ~0ULL) == ta::nimber{1});
  CHECK(pow(ta::nimber{0}, ~0ULL) == ta::nimber{0});
  CHECK(pow(ta::nimber{0}, 0) == ta::nimber{1});
  CHECK(pow(large, (ta::detail::uint128{1} << 64) + 1) == large * large);
  CHECK_ERROR(ta::input_error, "no inverse", pow(ta::nimber{0}, -1));
}
