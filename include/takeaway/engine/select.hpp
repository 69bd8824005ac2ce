// Which engine answers for a rule. That depends on the rule's type and the convention alone.
//
// An engine is made from `(rule, last_loses, settings)`, and has:
//
//   braced                 what a position in braces becomes
//   view<Position>         converts the user's positions and moves (see position.hpp)
//   term_count()           how many lists of heaps a position has
//   outcome_of(at, meter), grundy(at, meter), method_for(at, meter)
//   for_each_move(at, meter, visit), for_each_winning_move(at, meter, visit)
//                          call `visit(move)` in the fixed order; false as soon as it returns false
//   why_illegal(at, move, meter)   the reason as text, which is empty for a legal move
//   apply(at, move)        makes a legal move
//   random_move(at, source, meter) uniform over the legal moves, of which there is one
//   simplify(at)           brings a position to a standard form of the same game
//
// It may have `has_move(at, meter)`, if that is quicker than finding the first move, and for sums
// `heap_values`, `obeys_bouton` and `quotient_elements`, each on `(at, meter)`. Once the meter has
// stopped, what an engine returns means nothing, but its caches are sound.
#pragma once

#include "takeaway/core/coin_rule.hpp"
#include "takeaway/core/position_rule.hpp"
#include "takeaway/core/state_rule.hpp"
#include "takeaway/engine/closed_form_heaps.hpp"
#include "takeaway/engine/heap_sum.hpp"
#include "takeaway/rules/nim.hpp"
#include "takeaway/rules/take_range.hpp"

namespace takeaway::detail {

/// Names the engine for a rule, and makes it. `braced` is what a position in braces becomes.
template <class Rule, class Play>
struct engine_for {
  static_assert(sizeof(Rule) == 0,
                "takeaway: a rule needs a const for_each_move(heap, take), or a type `state` and a "
                "const for_each_option(state, visit); rules beyond Nim need takeaway/takeaway.hpp");
  using type = heap_sum<closed_form_heaps<nim>>;
  using braced = std::vector<std::int64_t>;
  static type make(const Rule& rule, bool last_loses, const settings& chosen);
};

template <class Rule>
concept needs_no_table =
    std::same_as<Rule, nim> || std::same_as<Rule, take_range> || std::same_as<Rule, take_up_to>;

template <needs_no_table Rule, class Play>
struct engine_for<Rule, Play> {
  using type = heap_sum<closed_form_heaps<Rule>>;
  using braced = std::vector<std::int64_t>;
  static type make(const Rule& rule, bool last_loses, const settings& /*chosen*/) {
    return {{closed_form_heaps<Rule>(rule)}, last_loses};
  }
};

template <class Rule>
class whole_position;  // takeaway/position_rules.hpp

template <position_rule Rule, class Play>
struct engine_for<Rule, Play> {
  using type = whole_position<Rule>;
  using braced = std::vector<std::int64_t>;
  static type make(const Rule& rule, bool last_loses, const settings& chosen) {
    return {rule, last_loses, chosen};
  }
};

template <class Rule>
class state_game;  // takeaway/state_rule.hpp

template <state_rule Rule, class Play>
struct engine_for<Rule, Play> {
  using type = state_game<Rule>;
  using braced = typename Rule::state;
  static type make(const Rule& rule, bool last_loses, const settings& chosen) {
    return {rule, last_loses, chosen};
  }
};

template <class Rule>
class coin_game;  // takeaway/coin_turning.hpp

template <class Rule, class Play>
  requires turns_coins<Rule>
struct engine_for<Rule, Play> {
  using type = coin_game<Rule>;
  using braced = typename type::braced;
  static type make(const Rule& rule, bool last_loses, const settings& chosen) {
    return {rule, last_loses, chosen};
  }
};

}  // namespace takeaway::detail
