# shellcheck shell=bash disable=SC2154
# The checks of .ci/check that use other compilers than Debian's. Each generates optimised code and
# runs it, as a compiler's own faults show only then.

oldest_gcc=11 newest_gcc=16 newest_clang=23
packages_for+=([newest_gcc]="bats libxml2-utils bsdutils parallel")

# need_conda NAME PACKAGE...: installs the packages in .build/NAME.
need_conda() {
  [[ -f $root/.build/$1/installed ]] && return
  micromamba create --yes --quiet --prefix "$root/.build/$1" --override-channels --channel conda-forge "${@:2}" >&2
  touch "$root/.build/$1/installed"
}

newest=$root/.build/newest/bin
need_newest() { need_conda newest gxx=$newest_gcc clangxx=$newest_clang cmake libboost-devel cli11 nlohmann_json doctest; }

# try_compiler COMPILER [LIBRARY]: runs the manual's first program, header-only, and the one that
# uses every feature, with that build of takeaway::compiled or a new one.
try_compiler() {
  local compile=("$1" "${strict[@]}" -O2)
  awk '/^```$/ && open { exit } open; $0 == "```cpp" { open = 1 }' docs/getting-started.md >"$work/first.cpp"
  "${compile[@]}" "$work/first.cpp" -o "$work/first"
  "$work/first"
  "${compile[@]}" -DTAKEAWAY_COMPILED tests/platform/every_feature.cpp "${2:-include/takeaway/compiled.cpp}" -o "$work/every_feature"
  "$work/every_feature"
}

# The README's first command with today's CMake and libraries too, and the tests of the command.
newest_gcc() {
  need_newest
  local build=$root/.build/ci-newest
  PATH=$newest:$PATH CXX=g++ CXXFLAGS=$warnings TAKEAWAY_BUILD_DIR=$build examples/run solve nim 1 3 5 6 --misere
  ninja -C "$build" marienbad nim_bas
  PATH=$build/bin:$PATH bats --print-output-on-failure tests/cli
  try_compiler "$newest/g++" "$build/libtakeaway_compiled.a"
}

newest_clang() {
  need_newest
  try_compiler "$newest/clang++"
}

# It takes a minute or two for each, so .ci/run leaves it out.
every_gcc() {
  local version
  for ((version = oldest_gcc; version <= newest_gcc; ++version)); do
    need_conda gcc-$version gxx=$version
    try_compiler "$root/.build/gcc-$version/bin/g++"
    echo "GCC $version: ok"
  done
}
