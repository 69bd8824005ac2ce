// The engine for a `position_rule`: it uses the facts that the rule states, and searches for the
// rest. The search is on packed 64-bit heaps, so one copy serves every rule and type of heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/engine.hpp"
#include "takeaway/positions/position_checks.hpp"
#include "takeaway/search/winning_moves.hpp"

namespace takeaway::detail {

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

template <class Rule>
class whole_position : public heap_engine_base {
  static_assert(
      position_facts::closed_form<Rule> ||
          !requires(const Rule& rule) { rule.has_closed_form(true); },
      "takeaway: a rule with has_closed_form needs a const bool is_loss(heaps, last_loses, meter)");

 public:
  static constexpr bool may_have_cycles = !is_trusted<Rule>;

  whole_position(const Rule& rule, bool last_loses, const settings& /*chosen*/)
      : rule_(rule), misere_(last_loses), table_(rule), checks_(last_loses) {}

  static constexpr std::size_t term_count() noexcept { return 1; }

  template <heap_type N>
  method method_for(const position<N>& at, budget& /*meter*/) const {
    check_shape(at.heaps);
    return has_formula<N>() ? method::closed_form : method::search;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    check_facts(at.heaps, meter);
    return loss_if(is_lost(at.heaps, meter));
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    check_facts(at.heaps, meter);
    return value_of(at.heaps, meter);
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& /*meter*/) const {
    check_shape(at.heaps);
    const auto stop = [](const heap_move<N>& /*move*/) { return false; };
    return !rule_.for_each_move(at.heaps, move_visitor<N>(stop));
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, move_visitor<N> visit) const {
    // Whoever searches by these moves relies on `simplify`.
    position_facts::standard_form<Rule> ? check_facts(at.heaps, meter) : check_shape(at.heaps);
    return list_whole_moves(rule_, at.heaps, meter, visit);
  }

  template <heap_type N>
  bool for_each_winning_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    return for_each_move_to(at, N(0), meter, visit);
  }

