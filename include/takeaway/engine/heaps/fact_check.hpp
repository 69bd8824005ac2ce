// The facts that a rule states are compared with the moves that it lists, on small heaps. That
// catches most slips. Beyond those heaps the facts are trusted.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/core/checked.hpp"
#include "takeaway/core/read_facts.hpp"

namespace takeaway::detail {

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
