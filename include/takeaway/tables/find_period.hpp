// The search for a period. "Not proved" is an answer, not an error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "takeaway/sequence/subtraction/outcome_sieve.hpp"
#include "takeaway/tables/grundy_stream.hpp"

namespace takeaway {

/// Computes Grundy values until they prove a period, or up to `last_heap` or a limit.
TAKEAWAY_LAZY
period_search find_period(const any_heap_rule& rule, std::uint64_t last_heap = unlimited,
                          settings chosen = {}) {
  return detail::value_stream<Lazy>(rule, std::move(chosen)).find_period(last_heap);
}

/// The period of wins and losses of single heaps in a finite subtraction game. It may be far
/// shorter than the period of the Grundy values. The search ends at `last_heap` or a limit.
TAKEAWAY_LAZY
period_search find_outcome_period(const any_heap_rule& rule, any_play play = normal,
                                  const settings& chosen = {},
                                  std::uint64_t last_heap = unlimited) {
  detail::check_facts(rule, unlimited);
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
  detail::outcome_sieve<Lazy> sieve;
  const bool is_set_up = sieve.set_up(set->amounts().runs(), play.is_misere(), meter);
  period_search search;
  const std::uint64_t end = detail::saturating_sum(last_heap, 1);
  for (std::uint64_t size = 0; is_set_up && !search.proved && size < end;) {
    size = (std::min)(end, (std::max)(2 * size, 64 + window));
    const bool decided = meter.charge(detail::saturating_product(size, price_a_heap)) &&
                         meter.can_hold(size > SIZE_MAX ? unlimited : 0) &&
                         sieve.extend_to(size - 1, meter);
    if (!decided) break;
    const detail::repeat_finder<const detail::lost_heaps&> finder(sieve.lost(),
                                                                  static_cast<std::size_t>(size));
    search.proved = finder.find(static_cast<std::size_t>((std::min)(window, size)), SIZE_MAX);
    search.searched_to = size - 1;
  }
  search.stopped_by = meter.stopped_by();
  if (!search.stopped_by) meter.raise_if_stopped();  // it was cancelled
  return search;
}

}  // namespace takeaway
