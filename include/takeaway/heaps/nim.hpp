#pragma once

#include <string>

#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {

/// Take any amount from one heap. A heap is its own Grundy value.
struct nim : moves_from_amounts<nim> {
  using trusted_rule = nim;

  static std::string name() { return "nim"; }
  static constexpr every_amount amounts() { return {}; }
  static constexpr takeaway::period period() { return {0, 1, 1}; }

  template <heap_type N>
  static constexpr N grundy(const N& heap) {
    return heap;
  }

  template <heap_type N, class Take>
  static void for_each_move_to(const N& heap, const N& value, Take take) {
    if (value < heap) take(N(heap - value));
  }
};

}  // namespace takeaway
