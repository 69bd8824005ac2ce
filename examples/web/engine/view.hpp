// All that the page draws of a match. page/protocol.ts has the same shapes as types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lesson.hpp"
#include "match.hpp"
#include "picking.hpp"

namespace web {

/// Heaps go as text, as JavaScript's numbers have only 53 bits.
inline json row_json(const board& now, std::size_t index, const pick& picked, const gestures& can) {
  const row& here = now.rows[index];
  json shown{{"name", here.name},
             {"size", std::to_string(here.size)},
             {"term", here.term},
             {"isPlayable", here.is_playable()}};
  if (here.kind == ta::role::limit || (here.size > most_drawn && !here.is_playable())) {
    shown["form"] = "number";
  } else if (here.size > most_drawn) {
    const std::vector<std::uint64_t> parts = picked.parts(here.size);
    std::string split_off;
    for (std::size_t part = 0; part + 1 < parts.size(); ++part) {
      split_off += (part == 0 ? "" : " ") + std::to_string(parts[part]);
    }
    shown.update({{"form", "typed"},
                  {"take", picked.take == 0 ? "" : std::to_string(picked.take)},
                  {"splitOff", can.may_split ? json(split_off) : json()}});
  } else {
    json pieces = json::array();
    for (const bool is_offered : offered_pieces(now, index, can)) {
      pieces.push_back({{"isOffered", is_offered}, {"isPicked", picked.holds(pieces.size())}});
    }
    const char* gesture = can.takes_inside ? "run" : can.takes ? "end" : "none";
    shown.update({{"form", "drawn"},
                  {"pieces", pieces},
                  {"gesture", gesture},
                  {"cuts", can.cuts ? json(picked.cuts) : json()}});
  }
  return shown;
}

inline json board_json(const board& now, const picks& picked) {
  json terms = json::array();
  std::vector<gestures> can;
  for (const ta::any_rule& term : now.game.rule().terms()) {
    can.push_back(gestures_of(term));
    terms.push_back({{"rule", term.name()}, {"spansRows", can.back().spans_rows}});
  }
  json rows = json::array();
  for (std::size_t index = 0; index < now.rows.size(); ++index) {
    rows.push_back(row_json(now, index, pick_in(picked, index), can[now.rows[index].term]));
  }
  return {{"terms", terms}, {"rows", rows}};
}

/// What each player has taken from a lone pile, as NIM.BAS shows it. Null in any other game.
inline json taken_json(const match& played) {
  const board& start = played.before(0);
  if (!is_one_heap(start.rows) || start.rows[0].size > most_drawn) return nullptr;
  std::vector<std::uint64_t> taken(2);
  for (std::size_t number = 0; number < played.moves_made(); ++number) {
    taken[played.player_of(number)] += played.kept().turns[number].picked.at(0).take;
  }
  return taken;
}

inline json history_json(const match& played) {
  json moves = json::array();
  for (std::size_t number = 0; number < played.moves_made(); ++number) {
    const turn& made = played.kept().turns[number];
    moves.push_back({{"player", played.player_of(number)},
                     {"words", words_for(played.before(number), made.picked)},
                     {"isGuess", played.is_by_computer(number) && made.rival.has_guessed}});
  }
  return moves;
}

/// `fault` is why the last thing typed is no move, if it is not.
inline json view_json(const match& played, std::string fault) {
  const board& now = played.now();
  const picks& picked = played.kept().coming.picked;
  std::optional<board> next;
  try {
    if (!picked.empty() && fault.empty()) next.emplace(now.after(move_of(now, picked)));
  } catch (const ta::error& refused) {
    fault = refused.what();
  }
  const std::optional<std::size_t> winner = played.winner();
  return {{"record", json(played.kept()).dump()},
          {"isMisere", now.game.play().is_misere()},
          {"hasComputer", played.kept().chosen.has_computer()},
          {"board", board_json(now, picked)},
          {"taken", taken_json(played)},
          {"history", history_json(played)},
          {"player", played.player_of(played.moves_made())},
          {"isComputersTurn", !winner && played.is_by_computer(played.moves_made())},
          {"winner", winner ? json(*winner) : json()},
          {"canUndo", played.move_to_undo().has_value()},
          {"move", next ? json(words_for(now, picked)) : json()},
          {"fault", fault},
          {"lesson", lesson_json(now, next ? *next : now)}};
}

}  // namespace web
