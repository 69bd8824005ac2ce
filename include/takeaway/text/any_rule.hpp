// A rule of any built-in kind that is chosen at run time, or a sum of such rules.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/heaps/any_heap_rule.hpp"
#include "takeaway/positions/fibonacci_nim.hpp"
#include "takeaway/positions/moore.hpp"
#include "takeaway/positions/position_rule.hpp"
#include "takeaway/positions/staircase.hpp"
#include "takeaway/positions/wythoff.hpp"

namespace takeaway {

class any_rule;

/// The form that an `any_rule` has when it is a sum with a game on a whole position among its
/// terms. Its positions and moves are written as for `sum`.
class any_compound {
 public:
  /// Two or more, and none of them a sum.
  const std::vector<any_rule>& terms() const noexcept { return *terms_; }

  TAKEAWAY_LAZY
  std::string name() const {
    return detail::name_of_sum<detail::deferred<any_rule, Lazy>>(terms());
  }

 private:
  friend class any_rule;

  explicit any_compound(std::shared_ptr<const std::vector<any_rule>> terms)
      : terms_(std::move(terms)) {}

  std::shared_ptr<const std::vector<any_rule>> terms_;
};

namespace detail {

inline constexpr rule_list built_in_position_rules{
    written<wythoff>{"wythoff"},
    written<fibonacci_nim>{"fibonacci-nim"},
    written<moore>{"moore:2"},
    written<staircase>{"staircase"},
};

using position_forms = decltype(built_in_position_rules)::types;

}  // namespace detail

/// A rule chosen at run time: any rule on heaps, a game on a whole position, or a sum of those.
class any_rule {
 public:
  using chosen_at_run_time = void;
  template <heap_rule Rule>
    requires(!position_rule<Rule>)
  any_rule(const Rule& rule) : any_rule(any_heap_rule(rule)) {}
  TAKEAWAY_LAZY
  TAKEAWAY_ENTRY any_rule(const any_heap_rule& rule) : form_(std::in_place_type<sum>, sum{rule}) {}
  TAKEAWAY_LAZY
  TAKEAWAY_ENTRY any_rule(sum rules) : form_(std::in_place_type<sum>, std::move(rules)) {}
  template <position_rule Rule>
  TAKEAWAY_ENTRY any_rule(const Rule& rule) : form_(std::in_place_type<Rule>, rule) {}

  /// The sum of these rules, in which a term that is itself a sum stands for its own terms.
  TAKEAWAY_LAZY
  explicit any_rule(const std::vector<any_rule>& summands) : any_rule(sum_of<Lazy>(summands)) {}

  /// One rule for each list of a position.
  TAKEAWAY_LAZY
  std::vector<any_rule> terms() const {
    if (const auto* games = as<any_compound>()) return games->terms();
    if (const auto* rules = as<sum>())
      return std::vector<any_rule>(rules->terms().begin(), rules->terms().end());
    return std::vector<any_rule>(1, *this);
  }

  /// How many those are, without their copies.
  std::size_t term_count() const noexcept {
    if (const auto* games = as<any_compound>()) return games->terms().size();
    return as<sum>() != nullptr ? as<sum>()->terms().size() : 1;
  }

  /// Whether a position is a sum of its heaps.
  TAKEAWAY_LAZY
  bool is_on_heaps() const noexcept {
    return as<sum>() != nullptr;
  }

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
    return form_.visit([&](const auto& rule) -> decltype(auto) { return with_rule(rule); });
  }

  template <class Rule>
  const Rule* as() const noexcept {
    return form_.template get_if<Rule>();
  }

 private:
  TAKEAWAY_LAZY
  explicit any_rule(any_compound games)
      : form_(std::in_place_type<any_compound>, std::move(games)) {}

  /// Rules on heaps alone make a `sum`, whose misère play has more than search.
  TAKEAWAY_LAZY
  TAKEAWAY_ENTRY static any_rule sum_of(const std::vector<any_rule>& summands) {
    auto all = std::make_shared<std::vector<any_rule>>();
    std::vector<any_heap_rule> on_heaps;
    for (const any_rule& summand : summands) {
      for (any_rule& term : summand.terms<Lazy>()) {
        if (const sum* one = term.as<sum>()) on_heaps.push_back(one->terms()[0]);
        all->push_back(std::move(term));
      }
    }
    if (on_heaps.size() == all->size()) return sum(std::move(on_heaps));
    return all->size() == 1 ? all->front() : any_rule(any_compound(std::move(all)));
  }

  detail::position_forms::into<detail::one_of, sum, any_compound> form_;
};

}  // namespace takeaway
