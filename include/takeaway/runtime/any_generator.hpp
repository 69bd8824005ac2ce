// The generator of Grundy values for a rule chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "takeaway/engine/select.hpp"
#include "takeaway/grundy/bounded_generator.hpp"
#include "takeaway/grundy/code_generator.hpp"
#include "takeaway/grundy/formula_generator.hpp"
#include "takeaway/grundy/subtraction_generator.hpp"
#include "takeaway/runtime/any_heap_rule.hpp"

namespace takeaway::detail {

template <heap_rule Rule>
constexpr auto select_generator() {
  if constexpr (states_closed_form<Rule>) {
    return selected<formula_generator<Rule>>;
  } else if constexpr (states_amounts<Rule>) {
    return selected<subtraction_generator<amounts_of<Rule>>>;
  } else if constexpr (states_code<Rule>) {
    return selected<code_generator<>>;
  } else if constexpr (states_bounds<Rule>) {
    return selected<bounded_generator<Rule>>;
  } else {
    return selected<listing_generator<Rule>>;
  }
}

template <heap_rule Rule>
using generator_for = typename decltype(select_generator<Rule>())::type;

template <class... Rules>
using generator_of_each =
    typename type_set_of<generator_for<Rules>...>::template into<std::variant>;

/// Checks what a user's rule states, as far as `last_heap`. A game does that for itself.
TAKEAWAY_LAZY
bool check_user_facts(const any_heap_rule& rule, std::uint64_t last_heap, budget& meter) {
  if (const auto* listed = rule.as<user_rule>()) check_move_facts(*listed);
  const auto* solved = rule.as<solved_user_rule>();
  return solved == nullptr || checked_formula<solved_user_rule>(*solved).cover(last_heap, meter);
}

/// The variant of generators, behind a pointer so that only programs that use it build it.
template <class Lazy>
struct chosen_generator {
  typename deferred<all_heap_forms, Lazy>::template into<generator_of_each> chosen;
};

/// A `value_generator`. Its members are defined outside it, so that takeaway::compiled can hold
/// them.
TAKEAWAY_LAZY
class any_generator {
 public:
  explicit any_generator(const any_heap_rule& rule);
  any_generator(const any_generator&) = delete;

  bool has_period_theorem() const;
  std::optional<period> prove_period(const value_store& values) const;
  std::uint64_t bytes() const;
  bool extend(value_store& values, std::size_t size, budget& meter);

 private:
  // Never shared. Unlike a `unique_ptr`, it can be destroyed where the generators are not compiled.
  std::shared_ptr<chosen_generator<Lazy>> held_;
};

template <class Lazy>
any_generator<Lazy>::any_generator(const any_heap_rule& rule)
    : held_(new chosen_generator<Lazy>{rule.visit([]<class Rule>(const Rule& form) {
        return decltype(chosen_generator<Lazy>::chosen)(std::in_place_type<generator_for<Rule>>,
                                                        form);
      })}) {}

template <class Lazy>
bool any_generator<Lazy>::has_period_theorem() const {
  return std::visit([](const auto& each) { return each.has_period_theorem(); }, held_->chosen);
}

template <class Lazy>
std::optional<period> any_generator<Lazy>::prove_period(const value_store& values) const {
  return std::visit([&](const auto& each) { return each.prove_period(values); }, held_->chosen);
}

template <class Lazy>
std::uint64_t any_generator<Lazy>::bytes() const {
  return std::visit([](const auto& each) { return each.bytes(); }, held_->chosen);
}

template <class Lazy>
bool any_generator<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  return std::visit([&](auto& each) { return each.extend(values, size, meter); }, held_->chosen);
}

TAKEAWAY_COMPILED_ONCE(class any_generator<>);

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
  return any_generator<Lazy>(rule).has_period_theorem();
}

}  // namespace takeaway::detail
