// The search for a period. "Not proved" is an answer, not an error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "takeaway/grundy/subtraction/outcome_sieve.hpp"
#include "takeaway/runtime/grundy_table.hpp"

namespace takeaway {

struct period_search {
  std::optional<period> proved = {};

  /// With no proof: a pattern that the values so far follow. It may break at the next heap.
  std::optional<period> observed = {};

  std::uint64_t searched_to = 0;  ///< The last heap that was computed.

  /// The limit that ended the search, if one did.
  std::optional<resource> stopped_by = {};
};

/// How far `find_period` looks by default when no theorem could prove a period.
inline constexpr std::uint64_t default_observation = 4000;

/// Computes Grundy values until they prove a period, or up to `last_heap` or a limit.
TAKEAWAY_LAZY
period_search find_period(const any_heap_rule& rule, std::uint64_t last_heap = unlimited,
                          settings chosen = {}) {
  if (const auto known = detail::known_period(rule)) return {.proved = known};
  const bool provable = detail::has_period_theorem(rule);
  chosen.use_period = provable;
  grundy_builder builder(rule, chosen);
  period_search search;
  try {
    builder.extend_to(provable || last_heap != unlimited ? last_heap : default_observation);
  } catch (const limit_error& stop) {
    search.stopped_by = stop.spent();
  }
  const detail::value_store& values = detail::table_access::values(builder.table());
  search.searched_to = values.size() - 1;
  search.proved = builder.table().period();
  // For the other rules a pattern this long would have been proved, and a saltus cannot occur.
  const auto* code = rule.as<octal>();
  if (!search.proved && (!provable || (code != nullptr && code->most_parts() == 3))) {
    search.observed = detail::find_rising_repeat(values, values.size() / 2 + 8, values.size() / 4);
  }
  return search;
}

/// The period of wins and losses of single heaps in a finite subtraction game. It may be far
/// shorter than the period of the Grundy values.
TAKEAWAY_LAZY
period_search find_outcome_period(const any_heap_rule& rule, any_play play = normal,
                                  const settings& chosen = {}) {
  const auto* range = rule.as<take_range>();
  const auto* set = rule.as<subtraction>();
  if (range == nullptr && set == nullptr) {
    detail::raise(input_error("a period of wins and losses needs a finite subtraction set, not " +
                              detail::in_quotes(rule.name())));
  }
  // Lost are the first L heaps of each round in normal play, and the next L in misère play.
  if (range != nullptr) return {.proved = range->period()};
  budget meter(chosen);
  const std::uint64_t window = set->amounts().largest();  // that many outcomes decide the next
  constexpr std::uint64_t price_a_heap = 2;               // of looking for a repeat
  detail::outcome_sieve<Lazy> sieve(set->amounts().runs(), play.is_misere());
  period_search search;
  for (std::uint64_t size = 64 + window; !search.proved; size *= 2) {
    const bool decided = meter.charge(detail::saturating_product(size, price_a_heap)) &&
                         meter.can_hold(size > SIZE_MAX ? unlimited : size / 8) &&
                         sieve.extend_to(size - 1, meter);
    if (!decided) break;
    const detail::repeat_finder<const detail::lost_heaps<Lazy>&> finder(
        sieve.lost(), static_cast<std::size_t>(size));
    search.proved = finder.find(static_cast<std::size_t>(window), SIZE_MAX);
    search.searched_to = size - 1;
  }
  search.stopped_by = meter.stopped_by();
  if (!search.stopped_by) meter.raise_if_stopped();  // it was cancelled
  return search;
}

}  // namespace takeaway
