#pragma once

#include <cstdint>
#include <vector>

#include "takeaway/core/amount_set.hpp"
#include "takeaway/core/budget.hpp"

namespace takeaway::detail {

/// Whether the set knows all of its runs, and need not be asked amount by amount.
template <class Amounts>
concept has_runs = std::same_as<Amounts, amount_set> || std::same_as<Amounts, amount_run> ||
                   std::same_as<Amounts, every_amount>;

/// The runs of a set, as far as `last` at least. They mean nothing if the meter has stopped.
template <amount_source Amounts>
std::vector<amount_run> runs_up_to(const Amounts& amounts, std::uint64_t last, budget& meter) {
  if constexpr (std::same_as<Amounts, amount_set>) {
    return amounts.runs();
  } else if constexpr (has_runs<Amounts>) {
    return {{amounts.at(std::uint64_t{0}), amounts.at(amounts.count_up_to(largest_amount) - 1)}};
  } else {
    std::vector<amount_run> runs;
    const std::uint64_t count = amounts.count_up_to(last);
    for (std::uint64_t index = 0; index < count && meter.charge(price::tried_amount); ++index) {
      const std::uint64_t amount = amounts.at(index);
      if (!amounts.contains(amount)) continue;
      if (runs.empty() || runs.back().most + 1 != amount) runs.push_back({amount, amount});
      runs.back().most = amount;
    }
    return runs;
  }
}

}  // namespace takeaway::detail
