// One game between two players.
//
// The only way to stop a busy worker is to end it. So the engine keeps no game: the page holds the
// `record`, which it cannot read, and sends it back with each request.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "computer.hpp"
#include "picks.hpp"

namespace web {

struct turn {
  picks picked;
  computer rival;  ///< As it was then, so that an undo takes back its draws too.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(turn, picked, rival)

struct record {
  setup chosen;
  std::vector<turn> turns;
  turn coming;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(record, chosen, turns, coming)

/// Player 0 is "you", and player 1 the opponent.
class match {
 public:
  /// Raises `field_error` for a set-up that cannot be played.
  match(const setup& chosen, std::uint64_t seed)
      : match(record{chosen, {}, {{}, {chosen.opponent, seed}}}) {
    if (!chosen.has_computer()) return;
    from_field("opponent", [&] {
      // NIM.BAS knows few rules. Let it say so now, and not after the first move.
      if (ta::parse_strategy(chosen.opponent).is<ta::nim_bas>()) {
        ta::gw_basic_rnd rnd;
        ta::nim_bas{}(now().game, now().at.front(), rnd);
      }
    });
  }

  explicit match(record kept) : record_(std::move(kept)) {
    const any_game& game = game_for(record_.chosen);
    boards_.push_back(
        {game, from_field("heaps", [&] { return read_position(game, record_.chosen.heaps); })});
    for (const turn& each : record_.turns) {
      boards_.push_back(now().after(move_of(now(), each.picked)));
    }
  }

  const record& kept() const { return record_; }
  std::size_t moves_made() const { return record_.turns.size(); }

  /// Moves count from 0.
  const board& before(std::size_t number) const { return boards_.at(number); }
  const board& now() const { return boards_.back(); }
  picks& picked() { return record_.coming.picked; }

  std::size_t player_of(std::size_t number) const {
    return (number + (record_.chosen.first == "you" ? 0 : 1)) % 2;
  }
  bool is_by_computer(std::size_t number) const {
    return record_.chosen.has_computer() && player_of(number) == 1;
  }

  std::optional<std::size_t> winner() const {
    if (!now().game.is_over(now().at)) return std::nullopt;
    return player_of(moves_made() + (now().game.play().is_misere() ? 0 : 1));
  }

  /// The last move that a person made.
  std::optional<std::size_t> move_to_undo() const {
    for (std::size_t number = moves_made(); number-- > 0;) {
      if (!is_by_computer(number)) return number;
    }
    return std::nullopt;
  }

  /// The computer picks its move, which the page can show before it is made.
  void think(bool in_a_hurry) {
    computer& rival = record_.coming.rival;
    rival.is_hurried |= in_a_hurry;
    picked() = picks_of(now(), rival.choose(now()));
  }

  /// Picks nothing if there is none.
  void pick_winning_move() {
    const std::optional<move> best = now().game.winning_move(now().at);
    picked() = best ? picks_of(now(), *best) : picks{};
  }

  /// Raises `illegal_move` if that is what the picks are.
  void play() {
    boards_.push_back(now().after(move_of(now(), picked())));
    record_.turns.push_back(record_.coming);
    picked().clear();
  }

  void go_back_to(std::size_t number) {
    if (number >= moves_made()) throw ta::input_error("that move has not been made");
    record_.coming = {{}, record_.turns[number].rival};
    record_.turns.resize(number);
    while (boards_.size() > number + 1) boards_.pop_back();
  }

 private:
  record record_;
  std::vector<board> boards_;  // before each move, and now
};

}  // namespace web
