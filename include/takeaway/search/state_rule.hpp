// What a rule on states must have, the facts that it may add, and the one way in which the library
// asks it for each. An absent fact means "unknown".
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/search/memo_table.hpp"

namespace takeaway {
namespace detail {

/// Stands for the library's visitors in the concepts below. The plain overloads accept states in
/// braces, which the template cannot.
template <class State>
struct any_state_visitor {
  void operator()(const State& /*next*/) const {}
  void operator()(const State& /*first*/, const State& /*second*/) const {}
  template <class... Parts>
  void operator()(const Parts&... /*parts*/) const {}
  bool wants_more() const noexcept { return true; }
};

}  // namespace detail

/// An impartial game on any `state` that can be compared and hashed. `for_each_option(state,
/// visit)` calls `visit(next)` for each move. An option that is a sum of states is `visit(a, b,
/// ...)`, or `visit(range of states)`. A rule with very many options may return once
/// `!visit.wants_more()`.
template <class Rule>
concept state_rule = requires(const Rule& rule, const typename Rule::state& at,
                              detail::any_state_visitor<typename Rule::state> visit) {
  rule.for_each_option(at, visit);
};

/// `for_each_part(state, visit)` calls `visit(part)` for each independent part, which is the state
/// itself if it does not fall apart. Its moves must be just those of its parts.
template <class Rule>
concept has_parts = requires(const Rule& rule, const typename Rule::state& at,
                             detail::any_state_visitor<typename Rule::state> visit) {
  rule.for_each_part(at, visit);
};

/// `canonical(part)` is the same game, and the same state for all parts that a symmetry relates.
template <class Rule>
concept has_canonical_form = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.canonical(part) } -> std::convertible_to<typename Rule::state>;
};

/// `known_value(part)` is its Grundy value where a theorem gives it, and else empty.
template <class Rule>
concept has_known_values = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.known_value(part) } -> std::convertible_to<std::optional<std::uint64_t>>;
};

/// `difficulty(part)` guesses how hard a part is to solve. The options whose unsolved parts add up
/// to the least are tried first, in the rule's order where they tie. It never changes an answer.
template <class Rule>
concept has_difficulty = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.difficulty(part) } -> std::integral;
};

/// `dense_index(part)` numbers the parts from 0, with few gaps. Their values are then kept in an
/// array, with no hashing. A clash costs only time.
template <class Rule>
concept has_dense_index = requires(const Rule& rule, const typename Rule::state& part) {
  { rule.dense_index(part) } -> std::integral;
};

/// `move_between(state, next)` is a label that tells this option from the state's others. A game's
/// moves are then those labels, and not the next states.
template <class Rule>
concept has_labelled_moves = requires(const Rule& rule, const typename Rule::state& at) {
  { rule.move_between(at, at) } -> std::equality_comparable;
};

namespace detail {

template <class Range, class State>
concept range_of_states =
    !std::convertible_to<const Range&, State> && requires(const Range& parts) {
      { *std::begin(parts) } -> std::convertible_to<State>;
    };

/// The account of one call of `for_each_option`. It is paid in instalments, which is quicker, and
/// lets even a small budget get through a listing.
struct listing_account {
  static constexpr std::uint64_t instalment = 1 << 16;

  budget& meter;
  bool may_throw;
  std::uint64_t unpaid = 0;
  bool wants_more = true;
  bool was_told = false;

  /// A rule need not ask `wants_more`. If it goes on for a whole instalment, a throw leaves its
  /// loop.
  TAKEAWAY_COLD void pay() {
    if (!meter.charge(std::exchange(unpaid, 0))) wants_more = false;
    if (std::exchange(was_told, !wants_more) && may_throw) throw_if_possible(enough_moves{});
  }
};

/// The `visit` that a rule is given. It passes each option on to a reader, which has:
///
///   take(state)    one term of the option; returns the steps that it cost
///   end_option(n)  that option had n terms; whether it wants more options
///   hold(meter)    now and then: claims the memory of what it has taken
template <class State, class Reader>
class state_visitor {
 public:
  state_visitor(Reader& reader, listing_account& account) noexcept
      : reader_(&reader), account_(&account) {}

  bool wants_more() const noexcept { return account_->wants_more; }

  TAKEAWAY_ALWAYS_INLINE void operator()() const { end(0, 0); }
  TAKEAWAY_ALWAYS_INLINE void operator()(State next) const { end(1, take(std::move(next))); }

  template <std::convertible_to<State>... More>
  TAKEAWAY_ALWAYS_INLINE void operator()(State first, State second, More&&... more) const {
    std::uint64_t steps = take(std::move(first));
    steps += take(std::move(second));
    ((steps += take(State(std::forward<More>(more)))), ...);
    end(2 + sizeof...(more), steps);
  }

  template <range_of_states<State> Range>
  void operator()(const Range& terms) const {
    std::size_t taken = 0;
    for (const auto& term : terms) {
      if (!wants_more()) break;
      count(take(static_cast<State>(term)));
      ++taken;
    }
    end(taken, 0);
  }

 private:
  TAKEAWAY_ALWAYS_INLINE std::uint64_t take(State&& term) const {
    const std::uint64_t making = 1 + (sizeof term + bytes_behind(term)) / 16 +
                                 (bytes_behind(term) != 0 ? price::allocation / 2 : 0);
    return making + (wants_more() ? reader_->take(std::move(term)) : 0);
  }

