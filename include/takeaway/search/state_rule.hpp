// What a rule on states must have, and the facts that it may add. An absent fact means "unknown".
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

namespace takeaway {
namespace detail {

/// Stands for the library's visitors in the concepts below. The plain overloads accept states in
/// braces, which the template cannot.
template <class State>
struct any_state_visitor {
  void operator()(const State& /*next*/) const {}
  void operator()(const State& /*first*/, const State& /*second*/) const {}
  template <class... Parts>
  void operator()(const Parts&... /*parts*/) const {}
  bool wants_more() const noexcept { return true; }
};

}  // namespace detail

/// An impartial game on any `state` that can be compared and hashed. `for_each_option(state,
/// visit)` calls `visit(next)` for each move. An option that is a sum of states is `visit(a, b,
/// ...)`, or `visit(range of states)`. A rule with very many options may return once
/// `!visit.wants_more()`.
template <class Rule>
concept state_rule = requires(const Rule& rule, const typename Rule::state& at,
                              detail::any_state_visitor<typename Rule::state> visit) {
  rule.for_each_option(at, visit);
};

/// `for_each_part(state, visit)` calls `visit(part)` for each independent part, which is the state
/// itself if it does not fall apart. Normal play solves the parts one by one.
template <class Rule>
concept has_parts = requires(const Rule& rule, const typename Rule::state& at,
                             detail::any_state_visitor<typename Rule::state> visit) {
  rule.for_each_part(at, visit);
};

/// `canonical(part)` is the same game, and the same state for all parts that a symmetry relates.
template <class Rule>
concept has_canonical_form = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.canonical(part) } -> std::convertible_to<typename Rule::state>;
};

/// `known_value(part)` is its Grundy value where a theorem gives it, and else empty.
template <class Rule>
concept has_known_values = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.known_value(part) } -> std::convertible_to<std::optional<std::uint64_t>>;
};

/// `difficulty(part)` guesses how hard a part is to solve. The options whose unsolved parts add up
/// to the least are tried first, in the rule's order where they tie. It never changes an answer.
template <class Rule>
concept has_difficulty = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.difficulty(part) } -> std::integral;
};

/// `dense_index(part)` numbers the parts from 0, with few gaps. Their values are then kept in an
/// array, with no hashing. A clash costs only time.
template <class Rule>
concept has_dense_index = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.dense_index(part) } -> std::integral;
};

/// `move_between(state, next)` is a label that tells this option from the state's others. A game's
/// moves are then those labels, and not the next states.
template <class Rule>
concept has_labelled_moves = requires(const Rule& rule, const typename Rule::state& at) {
  { rule.move_between(at, at) } -> std::equality_comparable;
};

}  // namespace takeaway
