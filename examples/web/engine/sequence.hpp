// The values of single heaps: their plot, their period, and what is rare or lost among them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "points.hpp"
#include "setup.hpp"
#include "takeaway/grundy.hpp"
#include "takeaway/misere.hpp"

namespace web {

/// `for_each_value(visit)` calls `visit(heap, value)` for the heaps 0 to `last`.
template <class ForEachValue>
json values_json(const ForEachValue& for_each_value, std::uint64_t last,
                 const ta::statistics& space) {
  std::uint64_t largest = 0;
  std::uint64_t largest_at = 0;
  for_each_value([&](std::uint64_t heap, std::uint64_t value) {
    if (value > largest) largest_at = heap;
    largest = std::max(largest, value);
  });
  point_cloud losing(last, largest), rare(last, largest), common(last, largest);
  short_list<std::uint64_t> losing_heaps, rare_values, common_values;
  std::vector<std::uint64_t> first_values;
  std::uint64_t losing_count = 0;
  for_each_value([&](std::uint64_t heap, std::uint64_t value) {
    (value == 0 ? losing : space.is_rare(heap, value) ? rare : common).add(heap, value);
    // Odd heaps may go the opposite way, so each value is listed by how it is at an even heap.
    if (space.mask != 0) (space.is_rare(0, value) ? rare_values : common_values).add(value);
    if (value == 0) losing_heaps.add(heap);
    if (value == 0) ++losing_count;
    if (heap < most_listed) first_values.push_back(value);
  });
  const json sparse_space{{"mask", space.mask},
                          {"dependsOnParity", space.heap_parity != 0},
                          {"rareCount", space.rare_count},
                          {"lastRare", space.last_rare},
                          {"rareValues", rare_values.as_json()},
                          {"commonValues", common_values.as_json()}};
  return {{"kind", "values"},
          {"last", last},
          {"largest", largest},
          {"largestAt", largest_at},
          {"firstValues", first_values},
          {"points",
           {{"losing", losing.points()}, {"rare", rare.points()}, {"common", common.points()}}},
          {"period", nullptr},
          {"sparseSpace", space.mask != 0 ? sparse_space : json()},
          {"losingCount", losing_count},
          {"losingHeaps", losing_heaps.as_json()},
          {"isCutShort", false}};
}

inline json period_json(const std::optional<ta::period>& found) {
  if (!found) return nullptr;
  return {{"start", std::to_string(found->start)},
          {"length", std::to_string(found->length)},
          {"saltus", std::to_string(found->saltus)}};
}

/// A short plot rarely holds the proof of its own period, so a second search goes a little further.
/// Whichever search saw more heaps has the say.
inline ta::period_search search_for_period(ta::grundy_stream& values, std::uint64_t last) {
  constexpr std::uint64_t least_searched = 20'000;
  const ta::period_search plotted = values.find_period(last);
  if (plotted.proved || plotted.searched_to >= least_searched) return plotted;
  const ta::period_search further = ta::find_period(
      values.rule(), least_searched, {.max_work = short_thought, .max_bytes = most_bytes});
  return further.proved || further.searched_to > plotted.searched_to ? further : plotted;
}

/// There is no limit on the work, as the page shows its progress and can cancel it.
inline json normal_values_json(const ta::any_heap_rule& rule, std::uint64_t last) {
  const auto report = [&](const ta::progress& done) {
    report_progress(share_of(done.heaps, last));
    return true;
  };
  ta::grundy_stream values(
      rule, {.max_work = ta::unlimited, .max_bytes = most_bytes, .on_progress = report});
  const ta::period_search search = search_for_period(values, last);
  values.extend_to(last);
  const auto for_each_value = [&](const auto& visit) {
    values.for_each_span(0, last, [&](std::uint64_t heap, auto span) {
      for (const std::uint64_t value : span) visit(heap++, value);
    });
  };
  // Values that rise for ever have no rare ones.
  const bool rises = search.proved && search.proved->saltus != 0;
  json sequence =
      values_json(for_each_value, last, rises ? ta::statistics{} : values.statistics(last));
  sequence["period"] = {{"proved", period_json(search.proved)},
                        {"observed", period_json(search.observed)},
                        {"searchedTo", search.searched_to}};
  return sequence;
}

/// The search of a wild game grows fast with the heap, so the plot ends where its steps do.
inline json misere_values_json(const any_game& game, std::uint64_t last) {
  std::vector<std::uint64_t> values;
  const auto add_values = [&](ta::budget& meter) {
    while (values.size() <= last) {
      const std::uint64_t found = ta::misere_value_of(game, position{{values.size()}});
      if (meter.stopped()) break;
      values.push_back(found);
    }
    return true;
  };
  static_cast<void>(game.attempt(long_thought, [&] { return game.as_one_question(add_values); }));
  const auto for_each_value = [&](const auto& visit) {
    for (std::size_t heap = 0; heap < values.size(); ++heap) visit(heap, values[heap]);
  };
  json sequence = values_json(for_each_value, values.size() - 1, {});
  sequence["isCutShort"] = values.size() <= last;
  return sequence;
}

}  // namespace web