  TAKEAWAY_ALWAYS_INLINE void end(std::size_t terms, std::uint64_t steps) const {
    if (wants_more() && !reader_->end_option(terms)) account_->wants_more = false;
    count(steps + 1);
  }

  TAKEAWAY_ALWAYS_INLINE void count(std::uint64_t steps) const {
    account_->unpaid += steps;
    if (account_->unpaid <= listing_account::instalment) return;
    reader_->hold(account_->meter);
    account_->pay();
  }

  Reader* reader_;
  listing_account* account_;
};

/// Whether an exception can take the library out of a listing that goes on and on. A rule that
/// wraps another may say that it cannot.
template <class Rule>
concept can_be_left = has_exceptions && !requires { requires Rule::wraps_noexcept; } &&
                      !requires(const Rule& rule, const typename Rule::state& at) {
                        {
                          rule.for_each_option(at, any_state_visitor<typename Rule::state>{})
                        } noexcept;
                      };

/// Gives `reader` the options of `at`. False if a stop cut them short. The last instalment may stop
/// the meter after all are read.
template <state_rule Rule, class Reader>
bool read_options(const Rule& rule, const typename Rule::state& at, Reader& reader, budget& meter) {
  listing_account account{meter, can_be_left<Rule>};
  state_visitor<typename Rule::state, Reader> visit(reader, account);
  run_until_thrown<enough_moves>([&] { rule.for_each_option(at, visit); });
  if (meter.stopped()) return false;
  static_cast<void>(meter.charge(account.unpaid));
  return true;
}

/// Calls `visit(terms)` for each option, until it returns false. It may move from the terms.
template <state_rule Rule, class Visit>
void for_each_option_of(const Rule& rule, const typename Rule::state& at, budget& meter,
                        const Visit& visit) {
  using state = typename Rule::state;
  struct gatherer {
    const Visit& visit;
    std::vector<state> terms = {};

    std::uint64_t take(state&& term) {
      terms.push_back(std::move(term));
      return price::listed_move;
    }
    bool end_option(std::size_t /*terms*/) {
      const bool wants_more = visit(terms);
      terms.clear();
      return wants_more;
    }
    void hold(budget& payer) const {
      static_cast<void>(payer.can_hold(terms.capacity() * sizeof(state)));
    }
  } options{visit};
  read_options(rule, at, options, meter);
}

/// How many options the rule lists, or `most` if that is fewer.
template <state_rule Rule>
std::uint64_t count_options(const Rule& rule, const typename Rule::state& at, std::uint64_t most,
                            budget& meter) {
  struct counter {
    std::uint64_t most;
    std::uint64_t count = 0;

    static std::uint64_t take(const typename Rule::state& /*term*/) noexcept { return 0; }
    bool end_option(std::size_t /*terms*/) noexcept { return ++count < most; }
    static void hold(budget& /*meter*/) noexcept {}
  } options{most};
  read_options(rule, at, options, meter);
  return options.count;
}

template <state_rule Rule>
TAKEAWAY_ALWAYS_INLINE inline typename Rule::state canonical_form(const Rule& rule,
                                                                  typename Rule::state&& part) {
  if constexpr (has_canonical_form<Rule>) return rule.canonical(std::as_const(part));
  return std::move(part);
}

/// Calls `visit(part)` for each part of `whole`, in canonical form.
template <state_rule Rule, class Visit>
TAKEAWAY_ALWAYS_INLINE inline void for_each_reduced_part(const Rule& rule,
                                                         typename Rule::state&& whole,
                                                         Visit&& visit) {
  using state = typename Rule::state;
  if constexpr (has_parts<Rule>) {
    const auto reduce = [&](state part) { visit(canonical_form(rule, std::move(part))); };
    rule.for_each_part(std::as_const(whole), reduce);
  } else {
    visit(canonical_form(rule, std::move(whole)));
  }
}

template <state_rule Rule>
std::optional<std::uint64_t> known_value_of(const Rule& rule, const typename Rule::state& part,
                                            bool last_loses) {
  if constexpr (has_known_values<Rule>) {
    if (!last_loses) return rule.known_value(part);
  }
  return std::nullopt;
}

/// Whether a part has parts of its own, as a rule need not find them all at once.
template <state_rule Rule>
bool falls_apart(const Rule& rule, const typename Rule::state& part) {
  if constexpr (has_parts<Rule>) {
    std::size_t count = 0;
    bool is_itself = has_canonical_form<Rule>;
    const auto note = [&](const typename Rule::state& smaller) {
      ++count;
      is_itself = is_itself || smaller == part;
    };
    rule.for_each_part(part, note);
    return count != 1 || !is_itself;
  }
  return false;
}

/// The rule's guess, or else the number of options.
template <state_rule Rule>
std::uint64_t difficulty_of(const Rule& rule, const typename Rule::state& part, budget& meter) {
  if constexpr (has_difficulty<Rule>) return static_cast<std::uint64_t>(rule.difficulty(part));
  return meter.stopped() ? 0 : count_options(rule, part, unlimited, meter);
}

}  // namespace detail
}  // namespace takeaway
