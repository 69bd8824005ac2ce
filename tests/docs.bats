#!/usr/bin/env bats
# Runs the samples of the README and docs/. tests/package/run runs the CMake ones and their commands.
load cli/helpers
load samples

root=$BATS_TEST_DIRNAME/..

@test "the C++ samples compile, and their assertions hold" {
  run_programs "$root/README.md" "$root"/docs/*.md
}

@test "a sample cannot borrow the include of another" {
  # shellcheck disable=SC2016
  printf '```cpp\n#include <takeaway/nim.hpp>\n%b\n```\n' '#include <set>\nstd::set<int> a;' 'std::set<int> b;' >page.md
  run -1 run_programs page.md
  [[ $output == *set* ]]
}

@test "the commands print what the pages show" {
  run_commands "$root/README.md" "$root"/docs/*.md
}

@test "the table of win rates is the one that win_rates prints" {
  diff <(win_rates) <(sed -n '/^| Opponent | Coins/,/^$/{/^|/p}' "$root/docs/opponents.md")
}

@test "every link between the pages leads to a file" {
  for page in "$root/README.md" "$root"/docs/*.md; do
    while read -r link; do
      [[ -e $(dirname "$page")/$link ]] || { echo "$page: $link" && false; }
    done < <(grep -oP '\]\(\K[\w./-]+\.\w+' "$page")
  done
}
