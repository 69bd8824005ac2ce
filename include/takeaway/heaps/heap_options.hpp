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
#include "takeaway/misere/form_store.hpp"

namespace takeaway::detail {

/// Those of the heap with this number, from `list(size, note)`, which gives the parts of each move.
/// They mean nothing if the meter has stopped.
template <class List>
option_list options_of(std::size_t heap, std::size_t rules, budget& meter, const List& list) {
  option_list options;
  std::vector<std::uint32_t> option;
  const auto keep = [&](std::span<const std::uint64_t> parts) {
    option.resize(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      option[i] = static_cast<std::uint32_t>(parts[i] * rules + heap % rules);
    }
    return meter.charge(price::allocation) && options.add(option, meter);
  };
  if (heap >= rules) list(std::uint64_t{heap / rules}, parts_test<std::uint64_t>(keep));
  return options;
}

template <class Rule>
option_list options_of(const Rule& rule, std::size_t heap, budget& meter) {
  return options_of(heap, 1, meter, [&](std::uint64_t size, auto note) {
    const auto keep = [&](std::uint64_t /*amount*/, auto parts) { return note(parts); };
    const parts_visitor<std::uint64_t> visit = keep;
    visit_heap_rule(rule, [&](const auto& form) { list_moves(form, size, visit); });
  });
}

/// What the period theorem needs to know.
template <class Rule>
std::optional<move_bounds> quotient_bounds(const Rule& rule) {
  return visit_heap_rule(rule, [](const auto& form) { return bounds_of(form); });
}

}  // namespace takeaway::detail
