// Each question as one plain call on an engine, in the engine's own types. Nothing of the caller's
// is left in them, so takeaway::compiled can hold them for the built-in rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "takeaway/base/owned.hpp"
#include "takeaway/game/engine.hpp"

namespace takeaway::detail::answer {

/// Returns `question(engine, given...)`. That is empty if it is one of the questions of
/// `engine_base` and this engine has no answer.
template <class Reply, class Engine>
Reply put_to(Engine& engine, const auto& question, auto&... given) {
  if constexpr (std::same_as<Engine, no_engine>) {
    return Reply();
  } else if constexpr (stands_for_others<Engine>) {
    return engine.chosen.visit([&](auto& held) { return put_to<Reply>(held, question, given...); });
  } else if constexpr (std::is_void_v<decltype(question(engine, given...))>) {
    question(engine, given...);
    return Reply();
  } else {
    return question(engine, given...);
  }
}

template <class Engine, class Rule>
TAKEAWAY_COLD void start(owned<Engine>& owner, const Rule& rule, bool last_loses,
                         const settings& chosen) {
  owner = owned<Engine>::make(rule, last_loses, chosen);
}

template <class Engine, class Position>
outcome outcome_of(Engine& engine, const Position& at, budget& meter) {
  return put_to<outcome>(engine, [&](auto& own) { return own.outcome_of(at, meter); });
}

template <class Engine, class Position, class Number = number_in<Engine, Position>>
Number grundy(Engine& engine, const Position& at, budget& meter) {
  return put_to<Number>(engine, [&](auto& own) { return own.grundy(at, meter); });
}

template <class Engine, class Position>
method method_for(Engine& engine, const Position& at, budget& meter) {
  return put_to<method>(engine, [&](auto& own) { return own.method_for(at, meter); });
}

template <class Engine, class Position>
bool has_move(Engine& engine, const Position& at, budget& meter) {
  return put_to<bool>(engine, [&](auto& own) { return own.has_move(at, meter); });
}

template <class Engine, class Position>
bool for_each_move(Engine& engine, const Position& at, budget& meter,
                   visitor_in<Engine, Position> visit) {
  return put_to<bool>(engine, [&](auto& own) { return own.for_each_move(at, meter, visit); });
}

template <class Engine, class Position>
bool for_each_move_to(Engine& engine, const Position& at, const number_in<Engine, Position>& value,
                      budget& meter, visitor_in<Engine, Position> visit) {
  return put_to<bool>(engine,
                      [&](auto& own) { return own.for_each_move_to(at, value, meter, visit); });
}

template <class Engine, class Position, class Move>
std::string why_illegal(Engine& engine, const Position& at, const Move& move, budget& meter) {
  return put_to<std::string>(engine, [&](auto& own) { return own.why_illegal(at, move, meter); });
}

template <class Engine, class Position, random_source Source,
          class Move = move_in<Engine, Position>>
Move random_move(Engine& engine, const Position& at, Source& source, budget& meter) {
  return put_to<Move>(engine, [&](auto& own) { return own.random_move(at, source, meter); });
}

template <class Engine, class Position, class Move>
void apply(Engine& engine, Position& at, const Move& move) {
  put_to<void>(engine, [&](auto& own) { own.apply(at, move); });
}

template <class Engine, class Position>
void simplify(Engine& engine, Position& at) {
  put_to<void>(engine, [&](auto& own) { own.simplify(at); });
}

// What heaps of any built-in type of up to 64 bits become.
using usual_position = position<std::uint64_t>;
using usual_move = heap_move<std::uint64_t>;

}  // namespace takeaway::detail::answer

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
/// Names a rule on heaps whose engine and answers takeaway::compiled holds, under one convention.
/// Use it in `detail::answer`.
#define TAKEAWAY_COMPILED_GAME(Rule, Play)                                             \
  TAKEAWAY_COMPILED_ONCE(                                                              \
      void start(owned<engine_for<Rule, Play>>&, const Rule&, bool, const settings&)); \
  TAKEAWAY_COMPILED_ANSWERS(engine_for<Rule, Play>)
// NOLINTEND(bugprone-macro-parentheses)
#define TAKEAWAY_COMPILED_ANSWERS(...)                                                           \
  TAKEAWAY_COMPILED_ONCE(outcome outcome_of(__VA_ARGS__&, const usual_position&, budget&));      \
  TAKEAWAY_COMPILED_ONCE(std::uint64_t grundy(__VA_ARGS__&, const usual_position&, budget&));    \
  TAKEAWAY_COMPILED_ONCE(method method_for(__VA_ARGS__&, const usual_position&, budget&));       \
  TAKEAWAY_COMPILED_ONCE(bool has_move(__VA_ARGS__&, const usual_position&, budget&));           \
  TAKEAWAY_COMPILED_ONCE(bool for_each_move(__VA_ARGS__&, const usual_position&, budget&,        \
                                            move_visitor<std::uint64_t>));                       \
  TAKEAWAY_COMPILED_ONCE(bool for_each_move_to(__VA_ARGS__&, const usual_position&,              \
                                               const std::uint64_t&, budget&,                    \
                                               move_visitor<std::uint64_t>));                    \
  TAKEAWAY_COMPILED_ONCE(                                                                        \
      std::string why_illegal(__VA_ARGS__&, const usual_position&, const usual_move&, budget&)); \
  TAKEAWAY_COMPILED_ONCE(                                                                        \
      usual_move random_move(__VA_ARGS__&, const usual_position&, rng&, budget&));               \
  TAKEAWAY_COMPILED_ONCE(void apply(__VA_ARGS__&, usual_position&, const usual_move&));          \
  TAKEAWAY_COMPILED_ONCE(void simplify(__VA_ARGS__&, usual_position&))
