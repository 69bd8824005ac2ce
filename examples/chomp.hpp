// Chomp: a move eats a square of a bar of chocolate, and all that is below it and to its right.
// The top left square is poisoned, so whoever is left with it alone has lost.
#pragma once

#include <cstdint>

struct chomp {
  /// The length of each row, in four bits.
  using state = std::uint64_t;

  /// The square bitten, counted from 1.
  struct bite {
    int row;
    int column;

    friend bool operator==(const bite&, const bite&) = default;
  };

  static constexpr int longest_side = 15;

  static state bar(int rows, int columns) {
    state lengths = 0;
    for (int row = 0; row < rows; ++row) lengths = lengths << 4 | static_cast<state>(columns);
    return lengths;
  }

  static int length(state lengths, int row) { return static_cast<int>(lengths >> 4 * row & 15); }

  /// Goes up each column, as a bite there is the one below it and one more row.
  void for_each_option(state lengths, auto visit) const {
    int rows = 0;
    for (int kept = length(lengths, 0) - 1; kept >= 0; --kept) {
      while (length(lengths, rows) > kept) ++rows;
      state next = lengths;
      for (int row = rows - 1; row >= (kept == 0 ? 1 : 0); --row) {
        next -= static_cast<state>(length(lengths, row) - kept) << 4 * row;
        visit(next);
      }
    }
  }

  /// Optional: with it a move is a bite, and not the next state.
  static bite move_between(state lengths, state next) {
    int row = 0;
    while (length(lengths, row) == length(next, row)) ++row;
    return {row + 1, length(next, row) + 1};
  }
};
