#pragma once

/// The rounds of a slow test. CI's unoptimised and emulated builds play only the first few.
constexpr int rounds(int all) {
#if defined(TAKEAWAY_FEW_ROUNDS)
  return (all + 7) / 8;
#else
  return all;
#endif
}
