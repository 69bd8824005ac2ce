#include <array>
#include <limits>
#include <list>
#include <sstream>

#include "support/checks.hpp"

TEST_CASE("the nim-sum of any range equals a plain xor, at every length") {
  ta::rng source{1};
  std::vector<int> heaps;
  for (int expected = 0; heaps.size() < 600; expected ^= heaps.back()) {
    REQUIRE(ta::nim_sum(heaps) == ta::nimber{expected});
    heaps.push_back(brute::draw(source, 0, 1'000'000'000));
  }
  CHECK(ta::nim_sum(std::list<unsigned char>{255, 1}) == ta::nimber{254});
  static_assert(ta::nim_sum(std::array{1, 3, 5, 6}) == ta::nimber{1});
  heaps[300] = -4;
  CHECK_ERROR(ta::input_error, "cannot be negative, but it is -4", ta::nim_sum(heaps));
  CHECK((std::ostringstream{} << ta::nimber{3} + ta::nimber{5}).str() == "*6");
}

TEST_CASE("square roots are exact at the edges") {
  using wide = ta::detail::uint128;
  for (const std::uint64_t root :
       {1ULL, 2ULL, 3ULL, 65535ULL, 1ULL << 32, (1ULL << 63) + 1, ~0ULL}) {
    CHECK((ta::detail::floor_root(wide{root} * root) == root));
    CHECK((ta::detail::floor_root(wide{root} * root - 1) == root - 1));
  }
  CHECK(ta::detail::floor_root(ta::unlimited) == 0xffffffff);
}

TEST_CASE("a seed gives the published SplitMix64 sequence") {
  ta::rng source{1234567};
  CHECK(source() == 6457827717110365317ULL);
  CHECK(source() == 3203168211198807973ULL);
  CHECK(source.below(100) == 53);  // 9817491932198370423 / 2^64 = 0.532
  CHECK_ERROR(ta::input_error, "below 0", source.below(0));
}
