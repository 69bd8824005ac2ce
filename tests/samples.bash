# shellcheck shell=bash
# Runs the fenced samples of Markdown pages, in the current folder.

# blocks LANGUAGE PAGE...: writes each such fenced block to a numbered file.
blocks() {
  awk -v fence="\`\`\`$1" '/^```$/ { file = "" } file { print > file } $0 == fence { file = sprintf("block%03d", ++n) }' "${@:2}"
}

# What a sample includes: its own lines, and unless it is a whole program, those that the manual assumes.
includes_of() {
  {
    grep '^#include' "$1" || true
    if ! { grep -q '^#include' "$1" && grep -q '^int main()' "$1"; }; then
      printf '#include <%s>\n' cassert vector
      grep -q '^#include <takeaway/' "$1" || echo '#include <takeaway/takeaway.hpp>'
    fi
  } | sort -u
}

# Prints 1 if a sample has includes of its own, and else 0.
has_includes() { grep -c -m1 '^#include' "$1" || true; }

# run_blocks KEY: compiling is what takes the time, so the samples of which the command KEY prints the same
# share a program and their includes. The heavy parts come from the build's takeaway::compiled.
run_blocks() {
  local block program
  for block in block*; do
    program=samples$("$1" "$block" | cksum | cut -d' ' -f1)
    includes_of "$block" >>"$program.cpp"
    {
      echo "namespace $block {"
      grep -q '^int main()' "$block" || echo 'void run() {'
      sed -e '/^#include/d' -e 's/^int main()/void run()/' "$block"
      grep -q '^int main()' "$block" || echo '}'
      echo '}'
    } >>"$program.body"
    echo "$block::run();" >>"$program.calls"
  done
  for program in samples*.cpp; do
    printf '%s\n' 'namespace ta = takeaway;' "$(cat "${program%cpp}body")" "int main() { $(cat "${program%cpp}calls") }" >>"$program"
    # shellcheck disable=SC2086
    "$CXX" -std=c++20 $CXXFLAGS -w -pthread -DTAKEAWAY_COMPILED -I"$BATS_TEST_DIRNAME/../include" -idirafter "$BOOST_INCLUDE" \
      "$program" "$TAKEAWAY_LIBRARY" -o samples || return
    ./samples || return
  done
}

run_commands() {
  local block line
  blocks console "$@"
  for block in block*; do
    while IFS= read -r line; do
      [[ $line == '$ '* ]] || continue
      echo "$line"
      bash -c "${line#\$ }" </dev/null 2>&1 || true
    done <"$block" >printed
    diff "$block" printed || return
  done
}
