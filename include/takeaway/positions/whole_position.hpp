// The engine for a `position_rule`: it uses the facts that the rule states, and searches for the
// rest. The search is on packed 64-bit heaps, so one copy serves every rule and type of heap.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/game/engine.hpp"
#include "takeaway/positions/position_rule.hpp"
#include "takeaway/search/move_search.hpp"

namespace takeaway::detail {

/// Checks a move that a rule gives. The rule need not say what is left of a heap that stays whole.
template <heap_type N>
TAKEAWAY_NOINLINE void complete_move(const std::vector<N>& heaps, heap_move<N>& move) {
  const bool is_plain = move.left.empty() && move.also.empty();
  if (!is_plain || move.heap >= heaps.size() || move.take > heaps[move.heap]) {
    const std::string fault = why_malformed(heaps, move);
    if (!fault.empty()) raise(input_error(joined({"the rule lists an unsound move: ", fault})));
  }
  const N& size = heaps[move.heap];
  if (move.left.empty() && move.take != size) move.left.push_back(size - move.take);
}

/// Stands between a rule's listing and `visit`: it pays for each move, and completes it.
template <heap_type N>
auto completing(const std::vector<N>& heaps, budget& meter, move_visitor<N> visit) {
  return [&heaps, &meter, visit](heap_move<N>&& move) {
    const std::uint64_t heaps_named = move.also.empty() ? 1 : heaps.size();
    if (!meter.charge(price::allocation + heaps_named + words_in(move.take))) return false;
    complete_move(heaps, move);
    return visit(std::move(move));
  };
}

/// The heaps in 64 bits. A larger one stops the meter, as no memory holds the positions below it.
template <heap_type N>
TAKEAWAY_NOINLINE std::vector<std::uint64_t> searchable_heaps(const std::vector<N>& heaps,
                                                              budget& meter) {
  std::vector<std::uint64_t> narrow(heaps.size());
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    if (bit_length(heaps[i]) > 63 && !meter.can_hold(unlimited)) break;
    narrow[i] = clamped(heaps[i]);
  }
  return narrow;
}

/// A game's own copy of the rule's `table`, if it has one.
template <class Rule>
auto table_for([[maybe_unused]] const Rule& rule) {
  if constexpr (!position_facts::value_table<Rule>) {
    return nullptr;
  } else if constexpr (std::default_initializable<typename Rule::table>) {
    return typename Rule::table();
  } else {
    return typename Rule::table(rule);
  }
}

template <class Rule>
class whole_position : public heap_engine_base {
  static_assert(
      position_facts::closed_form<Rule> ||
          !requires(const Rule& rule) { rule.has_closed_form(true); },
      "takeaway: a rule with has_closed_form needs a const bool is_loss(heaps, last_loses, meter)");

 public:
  whole_position(Rule rule, bool last_loses, const settings& /*chosen*/)
      : rule_(std::move(rule)), misere_(last_loses) {}

  static constexpr std::size_t term_count() noexcept { return 1; }

