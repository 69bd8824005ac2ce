#include <array>
#include <limits>
#include <list>
#include <sstream>

#include "support/checks.hpp"

TEST_CASE("heaps are read as people write them") {
  const std::vector<std::pair<const char*, std::uint64_t>> forms{
      {"12", 12},
      {" 010 ", 10},
      {"+7", 7},
      {"1_000_000", 1'000'000},
      {"1'000", 1000},
      {"1e6", 1'000'000},
      {"2.5E+3", 2500},
      {"3.0", 3},
      {"0e99999999999", 0},
      {"10^18", 1'000'000'000'000'000'000},
      {"2^63+5", (1ULL << 63) + 5},
      {"1e9-1", 999'999'999},
      {"18446744073709551615", ta::unlimited},
      {"2^64-1", ta::unlimited}};
  for (const auto& form : forms) {
    CHECK_MESSAGE(ta::parse_heap(form.first) == form.second, form.first);
  }
  for (const char* list : {"1 3 5 7", "1,3,5,7", "[1, 3, 5, 7]", "( 01;03;5,,7 )"}) {
    CHECK(ta::parse_heaps<int>(list) == heap_list{1, 3, 5, 7});
  }
}

TEST_CASE("a bad heap is refused with its text and the cause") {
  CHECK_ERROR(ta::input_error, "'-3' is negative", ta::parse_heap("-3"));
  CHECK_ERROR(ta::input_error, "is negative", ta::parse_heap("2^2-5"));
  CHECK_ERROR(ta::input_error, "is missing", ta::parse_heap(" "));
  for (const char* text : {"abc", "1.5", "0x10", "3-5", "1e-3", "1__0", "_1", "2^", "1 2"}) {
    CHECK_ERROR(ta::input_error, "is not a whole number", ta::parse_heap(text));
  }
  CHECK_ERROR(ta::input_error, "'1.000' is ambiguous", ta::parse_heap("1.000"));
  CHECK_ERROR(ta::input_error, "'1,000' is ambiguous", ta::parse_heaps("1,000,000"));
  for (const char* text : {"2^64", "18446744073709551616", "2^64+5", "1e20", "9^99999999999"}) {
    CHECK_ERROR(ta::input_error, "does not fit in 64 bits", ta::parse_heap(text));
  }
  CHECK_ERROR(ta::input_error, "does not fit in 7 bits", ta::parse_heap<signed char>("128"));
}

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
    CHECK((ta::detail::floor_sqrt(wide{root} * root) == root));
    CHECK((ta::detail::floor_sqrt(wide{root} * root - 1) == root - 1));
  }
  CHECK(ta::detail::floor_sqrt(ta::unlimited) == 0xffffffff);
}

TEST_CASE("a seed gives the published SplitMix64 sequence") {
  ta::rng source{1234567};
  CHECK(source() == 6457827717110365317ULL);
  CHECK(source() == 3203168211198807973ULL);
  CHECK(source.below(100) == 53);  // 9817491932198370423 / 2^64 = 0.532
  CHECK_ERROR(ta::input_error, "below 0", source.below(0));
}
