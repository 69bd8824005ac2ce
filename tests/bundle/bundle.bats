#!/usr/bin/env bats
# examples/bundle makes files that fit a judge, compile with no include path, and run.
# shellcheck disable=SC2154 # run sets stderr
load ../cli/helpers

here=$BATS_TEST_DIRNAME
bundle=$here/../../examples/bundle

# submits PROGRAM MOST_BYTES [COMPILER [OPTION]]: the program's assertions hold in its bundle.
submits() {
  CXX=${3:-g++} "$bundle" "${@:4}" "$1" >submission.cpp
  (($(sed 's/$/\r/' submission.cpp | wc -c) <= $2))
  "${3:-g++}" -std=c++20 -Wall -Wextra -Wconversion -Wshadow -Werror submission.cpp -o submission
  ./submission
}

@test "Nim and ranges fit 64 KB, and the program's text is unchanged" {
  submits "$here/nim.cpp" 64000
  diff <(grep -v '^#include <takeaway/' "$here/nim.cpp") <(sed '/^\/\/ The takeaway library/,/^\/\/ The end of the takeaway/d' submission.cpp)
}

@test "outcome_table fits 64 KB, with no macro but the library's own" {
  submits "$here/outcomes.cpp" 64000
  run -1 grep -P '^#define (?!TAKEAWAY_)' submission.cpp
}

@test "a lambda rule fits 64 KB if it is abbreviated" { submits "$here/lambda.cpp" 64000 g++ --abbreviate; }

@test "clang and the awk of macOS make a bundle too" {
  mkdir tools && ln -s "$(command -v original-awk)" tools/awk
  PATH=$PWD/tools:$PATH submits "$here/outcomes.cpp" 64000 clang++-19
}

@test "a program with Boost and the kernels is told which limit it passes" {
  submits "$here/big.cpp" 512000 clang++-19 --abbreviate 2>said
  grep 'more than the 64 KB' said
  run -1 grep 512.KB said
}

@test "the whole library fits 512 KB if it is abbreviated" {
  stages=$here/../../.tools/bundle
  (cd "$here/../../include" && find takeaway -name '*.hpp' -exec awk -f "$stages/tokens.awk" {} +) >tokens
  awk -v abbreviate=1 -f "$stages/shorten.awk" /dev/null tokens >library
  (($(wc -c <library) > 200000 && $(wc -c <library) < 490000))
}

@test "other libraries' macros are set aside, and given back" {
  printf '%s\n' '#include <string>' '#define check(x) x = 0' '#define slots' '#include <takeaway/nim.hpp>' \
    'int main() { int slots check(zero); return takeaway::game{takeaway::nim{}}.moves({1}).empty() + zero; }' >main.cpp
  submits main.cpp 64000
}

@test "a header with no code is found all the same, and no other comes with it" {
  printf '%s\n' '#include <takeaway/takeaway.hpp>' 'int main() { return takeaway::move_bounds{0}.most_taken != 0; }' >main.cpp
  submits main.cpp 8000
}

@test "the program's own headers go in once, and what only looks like an include stays" {
  mkdir own
  printf '%s\n' '#pragma once' '#ifndef NO_GAMES' '#include <takeaway/nimber.hpp>' '#endif' 'constexpr takeaway::nimber two{2};' >own/two.hpp
  printf '%s\n' '#include "../own/two.hpp"' >own/again.hpp
  printf '%s\r\n' '/*' '#include <takeaway/nim.hpp>' '*/' 'const char* text = R"(' '#include "own/two.hpp"' ')";' \
    ' # include "own/two.hpp" // two' '#include "own/again.hpp"' 'int main() { return text[1] != 35 || two * two == two; }' >'my main.cpp'
  "$bundle" 'my main.cpp' >submission.cpp
  rm -r own
  grep '#include <takeaway/nim.hpp>' submission.cpp
  g++ -std=c++20 -Werror submission.cpp -o submission
  ./submission
}

@test "a program without the library is printed as it is" {
  echo 'int main() {}  // nothing' >main.cpp
  run -0 --separate-stderr "$bundle" main.cpp
  [[ $output == *$'int main() {}  // nothing' && ${#lines[@]} == 1 ]]
}

@test "bad input is refused with the cause, and prints no bundle" {
  refuses 1 usage "$bundle"
  refuses 1 usage "$bundle" a.cpp b.cpp
  refuses 1 "cannot read 'absent.cpp'" "$bundle" absent.cpp
  echo 'int main() { return absent; }' >main.cpp
  refuses 1 "'main.cpp' does not compile" "$bundle" main.cpp
  [[ $stderr == *absent* && $output == '' ]]
}
