// Rules on a whole position. Their moves may touch several heaps, so a position is not the sum of
// its heaps. Here is what such a rule must have, the facts that it may add, and the plain moves
// that the built-in ones share.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/base/rng.hpp"

namespace takeaway {
namespace detail {

/// Stands for the visitors that the engine passes.
template <class N>
struct move_probe {
  bool operator()(heap_move<N> move) const;
};

}  // namespace detail

/// `for_each_move(heaps, visit)` calls `visit({heap, take})` once for each move, and returns false
/// as soon as that does. `apply(heaps, move)` makes a legal move.
///
/// `heaps` is a `std::vector<N>`, where N is `std::uint64_t` unless the user's heaps are wider. A
/// rule whose members are templates on N serves heaps of any size.
template <class Rule>
concept position_rule =
    requires(const Rule& rule, std::vector<std::uint64_t>& heaps, heap_move<std::uint64_t> move) {
      rule.apply(heaps, move);
      { rule.for_each_move(heaps, detail::move_probe<std::uint64_t>{}) } -> std::same_as<bool>;
    };

/// A member that is given the meter charges it for long work, and may return anything once it has
/// stopped. checked_position.hpp checks these.
namespace position_facts {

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
/// rule unless it has a default constructor, and keeps it from question to question. Its `bytes()`
/// count against the memory limit.
template <class Rule>
concept value_table =
    requires(typename Rule::table& table, const std::vector<std::uint64_t>& heaps, budget& meter) {
      { table.grundy(heaps, meter) } -> std::convertible_to<std::uint64_t>;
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

}  // namespace position_facts

namespace detail {

template <class Rule, heap_type N>
std::string why_invalid([[maybe_unused]] const Rule& rule,
                        [[maybe_unused]] const std::vector<N>& heaps) {
  if constexpr (position_facts::shape<Rule, N>) return rule.why_invalid(heaps);
  return {};
}

template <class Rule, heap_type N>
TAKEAWAY_NOINLINE void check_shape(const Rule& rule, const std::vector<N>& heaps) {
  if (const std::string fault = why_invalid(rule, heaps); !fault.empty()) raise(input_error(fault));
}

/// The moves that take 1..most from one heap.
template <heap_type N, class Visit>
bool for_each_take(std::size_t heap, const N& most, Visit&& visit) {
  for (N take = 0; take < most;) {
    if (!visit(heap_move<N>{heap, ++take})) return false;
  }
  return true;
}

/// Empty if `move` takes something from each of up to `most_heaps` heaps, and splits none.
template <heap_type N>
std::string why_not_plain(const heap_move<N>& move, std::uint64_t most_heaps) {
  if (move.also.size() >= most_heaps) {
    return joined({"a move may take from at most ", decimal(most_heaps),
                   most_heaps == 1 ? " heap" : " heaps"});
  }
  if (move.left.size() > 1) return "no heap may be split";
  bool takes_from_each = move.take != 0;
  for (const heap_take<N>& more : move.also) takes_from_each = takes_from_each && more.take != 0;
  if (!takes_from_each) return "cannot take 0: a move takes at least 1";
  return {};
}

template <heap_type N>
void take_from_heaps(std::vector<N>& heaps, const heap_move<N>& move) {
  heaps[move.heap] -= move.take;
  for (const heap_take<N>& more : move.also) heaps[more.heap] -= more.take;
}

/// Uniform over all takes of 1..most[heap], of which there must be one. It never adds the counts,
/// so they may be as large as N allows.
template <heap_type N, random_source Source>
heap_move<N> random_take(const std::vector<N>& most, Source& source, budget& meter) {
  constexpr std::uint64_t price_of_word = 8;
  const N& largest = *std::max_element(most.begin(), most.end());
  while (meter.charge(price_of_word * words_in(largest))) {
    const auto heap = static_cast<std::size_t>(source.below(most.size()));
    if (const N less = random_below(largest, source); less < most[heap]) return {heap, N(less + 1)};
  }
  return {};
}

}  // namespace detail
}  // namespace takeaway
