// All that the page draws of a match. page/protocol.ts has the same shapes as types.
#pragma once

#include <algorithm>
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
inline json row_json(const board& now, std::size_t index, const pick& picked) {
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
    const std::string take = picked.take == 0 ? "" : std::to_string(picked.take);
    const typed_fields can = fields_for(now, index);
    shown.update({{"form", "typed"},
                  {"take", can.take ? json(take) : json()},
                  {"splitOff", can.split_off ? json(split_off) : json()}});
  } else {
    const gestures can = gestures_for(now, index);
    json pieces = json::array();
    for (const bool is_offered : can.offered) {
      pieces.push_back({{"isOffered", is_offered}, {"isPicked", picked.holds(pieces.size())}});
    }
    // A row with no move keeps its pieces as buttons, so that a touch can say why.
    const char* gesture = can.cuts && !can.takes ? "none" : can.takes_inside ? "run" : "end";
    shown.update({{"form", "drawn"},
                  {"pieces", pieces},
                  {"gesture", gesture},
                  {"cuts", can.cuts ? json(picked.cuts) : json()}});
  }
  return shown;
}

inline json board_json(const board& now, const picks& picked) {
  json terms = json::array();
  for (const ta::any_rule& term : now.game.rule().terms()) {
    terms.push_back({{"title", title_of(term)}, {"spansRows", spans_rows(now, terms.size())}});
  }
  json rows = json::array();
  for (std::size_t index = 0; index < now.rows.size(); ++index) {
    rows.push_back(row_json(now, index, pick_in(picked, index)));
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

/// Pieces are sized for it, so that they do not grow as rows shrink.
inline std::uint64_t longest_drawn_row(const match& played) {
  std::uint64_t longest = 0;
  for (std::size_t number = 0; number <= played.moves_made(); ++number) {
    for (const row& each : played.before(number).rows) {
      if (each.size <= most_drawn) longest = std::max(longest, each.size);
    }
  }
  return longest;
}

/// `fault` is why the last thing typed is no move, if it is not.
inline json view_json(const match& played, std::string fault) {
  const board& now = played.now();
  const picks& picked = played.kept().coming.picked;
  const board& start = played.before(0);
  const std::string source = is_one_heap(start.rows) ? "the pile" : "one row";
  std::optional<board> next;
  try {
    if (!picked.empty() && fault.empty()) next.emplace(now.after(move_of(now, picked)));
  } catch (const ta::error& refused) {
    fault = refused.what() + (". " + moves_in_words(now.term_of(picked[0].row), source));
  }
  const std::optional<std::size_t> winner = played.winner();
  return {{"record", json(played.kept()).dump()},
          {"isMisere", now.game.play().is_misere()},
          {"hasComputer", played.kept().chosen.has_computer()},
          {"rules", rules_json(now.game.rule(), source)},
          {"board", board_json(now, picked)},
          {"longestRow", longest_drawn_row(played)},
          {"taken", taken_json(played)},
          {"history", history_json(played)},
          {"player", played.player_of(played.moves_made())},
          {"isComputersTurn", !winner && played.is_by_computer(played.moves_made())},
          {"winner", winner ? json(*winner) : json()},
          {"canUndo", played.move_to_undo().has_value()},
          {"move", next ? json(words_for(now, picked)) : json()},
          {"fault", fault},
          {"lesson", winner ? lesson_json(start, start) : lesson_json(now, next ? *next : now)}};
}

}  // namespace web
