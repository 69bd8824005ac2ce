// The engine for a `position_rule`: it uses the facts that the rule states, and searches for the
// rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/engine.hpp"
#include "takeaway/base/move_fault.hpp"
#include "takeaway/game/draw_move.hpp"
#include "takeaway/game/position.hpp"
#include "takeaway/positions/position_facts.hpp"
#include "takeaway/positions/position_search.hpp"

namespace takeaway::detail {

template <class Rule>
class whole_position : public heap_engine_base {
  static_assert(
      position_facts::closed_form<Rule> ||
          !requires(const Rule& rule) { rule.has_closed_form(true); },
      "takeaway: a rule with has_closed_form needs a const bool is_loss(heaps, last_loses, meter)");

 public:
  whole_position(const Rule& rule, bool last_loses, const settings& /*chosen*/)
      : rule_(rule), misere_(last_loses), search_(last_loses), values_(make_values(rule)) {}

  static constexpr std::size_t term_count() noexcept { return 1; }

  std::uint64_t bytes() const { return search_.bytes() + table_bytes(); }

  template <heap_type N>
  method method_for(const position<N>& at, budget& /*meter*/) const {
    check_shape(at);
    return is_decided<N>() || is_decided_by_value<N>() ? method::closed_form : method::search;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    check_shape(at);
    if constexpr (position_facts::closed_form<Rule, N>) {
      if (is_decided<N>()) return loss_if(rule_.is_loss(at.heaps, misere_, meter));
    }
    if constexpr (position_facts::grundy_value<Rule, N> || position_facts::value_table<Rule>) {
      if (!misere_) return loss_if(grundy(at, meter) == 0);
    }
    return search_.outcome_of(rule_, at.heaps, meter);
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    check_shape(at);
    if constexpr (position_facts::grundy_value<Rule, N>) {
      return rule_.grundy(at.heaps);
    } else {
      if constexpr (position_facts::closed_form<Rule, N>) {
        if (is_decided<N>() && rule_.is_loss(at.heaps, false, meter)) return 0;
      }
      if constexpr (position_facts::value_table<Rule>) {
        const std::vector<std::uint64_t> heaps = searchable_heaps(at.heaps, meter);
        return N(meter.stopped() ? 0 : values_.grundy(heaps, meter));
      } else {
        return N(search_.grundy(rule_, at.heaps, meter));
      }
    }
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& /*meter*/) const {
    check_shape(at);
    return !rule_.for_each_move(at.heaps, [](const heap_move<N>& /*move*/) { return false; });
  }

  template <heap_type N, class Visit>
  bool for_each_move(const position<N>& at, budget& meter, Visit&& visit) const {
    check_shape(at);
    return rule_.for_each_move(at.heaps, completing(at, meter, visit));
  }

  template <heap_type N, class Visit>
  bool for_each_winning_move(const position<N>& at, budget& meter, Visit&& visit) {
    check_shape(at);
    if constexpr (position_facts::winning_moves<Rule, N>) {
      if (is_decided<N>()) {
        return rule_.for_each_winning_move(at.heaps, misere_, meter, completing(at, meter, visit));
      }
    }
    if constexpr (position_facts::moves_to_value<Rule, N>) {
      if (!misere_) return for_each_move_to(at, N(0), meter, visit);
    }
    const auto is_lost = [&](const position<N>& next) {
      return outcome_of(next, meter) == outcome::loss;
    };
    return is_lost(at) || for_each_move_where(at, is_lost, meter, visit);
  }

