#pragma once

#include <cstdint>

namespace takeaway {

/// X(n + length) = X(n) + saltus for every heap n >= start. Both `start`, the preperiod, and
/// `length` are the least that hold, with heaps counted from 0.
struct period {
  std::uint64_t start = 0;
  std::uint64_t length = 1;
  std::uint64_t saltus = 0;

  /// The heap below start + length that stands where `heap` does in the period.
  constexpr std::uint64_t fold(std::uint64_t heap) const noexcept {
    return heap < start ? heap : start + (heap - start) % length;
  }

  friend constexpr bool operator==(const period&, const period&) = default;
};

}  // namespace takeaway
