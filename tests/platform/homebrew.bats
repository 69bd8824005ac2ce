#!/usr/bin/env bats
# The README's two commands on a machine that has Homebrew and no apt. brew and the build tools are
# stand-ins that write down how they were called.
# shellcheck disable=SC2016
load ../cli/helpers

stand_in() {
  printf '#!/bin/sh\necho "%s $*" >>"$CALLS"\n%s\n' "$1" "${2:-}" >"tools/$1"
  chmod +x "tools/$1"
}

# on_homebrew SCRIPT [ARGUMENT...]
on_homebrew() {
  mkdir -p tools build/bin
  for tool in cat dirname getconf grep mkdir rm; do ln -sf "$(command -v $tool)" tools; done
  stand_in brew 'if [ "$1" = --prefix ]; then echo "$PREFIX"; exit; fi
    [ -z "${OFFLINE:-}" ] && shift && for name; do mkdir -p "$PREFIX/opt/$name"; done'
  stand_in cmake
  stand_in ninja
  stand_in ctest 'echo "$PATH"'
  stand_in takeaway && mv tools/takeaway build/bin
  CALLS=$PWD/calls PREFIX="$PWD/home brew" TAKEAWAY_BUILD_DIR=$PWD/build PATH=$PWD/tools \
    "$BATS_TEST_DIRNAME/../../$1" "${@:2}"
}

@test "examples/run installs the missing formulae, once" {
  mkdir -p 'home brew/opt/cmake'
  on_homebrew examples/run solve nim 1 3
  on_homebrew examples/run
  [[ $(grep '^brew install' calls) == 'brew install ninja boost cli11' ]]
  grep -x 'takeaway solve nim 1 3' calls
}

@test "tests/run puts GNU's tools first" {
  run -0 on_homebrew tests/run
  grep -x 'brew install doctest bats-core jq parallel bash coreutils grep gnu-sed' calls
  [[ $output == *"home brew/opt/gnu-sed/libexec/gnubin:$PWD/tools" ]]
}

@test "a failed installation names the command to run, and builds nothing" {
  OFFLINE=1 run -1 on_homebrew examples/run
  [[ $output == *'Run: brew install cmake ninja boost cli11' ]]
  run -1 grep '^cmake' calls
}

@test "a build is configured again only for another compiler" {
  for compiler in old old new; do
    CXX=$compiler on_homebrew examples/run
    touch build/build.ninja build/CMakeCache.txt
  done
  [[ $(grep -c '^cmake' calls) == 2 ]]
}
