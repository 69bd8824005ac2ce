// The one way in which the library asks a `position_rule` for its moves, its options and its table.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/positions/position_rule.hpp"
#include "takeaway/search/move_search.hpp"

namespace takeaway::detail {

template <heap_type N>
TAKEAWAY_NOINLINE void check_listed_move(const std::vector<N>& heaps, const heap_move<N>& move) {
  const bool is_plain = move.left.empty() && move.also.empty();
  if (is_plain && move.heap < heaps.size() && move.take <= heaps[move.heap]) return;
  const std::string fault = why_malformed(heaps, move);
  if (!fault.empty()) raise(input_error(joined({"the rule lists an unsound move: ", fault})));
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
auto completing(const std::vector<N>& heaps, budget& meter, move_visitor<N> visit) {
  return [&heaps, &meter, visit](heap_move<N> move) {
    const std::uint64_t heaps_named = move.also.empty() ? 1 : heaps.size();
    if (!meter.charge(price::allocation + heaps_named + words_in(move.take))) return false;
    complete_move(heaps, move);
    return visit(std::move(move));
  };
}

template <class Rule, heap_type N>
bool list_whole_moves(const Rule& rule, const std::vector<N>& heaps, budget& meter,
                      move_visitor<N> visit) {
  return rule.for_each_move(heaps, move_visitor<N>(completing(heaps, meter, visit)));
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
    function_ref<bool(const std::vector<std::uint64_t>&, move_visitor<std::uint64_t>)> list,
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
