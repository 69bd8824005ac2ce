// The options of single heaps, in the form that quotients and the misère search take.
//
// The heaps of several rules are numbered together: size * rules + the index of the rule.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/misere/number_lists.hpp"

namespace takeaway::detail {

/// Several rules side by side.
template <class Rule>
concept has_terms = !heap_rule<Rule> && requires(const Rule& rule) { rule.terms(); };

template <class Rule>
option_list options_of_term(const Rule& rule, std::size_t heap, std::size_t terms, budget& meter) {
  option_list options;
  std::vector<std::uint32_t> option;
  const auto keep = [&](std::uint64_t /*amount*/, std::span<const std::uint64_t> parts) {
    option.clear();
    for (const std::uint64_t part : parts) {
      option.push_back(static_cast<std::uint32_t>(part * terms + heap % terms));
    }
    return meter.charge(price::allocation) && options.add(option, meter);
  };
  if (heap < terms) return options;
  visit_heap_rule(rule, [&](const auto& form) {
    list_moves(form, heap / terms, parts_visitor<std::uint64_t>(keep));
  });
  return options;
}

/// They mean nothing if the meter has stopped.
template <class Rule>
option_list options_of(const Rule& rule, std::size_t heap, budget& meter) {
  if constexpr (has_terms<Rule>) {
    const std::size_t terms = rule.terms().size();
    return options_of_term(rule.terms()[heap % terms], heap, terms, meter);
  } else {
    return options_of_term(rule, heap, 1, meter);
  }
}

/// What the period theorem needs to know. It does not apply to several rules.
template <class Rule>
std::optional<move_bounds> quotient_bounds(const Rule& rule) {
  if constexpr (has_terms<Rule>) {
    return rule.terms().size() == 1 ? quotient_bounds(rule.terms()[0]) : std::nullopt;
  } else {
    return visit_heap_rule(rule, [](const auto& form) { return bounds_of(form); });
  }
}

}  // namespace takeaway::detail
