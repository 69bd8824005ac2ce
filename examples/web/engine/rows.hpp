// A position as the rows of a board.
#pragma once

#include <cstddef>
#include <cstdint>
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

/// A game at one position.
struct board {
  const any_game& game;
  position at;
  std::vector<row> rows = rows_of(game, at);

  ta::any_rule term_of(std::size_t index) const { return game.rule().terms()[rows.at(index).term]; }

  board after(const move& made) const { return {game, game.after(at, made)}; }
};

}  // namespace web
