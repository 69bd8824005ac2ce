// The facts that a rule states are compared with the moves that it lists, on small heaps. That
// catches most slips. Beyond those heaps the facts are trusted.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/core/checked.hpp"

namespace takeaway::detail {

inline constexpr std::uint64_t last_checked_heap = 32;

[[noreturn]] TAKEAWAY_COLD inline void reject_fact(const char* fact, std::uint64_t heap) {
  raise(input_error(joined({"the rule's ", fact, " disagrees with its moves at heap ",
                            decimal(heap), "; facts are checked up to heap ",
                            decimal(last_checked_heap), " and trusted beyond"})));
}

/// The moves that `list(visit)` gives in the fixed order, one after another as amount, count,
/// parts.
template <class List>
std::vector<std::uint64_t> spelled_out(const List& list) {
  std::vector<std::uint64_t> numbers;
  list([&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
    numbers.insert(numbers.end(), {amount, parts.size()});
    numbers.insert(numbers.end(), parts.begin(), parts.end());
    return true;
  });
  return numbers;
}

}  // namespace takeaway::detail
