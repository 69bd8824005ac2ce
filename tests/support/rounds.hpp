#pragma once

#include <doctest/doctest.h>

/// The rounds of a slow test. CI's unoptimised and emulated builds play only the first few.
constexpr int rounds(int all) {
#if defined(TAKEAWAY_FEW_ROUNDS)
  return (all + 7) / 8;
#else
  return all;
#endif
}

/// For a test that cannot be made shorter, and would take minutes in those builds.
inline doctest::skip needs_speed() { return {rounds(8) != 8}; }
