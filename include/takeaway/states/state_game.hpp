// The engine for a user's own impartial game, on one state or on a list that is their sum.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/handles.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/game/engine.hpp"
#include "takeaway/search/nimber_search.hpp"
#include "takeaway/search/winning_moves.hpp"
#include "takeaway/states/misere_boards.hpp"
#include "takeaway/states/state_checks.hpp"

namespace takeaway {

/// A move in a list of states. It puts the states of one option in the place of the state moved in.
template <class State>
struct part_move {
  std::size_t part = 0;  ///< Which state, counted from 0.
  std::vector<State> left = {};

  friend bool operator==(const part_move&, const part_move&) = default;
};

namespace detail {

/// A move from one state is the rule's label for it, or else the next state.
template <state_rule Rule, class Next>
auto move_to(const Rule& rule, const typename Rule::state& from, Next&& next) {
  if constexpr (has_labelled_moves<Rule>) {
    return rule.move_between(from, next);
  } else {
    return typename Rule::state(std::forward<Next>(next));
  }
}

template <state_rule Rule>
using state_move =
    decltype(move_to(std::declval<const Rule&>(), std::declval<const typename Rule::state&>(),
                     std::declval<typename Rule::state>()));

/// A list of states, as a type that no rule's state can be.
template <class State>
struct state_list {
  std::vector<State> terms;

  // For a search of a sum that has it as a term.
  auto begin() const noexcept { return terms.begin(); }
  auto end() const noexcept { return terms.end(); }
  bool operator==(const state_list& other) const { return terms == other.terms; }
};

template <class State>
struct state_list_view : plain_view<std::vector<State>, part_move<State>> {
  template <class Range>
  static state_list<State> read(const Range& given, std::size_t /*terms*/) {
    return {std::vector<State>(std::begin(given), std::end(given))};
  }
  static std::vector<State> write(state_list<State> found, std::size_t /*terms*/) {
    return std::move(found.terms);
  }
  static std::uint64_t words(const state_list<State>& at) { return bytes_behind(at.terms) / 8; }
  static std::uint64_t move_bytes(const part_move<State>& made) { return bytes_behind(made.left); }
};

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
    const bool is_known =
        has_known_values<Rule> && !misere_ && stated_value_of(rule(), terms_of(at));
    return is_known ? method::closed_form : method::search;
  }

  static void simplify(state& /*at*/) {}

  /// The order depends on the terms alone, unless two have the same hash. That only costs time.
  static void simplify(list& at) {
    std::sort(at.terms.begin(), at.terms.end(),
              [](const state& a, const state& b) { return hash_of(a) < hash_of(b); });
  }

  std::uint64_t grundy(const auto& at, budget& meter) {
    return checked(search_.value_of(terms_of(at), meter), at, meter);
  }

  outcome outcome_of(const auto& at, budget& meter) {
    return checked(loss_if(has_value(terms_of(at), 0, meter)), at, meter);
  }

  std::uint64_t misere_value(const auto& at, budget& meter) {
    return checked(boards().value_of(terms_of(at), meter), at, meter);
  }

