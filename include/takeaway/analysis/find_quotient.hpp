// The misère quotient of a rule on heaps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "takeaway/game/slips.hpp"
#include "takeaway/heaps/fact_check.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/misere/quotient_builder.hpp"

namespace takeaway {

struct quotient_search {
  misere_quotient quotient;  ///< All that was proved.

  /// The limit that ended the search short of its goal, if one did.
  std::optional<resource> stopped_by = {};
};

namespace detail {

/// What was proved by the time that the meter stopped, if it did.
template <class Rule>
misere_quotient build_quotient(const Rule& given, std::uint64_t last_heap, budget& meter) {
  const auto& rule = single_rule_of(given);
  check_facts(rule, unlimited);  // a period rests on the bounds
  const auto options = [&](std::size_t heap, budget& own) { return options_of(rule, heap, own); };
  quotient_builder<deferred<void, Rule>> builder(options, quotient_bounds(rule));
  static_cast<void>(builder.extend_to(last_heap, meter));
  return builder.result();
}

}  // namespace detail

/// Whether a theorem applies by which `find_quotient` can prove a period.
template <class Rule>
  requires heap_rule<Rule> || detail::holds_heap_rule<Rule>
bool can_prove_quotient_period(const Rule& rule) {
  return detail::quotient_bounds(detail::single_rule_of(rule)).has_value();
}

/// Builds the quotient heap by heap, until it has a period or reaches `last_heap` or a limit.
template <heap_type H = std::uint64_t, class Rule>
  requires heap_rule<Rule> || detail::holds_heap_rule<Rule>
quotient_search find_quotient(const Rule& rule, const H& last_heap = unlimited,
                              const settings& chosen = {}) {
  budget meter(chosen);
  const std::uint64_t last = detail::clamped(detail::checked_cast<H>(last_heap));
  quotient_search search{detail::build_quotient(rule, last, meter), meter.stopped_by()};
  if (!search.stopped_by) meter.raise_if_stopped();  // a cancellation
  return search;
}

template <detail::text_type Text>
quotient_search find_quotient(const Text& /*text*/, const auto&... /*others*/) {
  detail::reject_rule<Text>();
  return {};
}

}  // namespace takeaway
