#include <cstdint>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/text/parse_position.hpp"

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
  for (const char* list : {"1 3 5 7", "1,3,5,7", "[1, 3, 5, 7]", "( 01;03;5; 7 );;", "1+3+5 + 7"}) {
    CHECK(ta::parse_heaps<int>(list) == std::vector{1, 3, 5, 7});
  }
  CHECK(ta::parse_heaps<int>("[2^4+1 1e+1]") == std::vector{17, 10});
  CHECK(ta::parse_heaps<int>("10^9+7, 236") == std::vector{1'000'000'007, 236});
  CHECK(ta::parse_heaps<int>("100 200 172") == std::vector{100, 200, 172});
  for (const std::string space : {"\xc2\xa0", "\xe2\x80\x89", "\xe2\x80\xaf"}) {
    const std::string grouped = "1" + space + "236";
    CHECK(ta::parse_heaps<int>(std::string(grouped).append(space).append("5")) ==
          std::vector{1236, 5});
  }
}

TEST_CASE("a list with two readings is refused") {
  for (const char* text :
       {"1,236", "12,345,678", "[1,000]", "1,236, 5", "1,236.00", "21 000", "1 000 000", "7;050",
        "1,5 2,5", "1 236;2", "2^3+8", "8+2^3", "2^60+2^3", "2^60 +2", "2^60 + 2", "1e3+7 5"}) {
    const std::string said = ta::try_parse_heaps(text).why().message;
    CHECK_MESSAGE(said.find("is ambiguous") != std::string::npos, text, ": ", said);
  }
  CHECK_ERROR(ta::input_error, "an entry is empty", ta::parse_heaps("4,,5"));
  CHECK_ERROR(ta::input_error, "type '1.23457*10^15'", ta::parse_heap("1.23457E+15"));
}

TEST_CASE("moves and outcomes print, and a typed move is read") {
  const std::vector heaps{4, 9};
  const auto text_of = [](const auto& value) {
    std::ostringstream text;
    text << value;
    return text.str();
  };
  const std::vector<std::pair<ta::heap_move<int>, std::vector<std::string>>> moves{
      {{1, 3, {6}}, {"take 3 from heap 2", "2 3", "2, 3", "Heap 2 take 3", "3 from the pile 2"}},
      {{1, 2, {3, 4}}, {"take 2 from heap 2, leaving 3 and 4", "2 2 leave 3 4"}},
      {{0, 0, {1, 3}}, {"take 0 from heap 1, leaving 1 and 3", "split heap 1 into 1 3"}},
      {{0, 4, {}, {{1, 4}}}, {"take 4 from heap 1 and 4 from heap 2", "1 4 and 2 4"}}};
  for (const auto& each : moves) {
    CHECK(text_of(each.first) == each.second[0]);
    for (const std::string& text : each.second) CHECK(ta::parse_move(text, heaps) == each.first);
  }
  CHECK(ta::parse_move("5", std::vector<std::vector<int>>{{0}, {5}}) == ta::heap_move<int>{1, 5});
  CHECK(ta::parse_move("0 4", heaps, 0) == ta::heap_move<int>{0, 4});
  for (const char* text :
       {"", "3", "3 1", "0 1", "take 2 1", "1 2 3", "2 x", "2 1 leave", "1,236", "2 1 and"}) {
    CHECK_MESSAGE(!ta::try_parse_move(text, heaps), text);
  }
  CHECK(text_of(ta::outcome::win) + text_of(ta::outcome::loss) == "winloss");
  CHECK(text_of(ta::heap_position{heaps}) == "4 9");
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
  check(ta::try_parse_heaps("3 +").why().message, "a heap is missing");
  CHECK_ERROR(ta::input_error, "does not fit in 7 bits", ta::parse_heap<signed char>("128"));
}

TEST_CASE("the arithmetic of reading a number is charged") {
  const ta::settings chosen{.max_work = 100};
  ta::budget meter(chosen);
  CHECK(ta::try_parse_number("3^40", "the heap", &meter).why().spent == ta::resource::work);
}

TEST_CASE("a phrase takes its parts as text, and never as a pattern") {
  CHECK(ta::phrase("{1} {} of {:?}{}", {7U, "a{}\n", std::string_view()}) == "{1} 7 of 'a{}?'");
}

TEST_CASE("a long text is cut between characters") {
  CHECK(ta::in_quotes(std::string(59, 'a') + "\xc3\xa0z") == '\'' + std::string(59, 'a') + "...'");
}
