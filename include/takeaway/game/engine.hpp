// What an engine is, which one answers for a rule, and how it is asked.
//
// An engine answers a game's questions in its own types, and holds the game's caches. It is made
// from `(rule, last_loses, settings)`. Once the meter has stopped, what it returns means nothing,
// but its caches are sound.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/handles.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/game/position.hpp"
#include "takeaway/game/slips.hpp"

namespace takeaway::detail {

/// An engine's `view<Position>` converts a user's positions and moves (see position.hpp), and
/// `braced` is what a position in braces becomes.
template <class Engine, class Position, class View = typename Engine::template view<Position>,
          class Move = typename View::inner_move>
concept engine_on =
    requires(Engine& engine, decltype(View::read(std::declval<Position>(), engine.term_count())) at,
             Move move, function_ref<bool(Move)> visit, rng& source, budget& meter) {
      typename Engine::braced;
      { engine.outcome_of(at, meter) } -> std::same_as<outcome>;
      { engine.grundy(at, meter) } -> std::same_as<typename View::number>;
      { engine.method_for(at, meter) } -> std::same_as<method>;
      { engine.has_move(at, meter) } -> std::same_as<bool>;

      // These call `visit(move)` in the fixed order, and return false as soon as that does. The
      // second has the moves to a Grundy value. In misère play that must be 0, for those that win.
      { engine.for_each_move(at, meter, visit) } -> std::same_as<bool>;
      { engine.for_each_move_to(at, typename View::number(), meter, visit) } -> std::same_as<bool>;

      // The reason is empty for a legal move.
      { engine.why_illegal(at, move, meter) } -> std::same_as<std::string>;
      { engine.random_move(at, source, meter) } -> std::same_as<Move>;  // uniform, and there is one
      engine.apply(at, move);                                           // a legal one
      engine.simplify(at);  // to a standard form of the same game
    };

/// In the place of those members, it has the engine that was `chosen` at run time.
template <class Engine>
concept stands_for_others = requires(Engine& engine) { engine.chosen; };

// A view also serves for the engine's own positions, and gives the types that go with them.

template <class Engine, class Position>
using number_in = typename Engine::template view<Position>::number;
template <class Engine, class Position>
using move_in = typename Engine::template view<Position>::inner_move;
template <class Engine, class Position>
using visitor_in = std::type_identity_t<function_ref<bool(move_in<Engine, Position>)>>;

/// The questions that only some engines can answer, by members that hide these.
struct engine_base {
  static void known_period() {}
  static void heap_values(const auto& /*at*/, const auto& /*meter*/) {}
  static void obeys_bouton(const auto& /*at*/, const auto& /*meter*/) {}
  static void quotient_elements(const auto& /*at*/, const auto& /*meter*/) {}
  static void losing_products(const auto& /*at*/, const auto& /*meter*/) {}
  static void misere_value(const auto& /*at*/, const auto& /*meter*/) {}
  static void misere_form(const auto& /*at*/, const auto& /*meter*/) {}
};

/// What the engines on heaps share.
struct heap_engine_base : engine_base {
  using braced = std::vector<std::int64_t>;

  template <class Heaps>
  using view = decltype(view_for<Heaps>());
};

/// In the order in which they are tried.
enum class rule_kind { holder, position, coins, states, heaps, none };

/// Each kind's header says here which `type` of engine its rules get. So a program knows only the
/// kinds that it includes.
template <class Rule, bool MayBeMisere, rule_kind Kind = rule_kind::holder>
struct engine_choice
    : engine_choice<Rule, MayBeMisere, static_cast<rule_kind>(static_cast<int>(Kind) + 1)> {};

/// A rule that holds others names its own.
template <class Rule, bool MayBeMisere>
  requires requires { typename Rule::template engine<MayBeMisere>; }
struct engine_choice<Rule, MayBeMisere, rule_kind::holder> {
  using type = typename Rule::template engine<MayBeMisere>;
};

/// The engine of a type that is no rule. With it, that is the only error for the usual questions.
struct no_engine : heap_engine_base {
  no_engine(const auto&... /*arguments*/) {}
  static std::size_t term_count() { return 1; }
};

template <class Rule, bool MayBeMisere>
struct engine_choice<Rule, MayBeMisere, rule_kind::none> {
  using type = no_engine;
  static_assert(reject_rule<Rule>());
};

template <class Rule, class Play>
using engine_for = typename engine_choice<Rule, !std::same_as<Play, normal_play>>::type;

/// A random move for an engine that can only list its moves. It lists them twice, to count them and
/// to reach the one drawn, and so keeps none.
template <class Move, class Engine, class Position, random_source Source>
Move draw_by_counting(Engine& engine, const Position& at, Source& source, budget& meter) {
  std::uint64_t count = 0;
  engine.for_each_move(at, meter,
                       [&](const Move& /*move*/) { return ++count < meter.most_read(); });
  Move drawn;
  if (meter.stopped()) return drawn;
  std::uint64_t to_skip = source.below(count);
  engine.for_each_move(at, meter, [&](const Move& move) {
    if (to_skip == 0) drawn = move;
    return to_skip-- != 0;
  });
  return drawn;
}

/// Each question as one plain call on an engine, in the engine's own types. Nothing of the caller's
/// is left in them, so takeaway::compiled can hold them for the built-in rules.
namespace answer {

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
TAKEAWAY_ENTRY void start(owned<Engine>& owner, const Rule& rule, bool last_loses,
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

}  // namespace answer
}  // namespace takeaway::detail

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
