// What an engine is, and which one answers for a rule.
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
#include "takeaway/base/play.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/game/position.hpp"
#include "takeaway/game/slips.hpp"

namespace takeaway::detail {

/// An engine's `view<Position>` converts a user's positions and moves (see position.hpp), and
/// `braced` is what a position in braces becomes.
template <class Engine, class Position, class View = typename Engine::template view<Position>,
          class Move = typename View::inner_move>
concept engine =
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

}  // namespace takeaway::detail
