# shellcheck shell=sh
# Shared by examples/run, tests/run, bench/run and .ci/. It talks only on standard error.
# It and the first three are POSIX shell, so that macOS's bash 3.2 runs them.

# shellcheck disable=SC3028,SC3054 # any other shell gives $0, a script one folder below the root
root=$(cd "$(dirname "${BASH_SOURCE:-$0}")/.." && pwd)
build_dir=${TAKEAWAY_BUILD_DIR:-$root/.build/release}

has() { command -v "$1" >/dev/null; }

# need PACKAGE...: installs those of these Debian packages that are missing, or Homebrew's versions
# of them. Elsewhere, names them.
need() {
  if has dpkg-query && has apt-get; then
    need_from_apt "$@"
  elif has brew; then
    need_from_brew "$@"
  elif [ ! -f "$build_dir/build.ninja" ]; then
    echo "This needs your system's versions of these Debian packages: $*" >&2
  fi
}

need_from_apt() (
  missing='' as_root=''
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing the missing packages:$missing" >&2
  [ "$(id -u)" = 0 ] || as_root=sudo
  # shellcheck disable=SC2086
  if ! { $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends $missing; } </dev/null >/dev/null; then
    echo "Could not install them. As root, run: apt-get install$missing" >&2
    return 1
  fi
)

formula_for() {
  case $1 in
    g++ | libxml2-utils | bsdutils) ;; # macOS or its command line tools have these
    ninja-build) echo ninja ;;
    libboost-dev) echo boost ;;
    libcli11-dev) echo cli11 ;;
    nlohmann-json3-dev) echo nlohmann-json ;;
    doctest-dev) echo doctest ;;
    libbenchmark-dev) echo google-benchmark ;;
    bats) echo bats-core ;;
    sed) echo gnu-sed ;;
    time) echo gnu-time ;;
    *) echo "$1" ;;
  esac
}

need_from_brew() (
  missing='' prefix=$(brew --prefix)
  for package in "$@"; do
    formula=$(formula_for "$package")
    [ -z "$formula" ] || [ -d "$prefix/opt/$formula" ] || missing="$missing $formula"
  done
  [ -n "$missing" ] || return 0
  echo "Installing the missing packages:$missing" >&2
  # shellcheck disable=SC2086
  if ! brew install $missing </dev/null >&2; then
    echo "Could not install them. Run: brew install$missing" >&2
    return 1
  fi
)

# build TARGET [CMAKE OPTION...]: builds quietly if there is nothing to do.
build() (
  target=$1
  shift
  need g++ cmake ninja-build libboost-dev libcli11-dev
  # What CMake has found belongs to one compiler, so with another it starts afresh.
  compiler=$(command -v "${CXX:-c++}") || compiler=${CXX:-}
  if [ "$(cat "$build_dir/compiler" 2>/dev/null)" != "$compiler" ]; then
    rm -rf "$build_dir/CMakeCache.txt" "$build_dir/CMakeFiles" "$build_dir/build.ninja"
  fi
  if [ ! -f "$build_dir/build.ninja" ] || [ "$(cat "$build_dir/options" 2>/dev/null)" != "$*" ]; then
    cmake -S "$root" -B "$build_dir" -G Ninja --log-level=WARNING "$@" >/dev/null
    echo "$*" >"$build_dir/options"
    echo "$compiler" >"$build_dir/compiler"
  fi
  if ninja -C "$build_dir" -n "$target" | grep 'no work to do' >/dev/null; then return 0; fi
  echo "Building $target, which takes a minute or more the first time." >&2
  ninja -C "$build_dir" -j "$(getconf _NPROCESSORS_ONLN)" "$target" >&2
)
