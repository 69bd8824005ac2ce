// Small games on states, for the tests of sums and opponents.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/brute.hpp"

namespace token_games {

/// A token on a graph in which every edge leads to a lower vertex.
struct descent {
  using state = int;

  std::vector<std::vector<int>> options;

  descent(takeaway::rng& source, int vertices) : options(static_cast<std::size_t>(vertices)) {
    for (int from = 0; from < vertices; ++from) {
      for (int to = 0; to < from; ++to) {
        if (source.chance(2, 5)) options[static_cast<std::size_t>(from)].push_back(to);
      }
    }
  }

  void for_each_option(int at, auto visit) const {
    for (const int next : options[static_cast<std::size_t>(at)]) visit(next);
  }
};

/// Dominoes on the free cells of a board, eight bits a row.
struct dominoes {
  using state = std::uint64_t;

  static state board(int rows, int columns) {
    state cells = 0;
    for (int row = 0; row < rows; ++row) cells = cells << 8 | ((state{1} << columns) - 1);
    return cells;
  }

  static void for_each_option(state cells, auto visit) {
    for (state rest = cells; rest != 0; rest &= rest - 1) {
      const state cell = rest & (0 - rest);
      if ((cells & cell << 1) != 0) visit(cells ^ cell ^ cell << 1);
      if ((cells & cell << 8) != 0) visit(cells ^ cell ^ cell << 8);
    }
  }

  static void for_each_part(state cells, auto visit) {
    while (cells != 0) {
      state part = cells & (0 - cells);
      for (state before = 0; before != part;) {
        before = part;
        part = (part | part << 1 | part >> 1 | part << 8 | part >> 8) & cells;
      }
      visit(part);
      cells ^= part;
    }
  }
};

}  // namespace token_games
