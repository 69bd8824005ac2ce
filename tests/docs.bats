#!/usr/bin/env bats
# Checks the samples, links and names of the manual. tests/package/run runs the CMake samples.
load cli/helpers
load samples

root=$BATS_TEST_DIRNAME/..
pages=("$root/README.md" "$root"/docs/*.md "$root"/docs/api/*.md)

prose_of() { awk '/^```/ { in_code = !in_code; next } !in_code' "$1"; }

# The anchors that GitHub gives to a page's headings.
anchors_of() {
  prose_of "$1" | sed -n 's/^##* //p' | LC_ALL=C tr 'A-Z ' 'a-z-' | LC_ALL=C sed 's/[^a-z0-9_\x80-\xff-]//g'
}

# The names that the headers declare outside `detail`. As they are formatted, a declaration at
# namespace scope is a line that is not indented. Only a namespace of one declaration ends
# with no comment.
public_names() {
  find "$root/include" -name '*.hpp' -exec awk '
    /^namespace .*detail/ { hidden = 1 }
    /^\}  \/\/ namespace .*detail/ || $0 == "}" && before ~ /^[a-z].*;$/ { hidden = 0 }
    { before = $0 }
    hidden || !/^[A-Za-z[]/ || /^(namespace|template|static_assert|TAKEAWAY_COMPILED)|operator/ { next }
    sub(/ *( : |[(={;]).*/, "") && sub(/.*[^a-z0-9_]/, "") && NF' {} + | sort -u
}

# The code of the API reference.
declarations() { awk '/^```/ { in_code = !in_code; next } in_code' "$root/docs/api.md" "$root"/docs/api/*.md; }

words() { grep -oE '\w+' | sort -u; }

@test "the C++ samples compile, and their assertions hold" {
  blocks cpp "${pages[@]}"
  run_blocks has_includes  # one program would need over a gigabyte
}

@test "the commands print what the pages show" {
  run_commands "${pages[@]}"
}

@test "the table of win rates is the one that win_rates prints" {
  diff <(win_rates) <(sed -n '/^| Opponent | Coins/,/^$/{/^|/p}' "$root/docs/opponents.md")
}

@test "every link between the pages leads to a file, and to a heading in it" {
  for page in "${pages[@]}"; do
    while IFS='#' read -r path anchor; do
      target=$page
      [[ -z $path ]] || target=$(dirname "$page")/$path
      [[ -e $target ]] && { [[ -z $anchor ]] || anchors_of "$target" | grep -qxF "$anchor"; } ||
        echo "$page: $path#$anchor"
    done < <(prose_of "$page" | grep -oP '\]\(\K[^):]+(?=\))')
  done >broken
  diff /dev/null broken
}

@test "the reference declares every public name, and lists every front header" {
  public_names >names
  grep -qx parse_rule names
  diff /dev/null <(comm -23 names <(declarations | words))
  for header in "$root"/include/takeaway/*.hpp; do
    grep -qF "\`$(basename "$header")\`" "$root/docs/api.md" || { echo "$header" && false; }
  done
}

@test "the reference declares no function or type that the headers lack" {
  declarations | sed 's|//.*||' | grep -oP '\w+(?=\()|(class|struct|concept|using) \K[a-z]\w*' | words >names
  grep -qx parse_rule names
  diff /dev/null <(comm -23 names <(grep -rh '' "$root/include" | sed 's|//.*||' | words))
}
