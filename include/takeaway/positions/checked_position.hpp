// The engine for a user's `position_rule`, which compares the rule's facts with its moves.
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
  using key = deferred<std::string, Rule>;
  using plain::has_formula, plain::is_decided, plain::is_lost, plain::misere_, plain::rule_,
      plain::value_of;

 public:
  static constexpr bool may_have_cycles = true;

  using plain::plain;

  outcome outcome_of(const auto& at, budget& meter) {
    check_values(at.heaps, meter);
    return plain::outcome_of(at, meter);
  }

  auto grundy(const auto& at, budget& meter) {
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
    follow(heaps, true, meter);
    const bool gives_wins =
        position_facts::winning_moves<Rule, N> && value == 0 && is_decided(heaps);
    const bool is_stated = gives_wins || (position_facts::moves_to_value<Rule, N> && !misere_);
    const char* const fact = gives_wins ? "for_each_winning_move" : "for_each_move_to";
    const auto list = [&](budget& payer, move_visitor<N> each) {
      return plain::for_each_move_to(at, value, payer, each);
    };
    if (is_stated && may_list(heaps)) {
      numbers asked = shrunk(heaps, listed_bits);
      asked.push_back(clamped(value));
      const auto by_trying = [&](budget& payer, move_visitor<N> each) {
        plain::try_each_move(heaps, value, payer, each);
      };
      const key name = packed(asked) + '\x80';  // no packed position ends so
      audit_.template compare_moves<heap_move<N>>(name, by_trying, list, fact, heaps, meter);
    }
    const bool is_tested =
        is_stated && (value == 0 ? has_formula(heaps) : position_facts::grundy_value<Rule, N>);
    bool is_owed = is_tested && (!misere_ || plain::has_move(at, meter)) &&
                   (value == 0 ? !is_lost(heaps, meter) : value < value_of(heaps, meter));
    const bool is_whole = list(meter, [&](heap_move<N>&& move) {
      is_owed = false;
      audit_.expect(!is_stated || may_be_legal(heaps, move), fact, heaps, meter);
      std::vector<N> next = heaps;
      rule_.apply(next, move);
      audit_.expect(!is_tested || plain::has_value(next, value, meter), fact, heaps, meter);
      follow(next, false, meter);
      return !meter.stopped() && visit(std::move(move));
    });
    audit_.expect(!is_owed, fact, heaps, meter);
    return is_whole;
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) {
    std::string fault = plain::why_illegal(at, move, meter);
    if (position_facts::legality<Rule, N> && why_malformed(at.heaps, move).empty()) {
      check_move(at.heaps, move, fault.empty(), "why_illegal", meter);
    }
    return fault;
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    heap_move<N> drawn = plain::random_move(at, source, meter);
    if (position_facts::uniform_draw<Rule, N> && !meter.stopped()) {
      check_move(at.heaps, drawn, true, "random_move", meter);
    }
    return drawn;
  }

 private:
  static constexpr bool has_values =
      position_facts::grundy_value<Rule> || position_facts::value_table<Rule>;
  static constexpr bool has_forms =
      position_facts::standard_form<Rule> || position_facts::idle_numbers<Rule>;
  static constexpr std::size_t listed_bits = bit_length(largest_listed_number);
  static constexpr std::size_t last_walked_bits = 4;

  static bool may_list(const auto& heaps) {
    return heaps.empty() || *std::max_element(heaps.begin(), heaps.end()) <= largest_listed_number;
  }

  /// Each number that has more than `bits` bits keeps its last ones, behind a 1.
  static numbers shrunk(const auto& heaps, std::size_t bits) {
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
  void check_move(const auto& heaps, const auto& move, bool is_legal, const char* fact,
                  budget& meter) {
    of_play_.begin();
    of_play_.expect(!is_legal || may_be_legal(heaps, move), fact, heaps, meter);
    if (!may_list(heaps)) return;
    of_play_.spend(meter, [&](budget& own) {
      of_play_.expect(plain::is_listed(heaps, move, own) == is_legal, fact, heaps, own);
    });
  }

  /// For the facts that give outcomes, values and standard forms.
  void check_values(const auto& heaps, budget& meter) {
    audit_.begin();
    if (!(position_facts::closed_form<Rule> || has_values || has_forms)) return;
    if (!why_invalid(rule_, heaps).empty()) return;
    std::size_t bits = 0;
    for (const auto& heap : heaps) bits = (std::max)(bits, bit_length(heap));
    for (; spread_bits_ < (std::min)(bits, listed_bits) && !meter.stopped(); ++spread_bits_) {
      const numbers smaller = shrunk(heaps, spread_bits_);
      if (!why_invalid(rule_, smaller).empty()) continue;
      check_from(smaller, spread_bits_ <= last_walked_bits, meter);
    }
    if (may_list(heaps)) check_from(shrunk(heaps, listed_bits), true, meter);
  }

  void check_from(const numbers& heaps, bool walks, budget& meter) {
    const key name = packed(heaps);
    if (audit_.has_run(name)) return;
    const auto solve = [&](const numbers& at, budget& own) {
      return audit_.search().grundy(packed(at), plain::packed_options(false), misere_, own);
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
        plain::standardise(same);
        audit_.expect(solve(same, own) == solve(at, own), "simplify", at, own);
      }
    };
    if (walks) audit_.walk(meter, [&](budget& own) { solve(heaps, own); }, test);
    audit_.spend_once(name, meter, [&](budget& own) { compare_with_options(heaps, own); });
  }

  void compare_with_options(const numbers& heaps, budget& own) {
    std::vector<numbers> options;
    plain::list_moves(heaps, own, [&](const heap_move<std::uint64_t>& move) {
      audit_.expect(may_be_legal(heaps, move), "why_illegal", heaps, own);
      rule_.apply(options.emplace_back(heaps), move);
      return own.charge(price::allocation + sizeof(std::uint64_t) * heaps.size());
    });
    if (own.stopped()) return;
    if (is_decided(heaps)) {
      const auto is_loss = [&](const numbers& at) { return is_lost(at, own); };
      const bool loses =
          options.empty() ? !misere_ : std::none_of(options.begin(), options.end(), is_loss);
      audit_.expect(is_loss(heaps) == loses, "is_loss", heaps, own);
    }
    if (!has_values || misere_) return;
    const std::uint64_t stated = value_of(heaps, own);
    numbers values;
    for (const numbers& at : options) values.push_back(value_of(at, own));
    const char* const fact = position_facts::grundy_value<Rule> ? "grundy" : "table";
    audit_.expect(mex_of<std::uint64_t>(values) == stated, fact, heaps, own);
  }

  /// For a position in play by winning moves: the one asked about, or one that a move leaves. One
  /// that is too large to list is not watched for a cycle.
  template <heap_type N>
  void follow(const std::vector<N>& heaps, bool is_asked, budget& meter) {
    check_values(heaps, meter);
    const bool is_searched =
        !has_formula(heaps) && (misere_ || !position_facts::moves_to_value<Rule, N>);
    if (!is_searched && !may_list(heaps)) return;
    const auto list = [&](const std::string& from, move_search<std::string>::visitor visit) {
      budget own(meter.settings(), listing_steps / 4);
      plain::packed_options(true)(from, [&](std::string&& option, std::uint64_t size) {
        return (is_searched ? meter : own).charge(100 + option.size()) &&
               visit(std::move(option), size);
      });
    };
    const key name = packed(plain::search_root(heaps, meter));
    is_asked ? cycles_.start_at(std::span(&name, 1), list, meter) : cycles_.pass(name, list, meter);
  }

  audit<key> audit_{10'000'000};
  audit<key> of_play_{0};  ///< Each move that is played draws on it, so it is apart.
  std::size_t spread_bits_ = 1;
  cycle_watch<key> cycles_;
};

template <position_rule Rule, bool MayBeMisere>
  requires(!is_trusted<Rule>)
struct engine_choice<Rule, MayBeMisere, rule_kind::position> {
  using type = checked_position<Rule>;
};

}  // namespace takeaway::detail
