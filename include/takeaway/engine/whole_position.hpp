// The engine for games on a whole position: their closed form where there is one, and else search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/engine/position.hpp"
#include "takeaway/grundy/wythoff_table.hpp"
#include "takeaway/rules/wythoff.hpp"
#include "takeaway/search/valuations.hpp"

namespace takeaway::detail {

template <position_rule Rule>
class whole_position : public heap_engine_base {
 public:
  whole_position(const Rule& rule, bool last_loses)
      : rule_(rule), misere_(last_loses), outcomes_(outcome_valuation{last_loses}) {}

  static constexpr std::size_t term_count() noexcept { return 1; }

  template <heap_type N>
  method method_for(const position<N>& at, budget& /*meter*/) const {
    rule_.check(at.heaps);
    return rule_.has_closed_form(misere_) ? method::closed_form : method::search;
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    rule_.check(at.heaps);
    if constexpr (requires { rule_.grundy(at.heaps); }) {
      return rule_.grundy(at.heaps);
    } else if (rule_.is_loss(at.heaps, false, meter)) {
      return 0;
    } else if constexpr (std::is_same_v<Rule, wythoff>) {
      const std::uint64_t a = clamped(at.heaps[0]);
      const std::uint64_t b = clamped(at.heaps[1]);
      if (!table_ || !table_->covers(a, b)) table_.emplace(a, b, meter.settings());
      return N((*table_)(a, b).value());
    } else {
      return N(search(values_, at.heaps, meter));
    }
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    if (method_for(at, meter) == method::search) return search(outcomes_, at.heaps, meter);
    return loss_if(rule_.is_loss(at.heaps, misere_, meter));
  }

  template <heap_type N>
  bool for_each_winning_move(const position<N>& at, budget& meter,
                             std::type_identity_t<move_visitor<N>> visit) {
    if (method_for(at, meter) == method::closed_form) {
      return rule_.for_each_winning_move(at.heaps, misere_, meter, visit);
    }
    const auto visit_if_winning = [&](heap_move<N> move) {
      position<N> next = at;
      apply(next, move, meter);
      return outcome_of(next, meter) == outcome::win || visit(std::move(move));
    };
    return outcome_of(at, meter) == outcome::loss || for_each_move<N>(at, meter, visit_if_winning);
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& /*meter*/,
                     std::type_identity_t<move_visitor<N>> visit) const {
    rule_.check(at.heaps);
    return rule_.for_each_move(at.heaps, visit);
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move, budget& /*meter*/) const {
    rule_.check(at.heaps);
    rule_.apply(at.heaps, move);
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) const {
    return rule_.random_move(at.heaps, source, meter);
  }

  template <heap_type N>
  void simplify(position<N>& at) const {
    if constexpr (requires { rule_.simplify(at.heaps); }) rule_.simplify(at.heaps);
  }

 private:
  using state = std::vector<std::uint64_t>;

  template <class Search, heap_type N>
  auto search(Search& memo, const std::vector<N>& heaps, budget& meter) {
    position<N> given{heaps};
    simplify(given);
    state root;
    for (const N& heap : given.heaps) {
      if (bit_length(heap) > 63) meter.hold(unlimited);
      root.push_back(checked_cast<std::uint64_t>(heap));
    }
    const auto expand = [&](const state& from, const auto& visit) {
      rule_.template for_each_move<std::uint64_t>(from, [&](const heap_move<std::uint64_t>& move) {
        meter.spend(60);
        position<std::uint64_t> next{from};
        rule_.apply(next.heaps, move);
        simplify(next);
        return visit(std::move(next.heaps));
      });
    };
    return memo.solve(root, expand, meter).value_or(typename Search::value{});
  }

  Rule rule_;
  bool misere_;
  memo_search<state, outcome_valuation> outcomes_;
  memo_search<state, grundy_valuation<>> values_;
  std::optional<wythoff_table> table_;
};

}  // namespace takeaway::detail
