// The generator of Grundy values for a rule chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "takeaway/heaps/any_heap_rule.hpp"
#include "takeaway/heaps/generators.hpp"
#include "takeaway/sequence/code_generator.hpp"
#include "takeaway/sequence/octal/plane_method.hpp"
#include "takeaway/sequence/subtraction_generator.hpp"

namespace takeaway::detail {

/// Checks what a user's rule states, as far as `last_heap`. A game does that for itself.
TAKEAWAY_LAZY
bool check_user_facts(const any_heap_rule& rule, std::uint64_t last_heap, budget& meter) {
  check_facts(rule, last_heap);
  return !meter.stopped();
}

TAKEAWAY_LAZY
std::unique_ptr<generator> generator_of(const any_heap_rule& rule) {
  return rule.visit([](const auto& form) { return make_generator(form); });
}
TAKEAWAY_COMPILED_ONCE(std::unique_ptr<generator> generator_of<>(const any_heap_rule&));

// What the tables ask about a run-time rule.

TAKEAWAY_LAZY
bool has_closed_form(const any_heap_rule& rule) {
  return rule.visit([]<class Rule>(const Rule&) { return states_closed_form<Rule>; });
}

TAKEAWAY_LAZY
std::optional<period> known_period(const any_heap_rule& rule) {
  return rule.visit([](const auto& form) { return stated_period(form); });
}

TAKEAWAY_LAZY
bool is_subtraction_game(const any_heap_rule& rule) {
  return rule.visit([]<class Rule>(const Rule&) { return states_amounts<Rule>; });
}

TAKEAWAY_LAZY
bool has_period_theorem(const any_heap_rule& rule) {
  return generator_of<Lazy>(rule)->has_period_theorem();
}

}  // namespace takeaway::detail
