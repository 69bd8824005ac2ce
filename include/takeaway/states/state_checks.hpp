// Compares the facts of a rule on states with its moves, and finds the cycles of small games.
//
// Where a walk can solve a state by its moves alone, its parts, their canonical forms and their
// known values must all give that value. Elsewhere, a known value that the search used must still
// be the mex of what is known about its options.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/search/audit.hpp"
#include "takeaway/states/state_position.hpp"

namespace takeaway::detail {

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
      for (const state& term : terms) {
        if (!own.stopped()) walk_from(rule, sum(1, term), own);
      }
    };
    walk_.run(audit_, meter, solve, [&](const sum& solved, budget& own) {
      if (has_facts && solved.size() == 1) compare_with_walk(rule, solved[0], own);
    });
    for (const state& part : stated) {
      audit_.spend_once(part, meter, [&](budget& own) { compare_with_options(rule, part, own); });
    }
  }

  /// Calls `visit(terms)` for the options of a state that the search may never list, unless that
  /// costs too much. `own` then stops.
  template <class Visit>
  void try_options(const Rule& rule, const state& at, budget& own, const Visit& visit) const {
    bool is_safe = can_be_left<Rule>;
    if constexpr (heap_type<state>) is_safe = clamped(at) <= largest_listed_number;
    if (is_safe || !has_known_part(rule, at)) return for_each_option_of(rule, at, own, visit);
    static_cast<void>(own.can_afford(unlimited));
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
  /// The options of a state are sums, and a sum of any other number of terms leads to each of them.
  std::uint64_t walk_from(const Rule& rule, const sum& root, budget& own) {
    const auto list = [&](const sum& from, typename move_search<sum>::visitor visit) {
      if (from.size() == 1) {
        try_options(rule, from[0], own, [&](sum& terms) { return visit(std::move(terms)); });
      } else {
        for (const state& term : from) visit(sum(1, term));
      }
    };
    const auto evaluate = [&](const sum& at, std::span<std::uint32_t> values) -> std::uint32_t {
      if (at.size() == 1) return mex_of(values);
      std::uint32_t total = 0;
      for (const std::uint32_t value : values) total ^= value;
      return total;
    };
    return walk_.value_of(root, list, evaluate, own);
  }

  /// Misère values do not add, so there each sum is searched whole.
  std::uint64_t value_of(const Rule& rule, const sum& root, budget& own) {
    if (!misere_) return walk_from(rule, root, own);
    const auto list = [&](const sum& from, typename move_search<sum>::visitor visit) {
      for (std::size_t moved = 0; moved < from.size(); ++moved) {
        try_options(rule, from[moved], own,
                    [&](const sum& left) { return visit(replaced(from, moved, left)); });
      }
    };
    const auto evaluate = [](const sum& /*at*/, std::span<std::uint32_t> values) {
      return values.empty() ? 1 : mex_of(values);
    };
    if (misere_sums_.is_large(own.settings().max_bytes / 32)) misere_sums_ = {};
    return misere_sums_.value_of(root, list, evaluate, own);
  }

  void compare_with_walk(const Rule& rule, const state& whole, budget& own) {
    const auto expect = [&](bool agrees, const char* fact, const state& at) {
      audit_.expect(agrees, fact, at, own);
    };
    sum parts;
    if constexpr (has_parts<Rule>) {
      const auto keep = [&](state part) { parts.push_back(std::move(part)); };
      rule.for_each_part(whole, keep);
      expect(value_of(rule, parts, own) == value_of(rule, sum(1, whole), own), "for_each_part",
             whole);
    } else {
      parts.push_back(whole);
    }
    for (auto&& each : parts) {
      const state& part = each;
      const std::uint64_t value = value_of(rule, sum(1, part), own);
      const state reduced = canonical_form(rule, state(part));
      expect(value_of(rule, sum(1, reduced), own) == value, "canonical", part);
      expect(known_value_of(rule, reduced, misere_).value_or(value) == value, "known_value",
             reduced);
    }
  }

  void compare_with_options(const Rule& rule, const state& part, budget& own) {
    const std::uint64_t stated = known_value_of(rule, part, false).value_or(0);
    std::vector<std::uint64_t> values;
    bool are_all_known = true;
    try_options(rule, part, own, [&](sum& terms) {
      std::optional<std::uint64_t> total = 0;
      for (auto&& term : terms) {
        for_each_reduced_part(rule, std::move(term), [&](const state& each) {
          const auto known = known_value_of(rule, each, false);
          total = total && known ? std::optional(*total ^ *known) : std::nullopt;
        });
      }
      audit_.expect(total != stated, "known_value", part, own);
      if (total) values.push_back(*total);
      are_all_known = are_all_known && total;
      return own.charge(price::allocation);
    });
    audit_.expect(!are_all_known || mex_of<std::uint64_t>(values) == stated, "known_value", part,
                  own);
  }

  bool misere_;
  audit<state> audit_;
  move_search<sum> misere_sums_;
  plain_walk<sum> walk_{1'200'000};  // about 8,000 moves
};

}  // namespace takeaway::detail
