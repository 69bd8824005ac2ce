// Each question as one plain call on an engine, in the engine's own types. Nothing of the caller's
// is left in them, so takeaway::compiled can hold them for the built-in rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/ledger.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/base/owned.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/game/engine.hpp"

namespace takeaway::detail::answer {

template <class Engine, class Rule>
TAKEAWAY_COLD void start(owned<Engine>& owner, const Rule& rule, bool last_loses,
                         const settings& chosen) {
  owner = owned<Engine>::make(rule, last_loses, chosen);
}

template <class Engine, class Position>
outcome outcome_of(Engine& engine, const Position& at, budget& meter) {
  return engine.outcome_of(at, meter);
}

template <class Number, class Engine, class Position>
Number grundy(Engine& engine, const Position& at, budget& meter) {
  return engine.grundy(at, meter);
}

template <class Move, class Engine, class Position>
std::optional<Move> winning_move(Engine& engine, const Position& at, budget& meter) {
  std::optional<Move> first;
  engine.for_each_winning_move(at, meter, [&](Move move) {
    first = std::move(move);
    return false;
  });
  return first;
}

/// Lists the moves that an engine sends, up to a cap and at a price.
template <class Move>
struct collector {
  std::size_t cap;
  std::uint64_t (*bytes_of)(const Move&);
  budget& meter;
  move_list<Move> list = {};
  claim held = {};

  auto visitor() {
    return [this](Move move) {
      if (list.size() == cap) return false;
      const std::uint64_t size = 2 * sizeof move + bytes_of(move);
      // A long list lies in memory that the system has yet to hand out.
      constexpr std::size_t long_list = 4096;
      const std::uint64_t steps =
          list.size() < long_list ? size / price::bytes_copied_a_step : size;
      if (!meter.charge(steps) || !held.add(size, meter)) return false;
      list.push_back(std::move(move));
      return true;
    };
  }
};

template <class Move, class Engine, class Position>
move_list<Move> winning_moves(Engine& engine, const Position& at, collector<Move> found) {
  found.list.truncated = !engine.for_each_winning_move(at, found.meter, found.visitor());
  return std::move(found.list);
}

template <class Move, class Engine, class Position>
move_list<Move> moves(Engine& engine, const Position& at, collector<Move> found) {
  found.list.truncated = !engine.for_each_move(at, found.meter, found.visitor());
  return std::move(found.list);
}

template <class Engine, class Position>
bool has_move(Engine& engine, const Position& at, budget& meter) {
  return engine.has_move(at, meter);
}

/// Returns `question(engine, given...)`, for one of the questions of `engine_base`. It is empty if
/// the engine has no answer. An engine that stands for another passes the question on.
template <class Reply, class Engine>
Reply if_known(Engine& engine, const auto& question, auto&... given) {
  if constexpr (requires { typename Engine::chosen_at_run_time; }) {
    return engine.ask([&](auto& held) { return if_known<Reply>(held, question, given...); });
  } else if constexpr (std::is_void_v<decltype(question(engine, given...))>) {
    return {};
  } else {
    return question(engine, given...);
  }
}

template <class Engine>
std::optional<period> known_period(Engine& engine) {
  return if_known<std::optional<period>>(engine, [](auto& of) { return of.known_period(); });
}

template <class Engine, class Position, class Move>
std::string why_illegal(Engine& engine, const Position& at, const Move& move, budget& meter) {
  return engine.why_illegal(at, move, meter);
}

template <class Engine, class Position, class Move>
void apply(Engine& engine, Position& at, const Move& move) {
  engine.apply(at, move);
}

template <class Move, class Engine, class Position, random_source Source>
std::optional<Move> random_move(Engine& engine, const Position& at, Source& source, budget& meter) {
  if (!engine.has_move(at, meter) || meter.stopped()) return std::nullopt;
  return engine.random_move(at, source, meter);
}

// What heaps of any built-in type of up to 64 bits become.
using usual_position = position<std::uint64_t>;
using usual_move = heap_move<std::uint64_t>;

}  // namespace takeaway::detail::answer

/// Names a rule on heaps whose engine and answers takeaway::compiled holds, under one convention.
/// Use it in `detail::answer`.
#define TAKEAWAY_COMPILED_GAME(Rule, Play) TAKEAWAY_COMPILED_ENGINE(Rule, engine_for<Rule, Play>)
#define TAKEAWAY_COMPILED_ENGINE(Rule, ...)                                                       \
  TAKEAWAY_COMPILED_ONCE(void start(owned<__VA_ARGS__>&, const Rule&, bool, const settings&));    \
  TAKEAWAY_COMPILED_ONCE(std::optional<period> known_period(__VA_ARGS__&));                       \
  TAKEAWAY_COMPILED_ONCE(outcome outcome_of(__VA_ARGS__&, const usual_position&, budget&));       \
  TAKEAWAY_COMPILED_ONCE(                                                                         \
      std::uint64_t grundy<std::uint64_t>(__VA_ARGS__&, const usual_position&, budget&));         \
  TAKEAWAY_COMPILED_ONCE(std::optional<usual_move> winning_move<usual_move>(                      \
      __VA_ARGS__&, const usual_position&, budget&));                                             \
  TAKEAWAY_COMPILED_ONCE(move_list<usual_move> winning_moves(__VA_ARGS__&, const usual_position&, \
                                                             collector<usual_move>));             \
  TAKEAWAY_COMPILED_ONCE(                                                                         \
      move_list<usual_move> moves(__VA_ARGS__&, const usual_position&, collector<usual_move>));   \
  TAKEAWAY_COMPILED_ONCE(bool has_move(__VA_ARGS__&, const usual_position&, budget&));            \
  TAKEAWAY_COMPILED_ONCE(                                                                         \
      std::string why_illegal(__VA_ARGS__&, const usual_position&, const usual_move&, budget&));  \
  TAKEAWAY_COMPILED_ONCE(void apply(__VA_ARGS__&, usual_position&, const usual_move&));           \
  TAKEAWAY_COMPILED_ONCE(std::optional<usual_move> random_move<usual_move>(                       \
      __VA_ARGS__&, const usual_position&, rng&, budget&))
