#pragma once

#include <cstdint>

#include "takeaway/base/heap.hpp"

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

namespace detail {

/// G(heap), given `value(n)` for the heaps below the end of the period's first round.
template <heap_type N, class Value>
constexpr N value_through(const period& cycle, const N& heap, Value value) {
  if (heap < cycle.start) return N(value(clamped(heap)));
  const N past = heap - cycle.start;
  const N first(value(cycle.start + remainder(past, cycle.length)));
  return cycle.saltus == 0 ? first : N(first + past / cycle.length * cycle.saltus);
}

}  // namespace detail
}  // namespace takeaway
