#pragma once

#include <string>

#include "takeaway/core/period.hpp"
#include "takeaway/rules/coded_rule.hpp"

namespace takeaway {

/// Take any amount from one heap. A heap is its own Grundy value.
struct nim : detail::lists_moves<nim>, detail::every_amount {
  static std::string name() { return "nim"; }
  static constexpr takeaway::period period() { return {0, 1, 1}; }

  template <heap_type N>
  static constexpr unsigned digit(const N& amount) {
    return amount == 0 ? 0 : detail::plain_take;
  }

  template <heap_type N>
  static constexpr N grundy(const N& heap) {
    return heap;
  }

  /// Calls `visit(take, {parts...})` for each move to `value`, in order, while it returns true.
  template <heap_type N, class Visit>
  static bool for_each_move_to(const N& heap, const N& value, Visit&& visit) {
    using parts = std::initializer_list<N>;
    return value >= heap || visit(N(heap - value), value == 0 ? parts{} : parts{value});
  }
};

}  // namespace takeaway
