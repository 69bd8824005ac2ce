// `game` (see engine/front.hpp) for every kind of rule: this header says which engine each gets.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/engine/game.hpp"
#include "takeaway/engine/misere_sum.hpp"
#include "takeaway/position_rules.hpp"
#include "takeaway/runtime/any_engine.hpp"
#include "takeaway/state_rule.hpp"

namespace takeaway::detail {

/// A game that cannot be misère does not compile the search and the quotients.
template <class Play>
using sum_engine = std::conditional_t<std::same_as<Play, normal_play>, heap_sum<tabled_heaps<>>,
                                      misere_sum<heap_sum<tabled_heaps<>>>>;

template <class Play>
struct engine_for<sum, Play> {
  using type = sum_engine<Play>;
  using braced = std::vector<std::vector<std::int64_t>>;

  static type make(const sum& rules, bool last_loses, settings chosen) {
    chosen.use_period = true;
    std::vector<tabled_heaps<>> terms;
    terms.reserve(rules.terms().size());
    for (const any_heap_rule& rule : rules.terms()) terms.emplace_back(rule, chosen);
    return {std::move(terms), last_loses};
  }
};

template <class Rule, class Play>
  requires((heap_rule<Rule> || std::same_as<Rule, any_heap_rule>) && !needs_no_table<Rule>)
struct engine_for<Rule, Play> {
  using type = sum_engine<Play>;
  using braced = std::vector<std::int64_t>;

  static type make(const Rule& rule, bool last_loses, const settings& chosen) {
    return engine_for<sum, Play>::make(sum{any_heap_rule(rule)}, last_loses, chosen);
  }
};

template <class Play>
struct engine_for<any_rule, Play> {
  using type = any_engine<sum_engine<Play>>;
  using braced = std::vector<std::int64_t>;

  static type make(const any_rule& rule, bool last_loses, const settings& chosen) {
    const auto make_for = [&]<class Rule>(const Rule& form) {
      return type(std::in_place, engine_for<Rule, Play>::make(form, last_loses, chosen));
    };
    if (const any_heap_rule* only = only_term(rule.as<sum>())) {
      if (const auto* form = only->as<nim>()) return make_for(*form);
      if (const auto* form = only->as<take_range>()) return make_for(*form);
    }
    return rule.visit(make_for);
  }
};

}  // namespace takeaway::detail
