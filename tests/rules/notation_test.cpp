#include <map>

#include "support/checks.hpp"

TEST_CASE("each spelling of a rule comes to its one name, which reads back") {
  const std::vector<std::pair<const char*, const char*>> forms{{" NIM ", "nim"},
                                                               {"0.[3]", "nim"},
                                                               {"UpTo : 3", "upto:3"},
                                                               {"0.333", "upto:3"},
                                                               {"sub:3,2,1,1", "upto:3"},
                                                               {"{1, 3, 4}", "sub:1,3,4"},
                                                               {"sub: 9, 2 .. 5", "sub:2..5,9"},
                                                               {"0.3033", "sub:1,3,4"},
                                                               {"sub:1e9", "sub:1000000000"},
                                                               {"sub:Squares", "sub:squares"},
                                                               {"sub:powers:2", "sub:powers:2"},
                                                               {".770", "0.77"},
                                                               {"Kayles", "0.77"},
                                                               {"Dawson's chess", "0.137"},
                                                               {"dawsons-kayles", "0.07"},
                                                               {"officers", "0.6"},
                                                               {"treblecross", "0.11337"},
                                                               {"grundy", "4!.0"},
                                                               {"4.[33]", "lasker"},
                                                               {"0.3f", "0.3F"},
                                                               {"c.1", "C.1"},
                                                               {"0.137[3737]", "0.1[37]"},
                                                               {"0.303[3]", "allbut:2"},
                                                               {"allbut:7,2,3", "allbut:2,3,7"},
                                                               {"Wythoff", "wythoff"},
                                                               {"fibonacci_nim", "fibonacci-nim"},
                                                               {"moore:2", "moore:2"},
                                                               {"staircase", "staircase"},
                                                               {"kayles+nim", "0.77 + nim"},
                                                               {"0.0", "0.0"}};
  for (const auto& form : forms) {
    CHECK(ta::parse_rule(form.first).name() == form.second);
    CHECK(ta::parse_rule(form.second).name() == form.second);
  }
  CHECK(ta::parse_play("Misere").is_misere());
  CHECK(!ta::parse_play("normal").is_misere());
}

TEST_CASE("rules are read as books and CGSuite print them") {
  const std::vector<std::pair<const char*, const char*>> forms{
      {"{1,2,...,10}", "upto:10"},
      {"{1, \xe2\x80\xa6, 10}", "upto:10"},
      {R"(\{1, 2, \ldots, 10^{3}\})", "upto:1000"},
      {"{1,2,..,10}", "upto:10"},
      {"{1,3,...,9}", "sub:1,3,5,7,9"},
      {"{5,10,...,20}", "sub:5,10,15,20"},
      {"{1,5,6,...,9,12}", "sub:1,5..9,12"},
      {"{1,4,9,...,36}", "sub:1,4,9,16,25,36"},
      {"{1,4,9,16,...}", "sub:squares"},
      {"{2,3,5,7,...}", "sub:primes"},
      {"{1,1,2,3,5,...}", "sub:fibonacci"},
      {"{1,3,9,...}", "sub:powers:3"},
      {"{1,2,3,5,7,11,...}", "sub:1,primes"},
      {"{1,2,3,5,7,9,...}", "sub:1,2,{3,5,...}"},
      {"{1,2,4,...,16}", "sub:1,2,4,8,16"},
      {"{1,2,...,8}", "upto:8"},
      {"{4,6,8,...}", "sub:{4,6,...}"},
      {"sub:1 3 4", "sub:1,3,4"},
      {"{1, 3 and 4}", "sub:1,3,4"},
      {"sub:powers(2)", "sub:powers:2"},
      {" 0 . 1 [37] ", "0.1[37]"},
      {"sub:powers of 2", "sub:powers:2"},
      {"sub:primes,1", "sub:1,primes"},
      {"{cubes} u {2..5} u {squares, square}", "sub:2..5,squares,cubes"},
      {"{1,8,27,...}", "sub:cubes"},
      {"{4,6,8,9,10,...}", "sub:composites"},
      {"{1,2,3,...}", "nim"},
      {"{1,4,5,6,...}", "allbut:2,3"},
      {"{1,3,5,...}", "sub:odd"},
      {"sub:evens", "sub:even"},
      {"{3,6,9,...}", "sub:multiples:3"},
      {"{1,2,5,8,...}", "sub:1,{2,5,8,...}"},
      {"sub:primes,{90,91,...}", "sub:{90,91,...},primes"},
      {"0.3!4!", "0.34!"},
      {"{triangular numbers}", "sub:triangles"},
      {"sub:1-3,7 to 9", "sub:1..3,7..9"},
      {"{1} \xe2\x88\xaa {3, 4}", "sub:1,3,4"},
      {"S = {1, 3, 4}", "sub:1,3,4"},
      {"S(1,3,4)", "sub:1,3,4"},
      {"game.heap.Subtraction([1,3,4])", "sub:1,3,4"},
      {"AllBut(2, 3)", "allbut:2,3"},
      {"TakeAndBreak(\"0.77\") + game.heap.GrundysGame", "0.77 + 4!.0"},
      {"\xc2\xb7"
       "137",
       "0.137"},
      {"4?.0", "4!.0"},
      {"Dawson\xe2\x80\x99s Kayles", "0.07"},
      {"Wythoff's Nim", "wythoff"},
      {"Moore's Nim(2)", "moore:2"}};
  for (const auto& form : forms) {
    const ta::result<ta::any_rule> rule = ta::try_parse_rule(form.first);
    CHECK((rule ? rule->name() : rule.why().message) == form.second);
    CHECK(ta::parse_rule(form.second).name() == form.second);
  }
}

