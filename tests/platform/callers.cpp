// Functions of a program, each of which calls the library once. `.ci/check sizes` fails if that
// makes GCC take what follows for cold, and so optimise the program's own loops for size.
#include <takeaway/takeaway.hpp>

namespace ta = takeaway;

void go_on(const void* made);

#define CALLER(name, ...)                    \
  extern "C" void after_##name(int number) { \
    const auto made = __VA_ARGS__;           \
    go_on(&made);                            \
    go_on(&number);                          \
  }

CALLER(move, ta::game{ta::nim{}}.winning_move({1, number}))
CALLER(search, ta::game{ta::octal{"0.77"}, ta::misere}.outcome({5, number}))
CALLER(set, ta::subtraction{1, 3, 4})
CALLER(endless_set, ta::infinite_subtraction::primes().with({1}))
CALLER(code, ta::octal{"0.77"}.name())
CALLER(name, ta::take_up_to{number}.name())
CALLER(heap_rule, ta::any_heap_rule(ta::nim{}))
CALLER(rule, ta::any_rule(ta::wythoff{}))
CALLER(sum, ta::any_rule(ta::sum{ta::nim{}, ta::lasker{}}))
CALLER(text, ta::parse_rule("nim"))
CALLER(play, ta::parse_play("misere"))
CALLER(strategy, ta::parse_strategy("easy"))
CALLER(heaps, ta::parse_heaps("1 2^9"))
CALLER(outcomes, ta::outcome_table(ta::take_up_to{3}, number))
CALLER(table, ta::grundy_table(ta::grundys_game{}, number))
CALLER(period, ta::find_period(ta::octal{"0.77"}))
CALLER(quotient, ta::find_quotient(ta::octal{"0.77"}))
CALLER(wythoff, ta::wythoff_table(number, number))
CALLER(advice, ta::explain(ta::game{ta::nim{}}, {1, number}))
