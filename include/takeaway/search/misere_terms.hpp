// Misère play on a sum of states. No value of the terms decides it, so the search is on whole sums.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/search/read_options.hpp"
#include "takeaway/search/valuations.hpp"

namespace takeaway::detail {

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

template <state_rule Rule>
class misere_terms {
  using state = typename Rule::state;
  using sum = std::vector<state>;

 public:
  std::uint64_t bytes() const noexcept { return search_.bytes() + has_move_.bytes(); }

  /// Means nothing once the meter has stopped.
  bool is_lost(const Rule& rule, sum terms, budget& meter) {
    const auto expand = [&](const sum& from, const auto& visit) {
      for (std::size_t moved = 0; moved < from.size(); ++moved) {
        if (moved > 0 && from[moved] == from[moved - 1]) continue;
        bool wants_more = true;
        for_each_option_of(rule, from[moved], meter, [&](sum& left) {
          sum next = live_terms(rule, left, meter);
          for (std::size_t i = 0; i < from.size(); ++i) {
            if (i != moved) next.push_back(from[i]);
          }
          sort_by_hash(next);
          return wants_more = visit(std::move(next));
        });
        if (!wants_more || meter.stopped()) return;
      }
    };
    sum root = live_terms(rule, terms, meter);
    sort_by_hash(root);
    return !meter.stopped() && search_.solve(root, expand, meter) == outcome::loss;
  }

 private:
  /// Those that have a move, in canonical form.
  sum live_terms(const Rule& rule, sum& terms, budget& meter) {
    sum live;
    for (auto&& term : terms) {
      for_each_reduced_part(rule, std::move(term), true, [&](state part) {
        if (has_move(rule, part, meter)) live.push_back(std::move(part));
      });
    }
    return live;
  }

  bool has_move(const Rule& rule, const state& term, budget& meter) {
    if (const bool* known = has_move_.find(term)) return *known;
    const bool found = meter.stopped() || count_options(rule, term, 1, meter) != 0;
    if (!meter.stopped() && !has_move_.store(term, found, meter.bytes_allowed() / 32)) {
      has_move_.clear();
    }
    return found;
  }

  memo_search<sum, outcome_valuation> search_{outcome_valuation{true}};
  memo_table<state, bool> has_move_;
};

}  // namespace takeaway::detail
