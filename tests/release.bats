#!/usr/bin/env bats
# What was written against release 1.1 keeps working.
load cli/helpers
load samples

@test "the samples of its manual compile and hold, and its seeded games repeat" {
  mkdir today
  (cd today && blocks cpp "$BATS_TEST_DIRNAME"/../{README.md,docs/*.md,docs/api/*.md} && cksum block* | cut -d' ' -f1,2 >sums)
  blocks cpp "$BATS_TEST_DIRNAME/release/samples.md"
  # docs.bats runs those that today's manual still has.
  for block in block*; do
    if grep -qxF "$(cksum <"$block")" today/sums; then rm "$block"; fi
  done
  run_blocks true
}

@test "the command prints the same JSON and the same seeded games" {
  run_commands "$BATS_TEST_DIRNAME/release/commands.md"
}
