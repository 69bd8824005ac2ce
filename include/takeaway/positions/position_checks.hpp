// The engine for a user's rule on a whole position, which compares the rule's facts with its moves.
//
// An outcome or a value is right if it follows from those of the options, and they are right. So
// those facts are compared at all that a walk can reach, at the position of the question, and at a
// spread of smaller ones like it. A fact that gives moves matters only where it is asked.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/positions/whole_position.hpp"
#include "takeaway/search/audit.hpp"
#include "takeaway/search/winning_moves.hpp"

namespace takeaway::detail {

template <class Rule>
class checked_position : public whole_position<Rule> {
  using plain = whole_position<Rule>;
  using numbers = std::vector<std::uint64_t>;
  using plain::misere_;
  using plain::rule_;

 public:
  static constexpr bool may_have_cycles = true;

  using plain::plain;

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    check_values(at.heaps, meter);
    return plain::outcome_of(at, meter);
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    check_values(at.heaps, meter);
    return plain::grundy(at, meter);
  }

  /// Whoever searches by these moves relies on `simplify`.
  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    if (position_facts::standard_form<Rule>) check_values(at.heaps, meter);
    return plain::for_each_move(at, meter, visit);
  }

  /// If a fact lists the moves and a formula decides, each of them is tested at any size.
  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter,
                        move_visitor<N> visit) {
    const std::vector<N>& heaps = at.heaps;
    check_shape(rule_, heaps);
    check_values(heaps, meter);
    watch(heaps, true, meter);
    const bool gives_wins =
        position_facts::winning_moves<Rule, N> && value == 0 && this->template is_decided<N>();
    const bool is_stated = gives_wins || (position_facts::moves_to_value<Rule, N> && !misere_);
    const char* const fact = gives_wins ? "for_each_winning_move" : "for_each_move_to";
    const auto list = [&](budget& payer, move_visitor<N> each) {
      return plain::for_each_move_to(at, value, payer, each);
    };
    if (is_stated && may_list(heaps)) {
      numbers asked = shrunk(heaps, listed_bits);
      asked.push_back(clamped(value));
      const auto by_trying = [&](budget& payer, move_visitor<N> each) {
        this->try_each_move(heaps, value, payer, each);
      };
      const std::string key = packed<std::uint64_t>(asked) + '\x80';  // no packed position ends so
      audit_.template compare_moves<heap_move<N>>(key, by_trying, list, fact, heaps, meter);
    }
    const bool is_tested = is_stated && (value == 0 ? this->template has_formula<N>()
                                                    : position_facts::grundy_value<Rule, N>);
    bool is_owed =
        is_tested && (!misere_ || this->has_move(at, meter)) &&
        (value == 0 ? !this->is_lost(heaps, meter) : value < this->value_of(heaps, meter));
    const bool is_whole = list(meter, [&](heap_move<N> move) {
      is_owed = false;
      audit_.expect(!is_stated || may_be_legal(heaps, move), fact, heaps, meter);
      std::vector<N> next = heaps;
      rule_.apply(next, move);
      audit_.expect(!is_tested || this->has_value(next, value, meter), fact, heaps, meter);
      check_values(next, meter);
      watch(next, false, meter);
      return !meter.stopped() && visit(std::move(move));
    });
    audit_.expect(!is_owed, fact, heaps, meter);
    return is_whole;
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) {
    std::string fault = plain::why_illegal(at, move, meter);
    if (position_facts::legality<Rule, N> && why_malformed(at.heaps, move).empty())
      check_move(at.heaps, move, fault.empty(), "why_illegal", meter);
    return fault;
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    heap_move<N> drawn = plain::random_move(at, source, meter);
    if (position_facts::uniform_draw<Rule, N> && !meter.stopped())
      check_move(at.heaps, drawn, true, "random_move", meter);
    return drawn;
  }

 private:
  static constexpr bool has_values =
      position_facts::grundy_value<Rule> || position_facts::value_table<Rule>;
  static constexpr bool has_forms =
      position_facts::standard_form<Rule> || position_facts::idle_numbers<Rule>;
  static constexpr std::size_t listed_bits = bit_length(largest_listed_number);
  static constexpr std::size_t last_walked_bits = 4;

  template <heap_type N>
  static bool may_list(const std::vector<N>& heaps) {
    return std::all_of(heaps.begin(), heaps.end(),
                       [](const N& heap) { return heap <= largest_listed_number; });
  }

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
  bool may_be_legal([[maybe_unused]] const std::vector<N>& heaps,
                    [[maybe_unused]] const heap_move<N>& move) const {
    if constexpr (position_facts::legality<Rule, N>) {
      return std::string(rule_.why_illegal(heaps, move)).empty();
    }
    return true;
  }

  /// For a fact that has called a well-formed move legal, or not.
  template <heap_type N>
  void check_move(const std::vector<N>& heaps, const heap_move<N>& move, bool is_legal,
                  const char* fact, budget& meter) {
    move_audit_.begin();
    move_audit_.expect(!is_legal || may_be_legal(heaps, move), fact, heaps, meter);
    if (!may_list(heaps)) return;
    move_audit_.spend(listing_steps, meter, [&](budget& own) {
      move_audit_.expect(this->is_listed(heaps, move, own) == is_legal, fact, heaps, own);
    });
  }

  /// For the facts that give outcomes, values and standard forms.
  template <heap_type N>
  void check_values(const std::vector<N>& heaps, budget& meter) {
    audit_.begin();
    if (!(position_facts::closed_form<Rule> || has_values || has_forms)) return;
    if (!why_invalid(rule_, heaps).empty()) return;
    std::size_t bits = 0;
    for (const N& heap : heaps) bits = (std::max)(bits, bit_length(heap));
    for (; spread_bits_ < (std::min)(bits, listed_bits) && !meter.stopped(); ++spread_bits_) {
      const numbers smaller = shrunk(heaps, spread_bits_);
      if (why_invalid(rule_, smaller).empty())
        check_from(smaller, spread_bits_ <= last_walked_bits, meter);
    }
    if (may_list(heaps)) check_from(shrunk(heaps, listed_bits), true, meter);
  }

  void check_from(const numbers& heaps, bool walks, budget& meter) {
    const std::string key = packed<std::uint64_t>(heaps);
    if (audit_.has_run(key)) return;
    const auto solve = [&](const numbers& at, budget& own) {
      const auto evaluate = [&](const std::string& /*at*/, std::span<std::uint32_t> options) {
        return misere_ && options.empty() ? 1 : mex_of(options);
      };
      return walk_.value_of(packed<std::uint64_t>(at), this->packed_options(false), evaluate, own);
    };
    const auto test = [&](const std::string& solved, budget& own) {
      const numbers at = unpacked<std::uint64_t>(solved);
      compare_with_options(at, own);
      if constexpr (position_facts::idle_numbers<Rule>) {
        numbers same = at;
        rule_.clear_idle(same);
        audit_.expect(solve(same, own) == solve(at, own), "clear_idle", at, own);
      }
      if constexpr (position_facts::standard_form<Rule>) {
        numbers same = at;
        this->standardise(same);
        audit_.expect(solve(same, own) == solve(at, own), "simplify", at, own);
      }
    };
    if (walks) walk_.run(audit_, meter, [&](budget& own) { solve(heaps, own); }, test);
    audit_.spend_once(key, meter, [&](budget& own) { compare_with_options(heaps, own); });
  }

  void compare_with_options(const numbers& heaps, budget& own) {
    std::vector<numbers> options;
    this->list_moves(heaps, own, [&](const heap_move<std::uint64_t>& move) {
      audit_.expect(may_be_legal(heaps, move), "why_illegal", heaps, own);
      rule_.apply(options.emplace_back(heaps), move);
      return own.charge(price::allocation + sizeof(std::uint64_t) * heaps.size());
    });
    if (own.stopped()) return;
    if (this->template is_decided<std::uint64_t>()) {
      const auto is_loss = [&](const numbers& at) { return this->is_lost(at, own); };
      const bool loses =
          options.empty() ? !misere_ : std::none_of(options.begin(), options.end(), is_loss);
      audit_.expect(is_loss(heaps) == loses, "is_loss", heaps, own);
    }
    if (!has_values || misere_) return;
    const std::uint64_t stated = this->value_of(heaps, own);
    numbers values;
    for (const numbers& at : options) values.push_back(this->value_of(at, own));
    const char* const fact = position_facts::grundy_value<Rule> ? "grundy" : "table";
    audit_.expect(mex_of<std::uint64_t>(values) == stated, fact, heaps, own);
  }

  /// Follows play by winning moves, for a cycle. A position too large to list is not watched.
  template <heap_type N>
  void watch(const std::vector<N>& heaps, bool is_asked, budget& meter) {
    const bool is_searched =
        !this->template has_formula<N>() && (misere_ || !position_facts::moves_to_value<Rule, N>);
    if (!is_searched && !may_list(heaps)) return;
    const auto list = [&](const std::string& from, function_ref<bool(std::string&&)> visit) {
      budget own(meter.settings(), listing_steps / 4);
      this->packed_options(true)(from, [&](std::string&& option) {
        return (is_searched ? meter : own).charge(100 + option.size()) && visit(std::move(option));
      });
    };
    const std::string key = packed<std::uint64_t>(this->search_root(heaps, meter));
    is_asked ? cycles_.start_at(std::span<const std::string>(&key, 1), list, meter)
             : cycles_.pass(key, list, meter);
  }

  audit<std::string> audit_;
  audit<std::string> move_audit_;  ///< Each move that is played draws on it, so it is apart.
  plain_walk<std::string> walk_{10'000'000};
  std::size_t spread_bits_ = 1;
  cycle_watch<std::string> cycles_;
};

template <position_rule Rule, bool MayBeMisere>
struct engine_choice<Rule, MayBeMisere, rule_kind::position> {
  using type = std::conditional_t<is_trusted<Rule>, whole_position<Rule>, checked_position<Rule>>;
};

}  // namespace takeaway::detail
