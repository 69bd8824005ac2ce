# shellcheck shell=bash
# Shared by examples/run, tests/run, bench/run and .ci/run. It talks only on standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${TAKEAWAY_BUILD_DIR:-$root/.build/release}

# need PACKAGE...: installs those of these Debian packages that are missing. Elsewhere, names them.
need() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    [[ -f $build_dir/build.ninja ]] || echo "This needs your system's versions of these Debian packages: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing the missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  if ! { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"; } </dev/null >/dev/null; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
}

# build TARGET [CMAKE OPTION...]: builds quietly if there is nothing to do.
build() {
  local target=$1
  shift
  need g++ cmake ninja-build libboost-dev libcli11-dev nlohmann-json3-dev
  if [[ ! -f $build_dir/build.ninja || $(cat "$build_dir/options" 2>/dev/null) != "$*" ]]; then
    cmake -S "$root" -B "$build_dir" -G Ninja --log-level=WARNING "$@" >/dev/null
    echo "$*" >"$build_dir/options"
  fi
  [[ $(ninja -C "$build_dir" -n "$target") != *"no work to do"* ]] || return 0
  echo "Building $target, which takes a minute or more the first time." >&2
  ninja -C "$build_dir" -j "$(getconf _NPROCESSORS_ONLN)" "$target" >&2
}
