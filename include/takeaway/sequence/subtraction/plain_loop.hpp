// The definition: G(n) is the least value that no option of n has. It serves subtraction games
// while they have too few heaps for the layers to pay, and once they have too many values.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/base/mex.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// Appends values until there are `size` or the meter stops. `amounts` is in rising order.
TAKEAWAY_LAZY
void extend_by_subtracting(std::span<const std::uint64_t> amounts, value_store& values,
                           std::size_t size, budget& meter) {
  std::vector<std::uint64_t> reached_by;  // for each value, 1 + the last heap with it as an option
  for (std::size_t heap = values.size(), usable = 0; heap < size; ++heap) {
    while (usable < amounts.size() && amounts[usable] <= heap) ++usable;
    meter.report_heap(heap);
    if (!meter.charge(price::table_entry + usable)) return;
    const std::uint64_t ceiling = values.ceiling();
    const bool fits_word = ceiling <= 64 && values.width() == 1;
    if (!fits_word && ceiling >= reached_by.size()) {
      if (!meter.can_hold(saturating_sum(values.bytes(), saturating_product(ceiling, 8)))) return;
      reached_by = std::vector<std::uint64_t>(static_cast<std::size_t>(ceiling) + 1);
    }
    const std::size_t least = values.visit([&](const auto* value) {
      const auto* const here = value + heap;
      if (sizeof *value == 1 && fits_word) {
        std::uint64_t reached = 0;
        for (const std::uint64_t amount : amounts.first(usable)) {
          reached |= std::uint64_t{1} << *(here - amount);
        }
        return static_cast<std::size_t>(std::countr_one(reached));
      }
      std::uint64_t* const stamps = reached_by.data();
      for (const std::uint64_t amount : amounts.first(usable)) stamps[*(here - amount)] = heap + 1;
      return mex([=](std::size_t option) { return stamps[option] == heap + 1; });
    });
    if (!values.push_back(least, meter)) return;
  }
}

}  // namespace takeaway::detail
