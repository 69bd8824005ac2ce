#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/move.hpp"
#include "takeaway/core/rng.hpp"

namespace takeaway::detail {

/// Uniform over all takes of 1..most[heap], of which there must be one. It never adds the counts,
/// so they may be as large as N allows.
template <heap_type N, random_source Source>
heap_move<N> random_take(const std::vector<N>& most, Source& source, budget& meter) {
  constexpr std::uint64_t price_of_word = 8;
  const N& largest = *std::max_element(most.begin(), most.end());
  while (meter.charge(price_of_word * words_in(largest))) {
    const auto heap = static_cast<std::size_t>(source.below(most.size()));
    if (const N less = random_below(largest, source); less < most[heap]) return {heap, N(less + 1)};
  }
  return {};
}

}  // namespace takeaway::detail
