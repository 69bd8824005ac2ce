#!/usr/bin/env bats
# A sample that names its includes needs no others. docs.bats and release.bats run the samples side by side,
# and `.ci/check samples` runs this.
load cli/helpers
load samples

run_apart() {
  blocks cpp "$@"
  grep -L '^#include' block* | xargs rm -f
  run_blocks includes_of
}

@test "the samples of this manual and of the last release's compile with just their own includes" {
  run_apart "$BATS_TEST_DIRNAME"/../{README.md,docs/*.md,docs/api/*.md,tests/release/samples.md}
}

@test "a sample cannot borrow the include of another" {
  # shellcheck disable=SC2016
  printf '```cpp\n#include <takeaway/nim.hpp>\n%b\n```\n' '#include <set>\nstd::set<int> a;' 'std::set<int> b;' >page.md
  run -1 run_apart page.md
  [[ $output == *set* ]]
}
