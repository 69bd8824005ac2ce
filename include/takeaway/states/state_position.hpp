// The two kinds of position that a state rule has: one state, or a list that is their sum.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/search/state_rule.hpp"

namespace takeaway {

/// A move in a list of states. It puts the states of one option in the place of the state moved in.
template <class State>
struct part_move {
  std::size_t part = 0;  ///< Which state, counted from 0.
  std::vector<State> left = {};

  friend bool operator==(const part_move&, const part_move&) = default;
};

namespace detail {

/// A move from one state is the rule's label for it, or else the next state.
template <state_rule Rule, class Next>
auto move_to(const Rule& rule, const typename Rule::state& from, Next&& next) {
  if constexpr (has_labelled_moves<Rule>) {
    return rule.move_between(from, next);
  } else {
    return typename Rule::state(std::forward<Next>(next));
  }
}

template <state_rule Rule>
using state_move =
    decltype(move_to(std::declval<const Rule&>(), std::declval<const typename Rule::state&>(),
                     std::declval<typename Rule::state>()));

/// The part of a view whose positions and moves need no converting.
template <class Position, class Move>
struct plain_view {
  using number = std::uint64_t;
  using inner_move = Move;
  using move = Move;
  using owned = Position;

  static Position read(const Position& given, std::size_t /*terms*/) { return given; }
  static Position write(Position found, std::size_t /*terms*/) { return found; }
  static std::uint64_t words(const Position& at) { return (sizeof at + bytes_behind(at)) / 8; }
  static std::uint64_t move_bytes(const Move& made) { return bytes_behind(made); }
  static std::string why_unreadable(const Move& /*given*/) { return {}; }
  static Move read_move(const Move& given) { return given; }
  static Move write_move(Move found) { return found; }
  static void assign(Position& to, Position next) { to = std::move(next); }
};

/// A list of states, as a type that no rule's state can be.
template <class State>
struct state_list {
  std::vector<State> terms;

  // For a search of a sum that has it as a term.
  auto begin() const noexcept { return terms.begin(); }
  auto end() const noexcept { return terms.end(); }
  bool operator==(const state_list& other) const { return terms == other.terms; }
};

/// The terms, with `left` in the place of one.
template <class State>
std::vector<State> replaced(const std::vector<State>& terms, std::size_t part,
                            const std::vector<State>& left) {
  std::vector<State> next;
  next.reserve(terms.size() + left.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (i != part) next.push_back(terms[i]);
    for (std::size_t j = 0; i == part && j < left.size(); ++j) next.push_back(left[j]);
  }
  return next;
}

/// An order that depends on the terms alone, unless two have the same hash. That only costs time.
template <class State>
void sort_by_hash(std::vector<State>& terms) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) order.emplace_back(hash_of<State>(terms[i]), i);
  std::sort(order.begin(), order.end());
  std::vector<State> sorted;
  sorted.reserve(terms.size());
  for (const auto& each : order) sorted.push_back(std::move(terms[each.second]));
  terms = std::move(sorted);
}

template <class State>
struct state_list_view : plain_view<std::vector<State>, part_move<State>> {
  template <class Range>
  static state_list<State> read(const Range& given, std::size_t /*terms*/) {
    return {std::vector<State>(std::begin(given), std::end(given))};
  }
  static std::vector<State> write(state_list<State> found, std::size_t /*terms*/) {
    return std::move(found.terms);
  }
  static std::uint64_t words(const state_list<State>& at) { return bytes_behind(at.terms) / 8; }
  static std::uint64_t move_bytes(const part_move<State>& made) { return bytes_behind(made.left); }
};

}  // namespace detail
}  // namespace takeaway
