// Compares the facts of a user's rule on a whole position with its moves.
//
// An outcome or a value is right if it follows from those of the options, and they are right. So
// those facts are compared at all that a walk can reach, at the position of the question, and at a
// spread of smaller ones like it. A fact that gives moves matters only where it is asked.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/positions/read_position_rule.hpp"
#include "takeaway/search/audit.hpp"

namespace takeaway::detail {

template <heap_type N>
bool may_list(const std::vector<N>& heaps) {
  return std::all_of(heaps.begin(), heaps.end(),
                     [](const N& heap) { return heap <= largest_listed_number; });
}

template <class Rule>
class position_checks {
  using numbers = std::vector<std::uint64_t>;

 public:
  explicit position_checks(bool last_loses) noexcept : misere_(last_loses) {}

  /// For the facts that give outcomes, values and standard forms.
  template <heap_type N>
  void check_values(const Rule& rule, rule_table<Rule>& table, const std::vector<N>& heaps,
                    budget& meter) {
    audit_.begin();
    if (!(position_facts::closed_form<Rule> || has_values || has_forms)) return;
    std::size_t bits = 0;
    for (const N& heap : heaps) bits = (std::max)(bits, bit_length(heap));
    for (; spread_bits_ < (std::min)(bits, listed_bits) && !meter.stopped(); ++spread_bits_) {
      const numbers smaller = shrunk(heaps, spread_bits_);
      if constexpr (position_facts::shape<Rule>) {
        if (!std::string(rule.why_invalid(smaller)).empty()) continue;
      }
      check_from(rule, table, smaller, spread_bits_ <= last_walked_bits, meter);
    }
    if (may_list(heaps)) check_from(rule, table, shrunk(heaps, listed_bits), true, meter);
  }

  /// Passes on the moves that `list(budget, visit)` gives. They must be those of `by_trying`, which
  /// are those for which `leads_there(move, budget)`. `aim` tells such lists apart. If a formula
  /// decides, each move is tested at any size, and `needs_a_move` says whether there must be one.
  template <heap_type N, class List, class ByTrying, class LeadsThere>
  bool pass_on(const Rule& rule, const std::vector<N>& heaps, const char* fact, std::uint64_t aim,
               const List& list, const ByTrying& by_trying, const LeadsThere& leads_there,
               std::optional<bool> needs_a_move, budget& meter, move_visitor<N> visit) {
    if (may_list(heaps)) {
      std::string key = packed<std::uint64_t>({&aim, 1});
      key += packed<std::uint64_t>(shrunk(heaps, listed_bits));
      key += '\x80';  // no packed position ends so
      audit_.template compare_moves<heap_move<N>>(key, by_trying, list, fact, heaps, meter);
    }
    bool is_owed = needs_a_move == true;
    const bool is_whole = list(meter, [&](heap_move<N> move) {
      is_owed = false;
      const bool is_right =
          may_be_legal(rule, heaps, move) && (!needs_a_move || leads_there(move, meter));
      audit_.expect(is_right, fact, heaps, meter);
      return !meter.stopped() && visit(std::move(move));
    });
    audit_.expect(!is_owed, fact, heaps, meter);
    return is_whole;
  }

  /// For a fact that has called a well-formed move legal, or not.
  template <heap_type N>
  void check_move(const Rule& rule, const std::vector<N>& heaps, const heap_move<N>& move,
                  bool is_legal, const char* fact, budget& meter) {
    move_audit_.begin();
    move_audit_.expect(!is_legal || may_be_legal(rule, heaps, move), fact, heaps, meter);
    if (!may_list(heaps)) return;
    move_audit_.spend(listing_steps, meter, [&](budget& own) {
      move_audit_.expect(is_listed_move(rule, heaps, move, own) == is_legal, fact, heaps, own);
    });
  }

 private:
  static constexpr bool has_values =
      position_facts::grundy_value<Rule> || position_facts::value_table<Rule>;
  static constexpr bool has_forms =
      position_facts::standard_form<Rule> || position_facts::idle_numbers<Rule>;
  static constexpr std::size_t listed_bits = bit_length(largest_listed_number);
  static constexpr std::size_t last_walked_bits = 4;

