// Every front header includes this first, and leave.hpp last. In between, the macros that other
// libraries make of ordinary words are set aside. tests/platform/macros.bats names any that is
// missing here. The pairs nest, so neither file is included only once.

// A missing file is the one error after which a compiler says nothing more.
#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#include <takeaway needs C++20: compile with -std=c++20 or later>
#endif

// ncurses
#pragma push_macro("border")
#undef border
#pragma push_macro("box")
#undef box
#pragma push_macro("clear")
#undef clear
#pragma push_macro("columns")
#undef columns
#pragma push_macro("erase")
#undef erase
#pragma push_macro("lines")
#undef lines
#pragma push_macro("move")
#undef move
#pragma push_macro("refresh")
#undef refresh
#pragma push_macro("set_window")
#undef set_window
#pragma push_macro("timeout")
#undef timeout

// Qt
#pragma push_macro("emit")
#undef emit
#pragma push_macro("signals")
#undef signals
#pragma push_macro("slots")
#undef slots

// Unreal, and Apple's <AssertMacros.h>
#pragma push_macro("check")
#undef check
#pragma push_macro("ensure")
#undef ensure
#pragma push_macro("verify")
#undef verify

// X11
#pragma push_macro("index")
#undef index
#pragma push_macro("None")
#undef None
#pragma push_macro("Status")
#undef Status

// <windows.h>
#pragma push_macro("far")
#undef far
#pragma push_macro("near")
#undef near
#pragma push_macro("small")
#undef small
