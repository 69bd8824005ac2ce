// What a `position_rule` may state besides its moves. Each is trusted. A member that is given the
// meter charges it for long work, and may return anything once it has stopped.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/positions/position_rule.hpp"

namespace takeaway::position_facts {

/// Why these numbers are no position of the game, or nothing. Without it, all are.
template <class Rule, class N = std::uint64_t>
concept shape = requires(const Rule& rule, const std::vector<N>& heaps) {
  { rule.why_invalid(heaps) } -> std::convertible_to<std::string>;
};

/// Why a move is forbidden, or nothing. It is asked only of moves that name heaps which exist, each
/// once, and take no more than is there. Without it, the move is looked for among all the moves.
template <class Rule, class N = std::uint64_t>
concept legality = requires(const Rule& rule, const std::vector<N>& heaps, heap_move<N> move) {
  { rule.why_illegal(heaps, move) } -> std::convertible_to<std::string>;
};

/// A move drawn uniformly, in a position that has one. Without it, the moves are counted.
template <class Rule, class N = std::uint64_t>
concept uniform_draw =
    requires(const Rule& rule, const std::vector<N>& heaps, rng& source, budget& meter) {
      { rule.random_move(heaps, source, meter) } -> std::same_as<heap_move<N>>;
    };

/// Who wins, under the conventions for which `has_closed_form` is true. The others are searched.
template <class Rule, class N = std::uint64_t>
concept closed_form =
    requires(const Rule& rule, const std::vector<N>& heaps, bool last_loses, budget& meter) {
      { rule.has_closed_form(last_loses) } -> std::same_as<bool>;
      { rule.is_loss(heaps, last_loses, meter) } -> std::same_as<bool>;
    };

/// The winning moves, where `has_closed_form`. Without it, every move is tried.
template <class Rule, class N = std::uint64_t>
concept winning_moves =
    closed_form<Rule, N> &&
    requires(const Rule& rule, const std::vector<N>& heaps, bool last_loses, budget& meter) {
      rule.for_each_winning_move(heaps, last_loses, meter, detail::move_probe<N>{});
    };

/// The Grundy value, which also decides normal play. Without it or a table, it is searched.
template <class Rule, class N = std::uint64_t>
concept grundy_value = requires(const Rule& rule, const std::vector<N>& heaps) {
  { rule.grundy(heaps) } -> std::convertible_to<N>;
};

/// The moves that leave a given Grundy value. Without it, every move is tried.
template <class Rule, class N = std::uint64_t>
concept moves_to_value = requires(const Rule& rule, const std::vector<N>& heaps, N value) {
  rule.for_each_move_to(heaps, value, detail::move_probe<N>{});
};

/// A type `table` that finds Grundy values faster than a search does. Each game makes one, from the
/// rule unless it has a default constructor, and keeps it from question to question.
template <class Rule>
concept value_table =
    requires(typename Rule::table& table, const std::vector<std::uint64_t>& heaps, budget& meter) {
      { table.grundy(heaps, meter) } -> std::convertible_to<std::uint64_t>;
      { table.bytes() } -> std::convertible_to<std::uint64_t>;
    };

/// Brings a position to a standard form of the same game, so that searches and lists have it once.
template <class Rule, class N = std::uint64_t>
concept standard_form = requires(const Rule& rule, std::vector<N>& heaps) { rule.simplify(heaps); };

/// Sets to 0 the numbers that have no bearing on play, so that a search need not tell them apart.
template <class Rule, class N = std::uint64_t>
concept idle_numbers =
    requires(const Rule& rule, std::vector<N>& heaps) { rule.clear_idle(heaps); };

/// A lower bound on how many positions, in standard form, can follow this one. A search for a
/// Grundy value visits them all, so it is refused at once if that many are beyond the limits.
template <class Rule>
concept search_size = requires(const Rule& rule, const std::vector<std::uint64_t>& heaps) {
  { rule.fewest_positions(heaps) } -> std::convertible_to<std::uint64_t>;
};

}  // namespace takeaway::position_facts
