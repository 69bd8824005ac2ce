// Which engine answers for a rule. That depends on the rule's type and the convention alone. The
// engines are only declared here, and each front header includes those that its rules need.
//
// An engine is made from `(rule, last_loses, settings)`, and has:
//
//   braced                 what a position in braces becomes
//   view<Position>         converts the user's positions and moves (see position.hpp)
//   term_count()           how many lists of heaps a position has
//   bytes()                what its caches hold
//   outcome_of(at, meter), grundy(at, meter), method_for(at, meter)
//   for_each_move(at, meter, visit), for_each_winning_move(at, meter, visit)
//                          call `visit(move)` in the fixed order; false as soon as it returns false
//   why_illegal(at, move, meter)   the reason as text, which is empty for a legal move
//   apply(at, move)        makes a legal move
//   random_move(at, source, meter) uniform over the legal moves, of which there is one
//   simplify(at)           brings a position to a standard form of the same game
//
// It may have `has_move(at, meter)`, if that is quicker than finding the first move, and for sums
// `heap_values`, `obeys_bouton` and `quotient_elements`, each on `(at, meter)`, `known_period()`
// and `for_each_move_to(at, value, meter, visit)`. Once the meter has stopped, what an engine
// returns means nothing, but its caches are sound.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include "takeaway/base/play.hpp"
#include "takeaway/coins/coin_rule.hpp"
#include "takeaway/heaps/heap_rule.hpp"
#include "takeaway/heaps/heap_sum.hpp"
#include "takeaway/heaps/single_heaps.hpp"
#include "takeaway/positions/position_rule.hpp"
#include "takeaway/search/state_rule.hpp"

namespace takeaway::detail {

template <amount_source Amounts>
class subtraction_moves;
class code_moves;
template <class Rule>
class listed_moves;
template <class Rule>
class bounded_moves;
template <class Moves>
struct checked_moves;
template <class Rule>
class formula_values;
template <class Rule>
class checked_formula;
template <class Amounts>
class subtraction_values;
struct generated_values;
template <class Lazy>
class code_heaps;
template <class Term>
class misere_sum;
template <class Rule>
class whole_position;
template <class Rule>
class state_game;
template <class Rule>
class coin_game;

/// Lets a function return a type, so that a choice reads as a chain of `if`s.
template <class Type>
inline constexpr std::type_identity<Type> selected{};

/// What lists, checks and draws the moves of a heap.
template <heap_rule Rule>
constexpr auto select_moves() {
  if constexpr (states_amounts<Rule>) {
    return selected<subtraction_moves<amounts_of<Rule>>>;
  } else if constexpr (states_code<Rule>) {
    return selected<code_moves>;
  } else if constexpr (states_bounds<Rule>) {
    return selected<bounded_moves<Rule>>;
  } else {
    return selected<listed_moves<Rule>>;
  }
}

/// What answers for single heaps: their moves, and their values from the strongest fact.
template <heap_rule Rule>
constexpr auto select_heaps() {
  constexpr bool has_facts_to_check =
      !is_trusted<Rule> &&
      (states_amounts<Rule> || states_code<Rule> || states_bounds<Rule> || states_legality<Rule>);
  using plain_moves = typename decltype(select_moves<Rule>())::type;
  using moves = std::conditional_t<has_facts_to_check, checked_moves<plain_moves>, plain_moves>;
  if constexpr (states_closed_form<Rule> && is_trusted<Rule>) {
    return selected<single_heaps<moves, formula_values<Rule>>>;
  } else if constexpr (states_closed_form<Rule>) {
    return selected<single_heaps<moves, checked_formula<Rule>>>;
  } else if constexpr (states_amounts<Rule>) {
    return selected<single_heaps<moves, subtraction_values<amounts_of<Rule>>>>;
  } else if constexpr (states_code<Rule>) {
    return selected<
        std::conditional_t<has_facts_to_check, checked_moves<code_heaps<void>>, code_heaps<void>>>;
  } else {
    return selected<single_heaps<moves, generated_values>>;
  }
}

template <heap_rule Rule>
using heaps_for = typename decltype(select_heaps<Rule>())::type;

/// The engine of a type that is no rule. With it the assertion below is the only error for the
/// usual questions.
struct no_engine : heap_engine_base {
  no_engine(const auto&... /*arguments*/) {}
  static std::size_t term_count() { return 1; }
  static outcome outcome_of(const auto&... /*arguments*/) { return {}; }
  static int grundy(const auto&... /*arguments*/) { return {}; }
  static bool for_each_move(const auto&... /*arguments*/) { return {}; }
  static bool for_each_winning_move(const auto&... /*arguments*/) { return {}; }
};

template <class Rule, class Play>
constexpr auto select_engine() {
  constexpr bool may_be_misere = !std::same_as<Play, normal_play>;
  if constexpr (requires { typename Rule::template engine<may_be_misere>; }) {
    return selected<typename Rule::template engine<may_be_misere>>;  // a rule that holds others
  } else if constexpr (position_rule<Rule>) {
    return selected<whole_position<Rule>>;
  } else if constexpr (turns_coins<Rule>) {
    return selected<coin_game<Rule>>;
  } else if constexpr (state_rule<Rule>) {
    return selected<state_game<Rule>>;
  } else if constexpr (!heap_rule<Rule>) {
    static_assert(heap_rule<Rule>,
                  "takeaway: a rule needs a const for_each_move(heap, take), or a type `state` and "
                  "a const for_each_option(state, visit)");
    return selected<no_engine>;
  } else if constexpr (may_be_misere && !states_amounts<Rule>) {
    return selected<misere_sum<heaps_for<Rule>>>;
  } else {
    return selected<heap_sum<heaps_for<Rule>>>;  // every subtraction game obeys Bouton's rule
  }
}

template <class Rule, class Play>
using engine_for = typename decltype(select_engine<Rule, Play>())::type;

}  // namespace takeaway::detail
