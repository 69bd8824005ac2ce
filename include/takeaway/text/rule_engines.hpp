// The engines of the run-time rules: the static ones, for each rule that they may hold.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "takeaway/game/game_sum.hpp"
#include "takeaway/heaps/checked_moves.hpp"
#include "takeaway/heaps/code_heaps.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/table_values.hpp"
#include "takeaway/positions/whole_position.hpp"
#include "takeaway/text/any_engine.hpp"
#include "takeaway/text/any_rule.hpp"
#include "takeaway/text/listed_terms.hpp"

namespace takeaway::detail {

template <class... Rules>
using heaps_of_each = typename type_set_of<heaps_for<Rules>...>::template into<one_of>;

/// The single heaps of an `any_heap_rule`: those of the rule that it holds.
template <class Lazy>
struct any_heaps : deferred<all_heap_forms, Lazy>::template into<heaps_of_each> {
  explicit any_heaps(const deferred<any_heap_rule, Lazy>& rule)
      : any_heaps::one_of(rule.visit([]<class Rule>(const Rule& form) {
          return typename any_heaps::one_of(std::in_place_type<heaps_for<Rule>>, form);
        })) {}
};

template <bool MayBeMisere>
using any_sum =
    std::conditional_t<MayBeMisere, misere_sum<any_heaps<void>>, heap_sum<any_heaps<void>>>;

/// The `Choice` of `any_engine` for rules on heaps, which leaves out the other engines.
template <bool MayBeMisere>
struct sum_choice {
  using rule = sum;

  static auto make(const sum& rules, bool last_loses, const settings& chosen) {
    return std::variant<any_sum<MayBeMisere>>(std::in_place_index<0>, rules, last_loses, chosen);
  }
};

/// The `Choice` for `any_rule`.
template <bool MayBeMisere>
struct rule_choice {
  using rule = any_rule;

  using compound_engine = game_sum<listed_terms<any_engine<rule_choice>>, MayBeMisere>;

  template <class... Rules>
  using engines = std::variant<any_sum<MayBeMisere>, compound_engine, whole_position<Rules>...>;

  static auto make(const any_rule& whole, bool last_loses, const settings& chosen) {
    return whole.visit([&]<class Rule>(const Rule& form) {
      using several =
          std::conditional_t<std::same_as<Rule, sum>, any_sum<MayBeMisere>, compound_engine>;
      using engine = std::conditional_t<position_rule<Rule>, whole_position<Rule>, several>;
      return built_in_position_rules::into<engines>(std::in_place_type<engine>, form, last_loses,
                                                    chosen);
    });
  }
};

/// For `sum`, whose positions are lists of lists, and for `any_heap_rule`.
template <bool MayBeMisere, bool OnLists>
struct any_heaps_engine : any_engine<sum_choice<MayBeMisere>> {
  using braced =
      std::conditional_t<OnLists, std::vector<heap_engine_base::braced>, heap_engine_base::braced>;

  template <class Rule>
  any_heaps_engine(const Rule& rule, bool last_loses, const settings& chosen)
      : any_heaps_engine::any_engine(sum{rule}, last_loses, chosen) {}
};

/// A class and not an alias, so that any_rule.hpp can name it before the engines are known.
template <bool MayBeMisere>
struct any_rule_engine : any_engine<rule_choice<MayBeMisere>> {
  using any_rule_engine::any_engine::any_engine;
};

}  // namespace takeaway::detail
