// The engine for a user's own impartial game, on one state or on a list of them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/owned.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/game/engine.hpp"
#include "takeaway/search/nimber_search.hpp"
#include "takeaway/search/winning_moves.hpp"
#include "takeaway/states/misere_boards.hpp"
#include "takeaway/states/state_checks.hpp"
#include "takeaway/states/state_position.hpp"

namespace takeaway::detail {

template <class Rule, bool MayBeMisere>
class state_game : public engine_base {
  using state = typename Rule::state;
  using list = state_list<state>;
  using sum = std::vector<state>;

  static_assert(
      is_hashable<state>() && std::equality_comparable<state>,
      "takeaway: a state needs operator== and a std::hash, or must be a range or tuple of such");

 public:
  static constexpr bool may_have_cycles = true;

  using braced = state;

  template <class Position>
  using view = std::conditional_t<range_of_states<Position, state>, state_list_view<state>,
                                  plain_view<state, state_move<Rule>>>;

  state_game(const Rule& rule, bool last_loses, const settings& /*chosen*/)
      : search_(rule, last_loses), checks_(last_loses), misere_(last_loses) {}

  static constexpr std::size_t term_count() noexcept { return 1; }

  template <class Position>
  method method_for(const Position& at, budget& /*meter*/) const {
    bool is_known = has_known_values<Rule> && !misere_;
    for (const state& term : terms_of(at)) {
      if (!is_known) break;
      for_each_reduced_part(rule(), state(term), [&](const state& part) {
        is_known = is_known && known_value_of(rule(), part, false);
      });
    }
    return is_known ? method::closed_form : method::search;
  }

  static void simplify(state& /*at*/) {}
  static void simplify(list& at) { sort_by_hash(at.terms); }

  template <class Position>
  std::uint64_t grundy(const Position& at, budget& meter) {
    const std::uint64_t value = search_.value_of(terms_of(at), meter);
    if constexpr (state_checks<Rule>::has_facts) run_checks(at, meter);
    return value;
  }

  template <class Position>
  outcome outcome_of(const Position& at, budget& meter) {
    const bool is_lost = has_value(terms_of(at), 0, meter);
    if constexpr (state_checks<Rule>::has_facts) run_checks(at, meter);
    return loss_if(is_lost);
  }

  template <class Position>
  std::uint64_t misere_value(const Position& at, budget& meter) {
    const std::uint64_t value = boards().value_of(terms_of(at), meter);
    if constexpr (state_checks<Rule>::has_facts) run_checks(at, meter);
    return value;
  }

  template <class Position>
  stored_form<> misere_form(const Position& at, budget& meter) {
    const stored_form<> form = boards().form_of(terms_of(at), meter);
    if constexpr (state_checks<Rule>::has_facts) run_checks(at, meter);
    return form;
  }

  template <class Position, class Visit>
  bool for_each_move_to(const Position& at, std::uint64_t value, budget& meter, Visit visit) {
    const bool has_it = has_value(terms_of(at), value, meter);
    watch_.start_at(terms_of(at), options_to_watch(meter), meter);
    const bool is_whole = !meter.stopped() && (has_it || find_moves_to(at, value, meter, visit));
    if (!has_it || state_checks<Rule>::has_facts) run_checks(at, meter);
    return is_whole;
  }

  template <class Position>
  bool has_move(const Position& at, budget& meter) const {
    for (const state& term : terms_of(at)) {
      if (meter.stopped() || count_options(rule(), term, 1, meter) != 0) return true;
    }
    return false;
  }

  template <class Visit>
  bool for_each_move(const state& at, budget& meter, Visit visit) const {
    claim held;
    for (auto&& next : options_of<state>(at, meter, held)) {
      if (meter.stopped() || !visit(move_to(rule(), at, std::move(next)))) return false;
    }
    return true;
  }

  template <class Visit>
  bool for_each_move(const list& at, budget& meter, Visit visit) const {
    for (std::size_t part = 0; part < at.terms.size() && !meter.stopped(); ++part) {
      claim held;
      for (sum& left : options_of<sum>(at.terms[part], meter, held)) {
        if (meter.stopped() || !visit(part_move<state>{part, std::move(left)})) return false;
      }
    }
    return true;
  }