  stored_form<> misere_form(const auto& at, budget& meter) {
    return checked(boards().form_of(terms_of(at), meter), at, meter);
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
      if (meter.stopped() || count_options(rule(), term, meter, 1) != 0) return true;
    }
    return false;
  }

  template <class Position, class Visit>
  bool for_each_move(const Position& at, budget& meter, Visit visit) const {
    return for_each_option(at, meter, [&](std::size_t part, Position&& option) {
      return visit(move_of(at, part, std::move(option)));
    });
  }

  std::string why_illegal(const state& at, const state_move<Rule>& move, budget& meter) const {
    if (option_by(at, &move, meter)) return {};
    return has_labelled_moves<Rule> ? "the rule does not list that move among the options"
                                    : "the rule does not list that state among the options";
  }

  std::string why_illegal(const list& at, const part_move<state>& move, budget& meter) const {
    if (move.part >= at.terms.size()) {
      return joined({"there is no state with index ", decimal(move.part), " among ",
                     decimal(at.terms.size()), " states"});
    }
    bool is_listed = false;
    for_each_option_of(rule(), at.terms[move.part], meter, [&](std::span<state> left) {
      is_listed = std::equal(left.begin(), left.end(), move.left.begin(), move.left.end());
      return !is_listed;
    });
    return is_listed ? "" : "the rule does not list those states among the options";
  }

  void apply(state& at, const state_move<Rule>& move) const {
    if constexpr (has_labelled_moves<Rule>) {
      budget unmetered = boundless_budget();  // `why_illegal` has paid for the same listing
      if (auto next = option_by(at, &move, unmetered)) at = std::move(*next);
    } else {
      at = move;
    }
  }

  static void apply(list& at, const part_move<state>& move) {
    at.terms = replaced<state>(at.terms, move.part, move.left);
  }

  template <random_source Source>
  state_move<Rule> random_move(const state& at, Source& source, budget& meter) const {
    const auto legal = options_of<state>(at, meter);
    // A state need not have a default, so after a stop the first option stands in.
    if (meter.stopped()) return move_to(rule(), at, *option_by(at, nullptr, meter));
    const auto place = static_cast<std::size_t>(source.below(legal.size()));
    return move_to(rule(), at, std::move(legal[place].at));
  }

  template <random_source Source>
  part_move<state> random_move(const list& at, Source& source, budget& meter) const {
    std::vector<part_move<state>> legal;
    claim held;
    for_each_move(at, meter, [&](part_move<state> move) {
      legal.push_back(std::move(move));
      return held.add(2 * sizeof move + bytes_behind(legal.back().left), meter);
    });
    if (meter.stopped()) return {};
    return std::move(legal[static_cast<std::size_t>(source.below(legal.size()))]);
  }

 private:
  static constexpr std::uint64_t listed_option_price = 40;

  const Rule& rule() const noexcept { return search_.rule(); }

  static std::span<const state, 1> terms_of(const state& at) noexcept {
    return std::span<const state, 1>(&at, 1);
  }
  static const sum& terms_of(const list& at) noexcept { return at.terms; }

  state_move<Rule> move_of(const state& at, std::size_t /*part*/, auto&& next) const {
    return move_to(rule(), at, std::forward<decltype(next)>(next));
  }
  static part_move<state> move_of(const list& /*at*/, std::size_t part, list left) {
    return {part, std::move(left.terms)};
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

  template <class Answer>
  Answer checked(Answer found, [[maybe_unused]] const auto& at, [[maybe_unused]] budget& meter) {
    if constexpr (state_checks<Rule>::has_facts) run_checks(at, meter);
    return found;
  }

  /// No search lists a state whose value is known, so it may have too many options to watch.
  auto options_to_watch(budget& meter) const {
    return [this, &meter](const state& from, typename move_search<state>::visitor visit) {
      const auto visit_terms = [&](std::span<state> terms) {
        for (state& term : terms) visit(std::move(term), unsized);
        return !meter.stopped();
      };
      if (checks_.has_known_part(rule(), from)) {
        budget own(meter.settings(), listing_steps);
        checks_.try_options(rule(), from, own, visit_terms);
      } else {
        for_each_option_of(rule(), from, meter, visit_terms, listed_option_price);
      }
    };
  }

  /// In normal play the other states of a list say which value a move must leave of its own.
  template <class Position, class Visit>
  bool find_moves_to(const Position& at, std::uint64_t value, budget& meter, Visit& visit) {
    const auto& terms = terms_of(at);
    const bool has_others = terms.size() > 1;
    if (has_others && !misere_) value ^= search_.value_of(terms, meter);
    return for_each_option(at, meter, [&](std::size_t part, const Position& option) {
      const auto& left = terms_of(option);
      const bool reaches =
          !has_others ? has_value(left, value, meter)
          : misere_
              ? has_value(replaced<state>(terms, part, left), value, meter)
              : has_value(left, value ^ search_.value_of(terms_of(terms[part]), meter), meter);
      if (!reaches) return !meter.stopped();
      for (const state& term : left) watch_.pass(term, options_to_watch(meter), meter);
      auto move = move_of(at, part, option);
      if constexpr (has_labelled_moves<Rule> && !is_trusted<Rule> &&
                    std::same_as<Position, state>) {
        const bool leads_there = option_by(at, &move, meter) == option;
        if (!leads_there && !meter.stopped()) reject_fact("move_between", shown(at));
      }
      return !meter.stopped() && visit(std::move(move));
    });
  }

  /// Calls `visit(index of a state, option)`. In a list, an option is a list too.
  template <class Position, class Visit>
  bool for_each_option(const Position& at, budget& meter, const Visit& visit) const {
    const auto& terms = terms_of(at);
    for (std::size_t part = 0; part < terms.size() && !meter.stopped(); ++part) {
      for (auto& each : options_of<Position>(terms[part], meter)) {
        if (meter.stopped() || !visit(part, std::move(each.at))) return false;
      }
    }
    return true;
  }

  /// In the rule's order, each once. An `Option` is a state, or a list of them.
  template <class Option>
  memo_table<Option, bool> options_of(const state& at, budget& meter) const {
    memo_table<Option, bool> listed;
    static_cast<void>(listed.reserve(256 / sizeof(Option), meter));
    const auto keep = [&](Option&& option) {
      return listed.store(std::move(option), true, meter) && meter.charge(listed_option_price) &&
             listed.size() < meter.most_read();
    };
    for_each_option_of(rule(), at, meter, [&](std::span<state> terms) {
      if constexpr (std::is_same_v<Option, list>) {
        return keep({sum(terms.begin(), terms.end())});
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

  /// With no `move`, the first.
  std::optional<state> option_by(const state& at, const state_move<Rule>* move,
                                 budget& meter) const {
    std::optional<state> found;
    for_each_option_of(rule(), at, meter, [&](std::span<state> terms) {
      if (terms.size() != 1) return true;
      if (move == nullptr || move_to(rule(), at, terms[0]) == *move) found.emplace(terms[0]);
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

}  // namespace detail
}  // namespace takeaway
