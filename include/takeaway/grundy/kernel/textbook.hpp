// The definition: G(n) is the least value that no option of n has. It serves users' rules, and
// subtraction games while they are too small or too wide for the other methods.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/grundy/value_store.hpp"
#include "takeaway/rules/user_rule.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
void extend_by_listing(const user_rule<>& rule, value_store& values, std::size_t size,
                       budget& meter) {
  // For each value, 1 + the last heap that had it as an option.
  std::vector<std::size_t> reached_by;
  const move_sink::receiver mark = [&](std::uint64_t, std::span<const std::uint64_t> parts) {
    std::uint64_t value = 0;
    for (const std::uint64_t part : parts) value ^= values[part];
    reached_by[value] = values.size() + 1;
    meter.spend(4);
  };
  while (values.size() < size) {
    const std::size_t heap = values.size();
    meter.hold(values.bytes() + values.ceiling() * sizeof(std::size_t));
    reached_by.resize(values.ceiling() + 1);
    meter.reach(heap);
    meter.spend(16 + heap / 2);  // a rule may well try every amount before it lists a few
    rule.send_moves(heap, mark);
    std::size_t mex = 0;
    while (reached_by[mex] == heap + 1) ++mex;
    values.push_back(mex, meter);
  }
}

/// `amounts` is in rising order.
TAKEAWAY_LAZY
void extend_by_subtracting(const std::vector<std::size_t>& amounts, value_store& values,
                           std::size_t size, budget& meter) {
  // A new value is at most the number of amounts. An old one may have come from a file.
  std::vector<std::size_t> reached_by(std::max<std::size_t>(amounts.size(), values.ceiling()) + 2);
  std::size_t usable = 0;
  for (std::size_t heap = values.size(); heap < size; ++heap) {
    while (usable < amounts.size() && amounts[usable] <= heap) ++usable;
    meter.reach(heap);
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