  std::string why_illegal(const state& at, const state_move<Rule>& move, budget& meter) const {
    if (option_by(at, move, meter)) return {};
    return has_labelled_moves<Rule> ? "the rule does not list that move among the options"
                                    : "the rule does not list that state among the options";
  }

  std::string why_illegal(const list& at, const part_move<state>& move, budget& meter) const {
    if (move.part >= at.terms.size()) {
      return joined({"there is no state with index ", decimal(move.part), " among ",
                     decimal(at.terms.size()), " states"});
    }
    bool is_listed = false;
    for_each_option_of(rule(), at.terms[move.part], meter, [&](const sum& left) {
      is_listed = left == move.left;
      return !is_listed;
    });
    return is_listed ? "" : "the rule does not list those states among the options";
  }

  void apply(state& at, const state_move<Rule>& move) const {
    if constexpr (has_labelled_moves<Rule>) {
      const settings boundless{.max_work = unlimited, .max_bytes = unlimited};
      budget unmetered(boundless);  // `why_illegal` has paid for the same listing
      if (auto next = option_by(at, move, unmetered)) at = std::move(*next);
    } else {
      at = move;
    }
  }

  static void apply(list& at, const part_move<state>& move) {
    at.terms = replaced(at.terms, move.part, move.left);
  }

  template <random_source Source>
  state_move<Rule> random_move(const state& at, Source& source, budget& meter) const {
    claim held;
    sum legal = options_of<state>(at, meter, held);
    return move_to(rule(), at, std::move(legal[draw(legal.size(), source, meter)]));
  }

  template <random_source Source>
  part_move<state> random_move(const list& at, Source& source, budget& meter) const {
    std::vector<part_move<state>> legal;
    claim held;
    for_each_move(at, meter, [&](part_move<state> move) {
      legal.push_back(std::move(move));
      return held.add(2 * sizeof move + bytes_behind(legal.back().left), meter);
    });
    return legal.empty() ? part_move<state>{} : std::move(legal[draw(legal.size(), source, meter)]);
  }

 private:
  static constexpr std::uint64_t listed_option_price = 40;

  const Rule& rule() const noexcept { return search_.rule(); }

  static std::span<const state, 1> terms_of(const state& at) noexcept {
    return std::span<const state, 1>(&at, 1);
  }
  static const sum& terms_of(const list& at) noexcept { return at.terms; }

  template <random_source Source>
  static std::size_t draw(std::size_t count, Source& source, const budget& meter) {
    return meter.stopped() ? 0 : static_cast<std::size_t>(source.below(count));
  }

  misere_boards<Rule>& boards() {
    if (!boards_) boards_ = owned<misere_boards<Rule>>::make(rule());
    return *boards_;
  }

  /// In misère play the nimber search will do for as long as there is only one part.
  template <class Terms>
  bool has_value(const Terms& terms, std::uint64_t value, budget& meter) {
    if (!misere_ || (!has_parts<Rule> && terms.size() == 1 && !search_.has_met_sum())) {
      const bool found = search_.has_value(terms, value, meter);
      if (!search_.has_met_sum()) return found;
    }
    bool is_lost = false;
    if constexpr (MayBeMisere) {
      is_lost = boards().is_lost(terms, empty_sum, meter);
      if (meter.stopped_by() == resource::memory) boards_.reset();  // or no question would fit
    }
    return is_lost;
  }

  template <class Position>
  void run_checks(const Position& at, budget& meter) {
    checks_.run(rule(), terms_of(at), search_.take_stated_parts(), meter);
  }

