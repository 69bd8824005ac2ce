#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include "takeaway/core/position_rule.hpp"
#include "takeaway/rules/fibonacci_nim.hpp"
#include "takeaway/rules/moore.hpp"
#include "takeaway/rules/staircase.hpp"
#include "takeaway/rules/wythoff.hpp"
#include "takeaway/runtime/sum.hpp"

namespace takeaway {

/// A rule chosen at run time: any rule on heaps, a sum of them, or a game on a whole position.
class any_rule {
 public:
  template <heap_rule Rule>
  any_rule(const Rule& rule) : form_(sum{any_heap_rule(rule)}) {}
  TAKEAWAY_LAZY
  any_rule(const any_heap_rule& rule) : form_(sum{rule}) {}
  TAKEAWAY_LAZY
  any_rule(sum rules) : form_(std::move(rules)) {}
  template <position_rule Rule>
  any_rule(const Rule& rule) : form_(rule) {}

  /// For tables, periods, quotients and sums.
  /// Throws `input_error` unless this is one rule on heaps.
  TAKEAWAY_LAZY
  operator any_heap_rule() const {
    const any_heap_rule* rule = detail::only_term(as<sum>());
    if (rule == nullptr) {
      detail::raise(input_error("this needs one rule on single heaps, which " +
                                detail::in_quotes(name()) + " is not"));
    }
    return *rule;
  }

  /// The rule in the notation of `parse_rule`.
  TAKEAWAY_LAZY
  std::string name() const {
    return visit([](const auto& rule) { return rule.name(); });
  }

  /// A single rule on heaps is visited as a `sum` of one term.
  template <class Visit>
  auto visit(Visit&& with_rule) const -> std::invoke_result_t<Visit, const sum&> {
    return std::visit(std::forward<Visit>(with_rule), form_);
  }

  template <class Rule>
  const Rule* as() const noexcept {
    return std::get_if<Rule>(&form_);
  }

 private:
  std::variant<sum, wythoff, fibonacci_nim, moore, staircase> form_;
};

}  // namespace takeaway
