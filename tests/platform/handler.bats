#!/usr/bin/env bats
# Without exceptions an error goes to the handler, and a question under a limit stays clear of it.
# shellcheck disable=SC2154 # run sets stderr
load ../cli/helpers

setup_file() {
  "$CXX" -std=c++20 -fno-exceptions -fno-rtti -I"$BATS_TEST_DIRNAME/../../include" \
    "$BATS_TEST_DIRNAME/handler.cpp" -o "$BATS_FILE_TMPDIR/handler"
}

aborted=134
cause='a heap cannot be negative, but it is -3'

@test "by default the cause is printed, and the program aborts" {
  run -$aborted --separate-stderr "$BATS_FILE_TMPDIR/handler" default
  [[ $output == '' && $stderr == "takeaway: $cause" ]]
}

@test "a handler of the program's own gets the error, and may end the program" {
  run -7 "$BATS_FILE_TMPDIR/handler" exits
  [[ $output == "heard: $cause" ]]
}

@test "the program aborts if its handler returns" {
  run -$aborted "$BATS_FILE_TMPDIR/handler" returns
  [[ $output == "heard: $cause" ]]
}

@test "a null handler restores the default" {
  run -$aborted "$BATS_FILE_TMPDIR/handler" restored
  [[ $output == "takeaway: $cause" ]]
}

@test "a limit goes to the handler, unless the question is an attempt" {
  run -$aborted "$BATS_FILE_TMPDIR/handler" limit
  [[ ${lines[0]} == 'refused: the work limit of 100 steps'* ]]
  [[ ${lines[1]} == 'takeaway: the work limit of 200 steps'* ]]
}