  /// Each number that has more than `bits` bits keeps its last ones, behind a 1.
  template <heap_type N>
  static numbers shrunk(const std::vector<N>& heaps, std::size_t bits) {
    const std::uint64_t top = std::uint64_t{1} << (bits - 1);
    numbers smaller(heaps.size());
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      smaller[i] =
          bit_length(heaps[i]) <= bits ? clamped(heaps[i]) : top + remainder(heaps[i], top);
    }
    return smaller;
  }

  template <heap_type N>
  static bool may_be_legal([[maybe_unused]] const Rule& rule,
                           [[maybe_unused]] const std::vector<N>& heaps,
                           [[maybe_unused]] const heap_move<N>& move) {
    if constexpr (position_facts::legality<Rule, N>) {
      return std::string(rule.why_illegal(heaps, move)).empty();
    }
    return true;
  }

  void check_from(const Rule& rule, rule_table<Rule>& table, const numbers& heaps, bool walks,
                  budget& meter) {
    const std::string key = packed<std::uint64_t>(heaps);
    if (audit_.has_run(key)) return;
    const auto value_of = [&](const numbers& at, budget& own) {
      const auto evaluate = [&](const std::string& /*at*/, std::span<std::uint32_t> options) {
        return misere_ && options.empty() ? 1 : mex_of(options);
      };
      return walk_.value_of(packed<std::uint64_t>(at), packed_options(rule, false), evaluate, own);
    };
    const auto test = [&](const std::string& solved, budget& own) {
      const numbers at = unpacked<std::uint64_t>(solved);
      compare_with_options(rule, table, at, own);
      if constexpr (position_facts::idle_numbers<Rule>) {
        numbers same = at;
        rule.clear_idle(same);
        audit_.expect(value_of(same, own) == value_of(at, own), "clear_idle", at, own);
      }
      if constexpr (position_facts::standard_form<Rule>) {
        numbers same = at;
        standardise(rule, same);
        audit_.expect(value_of(same, own) == value_of(at, own), "simplify", at, own);
      }
    };
    if (walks) walk_.run(audit_, meter, [&](budget& own) { value_of(heaps, own); }, test);
    audit_.spend_once(key, meter,
                      [&](budget& own) { compare_with_options(rule, table, heaps, own); });
  }

  void compare_with_options(const Rule& rule, [[maybe_unused]] rule_table<Rule>& table,
                            const numbers& heaps, budget& own) {
    std::vector<numbers> options;
    list_whole_moves(rule, heaps, own, [&](const heap_move<std::uint64_t>& move) {
      audit_.expect(may_be_legal(rule, heaps, move), "why_illegal", heaps, own);
      rule.apply(options.emplace_back(heaps), move);
      return own.charge(price::allocation + sizeof(std::uint64_t) * heaps.size());
    });
    if (own.stopped()) return;
    if constexpr (position_facts::closed_form<Rule>) {
      const auto is_loss = [&](const numbers& at) { return rule.is_loss(at, misere_, own); };
      if (rule.has_closed_form(misere_)) {
        const bool is_lost =
            options.empty() ? !misere_ : std::none_of(options.begin(), options.end(), is_loss);
        audit_.expect(is_loss(heaps) == is_lost, "is_loss", heaps, own);
      }
    }
    if constexpr (has_values) {
      if (misere_) return;
      const auto stated = [&](const numbers& at) -> std::uint64_t {
        if constexpr (position_facts::grundy_value<Rule>) {
          return static_cast<std::uint64_t>(rule.grundy(at));
        } else {
          return own.stopped() ? 0 : table.grundy(at, own);
        }
      };
      const std::uint64_t value = stated(heaps);
      numbers values(options.size());
      std::transform(options.begin(), options.end(), values.begin(), stated);
      const char* fact = position_facts::grundy_value<Rule> ? "grundy" : "table";
      audit_.expect(mex_of<std::uint64_t>(values) == value, fact, heaps, own);
    }
  }

  bool misere_;
  audit<std::string> audit_;
  audit<std::string> move_audit_;  ///< Each move that is played draws on it, so it is apart.
  plain_walk<std::string> walk_{10'000'000};
  std::size_t spread_bits_ = 1;
};

}  // namespace takeaway::detail
