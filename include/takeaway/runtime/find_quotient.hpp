// The misère quotient of a rule on heaps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient/builder.hpp"
#include "takeaway/runtime/any_heap_rule.hpp"

namespace takeaway {
namespace detail {

/// The heaps of several rules are numbered together: size * rules + the index of the rule.
TAKEAWAY_LAZY
option_list options_among(const std::vector<any_heap_rule>& rules, std::size_t heap,
                          budget& meter) {
  option_list options;
  const std::size_t term = heap % rules.size();
  send_moves(rules[term], heap / rules.size(), [&](std::uint64_t /*amount*/, auto parts) {
    meter.spend(40);
    meter.hold(80 * options.size());
    auto& option = options.emplace_back(parts.begin(), parts.end());
    for (std::size_t& part : option) part = part * rules.size() + term;
  });
  return options;
}

/// What the period theorem needs to know, if it applies.
TAKEAWAY_LAZY
std::optional<move_bounds> bounds_of(const any_heap_rule& rule) {
  if (const auto* range = rule.as<take_range>()) return move_bounds{range->most(), 1};
  if (const auto* set = rule.as<subtraction>()) return move_bounds{set->amounts().largest(), 1};
  const auto* code = rule.as<octal>();
  if (code == nullptr || !code->tail().empty() || (code->all_bits() & unequal_parts) != 0) {
    return {};
  }
  return move_bounds{code->head().size() - 1, code->most_parts()};
}

TAKEAWAY_LAZY
quotient_builder<> quotient_builder_for(const std::vector<any_heap_rule>& rules) {
  const auto options = [rules](std::size_t heap) {
    const settings boundless{.max_work = unlimited, .max_bytes = unlimited};
    budget unmetered(boundless);  // the builder counts the options itself
    return options_among(rules, heap, unmetered);
  };
  return {options, rules.size() == 1 ? bounds_of(rules[0]) : std::nullopt};
}

}  // namespace detail

struct quotient_search {
  misere_quotient quotient;  ///< All that was proved.

  /// The limit that ended the search short of its goal, if one did.
  std::optional<resource> stopped_by = {};
};

/// Builds the quotient heap by heap, until it has a period or reaches `last_heap` or a limit.
template <heap_type H = std::uint64_t>
quotient_search find_quotient(const any_heap_rule& rule, const H& last_heap = unlimited,
                              const settings& chosen = {}) {
  detail::quotient_builder<> builder = detail::quotient_builder_for({rule});
  budget meter(chosen);
  if (builder.extend_to(detail::clamped(detail::checked_cast<H>(last_heap)), meter)) {
    return {builder.result()};
  }
  if (!meter.stopped_by()) meter.raise_if_stopped();  // a cancellation
  return {builder.result(), meter.stopped_by()};
}

}  // namespace takeaway
