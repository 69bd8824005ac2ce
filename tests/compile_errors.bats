#!/usr/bin/env bats
# A usual slip gets one plain sentence as the first error from $CXX.
load cli/helpers

# The library is parsed once for all of them.
setup_file() {
  local header=$BATS_FILE_TMPDIR/library.hpp
  printf '#include <takeaway/takeaway.hpp>\nnamespace ta = takeaway;\n' >"$header"
  "$CXX" -std=c++20 -I"$BATS_TEST_DIRNAME/../include" -c -x c++-header "$header" -o "$header.gch"
}

# fails_with CHECK TEXT CODE: the code fails, and CHECK TEXT holds of what the compiler says.
fails_with() {
  echo "$3" >wrong.cpp
  run -1 "$CXX" -std=c++20 -fsyntax-only -w -I"$BATS_TEST_DIRNAME/../include" -include "$BATS_FILE_TMPDIR/library.hpp" wrong.cpp
  "$1" "$2"
}

is_first_error() {
  [[ $(grep -m1 'error:' <<<"$output") == *"takeaway: "*"$1"* ]]
}

is_in_only_error() {
  [[ $output == *"$1"* && $(grep -c 'error:' <<<"$output") == 1 ]]
  # Compilers differ in how much of the source they quote, so that is not counted.
  (($(grep -cE ': +(error|note|required|recursively|in |In )' <<<"$output") <= 26))
}

is_only_error() {
  is_first_error "$1"
  is_in_only_error "$1"
}

# rejects TEXT CODE
rejects() {
  fails_with is_only_error "$@"
}

on_states='struct rule { using state = int; void for_each_option(int, auto) const {} };'

@test "a move that may be empty, or is no move" {
  start='int main() { ta::game game{ta::nim{}}; std::vector<int> at{1};'
  rejects "test it and pass *move" "$start game.apply(at, game.winning_move(at)); }"
  rejects "test it and pass *move" "$on_states int main() { ta::game game{rule{}}; game.is_legal(1, game.winning_move(1)); }"
  rejects "a move must be of the type that moves() lists" "$start game.after(at, 1); }"
  rejects "for a const one use after" "$start game.apply(std::as_const(at), game.moves(at)[0]); }"
}

@test "a string for a rule" {
  for slip in 'ta::game{"kayles"}.outcome({1})' 'ta::game{ta::compound{std::string("nim"), ta::nim{}}}' \
    'ta::grundy_table{"0.77", 9}' 'ta::find_quotient("0.77")'; do
    rejects "a string is not a rule, so write takeaway::parse_rule(text)" "int main() { $slip; }"
  done
  rejects "test it and pass *rule" 'int main() { ta::game{ta::try_parse_rule("nim")}; }'
}

@test "a rule with a wrong signature" {
  play='ta::game game{rule{}};'
  rejects "a game needs a rule" 'struct rule {}; int main() { ta::game{rule{}}.outcome({1, 2}); }'
  rejects "for_each_move(std::size_t heap, auto take) const" "struct rule { void for_each_move(int, auto) {} }; $play"
  rejects "needs a type \`state\`" "struct rule { void for_each_option(int, auto) const {} }; $play"
  rejects "a rule on coins needs" "struct rule { void for_each_turn(int) const {} }; $play"
  rejects "a rule on a whole position needs" "struct rule { void apply(auto&, auto) const {} }; $play"
  rejects "a lambda for a rule must take" 'ta::game game{[](int heap) { return std::vector{heap}; }};'
  fails_with is_first_error "with whole numbers" 'int main() { ta::game{[](int heap, auto take) { take(heap / 2.0); }}.outcome({1}); }'
}

@test "a strategy that is called wrongly" {
  start='int main() { ta::game game{ta::nim{}}; std::vector<int> at{1}; ta::rng rng{1};'
  rejects "third argument is a generator" "$start ta::easy(game, at); }"
  rejects "first argument is a takeaway::game" "$start ta::easy(ta::nim{}, at, rng); }"
  rejects "cannot be const" "$start const ta::generous kind{1}; kind(game, at, rng); }"
}

@test "heaps that are not integers" {
  rejects "a position must be a range of integers" 'int main() { ta::game{ta::nim{}}.winning_move(std::vector<double>{1}); }'
}

@test "a convention that is none" {
  rejects "the convention must be" 'int main() { ta::game{ta::nim{}, true}.outcome({1}); }'
}

@test "a Grundy value in misere play" {
  rejects "misere play has no Grundy values" 'int main() { ta::game{ta::nim{}, ta::misere}.grundy({1}); }'
}

@test "an attempt that returns nothing" {
  fails_with is_in_only_error returns_a_value 'int main() { ta::game{ta::nim{}}.attempt(100, [] {}); }'
}

@test "a state that cannot be hashed" {
  fails_with is_first_error "a state needs operator== and a std::hash" \
    'struct rule { struct state {}; void for_each_option(state, auto) const {} }; ta::game game{rule{}};'
}

@test "NIM.BAS on a rule that it cannot play" {
  rejects "nim_bas plays only nim and take_up_to" 'int main() { ta::rng rng{1}; ta::nim_bas{}(ta::game{ta::octal{"0.77"}}, {5}, rng); }'
}

@test "a strategy with the wrong call shape" {
  fails_with is_in_only_error strategy_for 'int main() { ta::play_match(ta::game{ta::nim{}}, {5}, 7, ta::optimal{}, 1, 1); }'
}

@test "counting, or listing lost positions, in a game on states" {
  rejects "needs a game on heaps" "$on_states int main() { ta::count_positions(ta::game{rule{}}, ta::outcome::win, {}, 7); }"
  fails_with is_in_only_error is_played_on_heaps "$on_states int main() { ta::losing_positions(ta::game{rule{}}, 3); }"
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
