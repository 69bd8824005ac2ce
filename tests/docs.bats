#!/usr/bin/env bats
# Runs the samples of the README and docs/. tests/package/run runs the CMake ones and their commands.
load cli/helpers

root=$BATS_TEST_DIRNAME/..

# blocks LANGUAGE: writes each such fenced block to a numbered file.
blocks() {
  awk -v fence="\`\`\`$1" '/^```$/ { file = "" } file { print > file } $0 == fence { file = sprintf("block%03d", ++n) }' \
    "$root/README.md" "$root"/docs/*.md
}

@test "the C++ samples compile, and their assertions hold" {
  blocks cpp
  # One program, as compiling the library is what takes the time. A sample with no main is a body.
  {
    echo '#include <cassert>'
    grep -h '^#include' block* | sort -u
    echo 'namespace ta = takeaway;'
    for block in block*; do
      echo "namespace $block {"
      grep -q '^int main()' "$block" || echo 'void run() {'
      sed -e '/^#include/d' -e 's/^int main()/void run()/' "$block"
      grep -q '^int main()' "$block" || echo '}'
      echo '}'
    done
    echo 'int main() {' && printf '%s::run();\n' block* && echo '}'
  } >samples.cpp
  "$CXX" -std=c++20 -pthread -I"$root/include" samples.cpp -o samples
  ./samples
}

@test "the commands print what the pages show" {
  blocks console
  for block in block*; do
    while IFS= read -r line; do
      [[ $line == '$ '* ]] || continue
      echo "$line"
      bash -c "${line#\$ }" </dev/null 2>&1 || true
    done <"$block" >printed
    diff "$block" printed
  done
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
