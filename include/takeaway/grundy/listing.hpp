// The definition: G(n) is the least value that no option of n has. It serves users' rules, and
// subtraction games while they are too small or too wide for the other methods.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/grundy/value_store.hpp"
#include "takeaway/runtime/user_rule.hpp"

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
    meter.report_heap(heap);
    meter.spend(16 + heap / 2);  // a rule may well try every amount before it lists a few
    rule.send_moves(heap, mark);
    std::size_t mex = 0;
    while (reached_by[mex] == heap + 1) ++mex;
    values.push_back(mex, meter);
  }
}

}  // namespace takeaway::detail
