// What a `position_rule` may state besides its moves, and one way to ask any rule for each thing.
// A member that is given the meter charges it for long work, and may return anything once it has
// stopped. position_checks.hpp checks the facts.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/move.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/positions/position_rule.hpp"
#include "takeaway/search/move_search.hpp"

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

}  // namespace takeaway::position_facts

namespace takeaway::detail {

/// Every listing of a rule is given this one type, so it is compiled once.
template <heap_type N>
using heap_move_visitor = std::type_identity_t<function_ref<bool(heap_move<N>)>>;

template <heap_type N>
TAKEAWAY_COLD void reject_if_malformed(const std::vector<N>& heaps, const heap_move<N>& move) {
  const std::string fault = why_malformed(heaps, move);
  if (!fault.empty()) raise(input_error(joined({"the rule lists an unsound move: ", fault})));
}

template <heap_type N>
void check_listed_move(const std::vector<N>& heaps, const heap_move<N>& move) {
  const bool is_plain = move.left.empty() && move.also.empty();
  if (is_plain && move.heap < heaps.size() && move.take <= heaps[move.heap]) return;
  reject_if_malformed(heaps, move);
}

/// A rule need not say what is left of a heap that stays whole.
template <heap_type N>
TAKEAWAY_NOINLINE void complete_move(const std::vector<N>& heaps, heap_move<N>& move) {
  check_listed_move(heaps, move);
  const N& size = heaps[move.heap];
  if (move.left.empty() && move.take != size) move.left.push_back(size - move.take);
}

/// Stands between a rule's listing and `visit`: it pays for each move, and completes it.
template <heap_type N>
struct completing_visitor {
  const std::vector<N>& heaps;
  budget& meter;
  heap_move_visitor<N> visit;

  bool operator()(heap_move<N> move) const {
    const std::uint64_t heaps_named = move.also.empty() ? 1 : heaps.size();
    if (!meter.charge(price::allocation + heaps_named + words_in(move.take))) return false;
    complete_move(heaps, move);
    return visit(std::move(move));
  }
};

template <class Rule, heap_type N>
bool list_whole_moves(const Rule& rule, const std::vector<N>& heaps, budget& meter,
                      heap_move_visitor<N> visit) {
  const completing_visitor<N> completing{heaps, meter, visit};
  return rule.for_each_move(heaps, heap_move_visitor<N>(completing));
}

template <class Rule, heap_type N>
bool is_listed_move(const Rule& rule, const std::vector<N>& heaps, heap_move<N> move,
                    budget& meter) {
  complete_move(heaps, move);
  return !list_whole_moves(rule, heaps, meter,
                           [&](const heap_move<N>& listed) { return listed != move; });
}

template <class Rule, heap_type N>
void standardise([[maybe_unused]] const Rule& rule, [[maybe_unused]] std::vector<N>& heaps) {
  if constexpr (position_facts::idle_numbers<Rule, N>) rule.clear_idle(heaps);
  if constexpr (position_facts::standard_form<Rule, N>) rule.simplify(heaps);
}

/// Gives a `move_search` the options of a packed position. `make(heaps, move)` makes a move.
TAKEAWAY_LAZY
TAKEAWAY_NOINLINE void list_packed_options(
    const std::string& from,
    function_ref<bool(const std::vector<std::uint64_t>&, heap_move_visitor<std::uint64_t>)> list,
    function_ref<void(std::vector<std::uint64_t>&, const heap_move<std::uint64_t>&)> make,
    function_ref<bool(std::string&&)> visit) {
  const std::vector<std::uint64_t> heaps = unpacked<std::uint64_t>(from);
  std::vector<std::uint64_t> next;
  list(heaps, [&](const heap_move<std::uint64_t>& move) {
    check_listed_move(heaps, move);
    next = heaps;
    make(next, move);
    return visit(packed<std::uint64_t>(next));
  });
}

/// The lister of a rule's options, as they are or in standard form.
template <class Rule>
auto packed_options(const Rule& rule, bool are_standard) {
  return [&rule, are_standard](const std::string& from, function_ref<bool(std::string&&)> visit) {
    const auto list = [&](const auto& heaps, auto each) { return rule.for_each_move(heaps, each); };
    const auto make = [&](auto& heaps, const auto& move) {
      rule.apply(heaps, move);
      if (are_standard) standardise(rule, heaps);
    };
    list_packed_options(from, list, make, visit);
  };
}

/// A game's own copy of the rule's `table`, if it has one.
template <class Rule>
struct rule_table {
  explicit rule_table(const Rule& /*rule*/) noexcept {}
};

template <position_facts::value_table Rule>
class rule_table<Rule> {
  using table = typename Rule::table;

 public:
  explicit rule_table(const Rule& rule)
    requires(!std::default_initializable<table>)
      : table_(rule) {}
  explicit rule_table(const Rule& /*rule*/)
    requires std::default_initializable<table>
      : table_() {}

  std::uint64_t grundy(const std::vector<std::uint64_t>& heaps, budget& meter) {
    held_ = {};  // it asks the meter for all that it will hold
    const std::uint64_t value = table_.grundy(heaps, meter);
    if constexpr (requires { table_.bytes(); }) static_cast<void>(held_.add(table_.bytes(), meter));
    return value;
  }

 private:
  table table_;
  claim held_;
};

}  // namespace takeaway::detail
