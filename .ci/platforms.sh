# shellcheck shell=bash disable=SC2154
# The checks of .ci/check that build for other targets. A build of all the tests takes minutes, so
# only the target that differs most gets one:
#
#            size_t  extensions  128 bits  exceptions  library                       tests
#   wasm     32      yes         built in  no          libc++ 13, no threads         all
#   bits32   32      no          portable  yes         libstdc++                     portability
#   windows  64      yes         built in  yes         libstdc++, after <windows.h>  portability
#
# `switches` compiles the library, without the tests, in the combination that these leave out.

packages_for+=(
  [arm]="g++-aarch64-linux-gnu qemu-user"
  [windows]="g++-mingw-w64-x86-64-posix wine wine64"
  [switches]=clang-19
  [bits32]="lib32stdc++-12-dev libc6-dev-i386"
  [wasm]="emscripten nodejs"
)

no_exceptions=(-fno-exceptions -fno-rtti -DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
iso=(-DTAKEAWAY_ISO_CPP -pedantic-errors)
# <asm/> comes from the 64-bit folder, as gcc-multilib, which links it, bars cross compilers.
x86=(-m32 -idirafter /usr/include/x86_64-linux-gnu)
zig=$root/.build/zig/bin/zig

# A cross compiler gets the header-only dependencies, and no other header of this system.
mkdir "$work/dependencies"
ln -s /usr/include/{boost,CLI,doctest,nlohmann} "$work/dependencies"
for_cross=("${for_tests[@]}" -isystem "$work/dependencies")

# Zig carries Apple's headers, and Debian has no package of it.
need_zig() { need_conda zig zig=0.15; }

# Names a program of the tests in tests/platform, and of one question to each feature.
portability_tests() {
  printf '%s\n' '#define main ask_every_feature' '#include "platform/every_feature.cpp"' '#undef main' \
    'TEST_CASE("every feature") { CHECK(ask_every_feature() == 0); }' >"$work/features.cpp"
  tests_unit "$root"/tests/platform/*_test.cpp "$work/features.cpp"
}

# Compiled only: nothing here can run it.
macos() {
  need_zig
  export ZIG_GLOBAL_CACHE_DIR=$work/zig ZIG_LOCAL_CACHE_DIR=$work/zig
  "$zig" c++ -target aarch64-macos "${for_cross[@]}" -O0 -g0 -fno-sanitize=all -c "$(one_unit takeaway_cli)" -o "$work/command.o"
}

# Only the tests of the code that has a vector kernel. `bits32` has ARM's unsigned char.
arm() {
  aarch64-linux-gnu-g++ "${for_cross[@]}" -O1 -static "$(tests_unit grundy/{kernel,outcome,subtraction}_test.cpp)" -o "$work/tests"
  run_tests qemu-aarch64 "$work/tests"
  # The plane kernel must have become NEON code.
  aarch64-linux-gnu-objdump -dC "$work/tests" |
    awk '/>:$/ { inside = /collect_options<256ul>, 16ul/ } inside && /orr\tv[0-9]+\.16b/ { found = 1 } END { exit !found }'
}

windows() {
  export WINEPREFIX=$work/wine WINEDEBUG=-all
  # <windows.h> declares `byte` and the like, which any local name may hide.
  x86_64-w64-mingw32-g++-posix "${for_cross[@]}" -static -Wa,-mbig-obj -Og -include windows.h -Wno-shadow \
    "$(portability_tests)" -o "$work/tests.exe"
  run_tests wine "$work/tests.exe"
  wineserver --wait
}

switches() {
  g++ "${strict[@]}" "${iso[@]}" -fno-exceptions -fno-rtti -fsyntax-only include/takeaway/compiled.cpp
  # -pedantic-errors lets names with two underscores pass, so look for them in what is compiled.
  g++ -std=c++20 -Iinclude "${iso[@]}" -E -fdirectives-only include/takeaway/compiled.cpp |
    awk '/^# [0-9]+ "/ { ours = /include\/takeaway\// } ours' | code_only | none_of "an extension under TAKEAWAY_ISO_CPP" "$extensions"
  # clang-cl and MSVC get the switch by themselves.
  clang-19 --target=x86_64-pc-windows-msvc -x c++ -dM -E -w include/takeaway/platform/config.hpp | grep TAKEAWAY_ISO_CPP >/dev/null
}

# The library must cut no number to size_t without a cast. The tests know their own sizes.
bits32() {
  g++ "${for_cross[@]}" "${x86[@]}" "${iso[@]}" -Og -funsigned-char -Wno-error={conversion,overflow} "$(portability_tests)" \
    -o "$work/tests" 2>"$work/log" || { grep -A3 'error' "$work/log" && return 1; }
  none_of "a narrowing conversion" 'include/takeaway/.*warning' <"$work/log"
  run_tests "$work/tests"
}

wasm() {
  local node=(node --no-experimental-fetch)
  export NODE_PATH=/usr/share/nodejs
  em++ "${for_cross[@]/-pthread/-msimd128}" "${no_exceptions[@]}" -Wno-conversion -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sNODERAWFS \
    -sEXIT_RUNTIME "$(all_tests)" -o "$work/tests.js"
  run_tests "${node[@]}" "$work/tests.js"
  # The CMake target must not turn threads on, as most pages cannot have them.
  mkdir "$work/page"
  printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(page CXX)' "add_subdirectory(\"$root\" takeaway)" \
    "add_executable(page \"$root/tests/package/consumer/main.cpp\" \"$root/tests/package/consumer/other.cpp\")" \
    'target_link_libraries(page takeaway::takeaway)' >"$work/page/CMakeLists.txt"
  emcmake cmake -S "$work/page" -B "$work/page" -G Ninja >/dev/null 2>&1
  ninja -C "$work/page" -j 1 >/dev/null
  none_of "a flag for threads" pthread <"$work/page/build.ninja"
  "${node[@]}" "$work/page/page.js"
}
