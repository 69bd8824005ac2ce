// Winning moves by search, and what keeps them from leading into endless play.
//
// A pruned search can prove a win without meeting a cycle that the game has, and the first winning
// move then need not bring the end nearer. So play itself is followed. Each option of a state in
// play gets a mark: the length of a line of play that leads to it, and one state of that line, its
// anchor. As in Brent's method, the anchor moves up whenever the length has doubled. Endless play
// makes a line that comes back to its anchor, or that is longer than there are states.
//
// The next question needs only the marks of its own position. So all the others can be forgotten,
// and a cycle of any length is found in little memory.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "takeaway/search/move_search.hpp"

namespace takeaway::detail {

/// Raises `cycle_error`, and only for a real cycle.
template <class State>
class cycle_watch {
 public:
  /// Lists all the terms of a state's options.
  using lister = typename move_search<State>::lister;

  /// For the terms of a position whose winning moves are asked for.
  template <class Terms>
  void start_at(const Terms& terms, lister list, budget& meter) {
    if (marks_.bytes() + anchors_.bytes() > meter.settings().max_bytes / 16) {
      const memo_table<State, mark> old = std::exchange(marks_, {});
      anchors_ = {};
      for (const State& term : terms) {
        const mark* kept = old.find(term);
        if (kept != nullptr && !marks_.store(term, {kept->length, kept->anchor}, meter)) return;
      }
    }
    for (const State& term : terms) pass(term, list, meter);
  }

  /// For each term that a winning move leaves.
  void pass(const State& term, lister list, budget& meter) {
    const mark* known = marks_.find(term);
    mark own = known != nullptr ? *known : mark{};
    if (own.has_marked_options || meter.stopped()) return;
    if (known == nullptr) ++marked_;
    mark next{own.length + 1, own.anchor};
    if (std::has_single_bit(next.length)) {
      if (!anchors_.add(price::allocation + sizeof term + bytes_behind(term), meter)) return;
      next.anchor = shared<const State>::make(term);
    }
    list(term, [&](State&& option, std::uint64_t /*size*/) {
      const mark* other = marks_.find(option);
      if (other == nullptr) ++marked_;
      if (option == *next.anchor || next.length >= marked_) reject_cycle();
      return (other != nullptr && other->length >= next.length) ||
             marks_.store(option, next, meter);
    });
    own.has_marked_options = true;
    if (!meter.stopped()) static_cast<void>(marks_.store(term, own, meter));
  }

 private:
  struct mark {
    std::uint64_t length = 0;
    shared<const State> anchor = {};
    bool has_marked_options = false;
  };

  memo_table<State, mark> marks_;
  claim anchors_;
  std::uint64_t marked_ = 0;  ///< At least the number of different states that were ever marked.
};

/// An engine, or the terms of a sum, that says `may_have_cycles`.
template <class Engine>
concept may_cycle = Engine::may_have_cycles;

/// The `state` that a search keeps for a position. `store` makes it, and may spoil the position.
/// `load` undoes that.
template <class Position>
struct search_form {
  using state = Position;

  static state store(const Position& at) { return at; }
  static Position load(const state& kept) { return kept; }
};

/// Misère play by the `for_each_move`, `apply` and `simplify` of an engine.
template <class Position, class Move, bool MayCycle = false>
class misere_search {
  using form = search_form<Position>;
  using state = typename form::state;

 public:
  template <class Engine>
  outcome outcome_of(Engine& engine, const Position& at, budget& meter) {
    return loss_if(search_.is_lost(state_of(engine, at), options_in(engine, meter), true, meter));
  }

  template <class Engine, class Visit>
  bool for_each_winning_move(Engine& engine, const Position& at, budget& meter, Visit& visit) {
    if (outcome_of(engine, at, meter) == outcome::loss) return true;
    const auto list = options_in(engine, meter);
    if constexpr (MayCycle)
      watch_.start_at(std::array<state, 1>{state_of(engine, at)}, list, meter);
    return for_each_option(engine, at, meter, [&](const Move& move, state&& next) {
      if (!search_.is_lost(next, list, true, meter)) return !meter.stopped();
      if constexpr (MayCycle) watch_.pass(next, list, meter);
      return !meter.stopped() && visit(move);
    });
  }

 private:
  template <class Engine>
  static state state_of(Engine& engine, Position at) {
    engine.simplify(at);
    return form::store(at);
  }

  template <class Engine>
  TAKEAWAY_NOINLINE static bool for_each_option(Engine& engine, const Position& from, budget& meter,
                                                function_ref<bool(const Move&, state&&)> visit) {
    Position next = from;  // its memory serves for all the moves
    return engine.for_each_move(from, meter, [&](const Move& move) -> bool {
      next = from;
      engine.apply(next, move);
      engine.simplify(next);
      return meter.charge(bytes_behind(from) / 2) && visit(move, form::store(next));
    });
  }

  template <class Engine>
  static auto options_in(Engine& engine, budget& meter) {
    return [&engine, &meter](const state& from, typename move_search<state>::visitor visit) {
      for_each_option(engine, form::load(from), meter, [&](const Move& /*move*/, state&& next) {
        return visit(std::move(next), unsized);
      });
    };
  }

  move_search<state> search_;
  std::conditional_t<MayCycle, cycle_watch<state>, bool> watch_ = {};
};

}  // namespace takeaway::detail
