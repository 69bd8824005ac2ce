#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "takeaway/text/parse_heap.hpp"

namespace ta = takeaway;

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
      {"2^64-1", ta::unlimited},
      {"2**10", 1024},
      {"10^{9} + 7", 1'000'000'007},
      {"2\xc2\xb9\xe2\x81\xb0 \xe2\x88\x92 1", 1023},
      {"2.5 \xc3\x97 10\xc2\xb3", 2500},
      {R"(3 \cdot 2^4)", 48},
      {"12\xe2\x80\xaf"
       "345",
       12'345}};
  for (const auto& form : forms) {
    CHECK_MESSAGE(ta::parse_heap(form.first) == form.second, form.first);
  }
  for (const char* list : {"1 3 5 7", "1,3,5,7", "[1, 3, 5, 7]", "( 01;03;5,,7 )", "1+3+5 + 7"}) {
    CHECK(ta::parse_heaps<int>(list) == std::vector{1, 3, 5, 7});
  }
  CHECK(ta::parse_heaps<int>("2^4+1 1e+1") == std::vector{17, 10});
}

TEST_CASE("a bad heap is refused with its text and the cause") {
  const auto check = [](const std::string& said, const std::string& cause) {
    CHECK_MESSAGE(said.find(cause) != std::string::npos, said);
  };
  const auto fault = [](const char* text) {
    return ta::try_parse_number(text, "the heap").why().message;
  };
  check(fault("-3"), "the heap '-3' is negative");
  check(fault("2^2-5"), "is negative");
  check(fault(" "), "is missing");
  for (const char* text : {"abc", "1.5", "0x10", "3-5", "1e-3", "1__0", "_1", "2^", "1 2", "3*4",
                           "1.5*2^3", "3+", R"(2\cdot 5)"}) {
    check(fault(text), "is not a whole number");
  }
  for (const char* text :
       {"2^64", "18446744073709551616", "2^64+5", "1e20", "9^99999999999", "2^128"}) {
    check(fault(text), "does not fit in 64 bits");
  }
  for (const char* text : {"1,000,000", "1 000 000", "1.000.000"})
    check(fault(text), "type '1000000'");
  check(fault("*5"), "type '5'");
  check(fault("1.000"), "'1.000' is ambiguous");
  check(ta::try_parse_heaps("1,000,000").why().message, "'1,000' is ambiguous");
  check(ta::try_parse_heaps("2^8 - 1").why().message, "without spaces");
  check(ta::try_parse_heaps("3 +").why().message, "'+' is not a whole number");
  CHECK_ERROR(ta::input_error, "does not fit in 7 bits", ta::parse_heap<signed char>("128"));
}

TEST_CASE("the arithmetic of reading a number is charged") {
  const ta::settings chosen{.max_work = 100};
  ta::budget meter(chosen);
  CHECK(ta::try_parse_number("3^40", "the heap", &meter).why().spent == ta::resource::work);
}

TEST_CASE("a long text is cut between characters") {
  CHECK(ta::in_quotes(std::string(59, 'a') + "\xc3\xa0z") == '\'' + std::string(59, 'a') + "...'");
}
