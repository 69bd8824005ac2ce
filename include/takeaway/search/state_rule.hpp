// What a rule on states must have, the facts that it may add, and the one way in which the library
// asks it for each. An absent fact means "unknown".
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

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
  budget& meter;
  std::uint64_t term_price;
  bool may_throw;
  std::uint64_t unpaid = 0;
  bool wants_more = true;
  bool was_told = false;

  /// A rule need not ask `wants_more`. If it goes on for a whole instalment, a throw leaves its
  /// loop.
  TAKEAWAY_ALWAYS_INLINE void count(std::uint64_t steps) {
    constexpr std::uint64_t instalment = 1 << 16;
    unpaid += steps;
    if (unpaid <= instalment) [[likely]]
      return;
    if (!meter.charge(std::exchange(unpaid, 0))) wants_more = false;
    if (std::exchange(was_told, !wants_more) && may_throw) throw_if_possible(enough_moves{});
  }
};

/// The `visit` that a rule is given. It passes the terms of each option on as a span.
template <class Rule, class Visit, class State = typename Rule::state>
struct state_visitor {
  const Rule* rule;
  const State* from;
  const Visit* visit;
  listing_account* account;
  counted_array<State>* room;  ///< For the terms of a range.

  bool wants_more() const noexcept { return account->wants_more; }

  TAKEAWAY_ALWAYS_INLINE void operator()() const { pass({}); }
  TAKEAWAY_ALWAYS_INLINE void operator()(State next) const { pass({&next, 1}); }

  template <std::convertible_to<State>... More>
  TAKEAWAY_ALWAYS_INLINE void operator()(State first, State second, More&&... more) const {
    std::array<State, 2 + sizeof...(more)> terms{std::move(first), std::move(second),
                                                 State(std::forward<More>(more))...};
    pass(terms);
  }

  template <range_of_states<State> Range>
  void operator()(const Range& terms) const {
    room->cut_to(0);
    for (const auto& term : terms) {
      if (!wants_more()) break;
      account->wants_more = room->push_back(static_cast<State>(term), account->meter);
      account->count(1);
    }
    pass({room->data(), room->size()});
  }

 private:
  TAKEAWAY_ALWAYS_INLINE void pass(std::span<State> terms) const {
    std::uint64_t steps = 1 + terms.size() * (1 + sizeof(State) / 16);
    for (const State& term : terms) {
      if (const std::uint64_t behind = bytes_behind(term)) steps += price::allocation + behind / 4;
    }
    if (wants_more()) {
      steps += terms.size() * account->term_price;
      if constexpr (requires { rule->check_option(*from, terms); })
        rule->check_option(*from, terms);
      if (!(*visit)(terms)) account->wants_more = false;
    }
    account->count(steps);
  }
};

/// Whether an exception can take the library out of a listing that goes on and on.
template <class Rule>
concept can_be_left = has_exceptions && !requires(const Rule& rule, const typename Rule::state& at,
                                                  any_state_visitor<typename Rule::state> visit) {
  { rule.for_each_option(at, visit) } noexcept;
};

/// Calls `visit(span of terms)` for each option, until it returns false. It may change the terms.
/// False if a stop cut the options short. The last instalment may stop the meter after all are
/// read.
template <state_rule Rule, class Visit>
bool for_each_option_of(const Rule& rule, const typename Rule::state& at, budget& meter,
                        const Visit& visit, std::uint64_t term_price = price::listed_move) {
  listing_account account{meter, term_price, can_be_left<Rule>};
  counted_array<typename Rule::state> room;
  state_visitor<Rule, Visit> reader{&rule, &at, &visit, &account, &room};
  run_until_thrown<enough_moves>([&] { rule.for_each_option(at, reader); });
  if (meter.stopped()) return false;
  static_cast<void>(meter.charge(account.unpaid));
  return true;
}

/// How many options the rule lists, or `most` if that is fewer.
template <state_rule Rule>
std::uint64_t count_options(const Rule& rule, const typename Rule::state& at, budget& meter,
                            std::uint64_t most = unlimited) {
  std::uint64_t count = 0;
  const auto add = [&](std::span<typename Rule::state> /*terms*/) { return ++count < most; };
  if (!meter.stopped()) for_each_option_of(rule, at, meter, add, 0);
  return count;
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
  return count_options(rule, part, meter);
}

/// The part of a view whose positions and moves need no converting.
template <class Position, class Move>
struct plain_view {
  using number = std::uint64_t;
  using inner_move = Move;
  using move = Move;
  using owned = Position;

  static Position read(const Position& given, std::size_t /*terms*/) { return given; }
  static Position write(Position found, std::size_t /*terms*/) { return found; }
  static std::uint64_t words(const Position& at) { return (sizeof at + bytes_behind(at)) / 8; }
  static std::uint64_t move_bytes(const Move& made) { return bytes_behind(made); }
  static Move read_move(const Move& given, std::string& /*fault*/) { return given; }
  static Move write_move(Move found) { return found; }
  static void assign(Position& to, Position next) { to = std::move(next); }
};

}  // namespace detail
}  // namespace takeaway
