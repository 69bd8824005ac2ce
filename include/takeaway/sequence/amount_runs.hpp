// Any set of amounts as a list of runs, which is all that the methods for subtraction games read.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/ledger.hpp"

namespace takeaway::detail {

/// In rising order, with gaps.
using run_span = std::span<const amount_run>;

/// Puts runs that came in any order, and may overlap, into rising order with gaps.
TAKEAWAY_LAZY
void join_runs(counted_array<amount_run>& runs, budget& meter) {
  const auto touch = [](const amount_run& a, const amount_run& b) { return b.least <= a.most + 1; };
  if (std::adjacent_find(runs.begin(), runs.end(), touch) == runs.end()) return;
  if (!meter.charge(price::sorted_move * runs.size())) return;
  sort_runs<Lazy>(runs);
  std::size_t last = 0;
  for (const amount_run run : runs) {
    if (!touch(runs[last], run)) runs[++last] = run;
    runs[last].most = (std::max)(runs[last].most, run.most);
  }
  runs.cut_to(last + 1);
}

/// The runs of a set, as far as `last` at least. They mean nothing if the meter has stopped.
inline run_span runs_up_to(const amount_set& amounts, std::uint64_t /*last*/, budget& /*meter*/) {
  return amounts.runs();
}

template <amount_source Amounts>
counted_array<amount_run> runs_up_to(const Amounts& amounts, std::uint64_t last, budget& meter) {
  counted_array<amount_run> runs;
  const auto add = [&](amount_run run) {
    if (runs.empty() || runs.back().most + 1 != run.least) return runs.push_back(run, meter);
    runs.back().most = run.most;
    return true;
  };
  if constexpr (has_runs<Amounts>) {
    add({amounts.at(std::uint64_t{0}), amounts.at(amounts.count_up_to(largest_amount) - 1)});
  } else if constexpr (requires {
                         amounts.for_each_run(last, std::declval<bool (*)(amount_run)>());
                       }) {
    amounts.for_each_run(
        last, [&](amount_run run) { return meter.charge(price::tried_amount) && add(run); });
    join_runs(runs, meter);
  } else {
    const std::uint64_t count = amounts.count_up_to(last);
    for (std::uint64_t index = 0; index < count && meter.charge(price::tried_amount); ++index) {
      const std::uint64_t amount = amounts.at(index);
      if (amounts.contains(amount)) add({amount, amount});
    }
  }
  return runs;
}

/// Appends the amounts of `run` that are below `end`. False if the meter stopped.
inline bool list_amounts(amount_run run, std::uint64_t end, counted_array<std::uint64_t>& amounts,
                         budget& meter) {
  for (std::uint64_t amount = run.least; amount <= run.most && amount < end; ++amount) {
    if (!amounts.push_back(amount, meter)) return false;
  }
  return true;
}

}  // namespace takeaway::detail
