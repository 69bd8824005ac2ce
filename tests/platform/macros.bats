#!/usr/bin/env bats
# The headers survive the macros of the libraries that games are written with, and leave them as
# they were. `.ci/check macros` installs the libraries and runs this.
load ../cli/helpers

root=$BATS_TEST_DIRNAME/../..
options=(-std=c++20 -fPIC -I"$root/include" -isystem "/usr/include/$(g++ -print-multiarch)/qt6" -x c++)

# Those of raylib, Unreal, Apple's and Microsoft's headers, and of ncurses as C sees it.
others='PI DEG2RAD RAD2DEG WHITE BLACK RED GREEN BLUE GRAY GOLD BLANK Camera MOUSE_LEFT_BUTTON
  check(x) checkf(...) checkSlow(x) verify(x) verifyf(...) ensure(x) ensureAlways(x) unimplemented() TEXT(x) INDEX_NONE
  require(x,y) nil Nil YES NO small hyper near far IN OUT OPTIONAL min(a,b) max(a,b)
  box(w,v,h) clear() erase() move(y,x) refresh()'

# The standard library comes first, as it does not survive all of these itself.
prelude() {
  printf '#include <%s>\n' bits/stdc++.h QtCore/QObject SDL2/SDL.h termios.h sys/ioctl.h sys/param.h unistd.h \
    X11/Xlib.h X11/Xutil.h X11/Xos.h ncurses.h term.h
  for macro in $others; do printf '#undef %s\n#define %s ] foreign [\n' "${macro%%(*}" "$macro"; done
}

macros_of() { "$@" -dM -E - | sort; }
names() { sed -E 's/^#define (\w+).*/\1/' | sort -u; }

@test "every foreign macro that is a word of the library is set aside" {
  windows=(x86_64-w64-mingw32-g++-posix -std=c++20 -x c++)
  {
    comm -23 <(prelude | macros_of g++ "${options[@]}" | names) <(macros_of g++ "${options[@]}" <<<'#include <bits/stdc++.h>' | names)
    comm -23 <(macros_of "${windows[@]}" <<<'#include <windows.h>' | names) <(macros_of "${windows[@]}" <<<'#include <bits/stdc++.h>' | names)
  } | sort -u >foreign
  [[ $(grep -cxE 'slots|border|None|ECHO|SDL_INIT_VIDEO|GetObject' foreign) == 6 ]]
  grep -rhv '^#' "$root/include" | sed -E 's/"([^"\\]|\\.)*"//g; s|//.*||' | grep -oE '\b[A-Za-z]\w*' | sort -u >words
  # The library writes (std::min)(a, b), as the program's own calls must.
  diff /dev/null <(comm -12 foreign words | grep -vxF -e min -e max -f <(sed -n 's/^#undef //p' "$root/include/takeaway/platform/enter.hpp"))
}

@test "each front header sets them aside first, and gives them all back last" {
  sed -n 's/^#undef \(.*\)/#define \1 foreign/p' "$root/include/takeaway/platform/enter.hpp" | sort >defined
  for header in "$root"/include/takeaway/*.hpp; do
    echo "$header"
    [[ $(grep -m1 '^#include' "$header") == *platform/enter.hpp* && $(tail -1 "$header") == *platform/leave.hpp* ]]
  done
  { cat defined && echo '#include <takeaway/takeaway.hpp>'; } | macros_of g++ "${options[@]}" | grep ' foreign$' | diff defined -
}

@test "the library and its single header compile after all of them" {
  mkdir -p single/takeaway
  cmake -DINCLUDE="$root/include" -DOUTPUT=single/takeaway/takeaway.hpp -P "$root/.tools/cmake/single_header.cmake"
  { prelude && printf '%s\n' '#include <takeaway/takeaway.hpp>' '#if !defined(slots) || !defined(move)' '#error lost' '#endif' \
    'auto won = takeaway::game{takeaway::nim{}}.winning_move({1, 2});'; } >main.cpp
  g++ "${options[@]}" -fsyntax-only main.cpp
  clang++-19 -Isingle "${options[@]}" -fsyntax-only main.cpp
}
