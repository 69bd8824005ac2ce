#include <doctest/doctest.h>

#include <cstdint>
#include <vector>

#include "takeaway/big.hpp"
#include "takeaway/platform/wide.hpp"

namespace wide_test {

using takeaway::big;
using takeaway::detail::double_word;

big value_of(double_word number) {
  return big(static_cast<std::uint64_t>(number >> 64)) << 64 | static_cast<std::uint64_t>(number);
}

/// Every pair of words from the edges, and random numbers of every eighth length.
std::vector<double_word> samples() {
  std::vector<double_word> numbers;
  const auto edges = {0ULL, 1ULL, 0xffffffffULL, 1ULL << 63, ~0ULL};
  for (const auto high : edges) {
    for (const auto low : edges) numbers.push_back(double_word{high} << 64 | low);
  }
  takeaway::rng source{3};
  for (int drop = 0; drop < 128; drop += 8) {
    const double_word high = source();
    numbers.push_back((high << 64 | source()) >> drop);
  }
  return numbers;
}

TEST_CASE("the portable 128-bit integer agrees with Boost's integers") {
  const big modulus = big(1) << 128;
  CHECK(value_of(-1) == modulus - 1);
  const std::vector<double_word> numbers = samples();
  for (const double_word a : numbers) {
    const big x = value_of(a);
    for (const unsigned bits : {0U, 1U, 63U, 64U, 65U, 127U}) {
      REQUIRE(value_of(a << bits) == (x << bits) % modulus);
      REQUIRE(value_of(a >> bits) == x >> bits);
    }
    for (const double_word b : numbers) {
      const big y = value_of(b);
      REQUIRE((a < b) == (x < y));
      REQUIRE(value_of(a + b) == (x + y) % modulus);
      REQUIRE(value_of(a - b) == (modulus + x - y) % modulus);
      REQUIRE(value_of(a * b) == x * y % modulus);
      REQUIRE(value_of(~a & (a ^ b)) == (x | y) - x);
      if (y == 0) continue;
      REQUIRE(value_of(a / b) == x / y);
      REQUIRE(value_of(a % b) == x % y);
    }
  }
}

}  // namespace wide_test