  /// In normal play, the moves that leave the Grundy value `value`.
  template <heap_type N, class Visit>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter, Visit&& visit) {
    check_shape(at);
    if constexpr (position_facts::moves_to_value<Rule, N>) {
      return rule_.for_each_move_to(at.heaps, value, completing(at, meter, visit));
    } else {
      if (value == 0) return for_each_winning_move(at, meter, visit);
      const auto has_value = [&](const position<N>& next) { return grundy(next, meter) == value; };
      return for_each_move_where(at, has_value, meter, visit);
    }
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) const {
    check_shape(at);
    if (std::string fault = why_malformed(at.heaps, move); !fault.empty()) return fault;
    if constexpr (position_facts::legality<Rule, N>) {
      return rule_.why_illegal(at.heaps, move);
    } else {
      const heap_move<N> wanted = completed(at, move);
      const auto differs = [&](const heap_move<N>& listed) { return listed != wanted; };
      return for_each_move(at, meter, differs) ? "the rule does not list that move" : "";
    }
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move) const {
    rule_.apply(at.heaps, move);
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) const {
    if constexpr (position_facts::uniform_draw<Rule, N>) {
      heap_move<N> drawn = rule_.random_move(at.heaps, source, meter);
      return meter.stopped() ? drawn : completed(at, std::move(drawn));
    } else {
      return draw_by_counting<heap_move<N>>(*this, at, source, meter);
    }
  }

  template <heap_type N>
  void simplify(position<N>& at) const {
    check_shape(at);
    if constexpr (position_facts::standard_form<Rule, N>) rule_.simplify(at.heaps);
  }

 private:
  struct no_table {};

  static auto make_values([[maybe_unused]] const Rule& rule) {
    if constexpr (!position_facts::value_table<Rule>) {
      return no_table{};
    } else if constexpr (!std::is_default_constructible_v<typename Rule::table>) {
      return typename Rule::table(rule);
    } else {
      return typename Rule::table{};
    }
  }

  std::uint64_t table_bytes() const {
    if constexpr (position_facts::value_table<Rule>) return values_.bytes();
    return 0;
  }

  template <heap_type N>
  bool is_decided() const {
    if constexpr (position_facts::closed_form<Rule, N>) return rule_.has_closed_form(misere_);
    return false;
  }

  template <heap_type N>
  bool is_decided_by_value() const noexcept {
    return position_facts::grundy_value<Rule, N> && !misere_;
  }

  template <heap_type N>
  void check_shape([[maybe_unused]] const position<N>& at) const {
    if constexpr (position_facts::shape<Rule, N>) {
      const std::string fault = rule_.why_invalid(at.heaps);
      if (!fault.empty()) raise(input_error(fault));
    }
  }

  /// A rule need not say what is left of a heap that stays whole.
  template <heap_type N>
  static heap_move<N> completed(const position<N>& at, heap_move<N> move) {
    check_listed_move(at.heaps, move);
    const N& size = at.heaps[move.heap];
    if (move.left.empty() && move.take != size) move.left.push_back(size - move.take);
    return move;
  }

  /// The visitor that a rule is given.
  template <heap_type N, class Visit>
  static auto completing(const position<N>& at, budget& meter, Visit& visit) {
    return [&at, &meter, &visit](heap_move<N> move) -> bool {
      const std::uint64_t heaps_named = move.also.empty() ? 1 : at.heaps.size();
      return meter.charge(price::allocation + heaps_named + words_in(move.take)) &&
             visit(completed(at, std::move(move)));
    };
  }

  template <heap_type N, class Accept, class Visit>
  bool for_each_move_where(const position<N>& at, Accept accept, budget& meter, Visit& visit) {
    if (!meter.can_hold(2 * sizeof(N) * std::uint64_t{at.heaps.size()})) return false;
    position<N> next;
    return for_each_move(at, meter, [&](heap_move<N> move) {
      next = at;
      apply(next, move);
      const bool is_wanted = meter.charge(price::heap_read * at.heaps.size()) && accept(next);
      return !meter.stopped() && (!is_wanted || visit(std::move(move)));
    });
  }

  Rule rule_;
  bool misere_;
  position_search<Rule> search_;
  decltype(make_values(std::declval<const Rule&>())) values_;
};

template <position_rule Rule, bool MayBeMisere>
struct engine_choice<Rule, MayBeMisere, rule_kind::position> {
  using type = whole_position<Rule>;
};

}  // namespace takeaway::detail
