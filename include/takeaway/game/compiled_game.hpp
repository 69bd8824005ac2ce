// What takeaway::compiled holds of a game: its engine, and the answers for heaps of up to 64 bits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "takeaway/game/answers.hpp"
#include "takeaway/game/select.hpp"

namespace takeaway::detail::answer {

// What heaps of any built-in type of up to 64 bits become.
using usual_position = position<std::uint64_t>;
using usual_move = heap_move<std::uint64_t>;

}  // namespace takeaway::detail::answer

/// Names a rule on heaps whose engine and answers takeaway::compiled holds, under one convention.
/// Use it in `detail::answer`.
#define TAKEAWAY_COMPILED_GAME(Rule, Play) TAKEAWAY_COMPILED_ENGINE(Rule, engine_for<Rule, Play>)
#define TAKEAWAY_COMPILED_ENGINE(Rule, ...)                                                       \
  TAKEAWAY_COMPILED_ONCE(                                                                         \
      owned_engine<__VA_ARGS__> make_engine<__VA_ARGS__>(const Rule&, bool, const settings&));    \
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
