#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include "takeaway/runtime/sum.hpp"

namespace takeaway {
namespace detail {

template <bool MayBeMisere>
struct any_rule_engine;

template <class... Rules>
using sum_or = std::variant<sum, Rules...>;

}  // namespace detail

/// A rule chosen at run time: any rule on heaps, a sum of them, or a game on a whole position.
class any_rule {
 public:
  using chosen_at_run_time = void;
  template <bool MayBeMisere>
  using engine = detail::any_rule_engine<MayBeMisere>;

  template <heap_rule Rule>
    requires(!position_rule<Rule>)
  any_rule(const Rule& rule) : form_(sum{any_heap_rule(rule)}) {}
  TAKEAWAY_LAZY
  any_rule(const any_heap_rule& rule) : form_(sum{rule}) {}
  TAKEAWAY_LAZY
  any_rule(sum rules) : form_(std::move(rules)) {}
  template <position_rule Rule>
  any_rule(const Rule& rule) : form_(rule) {}

  /// Whether a position is a sum of its heaps.
  bool is_on_heaps() const noexcept { return as<sum>() != nullptr; }

  /// For tables, periods, quotients and sums. Raises `input_error` unless this is one rule on
  /// heaps.
  TAKEAWAY_LAZY
  const any_heap_rule& single_rule() const {
    if (!is_on_heaps()) detail::reject_as_single_rule(name());
    return as<sum>()->single_rule();
  }
  TAKEAWAY_LAZY
  operator any_heap_rule() const {
    return single_rule();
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
  detail::built_in_position_rules::into<detail::sum_or> form_;
};

}  // namespace takeaway
