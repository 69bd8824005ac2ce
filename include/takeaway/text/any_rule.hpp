// A rule of any built-in kind that is chosen at run time, or a sum of such rules.
#pragma once

#include <cstddef>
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
  const std::vector<any_rule>& terms() const noexcept { return terms_; }

  TAKEAWAY_LAZY
  std::string name() const {
    return detail::name_of_sum<detail::deferred<any_rule, Lazy>>(terms());
  }

 private:
  friend class any_rule;

  any_compound() = default;

  std::vector<any_rule> terms_;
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
  TAKEAWAY_ENTRY any_rule(const any_heap_rule& rule)
      : form_(std::in_place_type<sum>, std::vector(1, rule)) {}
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
    std::vector<any_rule> all;
    append_terms<Lazy>(all);
    return all;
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
    return form_.visit(with_rule);
  }

  template <class Rule>
  const Rule* as() const noexcept {
    return form_.template get_if<Rule>();
  }

 private:
  TAKEAWAY_LAZY
  explicit any_rule(any_compound games)
      : form_(std::in_place_type<any_compound>, std::move(games)) {}

  TAKEAWAY_LAZY
  TAKEAWAY_COLD void append_terms(std::vector<any_rule>& all) const {
    if (term_count() == 1) return all.push_back(*this);
    for (std::size_t i = 0; i < term_count(); ++i) {
      const any_rule term =
          is_on_heaps() ? any_rule(as<sum>()->terms()[i]) : as<any_compound>()->terms()[i];
      all.push_back(term);
    }
  }

  /// Rules on heaps alone make a `sum`, whose misère play has more than search.
  TAKEAWAY_LAZY
  TAKEAWAY_ENTRY static any_rule sum_of(const std::vector<any_rule>& summands) {
    detail::deferred<any_compound, Lazy> games;
    for (const any_rule& summand : summands) summand.append_terms<Lazy>(games.terms_);
    if (games.terms_.size() == 1) return games.terms_[0];
    std::vector<any_heap_rule> on_heaps;
    for (const any_rule& term : games.terms_) {
      if (!term.is_on_heaps()) return any_rule(std::move(games));
      on_heaps.push_back(term.as<sum>()->terms()[0]);
    }
    return sum(std::move(on_heaps));
  }

  detail::position_forms::into<detail::one_of, sum, any_compound> form_;
};

}  // namespace takeaway
