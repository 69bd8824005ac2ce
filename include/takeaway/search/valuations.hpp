// What `memo_search` can work out about a state, from the same about its options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/base/mex.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/search/memo_search.hpp"

namespace takeaway::detail {

/// The least number that is not among `values`.
TAKEAWAY_LAZY
std::uint64_t mex_of(const std::vector<std::uint64_t>& values) {
  std::vector<bool> present(values.size() + 1);
  for (const std::uint64_t value : values) {
    if (value < present.size()) present[static_cast<std::size_t>(value)] = true;
  }
  return mex([&](std::size_t value) { return present[value]; });
}

struct outcome_valuation {
  using value = outcome;
  using tally = outcome;

  bool last_loses = false;

  template <class State>
  outcome start(const State& /*at*/) const noexcept {
    return loss_if(!last_loses);
  }

  static bool add(outcome& so_far, outcome option) noexcept {
    so_far = loss_if(option == outcome::win);
    return so_far == outcome::win;
  }

  static outcome finish(outcome found) noexcept { return found; }
};

TAKEAWAY_LAZY
struct grundy_valuation {
  using value = std::uint64_t;
  using tally = std::vector<value>;

  template <class State>
  static tally start(const State& /*at*/) {
    return {};
  }

  static bool add(tally& options, value option) {
    options.push_back(option);
    return false;
  }

  static value finish(const tally& options) { return mex_of<Lazy>(options); }
};

}  // namespace takeaway::detail
