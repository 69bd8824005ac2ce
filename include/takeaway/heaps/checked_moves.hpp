// Checks a rule's facts about its moves: its amounts, its code, its bounds and its legality test.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "takeaway/heaps/bounded_moves.hpp"
#include "takeaway/heaps/checked_formula.hpp"
#include "takeaway/heaps/subtraction_moves.hpp"

namespace takeaway::detail {

template <class Moves, class Others>
void check_same_moves(const Moves& moves, const Others& others, const char* fact, budget& meter) {
  for (std::uint64_t heap = 1; heap <= last_checked_heap; ++heap) {
    const bool agree = flattened_moves([&](auto visit) { moves.for_each(heap, meter, visit); }) ==
                       flattened_moves([&](auto visit) { others.for_each(heap, meter, visit); });
    meter.raise_if_stopped();
    if (!agree) reject_fact(fact, heap);
  }
}

/// Tries the moves that are listed, and all that leave up to two heaps.
template <states_legality Rule>
void check_legality(const Rule& rule, budget& meter) {
  using parts_view = std::span<const std::uint64_t>;
  const auto stated = [&](std::uint64_t heap, std::uint64_t amount, parts_view parts) {
    return std::optional<bool>(rule.is_legal(heap, amount, parts));
  };
  if (!stated(1, 1, {})) return;
  const listed_moves<Rule> listed(rule);
  const octal_code any_move("4.[7]");
  for (std::uint64_t heap = 1; heap <= last_checked_heap; ++heap) {
    const auto check = [&](std::uint64_t amount, parts_view parts) {
      const bool is_listed = listed.lists(heap, {amount, {parts.begin(), parts.end()}}, meter);
      meter.raise_if_stopped();
      if (stated(heap, amount, parts) == !is_listed) reject_fact("is_legal()", heap);
      return true;
    };
    listed.for_each_listed(heap, meter, check);
    for_each_code_move(any_move, heap, check);
  }
}

/// Checks every fact about the moves. Raises `input_error` for one that is wrong.
template <heap_rule Rule>
void check_move_facts(const Rule& rule) {
  const settings usual;
  budget meter(usual);
  const listed_moves<Rule> listed(rule);
  if constexpr (states_amounts<Rule>) {
    check_same_moves(listed, subtraction_moves<amounts_of<Rule>>(rule), "amounts()", meter);
  }
  if constexpr (states_code<Rule>) check_same_moves(listed, code_moves(rule), "code()", meter);
  if constexpr (states_bounds<Rule>) {
    if (const std::optional<move_bounds> bounds = rule.bounds()) {
      const code_moves shown(code_shown_by(rule, *bounds, last_checked_heap, meter));
      check_same_moves(listed, shown, "bounds()", meter);
    }
  }
  if constexpr (states_legality<Rule>) check_legality(rule, meter);
}

/// `Moves`, or the single heaps that hold them, for a rule whose facts about them are not trusted.
template <class Moves>
struct checked_moves : Moves {
  template <class Rule>
  explicit checked_moves(const Rule& rule) : Moves(rule) {
    check_move_facts(rule);
  }
};

/// For a rule that is about to be replaced by the built-in one that its facts describe.
template <heap_rule Rule>
void check_all_facts(const Rule& rule) {
  check_move_facts(rule);
  if constexpr (states_closed_form<Rule>) {
    const settings usual;
    budget meter(usual);
    checked_formula<Rule>(rule).cover(last_checked_heap, meter);
    meter.raise_if_stopped();
  }
}

}  // namespace takeaway::detail