  template <heap_type N>
  method method_for(const position<N>& at, budget& /*meter*/) const {
    check_shape(rule_, at.heaps);
    return has_formula(at.heaps) ? method::closed_form : method::search;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    check_shape(rule_, at.heaps);
    return loss_if(is_lost(at.heaps, meter));
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    check_shape(rule_, at.heaps);
    return value_of(at.heaps, meter);
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& /*meter*/) const {
    check_shape(rule_, at.heaps);
    const auto stop = [](const heap_move<N>& /*move*/) { return false; };
    return !rule_.for_each_move(at.heaps, move_visitor<N>(stop));
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    check_shape(rule_, at.heaps);
    return list_moves(at.heaps, meter, visit);
  }

  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter,
                        move_visitor<N> visit) {
    check_shape(rule_, at.heaps);
    [[maybe_unused]] const auto complete = completing(at.heaps, meter, visit);
    if constexpr (position_facts::winning_moves<Rule, N>) {
      if (value == 0 && is_decided(at.heaps))
        return rule_.for_each_winning_move(at.heaps, misere_, meter, move_visitor<N>(complete));
    }
    if constexpr (position_facts::moves_to_value<Rule, N>) {
      if (!misere_) return rule_.for_each_move_to(at.heaps, value, move_visitor<N>(complete));
    }
    return (value == 0 && is_lost(at.heaps, meter)) || try_each_move(at.heaps, value, meter, visit);
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) {
    check_shape(rule_, at.heaps);
    if (std::string fault = why_malformed(at.heaps, move); !fault.empty()) return fault;
    if constexpr (position_facts::legality<Rule, N>) {
      return rule_.why_illegal(at.heaps, move);
    } else {
      return is_listed(at.heaps, move, meter) ? "" : "the rule does not list that move";
    }
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move) const {
    rule_.apply(at.heaps, move);
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    if constexpr (position_facts::uniform_draw<Rule, N>) {
      heap_move<N> drawn = rule_.random_move(at.heaps, source, meter);
      if (!meter.stopped()) complete_move(at.heaps, drawn);
      return drawn;
    } else {
      return draw_by_counting<heap_move<N>>(*this, at, source, meter);
    }
  }

  template <heap_type N>
  void simplify(position<N>& at) const {
    check_shape(rule_, at.heaps);
    if constexpr (position_facts::standard_form<Rule, N>) rule_.simplify(at.heaps);
  }

 protected:
  using numbers = std::vector<std::uint64_t>;

  template <heap_type N>
  bool is_decided(const std::vector<N>& /*heaps*/) const {
    if constexpr (position_facts::closed_form<Rule, N>) return rule_.has_closed_form(misere_);
    return false;
  }

  template <heap_type N>
  bool has_formula(const std::vector<N>& heaps) const {
    return is_decided(heaps) || (position_facts::grundy_value<Rule, N> && !misere_);
  }

  template <heap_type N>
  bool list_moves(const std::vector<N>& heaps, budget& meter, move_visitor<N> visit) const {
    return rule_.for_each_move(heaps, move_visitor<N>(completing(heaps, meter, visit)));
  }

  template <heap_type N>
  bool is_listed(const std::vector<N>& heaps, heap_move<N> move, budget& meter) const {
    complete_move(heaps, move);
    return !list_moves(heaps, meter, [&](const heap_move<N>& listed) { return listed != move; });
  }

  template <heap_type N>
  void standardise([[maybe_unused]] std::vector<N>& heaps) const {
    if constexpr (position_facts::idle_numbers<Rule, N>) rule_.clear_idle(heaps);
    if constexpr (position_facts::standard_form<Rule, N>) rule_.simplify(heaps);
  }

  /// Gives a `move_search` the options of a packed position, as they are or in standard form.
  auto packed_options(bool are_standard) const {
    return [this, are_standard](const std::string& from, move_search<std::string>::visitor visit) {
      const numbers heaps = unpacked<std::uint64_t>(from);
      numbers next;
      const auto make = [&](heap_move<std::uint64_t>&& move) {
        complete_move(heaps, move);
        rule_.apply(next = heaps, move);
        if (are_standard) standardise(next);
        return visit(packed(next), unsized);
      };
      rule_.for_each_move(heaps, move_visitor<std::uint64_t>(make));
    };
  }

  template <heap_type N>
  numbers search_root(const std::vector<N>& heaps, budget& meter) const {
    if (!meter.can_hold(2 * sizeof(N) * std::uint64_t{heaps.size()})) return {};
    std::vector<N> standard = heaps;
    standardise(standard);
    return searchable_heaps(standard, meter);
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE bool is_lost(const std::vector<N>& heaps, budget& meter) {
    if constexpr (position_facts::closed_form<Rule, N>) {
      if (is_decided(heaps)) return rule_.is_loss(heaps, misere_, meter);
    }
    if constexpr (position_facts::grundy_value<Rule, N> || position_facts::value_table<Rule>) {
      if (!misere_) return value_of(heaps, meter) == 0;
    }
    const std::string root = packed(search_root(heaps, meter));
    return search_.is_lost(root, packed_options(true), misere_, meter);
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE N value_of(const std::vector<N>& heaps, budget& meter) {
    if constexpr (position_facts::grundy_value<Rule, N>) {
      return static_cast<N>(rule_.grundy(heaps));
    } else if (is_decided(heaps) && is_lost(heaps, meter)) {
      return 0;
    } else if constexpr (position_facts::value_table<Rule>) {
      const numbers narrow = searchable_heaps(heaps, meter);
      if (meter.stopped()) return 0;
      table_bytes_ = {};  // it asks the meter for all that it will hold
      const std::uint64_t value = table_.grundy(narrow, meter);
      if constexpr (requires { table_.bytes(); })
        static_cast<void>(table_bytes_.add(table_.bytes(), meter));
      return N(value);
    } else {
      const numbers root = search_root(heaps, meter);
      if constexpr (position_facts::search_size<Rule>) {
        constexpr std::uint64_t bytes_a_position = 32;
        const std::uint64_t count = meter.stopped() ? 0 : rule_.fewest_positions(root);
        const std::uint64_t bytes = saturating_product(count, bytes_a_position);
        if (bytes > meter.settings().max_bytes && !meter.can_hold(bytes)) return 0;
      }
      return N(search_.grundy(packed(root), packed_options(true), false, meter));
    }
  }

  template <heap_type N>
  bool has_value(const std::vector<N>& heaps, const N& value, budget& meter) {
    if (!meter.charge(price::heap_read * heaps.size())) return false;
    return value == 0 ? is_lost(heaps, meter) : value_of(heaps, meter) == value;
  }

  template <heap_type N>
  bool try_each_move(const std::vector<N>& heaps, const N& value, budget& meter,
                     move_visitor<N> visit) {
    if (!meter.can_hold(2 * sizeof(N) * std::uint64_t{heaps.size()})) return false;
    std::vector<N> next;
    return list_moves(heaps, meter, [&](heap_move<N>&& move) {
      rule_.apply(next = heaps, move);
      const bool is_wanted = has_value(next, value, meter);
      return !meter.stopped() && (!is_wanted || visit(std::move(move)));
    });
  }

  Rule rule_;
  bool misere_;
  move_search<std::string> search_;
  decltype(table_for(rule_)) table_ = table_for(rule_);
  claim table_bytes_;
};

/// For a rule that is not trusted, see checked_position.hpp.
template <position_rule Rule, bool MayBeMisere>
  requires is_trusted<Rule>
struct engine_choice<Rule, MayBeMisere, rule_kind::position> {
  using type = whole_position<Rule>;
};

}  // namespace takeaway::detail
