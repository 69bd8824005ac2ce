// Who wins each single heap of a subtraction game, at one bit a heap and with no Grundy values.
#pragma once

#include "takeaway/platform/enter.hpp"

#include <cstdint>
#include <type_traits>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/heaps/fact_check.hpp"
#include "takeaway/heaps/subtraction.hpp"
#include "takeaway/sequence/subtraction/outcome_sieve.hpp"

namespace takeaway {

class any_heap_rule;

/// Immutable, and so safe to share between threads.
class outcome_table {
 public:
  /// Raises `input_error` unless `rule` is a subtraction game, with a finite set or not. A rule
  /// that does not state its `amounts()` is read as an `any_heap_rule`, and needs that header.
  template <class Rule = any_heap_rule, heap_type H>
  outcome_table(const Rule& rule, const H& last_heap, any_play play = normal,
                const settings& chosen = {})
      : last_heap_(detail::checked_cast<std::uint64_t>(last_heap)),
        sieve_(detail::shared<detail::deferred<detail::outcome_sieve<>, Rule>>::make()) {
    detail::check_facts(rule, last_heap_);
    budget meter(chosen);
    const std::conditional_t<states_amounts<Rule>, Rule, any_heap_rule>& held = rule;
    detail::visit_heap_rule(held, [&]<class Form>(const Form& form) {
      if constexpr (states_amounts<Form>) {
        if (meter.can_hold(last_heap_ / 8))
          sieve_->cover(form.amounts(), last_heap_, play.is_misere(), meter);
      } else {
        const detail::deferred<any_heap_rule, Form>& named = held;
        detail::raise(input_error("wins and losses alone decide only subtraction games, and " +
                                  detail::in_quotes(named.name()) + " is not one"));
      }
    });
    meter.raise_if_stopped();
    sieve_->rest();
  }

  /// Whether a rule chosen at run time is a subtraction game.
  template <std::same_as<any_heap_rule> Rule>
  static bool accepts(const Rule& rule) {
    return rule.visit([]<class Form>(const Form& /*form*/) { return states_amounts<Form>; });
  }

  std::uint64_t last_heap() const noexcept { return last_heap_; }

  template <heap_type H>
  outcome operator[](const H& heap) const {
    const auto size = detail::checked_cast<std::uint64_t>(heap);
    if (size > last_heap_) reject_past_end(size);
    return detail::loss_if(sieve_->is_lost(size));
  }

 private:
  /// Out of line, so that a look-up is short enough to be inlined.
  [[noreturn]] TAKEAWAY_COLD void reject_past_end(std::uint64_t heap) const {
    detail::raise(input_error(
        detail::joined({"the heap ", detail::decimal(heap), " is past the table, which ends at ",
                        detail::decimal(last_heap_)})));
  }

  std::uint64_t last_heap_;
  detail::shared<detail::outcome_sieve<>> sieve_;
};

}  // namespace takeaway

#include "takeaway/platform/leave.hpp"
