// The search of a `position_rule`, for the answers that the rule has no closed form for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/move_fault.hpp"
#include "takeaway/positions/position_facts.hpp"
#include "takeaway/search/valuations.hpp"

namespace takeaway::detail {

/// The heaps in 64 bits. A larger one stops the meter, as no memory holds the positions below it.
template <heap_type N>
std::vector<std::uint64_t> searchable_heaps(const std::vector<N>& heaps, budget& meter) {
  std::vector<std::uint64_t> narrow;
  narrow.reserve(heaps.size());
  for (const N& heap : heaps) {
    if (bit_length(heap) > 63 && !meter.can_hold(unlimited)) break;
    narrow.push_back(clamped(heap));
  }
  return narrow;
}

template <heap_type N>
void check_listed_move(const std::vector<N>& heaps, const heap_move<N>& move) {
  const bool is_plain = move.left.empty() && move.also.empty();
  if (is_plain && move.heap < heaps.size() && move.take <= heaps[move.heap]) return;
  const std::string fault = why_malformed(heaps, move);
  if (!fault.empty()) raise(input_error(joined({"the rule lists an unsound move: ", fault})));
}

/// Its answers mean nothing once the meter has stopped.
template <class Rule>
class position_search {
 public:
  explicit position_search(bool last_loses) : outcomes_(outcome_valuation{last_loses}) {}

  std::uint64_t bytes() const noexcept { return outcomes_.bytes() + values_.bytes(); }

  template <heap_type N>
  outcome outcome_of(const Rule& rule, const std::vector<N>& heaps, budget& meter) {
    const state root = root_of(rule, heaps, meter);
    return solve(outcomes_, values_, rule, root, meter).value_or(outcome::loss);
  }

  template <heap_type N>
  std::uint64_t grundy(const Rule& rule, const std::vector<N>& heaps, budget& meter) {
    const state root = root_of(rule, heaps, meter);
    if constexpr (position_facts::search_size<Rule>) {
      const std::uint64_t count = meter.stopped() ? 0 : rule.fewest_positions(root);
      if (!meter.can_hold(saturating_product(count, sizeof root))) return 0;
    }
    return solve(values_, outcomes_, rule, root, meter).value_or(0);
  }

 private:
  using state = deferred<std::vector<std::uint64_t>, Rule>;

  template <heap_type N>
  static void standardise([[maybe_unused]] const Rule& rule, std::vector<N>& heaps) {
    if constexpr (position_facts::idle_numbers<Rule, N>) rule.clear_idle(heaps);
    if constexpr (position_facts::standard_form<Rule, N>) rule.simplify(heaps);
  }

  template <heap_type N>
  static state root_of(const Rule& rule, const std::vector<N>& heaps, budget& meter) {
    if (!meter.can_hold(2 * sizeof(N) * std::uint64_t{heaps.size()})) return {};
    std::vector<N> standard = heaps;
    standardise(rule, standard);
    return searchable_heaps(standard, meter);
  }

  /// The answers that `other` holds give way if memory runs short.
  template <class Search, class Other>
  static std::optional<typename Search::value> solve(Search& search, Other& other, const Rule& rule,
                                                     const state& root, budget& meter) {
    if (meter.stopped()) return std::nullopt;
    const auto expand = [&rule](const state& from, auto& visit) {
      rule.for_each_move(from, [&](const heap_move<std::uint64_t>& move) -> bool {
        check_listed_move(from, move);
        state next = from;
        rule.apply(next, move);
        standardise(rule, next);
        return visit(std::move(next));
      });
    };
    const std::uint64_t outside = meter.held_elsewhere();
    meter.set_held_elsewhere(outside + other.bytes());
    const auto found = search.solve(root, expand, meter);
    meter.set_held_elsewhere(outside);
    if (other.bytes() == 0 || meter.stopped_by() != resource::memory) return found;
    other.clear();
    meter.resume_after(resource::memory);
    return search.solve(root, expand, meter);
  }

  memo_search<state, outcome_valuation> outcomes_;
  memo_search<state, grundy_valuation<>> values_;
};

}  // namespace takeaway::detail
