// From the fields of the form to a game and its first position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "host.hpp"

namespace web {

using any_game = ta::game<ta::any_rule, ta::any_play>;
using position = std::vector<std::vector<std::uint64_t>>;  // one list for each rule of a sum
using move = ta::heap_move<std::uint64_t>;

/// The fields, as they were typed.
struct setup {
  std::string rule;
  std::string heaps;
  std::string ending;
  std::string first;     ///< "you" or "opponent"
  std::string opponent;  ///< A strategy, or "person".

  bool has_computer() const { return opponent != "person"; }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(setup, rule, heaps, ending, first, opponent)

inline any_game new_game(const std::string& rule_text, const std::string& ending) {
  const ta::any_rule rule = from_field("rule", [&] { return ta::parse_rule(rule_text); });
  const ta::any_play play = from_field("ending", [&] { return ta::parse_play(ending); });
  const auto report = [](const ta::progress& done) {
    report_progress(share_of(done.work, long_thought));
    return true;
  };
  return any_game(rule, play,
                  {.max_work = long_thought, .max_bytes = most_bytes, .on_progress = report});
}

/// A quotient teaches more than a search, which would finish first on a small board. No search can
/// answer for a huge heap, so this question builds as much of the quotient as a glance allows.
inline void prefer_quotient(const any_game& game) {
  if (!game.play().is_misere() || !game.rule().is_on_heaps()) return;
  const position huge(game.rule().terms().size(), {std::uint64_t{1} << 40});
  static_cast<void>(game.attempt(glance, [&] { return game.outcome(huge); }));
}

/// The last game is kept between requests, and with it all that it has solved.
inline const any_game& game_for(const setup& chosen) {
  static std::unique_ptr<any_game> kept;
  static setup kept_for;
  if (kept && kept_for.rule == chosen.rule && kept_for.ending == chosen.ending) return *kept;
  kept = std::make_unique<any_game>(new_game(chosen.rule, chosen.ending));
  kept_for = chosen;
  prefer_quotient(*kept);
  return *kept;
}

/// One that the board can hold.
inline position read_position(const any_game& game, std::string_view text) {
  constexpr std::size_t most_heaps = 100;
  position lists = ta::parse_position(text, game.rule());
  std::size_t heaps = 0;
  for (const auto& list : lists) heaps += list.size();
  if (heaps == 0) throw ta::input_error("give at least one heap, as in: 3 4 5");
  if (heaps > most_heaps) {
    throw ta::input_error("the board holds " + std::to_string(most_heaps) + " heaps, not " +
                          std::to_string(heaps));
  }
  game.is_over(lists);  // raises if the rule has no such position
  return lists;
}

}  // namespace web
