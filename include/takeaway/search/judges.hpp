// What a search can work out about a state, from the same about its children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/core/play.hpp"
#include "takeaway/search/memo_search.hpp"

namespace takeaway::detail {

/// The least number that is not among `values`.
TAKEAWAY_LAZY
std::uint64_t mex(const std::vector<std::uint64_t>& values) {
  std::vector<bool> present(values.size() + 1);
  for (const std::uint64_t value : values) {
    if (value < present.size()) present[value] = true;
  }
  std::size_t least = 0;
  while (present[least]) ++least;
  return least;
}

struct outcome_judge {
  using value = outcome;
  bool last_loses = false;

  static bool settles(outcome option) noexcept { return option == outcome::loss; }

  outcome combine(children /*kind*/, const std::vector<outcome>& options) const noexcept {
    return loss_if(options.empty() ? !last_loses : !settles(options.back()));
  }
};

struct grundy_judge {
  using value = std::uint64_t;

  static value combine(children kind, const std::vector<value>& values) {
    if (kind == children::options) return mex(values);
    value total = 0;
    for (const value part : values) total ^= part;
    return total;
  }
};

}  // namespace takeaway::detail
