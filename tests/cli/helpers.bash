# shellcheck shell=bash disable=SC2154
bats_require_minimum_version 1.5.0

setup() { cd "$BATS_TEST_TMPDIR" || exit; }

needs_linux() { [[ $(uname) == Linux ]] || skip "this needs Linux"; }

# prints TEXT COMMAND...: the command succeeds and prints just that.
prints() {
  run -0 --separate-stderr "${@:2}"
  diff <(echo "$1") <(echo "$output")
}

# refuses STATUS TEXT COMMAND...: the command exits with the status, and its message has the text.
refuses() {
  run "-$1" --separate-stderr "${@:3}"
  [[ $stderr == *"$2"* ]] || { echo "expected '$2' in: $stderr" && false; }
}