TEST_CASE("a bad rule is refused with its text and the cause") {
  const std::vector<std::pair<const char*, const char*>> faults{
      {"", "a rule is missing"},
      {"nim+", "a rule is missing"},
      {"kayels", "did you mean 'kayles'"},
      {"wythof", "did you mean 'wythoff'"},
      {"zzz", "choose from nim"},
      {"uptoo:3", "did you mean 'upto:3'"},
      {"sub:sqares", "did you mean 'squares'"},
      {"sub:0,1", "'sub:0,1', an amount must be at least 1, but it is 0"},
      {"sub:1,-2", "'-2' is negative"},
      {"sub:", "lists no amounts"},
      {"sub:5..2", "5..2 is empty"},
      {"sub:1,2x", "'2x' is not a whole number"},
      {"upto:0", "at least 1"},
      {"upto:2^63", "does not fit in 63 bits"},
      {"upto", "is missing"},
      {"sub:powers:1", "base of 2 or more"},
      {"moore:0", "at least 1"},
      {"0.7g", "'g', which is not a digit"},
      {"77", "needs a point"},
      {"0.", "needs a digit"},
      {"1.7", "must start with 0, 4, 8 or C"},
      {"0.[3", "in brackets"},
      {"0.[]", "in brackets"},
      {"{1,2", "a bracket is not closed"},
      {"{1,2]", "']' closes no bracket"},
      {"sub:1,000", "'1,000' is ambiguous"},
      {"{1,4,...,100}", "two patterns fit"},
      {"{1,2,3,5,7,...}", "two patterns fit"},
      {"{1,2,3,5,7,...,13}", "two patterns fit"},
      {"{1,2,3,5,...}", "two patterns fit"},
      {"{1,4,6,8,...}", "two patterns fit"},
      {"{1,3,...,81}", "two patterns fit"},
      {"{1,3,...,21}", "two patterns fit"},
      {"{2,4,...,64}", "two patterns fit"},
      {"{3,6,...}", "two patterns fit"},
      {"kayles nim", "unknown rule 'kayles nim'"},
      {"nim nim", "unknown rule"},
      {"0.77 3", "'3' left over"},
      {"0.77 nim", "'nim' left over"},
      {"sub:1,3,4 10", "'10' is left over"},
      {"{1 3 4} 10", "'10' is left over"},
      {"sub:primes 20", "'20' is left over"},
      {"sub:powers:2 8", "'8' is left over"},
      {"sub:2..5 9", "'9' is left over"},
      {"sub:1 000", "'1 000' is ambiguous"},
      {"{1,3,...,10}", "that leads to 10"},
      {"{1,4,9,...,50}", "that leads to 50"},
      {"{1,2,7,...}", "no known pattern"},
      {"{9,8,...,1}", "no known pattern"},
      {"{...,5}", "need a number before"},
      {"{1,3,...,10^18-1}", "more than 100000 amounts"},
      {"allbut:primes", "only a finite set"},
      {"Nim(3,5)", "heaps go after a rule"},
      {"0.333...", "in brackets, as in 0.1[3]"},
      {"8?.0", "not all equal"},
      {"20.017", "moves that add to a heap"},
      {"0.G", "four or more heaps"},
      {"{2+}.0", "numbers of heaps in braces"}};
  for (const auto& fault : faults) {
    const std::string said = ta::try_parse_rule(fault.first).why().message;
    CHECK_MESSAGE(said.find(fault.second) != std::string::npos, fault.first, ": ", said);
  }
  CHECK_ERROR(ta::input_error, "did you mean 'kayles'", ta::parse_rule("kayels"));
  CHECK_ERROR(ta::input_error, "more than 100000 digits",
              ta::octal("0." + std::string(100'001, '7')));
  CHECK_ERROR(ta::input_error, "but it is -1", ta::subtraction{2, -1});
  CHECK_ERROR(ta::input_error, "did you mean 'misere'", ta::parse_play("misre"));
}

TEST_CASE("a position of a sum is read, played and printed") {
  const ta::game<ta::any_rule, ta::any_play> game{ta::parse_rule("upto:3 + nim")};
  ta::heap_position<std::uint64_t> at = ta::parse_position("9 | 14, 3", game.rule());
  CHECK(at == ta::parse_position("[9] + 14 3", game.rule()));
  game.apply(at, ta::parse_move("take 12 from heap 2", at));
  CHECK(game.outcome(at) == ta::outcome::loss);
  CHECK(doctest::toString(at) == "9 | 2 3");
  for (const char* text : {"9", "9 |", "9 | 1 | 2", "9 + 1 + 2"})
    CHECK(!ta::try_parse_position(text, game.rule()));
  CHECK_ERROR(ta::input_error, "only one rule", ta::parse_position("9 | 1", ta::parse_rule("nim")));
  CHECK_ERROR(ta::input_error, "is ambiguous",
              ta::parse_position("9+1", ta::parse_rule("wythoff")));
}

namespace {

/// Treblecross as it is played: whoever makes three crosses in a row wins. A '|' parts two strips.
bool wins_treblecross(std::string cells, std::map<std::string, bool>& known) {
  if (const auto found = known.find(cells); found != known.end()) return found->second;
  bool wins = false;
  for (char& cell : cells) {
    if (wins || cell != '.') continue;
    cell = 'x';
    wins = cells.find("xxx") != std::string::npos || !wins_treblecross(cells, known);
    cell = '.';
  }
  return known[cells] = wins;
}

}  // namespace

TEST_CASE("a heap of treblecross is a strip of cells") {
  const ta::grundy_table values(ta::parse_rule("treblecross"), 14);
  std::map<std::string, bool> known;
  for (std::size_t first = 3; first <= 14; ++first) {
    const std::string strip(first, '.');
    CHECK(wins_treblecross(strip, known) == (values[first] != ta::nimber{0}));
    for (std::size_t second = 3; first + second <= 13; ++second) {
      const bool wins = wins_treblecross(strip + '|' + std::string(second, '.'), known);
      CHECK(wins == (values[first] != values[second]));
    }
  }
}

TEST_CASE("a fixed subtraction game is solved at compile time") {
  using sticks = ta::fixed_subtraction<1, 3, 4>;
  static_assert(sticks::grundy(1'000'000) == ta::nimber{1});
  static_assert(sticks::period() == ta::period{0, 7, 0});
  static_assert(ta::fixed_subtraction<10, 1, 4>::period() == ta::period{16, 11, 0});
  static_assert(ta::fixed_subtraction<2, 5, 7>::period().length == 22);
  static_assert(ta::fixed_subtraction<2, 3>::winning_move({4})->take == 3);
  static_assert(!sticks::winning_move({7, 2}));
  const ta::grundy_table table{ta::fixed_subtraction<10, 1, 4>{}, 100};
  for (int heap = 0; heap < 100; ++heap) {
    CHECK(table[heap] == ta::fixed_subtraction<10, 1, 4>::grundy(heap));
  }
}

TEST_CASE("primality is right on small numbers and on strong pseudoprimes") {
  for (std::uint64_t number = 0; number < 4000; ++number) {
    std::uint64_t divisor = 2;
    while (divisor < number && number % divisor != 0) ++divisor;
    REQUIRE(ta::detail::is_prime(number) == (divisor == number));
  }
  CHECK(!ta::detail::is_prime(3825123056546413051));
  CHECK(ta::detail::is_prime(18446744073709551557ULL));
}