  /// The moves that leave a Grundy value. In misère play it must be 0, for the moves to a loss.
  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter,
                        move_visitor<N> visit) {
    check_facts(at.heaps, meter);
    if constexpr (is_checked) {
      watch(at.heaps, true, meter);
      return find_moves_to<N>(at.heaps, value, meter, [&](heap_move<N> move) {
        std::vector<N> next = at.heaps;
        rule_.apply(next, move);
        checks_.check_values(rule_, table_, next, meter);
        watch(next, false, meter);
        return !meter.stopped() && visit(std::move(move));
      });
    } else {
      return find_moves_to<N>(at.heaps, value, meter, visit);
    }
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) const {
    check_shape(at.heaps);
    std::string fault = why_malformed(at.heaps, move);
    if (!fault.empty()) return fault;
    if constexpr (position_facts::legality<Rule, N>) {
      fault = rule_.why_illegal(at.heaps, move);
      if constexpr (is_checked) {
        checks_.check_move(rule_, at.heaps, move, fault.empty(), "why_illegal", meter);
      }
    } else if (!is_listed_move(rule_, at.heaps, move, meter)) {
      fault = "the rule does not list that move";
    }
    return fault;
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move) const {
    rule_.apply(at.heaps, move);
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) const {
    if constexpr (position_facts::uniform_draw<Rule, N>) {
      heap_move<N> drawn = rule_.random_move(at.heaps, source, meter);
      if (meter.stopped()) return drawn;
      complete_move(at.heaps, drawn);
      if constexpr (is_checked) {
        checks_.check_move(rule_, at.heaps, drawn, true, "random_move", meter);
      }
      return drawn;
    } else {
      return draw_by_counting<heap_move<N>>(*this, at, source, meter);
    }
  }

  template <heap_type N>
  void simplify(position<N>& at) const {
    check_shape(at.heaps);
    if constexpr (position_facts::standard_form<Rule, N>) rule_.simplify(at.heaps);
  }

 private:
  static constexpr bool is_checked = !is_trusted<Rule>;

  template <heap_type N>
  bool is_decided() const {
    if constexpr (position_facts::closed_form<Rule, N>) return rule_.has_closed_form(misere_);
    return false;
  }

  template <heap_type N>
  bool has_formula() const {
    return is_decided<N>() || (position_facts::grundy_value<Rule, N> && !misere_);
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE void check_shape([[maybe_unused]] const std::vector<N>& heaps) const {
    if constexpr (position_facts::shape<Rule, N>) {
      const std::string fault = rule_.why_invalid(heaps);
      if (!fault.empty()) raise(input_error(fault));
    }
  }

  template <heap_type N>
  void check_facts(const std::vector<N>& heaps, [[maybe_unused]] budget& meter) const {
    check_shape(heaps);
    if constexpr (is_checked) checks_.check_values(rule_, table_, heaps, meter);
  }

  /// A position that is too large to list is not watched.
  template <heap_type N>
  void watch(const std::vector<N>& heaps, bool is_asked, budget& meter) {
    const bool is_searched =
        !has_formula<N>() && (misere_ || !position_facts::moves_to_value<Rule, N>);
    if (!is_searched && !may_list(heaps)) return;
    const auto list = [&](const std::string& from, function_ref<bool(std::string&&)> visit) {
      budget own(meter.settings(), listing_steps / 4);
      packed_options(rule_, true)(from, [&](std::string&& option) {
        return (is_searched ? meter : own).charge(100 + option.size()) && visit(std::move(option));
      });
    };
    const std::string key = packed<std::uint64_t>(search_root(heaps, meter));
    is_asked ? cycles_.start_at(std::span<const std::string>(&key, 1), list, meter)
             : cycles_.pass(key, list, meter);
  }

  template <heap_type N>
  std::vector<std::uint64_t> search_root(const std::vector<N>& heaps, budget& meter) const {
    if (!meter.can_hold(2 * sizeof(N) * std::uint64_t{heaps.size()})) return {};
    std::vector<N> standard = heaps;
    standardise(rule_, standard);
    return searchable_heaps(standard, meter);
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE bool is_lost(const std::vector<N>& heaps, budget& meter) {
    if constexpr (position_facts::closed_form<Rule, N>) {
      if (is_decided<N>()) return rule_.is_loss(heaps, misere_, meter);
    }
    if constexpr (position_facts::grundy_value<Rule, N> || position_facts::value_table<Rule>) {
      if (!misere_) return value_of(heaps, meter) == 0;
    }
    const std::string root = packed<std::uint64_t>(search_root(heaps, meter));
    return search_.outcome_of(root, packed_options(rule_, true), misere_, meter) == outcome::loss;
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE N value_of(const std::vector<N>& heaps, budget& meter) {
    if constexpr (position_facts::grundy_value<Rule, N>) {
      return rule_.grundy(heaps);
    } else if (is_decided<N>() && is_lost(heaps, meter)) {
      return 0;
    } else if constexpr (position_facts::value_table<Rule>) {
      const std::vector<std::uint64_t> narrow = searchable_heaps(heaps, meter);
      return N(meter.stopped() ? 0 : table_.grundy(narrow, meter));
    } else {
      const std::vector<std::uint64_t> root = search_root(heaps, meter);
      if constexpr (position_facts::search_size<Rule>) {
        constexpr std::uint64_t bytes_a_position = 32;
        const std::uint64_t count = meter.stopped() ? 0 : rule_.fewest_positions(root);
        const std::uint64_t bytes = saturating_product(count, bytes_a_position);
        if (bytes > meter.settings().max_bytes && !meter.can_hold(bytes)) return 0;
      }
      return N(search_.grundy(packed<std::uint64_t>(root), packed_options(rule_, true), meter));
    }
  }

  template <heap_type N>
  bool find_moves_to(const std::vector<N>& heaps, const N& value, budget& meter,
                     move_visitor<N> visit) {
    std::vector<N> next;
    const auto leads_there = [&](const heap_move<N>& move, budget& payer) {
      if (!payer.charge(price::heap_read * heaps.size())) return false;
      rule_.apply(next = heaps, move);
      return value == 0 ? is_lost(next, payer) : value_of(next, payer) == value;
    };
    const auto by_trying = [&](budget& payer, move_visitor<N> each) {
      if (!payer.can_hold(2 * sizeof(N) * std::uint64_t{heaps.size()})) return false;
      return list_whole_moves(rule_, heaps, payer, [&](heap_move<N> move) {
        const bool is_wanted = leads_there(move, payer);
        return !payer.stopped() && (!is_wanted || each(std::move(move)));
      });
    };
    const bool gives_wins = position_facts::winning_moves<Rule, N> && value == 0 && is_decided<N>();
    if (!gives_wins && (misere_ || !position_facts::moves_to_value<Rule, N>)) {
      return (value == 0 && is_lost(heaps, meter)) || by_trying(meter, visit);
    }
    const auto by_fact = [&](budget& payer, move_visitor<N> each) -> bool {
      [[maybe_unused]] const auto complete = completing(heaps, payer, each);
      if constexpr (position_facts::winning_moves<Rule, N>) {
        if (gives_wins)
          return rule_.for_each_winning_move(heaps, misere_, payer, move_visitor<N>(complete));
      }
      if constexpr (position_facts::moves_to_value<Rule, N>) {
        return rule_.for_each_move_to(heaps, value, move_visitor<N>(complete));
      }
      return true;
    };
    if constexpr (is_checked && (position_facts::winning_moves<Rule, N> ||
                                 position_facts::moves_to_value<Rule, N>)) {
      std::optional<bool> needs_a_move;
      if (value == 0 ? has_formula<N>() : position_facts::grundy_value<Rule, N>) {
        const bool is_above = value == 0 ? !is_lost(heaps, meter) : value < value_of(heaps, meter);
        needs_a_move = is_above && (!misere_ || has_move(position<N>{heaps}, meter));
      }
      return checks_.pass_on(
          rule_, heaps, gives_wins ? "for_each_winning_move" : "for_each_move_to", clamped(value),
          by_fact, by_trying, leads_there, needs_a_move, meter, visit);
    } else {
      return by_fact(meter, visit);
    }
  }

  Rule rule_;
  bool misere_;
  move_search<std::string> search_;
  mutable rule_table<Rule> table_;

  // A trusted rule has neither.
  mutable std::conditional_t<is_checked, position_checks<Rule>, bool> checks_;
  std::conditional_t<is_checked, cycle_watch<std::string>, bool> cycles_ = {};
};

template <position_rule Rule, bool MayBeMisere>
struct engine_choice<Rule, MayBeMisere, rule_kind::position> {
  using type = whole_position<Rule>;
};

}  // namespace takeaway::detail
