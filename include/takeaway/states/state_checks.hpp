// Compares the facts of a rule on states with its moves, and finds the cycles of small games.
//
// Where a walk can solve a state by its moves alone, its parts, their canonical forms and their
// known values must all give that value. Elsewhere, a known value that the search used must still
// be the mex of what is known about its options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/search/audit.hpp"
#include "takeaway/search/state_rule.hpp"

namespace takeaway::detail {

/// The terms, with `left` in the place of one.
template <class State>
std::vector<State> replaced(const auto& terms, std::size_t part, const auto& left) {
  std::vector<State> next;
  next.reserve(terms.size() + left.size());
  for (std::size_t i = 0; i < part; ++i) next.push_back(terms[i]);
  for (const State& each : left) next.push_back(each);
  for (std::size_t i = part + 1; i < terms.size(); ++i) next.push_back(terms[i]);
  return next;
}

/// The Grundy value of a sum, if the rule knows that of each of its parts.
template <state_rule Rule>
std::optional<std::uint64_t> stated_value_of(const Rule& rule, const auto& terms) {
  using state = typename Rule::state;
  std::optional<std::uint64_t> total = 0;
  for (const state& term : terms) {
    for_each_reduced_part(rule, state(term), [&](const state& part) {
      const auto known = known_value_of(rule, part, false);
      total = total && known ? std::optional(*total ^ *known) : std::nullopt;
    });
  }
  return total;
}

template <state_rule Rule>
class state_checks {
  using state = typename Rule::state;
  using sum = std::vector<state>;

 public:
  static constexpr bool has_facts =
      !is_trusted<Rule> && (has_parts<Rule> || has_canonical_form<Rule> || has_known_values<Rule>);

  explicit state_checks(bool last_loses) : misere_(last_loses) {}

  /// After a question about `terms`, which used the known values of `stated`.
  template <class Terms>
  void run(const Rule& rule, const Terms& terms, const sum& stated, budget& meter) {
    audit_.begin();
    const auto solve = [&](budget& own) {
      for (const state& term : terms) value_of(rule, sum(1, term), false, own);
    };
    audit_.walk(meter, solve, [&](const sum& solved, budget& own) {
      if (has_facts && solved.size() == 1) compare_with_walk(rule, solved[0], own);
    });
    for (const state& part : stated) {
      audit_.spend_once(sum(1, part), meter,
                        [&](budget& own) { compare_with_options(rule, part, own); });
    }
  }

  /// Calls `visit(terms)` for the options of a state that the search may never list, unless that
  /// costs too much. `own` then stops.
  template <class Visit>
  void try_options(const Rule& rule, const state& at, budget& own, const Visit& visit) const {
    bool is_safe = can_be_left<Rule>;
    if constexpr (heap_type<state>) is_safe = clamped(at) <= largest_listed_number;
    if (is_safe || !has_known_part(rule, at)) {
      for_each_option_of(rule, at, own, visit);
    } else {
      static_cast<void>(own.can_afford(unlimited));
    }
  }

  bool has_known_part(const Rule& rule, const state& whole) const {
    bool found = false;
    if (!has_known_values<Rule>) return found;
    for_each_reduced_part(rule, state(whole), [&](const state& part) {
      found = found || known_value_of(rule, part, misere_);
    });
    return found;
  }

 private:
  /// Grundy values add, so there a sum only leads to each of its terms. Misère values do not, so
  /// there it is searched whole.
  std::uint32_t value_of(const Rule& rule, const sum& root, bool last_loses, budget& own) {
    const auto list = [&](const sum& from, typename move_search<sum>::visitor visit) {
      for (std::size_t i = 0; i < from.size(); ++i) {
        const auto move = [&](std::span<state> left) {
          return visit(replaced<state>(from, i, left), unsized);
        };
        if (last_loses || from.size() == 1) {
          try_options(rule, from[i], own, move);
        } else {
          visit(sum(1, from[i]), unsized);
        }
      }
    };
    const auto evaluate = [](const sum& at, std::span<std::uint32_t> values) {
      std::uint32_t total = 0;
      for (const std::uint32_t value : values) total ^= value;
      return at.size() == 1 ? mex_of(values) : total;
    };
    if (!last_loses) return audit_.search().value_of(root, list, evaluate, own);
    if (audit_.is_large(misere_sums_.solved(), own)) misere_sums_ = {};
    return misere_sums_.grundy(root, list, true, own);
  }

  void compare_with_walk(const Rule& rule, const state& whole, budget& own) {
    const auto value = [&](const state& at) { return value_of(rule, sum(1, at), misere_, own); };
    sum parts(has_parts<Rule> ? 0 : 1, whole);
    if constexpr (has_parts<Rule>) {
      const auto keep = [&](state part) { parts.push_back(std::move(part)); };
      rule.for_each_part(whole, keep);
      const bool is_sum = value_of(rule, parts, misere_, own) == value(whole);
      audit_.expect(is_sum, "for_each_part", whole, own);
    }
    for (const state& part : std::as_const(parts)) {
      const state reduced = canonical_form(rule, state(part));
      audit_.expect(value(reduced) == value(part), "canonical", part, own);
      const auto known = known_value_of(rule, reduced, misere_);
      audit_.expect(!known || *known == value(part), "known_value", reduced, own);
    }
  }

  void compare_with_options(const Rule& rule, const state& part, budget& own) {
    const std::uint64_t stated = known_value_of(rule, part, false).value_or(0);
    std::vector<std::uint64_t> values;
    bool are_all_known = true;
    try_options(rule, part, own, [&](std::span<state> terms) {
      const std::optional<std::uint64_t> total = stated_value_of(rule, terms);
      audit_.expect(total != stated, "known_value", part, own);
      if (total) values.push_back(*total);
      are_all_known = are_all_known && total;
      return own.charge(price::allocation);
    });
    audit_.expect(!are_all_known || mex_of<std::uint64_t>(values) == stated, "known_value", part,
                  own);
  }

  bool misere_;
  audit<sum> audit_{1'200'000};  // walks of about 8,000 moves
  move_search<sum> misere_sums_;
};

}  // namespace takeaway::detail
