// A position as the rows of a board, and the ways in which its rule lets pieces be picked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "setup.hpp"

namespace web {

/// A larger heap is shown as a number, and its moves are typed.
inline constexpr std::uint64_t most_drawn = 60;

struct row {
  std::uint64_t size = 0;
  std::size_t term = 0;  ///< Which rule of a sum it belongs to.
  ta::role kind = ta::role::heap;
  std::string name;

  bool is_playable() const { return kind == ta::role::heap || kind == ta::role::stair; }
};

inline bool is_one_heap(const std::vector<row>& rows) {
  return rows.size() == 1 || (rows.size() == 2 && rows[1].kind == ta::role::limit);
}

/// In the order in which a move counts the heaps.
inline std::vector<row> rows_of(const any_game& game, const position& at) {
  const std::vector<ta::any_rule> terms = game.rule().terms();
  std::vector<row> rows;
  std::size_t heaps = 0;
  for (std::size_t term = 0; term < at.size(); ++term) {
    for (std::size_t place = 0; place < at[term].size(); ++place) {
      const ta::role kind = ta::role_of(terms[term], place);
      const std::string name = kind == ta::role::floor   ? "floor"
                               : kind == ta::role::limit ? "may take"
                               : kind == ta::role::stair ? "stair " + std::to_string(place + 1)
                                                         : "row " + std::to_string(++heaps);
      rows.push_back({at[term][place], term, kind, name});
    }
  }
  if (is_one_heap(rows) && rows[0].kind == ta::role::heap) rows[0].name = "pile";
  return rows;
}

/// What the moves of one rule can do, beyond taking from the end of one row.
struct gestures {
  bool takes = true;          ///< False for a rule that only cuts.
  bool takes_inside = false;  ///< And so leaves two rows, as in Kayles.
  bool cuts = false;          ///< Splits a row where nothing is taken, as in Grundy's game.
  bool spans_rows = false;    ///< As in Wythoff's game.
  bool may_split = false;     ///< In a heap of any size, also one too large to draw.
};

/// A rule on heaps shows what it can do in the moves of the largest heap that is drawn.
inline gestures find_gestures(const ta::any_rule& term) {
  if (!term.is_on_heaps()) {
    return {.spans_rows = term.as<ta::wythoff>() != nullptr || term.as<ta::moore>() != nullptr};
  }
  constexpr std::size_t all_moves = most_drawn * most_drawn * most_drawn;
  gestures found{.takes = false, .may_split = term.single_rule().as<ta::octal>() != nullptr};
  for (const move& each : any_game(term).moves(position{{most_drawn}}, all_moves)) {
    found.takes |= each.take != 0;
    found.takes_inside |= each.take != 0 && each.left.size() > 1;
    found.cuts |= each.left.size() > (each.take != 0 ? 2U : 1U);
    found.may_split |= each.left.size() > 1;
  }
  found.takes |= !found.cuts;  // its amounts may all be larger than that heap
  return found;
}

inline gestures gestures_of(const ta::any_rule& term) {
  static std::map<std::string, gestures> known;
  const auto found = known.find(term.name());
  return found != known.end() ? found->second : known[term.name()] = find_gestures(term);
}

/// A game at one position.
struct board {
  const any_game& game;
  position at;
  std::vector<row> rows = rows_of(game, at);

  gestures gestures_for(std::size_t index) const {
    return gestures_of(game.rule().terms()[rows.at(index).term]);
  }

  board after(const move& made) const { return {game, game.after(at, made)}; }
};

}  // namespace web
