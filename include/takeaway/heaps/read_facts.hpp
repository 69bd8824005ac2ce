// One way to ask any rule on heaps for each thing, however it chose to say it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway::detail {

// Where `size_t` has 32 bits, a rule that takes one must not be handed a larger heap. An argument
// in braces cannot be narrowed, so these tell whether the rule's parameter holds 64 bits.
template <class Rule>
concept lists_64_bits = requires(const Rule& rule, std::uint64_t heap, move_sink take) {
  rule.for_each_move({heap}, take);
} || requires(const Rule& rule, std::uint64_t heap, move_sink take) { rule({heap}, take); };
template <class Rule>
concept values_64_bits = requires(const Rule& rule, std::uint64_t heap) { rule.grundy({heap}); };

template <class Rule>
using listed_heap = std::conditional_t<lists_64_bits<Rule>, std::uint64_t, std::size_t>;
template <class Rule>
using valued_heap = std::conditional_t<values_64_bits<Rule>, std::uint64_t, std::size_t>;

template <class Rule>
concept lists_without_throwing = requires(const Rule& rule, std::size_t heap, move_sink take) {
  { rule.for_each_move(heap, take) } noexcept;
} || std::is_nothrow_invocable_v<const Rule&, std::size_t, move_sink&>;

template <heap_rule Rule, class Take>
void tell_moves(const Rule& rule, listed_heap<Rule> heap, Take& take) {
  if constexpr (requires { rule.for_each_move(heap, take); }) {
    rule.for_each_move(heap, take);
  } else if constexpr (!lists_moves<Rule> && requires { rule(heap, take); }) {
    rule(heap, take);
  } else {
    move_sink erased = take;  // for a rule that asks for a reference to one
    tell_moves(rule, heap, erased);
  }
}

/// Calls `visit(amount, parts)` with each move that the rule lists, until that returns false.
/// Returns whether it never did.
template <heap_rule Rule, class Visit>
bool list_moves(const Rule& rule, std::uint64_t heap, Visit visit) {
  const auto size = checked_cast<listed_heap<Rule>>(heap);
  const auto list = [&](auto& take) { tell_moves(rule, size, take); };
  return receive_moves<!lists_without_throwing<Rule>>(heap, list, visit);
}

template <heap_type N, class Value>
N value_as(const Value& value) {
  if constexpr (heap_type<Value>) {
    return checked_cast<N>(value, "a Grundy value");
  } else {
    return value_as<N>(value.value());
  }
}

/// 0 for a rule that states none.
template <class Rule, heap_type N>
N closed_form(const Rule& rule, const N& heap) {
  if constexpr (!states_closed_form<Rule>) {
    return 0;
  } else if constexpr (requires { rule.template grundy<N>(heap); }) {
    return value_as<N>(rule.grundy(heap));
  } else {
    const auto value = [&](const auto& size) {
      return value_as<std::uint64_t>(rule.grundy(checked_cast<valued_heap<Rule>>(size)));
    };
    if constexpr (states_period<Rule>) return value_through(rule.period(), heap, value);
    return N(value(heap));
  }
}

/// The value of a sum of heaps.
template <class Rule, heap_type N>
N closed_form_of(const Rule& rule, std::span<const N> parts) {
  N value = 0;
  for (const N& part : parts) value ^= closed_form(rule, part);
  return value;
}

template <heap_rule Rule>
std::optional<period> stated_period(const Rule& rule) {
  if constexpr (states_period<Rule>) return rule.period();
  return std::nullopt;
}

// user_rule.hpp has these two.
struct solved_user_rule;
template <heap_type N>
bool in_fixed_order(function_ref<void(parts_visitor<N>)> list, budget& meter,
                    parts_visitor<N> visit);