  /// No search lists a state whose value is known, so it may have too many options to watch.
  auto options_to_watch(budget& meter) const {
    return [this, &meter](const state& from, typename move_search<state>::visitor visit) {
      const auto visit_terms = [&](sum& terms) {
        for (auto&& term : terms) visit(state(std::move(term)));
        return !meter.stopped();
      };
      if constexpr (has_known_values<Rule>) {
        if (checks_.has_known_part(rule(), from)) {
          budget own(meter.settings(), listing_steps);
          return checks_.try_options(rule(), from, own, visit_terms);
        }
      }
      for_each_option_of(rule(), from, meter, [&](sum& terms) {
        return visit_terms(terms) && meter.charge(listed_option_price * terms.size());
      });
    };
  }

  template <class Visit>
  bool find_moves_to(const state& at, std::uint64_t value, budget& meter, Visit& visit) {
    claim held;
    for (auto&& each : options_of<state>(at, meter, held)) {
      const state& next = each;
      if (!has_value(terms_of(next), value, meter) && !meter.stopped()) continue;
      watch_.pass(next, options_to_watch(meter), meter);
      if (meter.stopped()) return false;
      state_move<Rule> move = move_to(rule(), at, next);
      if constexpr (has_labelled_moves<Rule> && !is_trusted<Rule>) {
        const bool leads_there = option_by(at, move, meter) == next;
        if (!leads_there && !meter.stopped()) reject_fact("move_between", shown(at));
      }
      if (!visit(std::move(move))) return false;
    }
    return true;
  }

  /// In normal play the other states of the list say which value a move must leave of its own.
  template <class Visit>
  bool find_moves_to(const list& at, std::uint64_t value, budget& meter, Visit& visit) {
    const bool uses_values = !misere_ && at.terms.size() > 1;
    const std::uint64_t change = uses_values ? value ^ search_.value_of(at.terms, meter) : 0;
    return for_each_move(at, meter, [&](part_move<state> move) {
      const state& moved = at.terms[move.part];
      const bool reaches =
          uses_values
              ? has_value(move.left, change ^ search_.value_of(terms_of(moved), meter), meter)
              : has_value(replaced(at.terms, move.part, move.left), value, meter);
      if (meter.stopped() || !reaches) return !meter.stopped();
      for (const state& term : move.left) watch_.pass(term, options_to_watch(meter), meter);
      return visit(std::move(move));
    });
  }

  /// In the rule's order, each once. An `Option` is a state, or a list of them.
  template <class Option>
  std::vector<Option> options_of(const state& at, budget& meter, claim& held) const {
    std::vector<Option> listed;
    memo_table<Option, bool> seen;
    const auto keep = [&](Option&& option) {
      if (seen.find(option) != nullptr) return true;
      listed.push_back(std::move(option));
      const Option& kept = listed.back();
      return held.add(3 * sizeof kept + bytes_behind(kept), meter) &&
             seen.store(kept, true, meter) && meter.charge(listed_option_price) &&
             listed.size() < meter.most_read();
    };
    for_each_option_of(rule(), at, meter, [&](sum& terms) {
      if constexpr (std::is_same_v<Option, sum>) {
        return keep(std::move(terms));
      } else {
        if (terms.size() != 1) refuse_sum();
        return keep(std::move(terms[0]));
      }
    });
    return listed;
  }

  [[noreturn]] TAKEAWAY_COLD static void refuse_sum() {
    raise(input_error(
        "an option is a sum of states, so its moves need a position that is a list of states, such "
        "as std::vector{state}"));
  }

  std::optional<state> option_by(const state& at, const state_move<Rule>& move,
                                 budget& meter) const {
    std::optional<state> found;
    for_each_option_of(rule(), at, meter, [&](const sum& terms) {
      if (terms.size() == 1 && move_to(rule(), at, terms[0]) == move) found.emplace(terms[0]);
      return !found;
    });
    return found;
  }

  nimber_search<Rule> search_;
  owned<misere_boards<Rule>> boards_;
  cycle_watch<state> watch_;
  state_checks<Rule> checks_;
  bool misere_;
};

template <state_rule Rule, bool MayBeMisere>
struct engine_choice<Rule, MayBeMisere, rule_kind::states> {
  using type = state_game<Rule, MayBeMisere>;
};

}  // namespace takeaway::detail
