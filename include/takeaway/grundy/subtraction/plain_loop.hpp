#pragma once

#include <span>
#include <vector>

#include "takeaway/grundy/value_store.hpp"

namespace takeaway::detail {

/// `amounts` is in rising order.
TAKEAWAY_LAZY
void extend_by_subtracting(const std::vector<std::size_t>& amounts, value_store& values,
                           std::size_t size, budget& meter) {
  // A new value is at most the number of amounts. An old one may have come from a file.
  std::vector<std::size_t> reached_by(std::max<std::size_t>(amounts.size(), values.ceiling()) + 2);
  std::size_t usable = 0;
  for (std::size_t heap = values.size(); heap < size; ++heap) {
    while (usable < amounts.size() && amounts[usable] <= heap) ++usable;
    meter.report_heap(heap);
    meter.spend(4 + usable);
    std::size_t mex = 0;
    values.visit([&, ceiling = values.ceiling()](const auto* value) {
      if (ceiling < 64) {
        std::uint64_t reached = 0;
        for (std::size_t i = 0; i < usable; ++i) {
          reached |= std::uint64_t{1} << value[heap - amounts[i]];
        }
        mex = static_cast<std::size_t>(std::countr_one(reached));
        return;
      }
      for (const std::size_t amount : std::span(amounts.data(), usable)) {
        reached_by[value[heap - amount]] = heap + 1;
      }
      while (reached_by[mex] == heap + 1) ++mex;
    });
    values.push_back(mex, meter);
  }
}

}  // namespace takeaway::detail
