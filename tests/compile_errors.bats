#!/usr/bin/env bats
# A wrong policy or heap type gives one short error that says what is missing.
load cli/helpers

# The library is parsed once, for all of them.
setup_file() {
  printf '#include <takeaway/takeaway.hpp>\nnamespace ta = takeaway;\n' >"$BATS_FILE_TMPDIR/library.hpp"
  "$CXX" -std=c++20 -I"$BATS_TEST_DIRNAME/../include" -x c++-header "$BATS_FILE_TMPDIR/library.hpp" -o "$BATS_FILE_TMPDIR/library.hpp.gch"
}

# rejects TEXT CODE
rejects() {
  echo "$2" >wrong.cpp
  run -1 "$CXX" -std=c++20 -fsyntax-only -I"$BATS_TEST_DIRNAME/../include" -include "$BATS_FILE_TMPDIR/library.hpp" wrong.cpp
  [[ $output == *"$1"* ]]
  [[ $(grep -c 'error:' <<<"$output") == 1 ]]
  # Compilers differ in how much of the source they quote, so that is not counted.
  (($(grep -cvE '^ *[0-9]* \||^(In file included| +) from ' <<<"$output") <= 26))
}

@test "a rule with no moves" {
  rejects "a rule needs a const for_each_move" 'struct rule {}; int main() { ta::game{rule{}}.outcome({1, 2}); }'
}

@test "heaps that are not integers" {
  rejects "a position must be a range of integers" 'int main() { ta::game{ta::nim{}}.winning_move(std::vector<double>{1}); }'
}

@test "a convention that is none" {
  rejects "the convention must be" 'int main() { ta::game{ta::nim{}, true}.outcome({1}); }'
}

@test "a Grundy value in misere play" {
  rejects grundy_values_need_normal_play 'int main() { ta::game{ta::nim{}, ta::misere}.grundy({1}); }'
}

@test "an attempt that returns nothing" {
  rejects returns_a_value 'int main() { ta::game{ta::nim{}}.attempt(100, [] {}); }'
}

@test "a state that cannot be hashed" {
  rejects "a state needs operator== and a std::hash" \
    'struct rule { struct state {}; void for_each_option(state, auto) const {} }; ta::game game{rule{}};'
}

@test "NIM.BAS on a rule that it cannot play" {
  rejects "nim_bas plays only nim and take_up_to" 'int main() { ta::rng rng{1}; ta::nim_bas{}(ta::game{ta::octal{"0.77"}}, {5}, rng); }'
}

@test "a strategy with the wrong call shape" {
  rejects strategy_for 'int main() { ta::play_match(ta::game{ta::nim{}}, {5}, 7, ta::optimal{}, 1, 1); }'
}

@test "counting, or listing lost positions, in a game on states" {
  rule='struct rule { using state = int; void for_each_option(int, auto) const {} };'
  rejects "needs a game on heaps" "$rule int main() { ta::count_positions(ta::game{rule{}}, ta::outcome::win, {}, 7); }"
  rejects is_played_on_heaps "$rule int main() { ta::losing_positions(ta::game{rule{}}, 3); }"
}

@test "an older standard, from any front header" {
  for header in "$BATS_TEST_DIRNAME"/../include/takeaway/*.hpp; do
    printf '#include <takeaway/%s>\nint main() { takeaway::game{takeaway::nim{}}; }\n' "${header##*/}" >wrong.cpp
    run -1 "$CXX" -std=c++17 -fsyntax-only -I"$BATS_TEST_DIRNAME/../include" wrong.cpp
    [[ $(grep -E 'error:|warning:' <<<"$output") =~ ^[^$'\n']*'takeaway needs C++20'[^$'\n']*$ ]]
  done
}

@test "a rule whose header is missing" {
  printf '#include <takeaway/nim.hpp>\nint main() { takeaway::game{[](std::size_t, auto) {}}.outcome({1}); }\n' >wrong.cpp
  run -1 "$CXX" -std=c++20 -fsyntax-only -I"$BATS_TEST_DIRNAME/../include" wrong.cpp
  [[ $(grep -m1 'error:' <<<"$output") == *"include the header for this kind of rule"* ]]
}