/// Calls `visit(amount, parts)` in the fixed order for the moves that leave the value `target`.
/// Empty if the rule does not say which do. A user's rule may list others too, and in any order.
template <heap_rule Rule, heap_type N, class Visit>
std::optional<bool> stated_moves_to(const Rule& rule, const N& heap, const N& target, budget& meter,
                                    const Visit& visit) {
  constexpr bool is_erased = std::same_as<Rule, solved_user_rule>;
  constexpr bool serves_heap_type =
      std::same_as<N, std::uint64_t> ||
      requires(typed_sink<const N&, void (*)(const N&, std::span<const N>)> take) {
        rule.template for_each_move_to<N>(heap, target, take);
      };
  if constexpr (!is_erased && !states_moves_to_value<Rule>) {
    return std::nullopt;
  } else if constexpr (!serves_heap_type) {
    if (!fits<std::uint64_t>(target)) return true;
    return stated_moves_to(rule, checked_cast<std::uint64_t>(heap), clamped(target), meter,
                           widening(N(0), visit));
  } else if constexpr (is_erased) {
    return rule.moves_to(heap, target, meter, visit);
  } else {
    const auto tell = [&](auto& take) { rule.for_each_move_to(heap, target, take); };
    if constexpr (is_trusted<Rule>) {
      return receive_moves<false>(heap, tell, visit);
    } else {
      const auto list = [&](parts_visitor<N> offer) {
        const auto sift = [&](const N& amount, std::span<const N> parts) {
          return meter.charge(price::listed_move) &&
                 (closed_form_of(rule, parts) != target || offer(amount, parts));
        };
        receive_moves<true>(heap, tell, sift);
      };
      return in_fixed_order<N>(list, meter, visit);
    }
  }
}

/// The bounds that the rule states, or that follow from its amounts or its code.
template <heap_rule Rule>
std::optional<move_bounds> bounds_of(const Rule& rule) {
  if constexpr (states_bounds<Rule>) {
    return rule.bounds();
  } else if constexpr (states_amounts<Rule>) {
    return bounds_in(rule.amounts());
  } else if constexpr (states_code<Rule>) {
    return rule.code().bounds();
  } else {
    return std::nullopt;
  }
}

template <class Rule>
concept has_listed_amounts = states_amounts<Rule> && has_runs<amounts_of<Rule>>;

/// Whether a user's rule states something about its moves that its list of them could belie.
template <class Rule>
concept has_doubtful_moves =
    !is_trusted<Rule> &&
    (states_bounds<Rule> || states_legality<Rule> ||
     (states_amounts<Rule> && !inherits_moves<Rule, moves_from_amounts<Rule>>) ||
     (states_code<Rule> && !inherits_moves<Rule, moves_from_code<Rule>>));

template <class Rule>
concept has_doubtful_facts =
    has_doubtful_moves<Rule> || (!is_trusted<Rule> && states_closed_form<Rule>);

/// A rule chosen at run time that is, or may turn out to be, one rule on heaps.
template <class Rule>
concept holds_heap_rule = requires { typename Rule::chosen_at_run_time; };

/// Whether each heap of a position is a game of its own.
template <class Rule>
bool is_sum_of_heaps([[maybe_unused]] const Rule& rule) {
  if constexpr (holds_heap_rule<Rule>) return rule.is_on_heaps();
  constexpr bool moves_whole_positions = requires(
      std::vector<std::uint64_t>& at, heap_move<std::uint64_t> move) { rule.apply(at, move); };
  if constexpr (!moves_whole_positions) return heap_rule<Rule>;
  return false;
}

/// The rule, or the `any_heap_rule` that it holds. Raises `input_error` if that is not one rule on
/// heaps.
template <class Rule>
const auto& single_rule_of(const Rule& rule) {
  if constexpr (holds_heap_rule<Rule>) {
    return rule.single_rule();
  } else {
    return rule;
  }
}

/// Calls `visit` with that rule in its own type.
template <class Rule, class Visit>
  requires heap_rule<Rule> || holds_heap_rule<Rule>
decltype(auto) visit_heap_rule(const Rule& rule, Visit visit) {
  if constexpr (holds_heap_rule<Rule>) {
    return single_rule_of(rule).visit(visit);
  } else {
    return visit(rule);
  }
}

}  // namespace takeaway::detail
