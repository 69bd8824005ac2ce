#!/usr/bin/env bats
# What was written against release 1.0 keeps working.
load cli/helpers
load samples

@test "the samples of its manual compile and hold, and its seeded games repeat" {
  run_programs "$BATS_TEST_DIRNAME/release/samples.md"
}

@test "the command prints the same JSON and the same seeded games" {
  run_commands "$BATS_TEST_DIRNAME/release/commands.md"
}
