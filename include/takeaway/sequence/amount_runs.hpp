#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/budget.hpp"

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
  } else if constexpr (requires {
                         amounts.for_each_run(last, std::declval<bool (*)(amount_run)>());
                       }) {
    std::vector<amount_run> runs;
    bool in_order = true;
    amounts.for_each_run(last, [&](amount_run run) {
      in_order = in_order && (runs.empty() || run.least > runs.back().most);
      if (runs.empty() || runs.back().most + 1 != run.least) runs.push_back(run);
      runs.back().most = run.most;
      return meter.charge(price::tried_amount) &&
             meter.can_hold((in_order ? 2 : 5) * sizeof run * runs.size());
    });
    if (in_order || !meter.charge(price::sorted_move * runs.size())) return runs;
    return amount_set(runs).runs();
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
