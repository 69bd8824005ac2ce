// Cram: the players take turns to put a domino on two free squares of a board.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

class cram {
 public:
  /// The free squares, a bit each, row by row. A bit between the rows is never set.
  using state = std::uint64_t;

  static bool fits(int rows, int columns) {
    return 0 < columns && columns <= rows && rows <= 32 && rows * (columns + 1) <= 64;
  }

  /// It must fit, so the longer side comes first.
  cram(int rows, int columns) : rows_(rows), stride_(columns + 1) {
    for (int height = 0; height <= rows; ++height) {
      for (int width = 0; width <= columns; ++width)
        dominoes_.push_back(dominoes_in(height, width));
    }
    for (int bit = 0; bit < 64; ++bit) places_.emplace_back(bit / stride_, bit % stride_);
  }

  state square(int row, int column) const { return state{1} << (row * stride_ + column); }

  state empty_board() const {
    state board = 0;
    for (int row = 0; row < rows_; ++row) board = board << stride_ | row_mask();
    return board;
  }

  void for_each_option(state board, auto visit) const {
    const int box = height_of(board) * stride_ + width_of(board);
    for (const state domino : dominoes_[static_cast<std::size_t>(box)]) {
      if ((board & domino) == domino) visit(board ^ domino);
    }
  }

  // The rest is optional. It only makes the search faster.

  /// Each connected region is a game by itself. A lone square has no move.
  void for_each_part(state board, auto visit) const {
    board &= beside(board);
    while (board != 0) {
      state region = 0;
      for (state grown = board & (0 - board); grown != region;) {
        region = grown;
        grown |= (board ^ (board + grown)) & board;  // the carry runs along each row
        grown |= beside(grown) & board;
        grown |= beside(grown) & board;
      }
      visit(region);
      board ^= region;
    }
  }

  /// The least of a region's mirror images, upright and in the corner.
  state canonical(state region) const {
    region >>= place_of(region).first * stride_;
    const state columns = columns_of(region);
    region >>= std::countr_zero(columns);
    const int height = height_of(region);
    const int width = 64 - std::countl_zero(columns) - std::countr_zero(columns);
    state least = ~state{0};
    if (height >= width) least = least_image(region, height, width);
    if (height <= width) least = std::min(least, least_image(transposed(region), width, height));
    return least;
  }

  static int difficulty(state region) { return std::popcount(region) * std::popcount(region); }

 private:
  /// From the centre outward, as a move there most often wins.
  std::vector<state> dominoes_in(int height, int width) const {
    std::vector<std::pair<int, state>> ranked;
    const auto add = [&](int row, int column, int down, int across) {
      if (row + down == height || column + across == width) return;
      const int y = 2 * row + down - (height - 1);
      const int x = 2 * column + across - (width - 1);
      ranked.emplace_back(x * x + y * y, square(row, column) | square(row + down, column + across));
    };
    for (int i = 0; i < height * width; ++i) {
      add(i / width, i % width, 0, 1);
      add(i / width, i % width, 1, 0);
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<state> dominoes(ranked.size());
    std::transform(ranked.begin(), ranked.end(), dominoes.begin(), [](auto d) { return d.second; });
    return dominoes;
  }

  state row_mask() const { return (state{1} << (stride_ - 1)) - 1; }
  state beside(state set) const { return set << 1 | set >> 1 | set << stride_ | set >> stride_; }

  /// The row and column of a set's first square.
  std::pair<int, int> place_of(state set) const {
    return places_[static_cast<std::size_t>(std::countr_zero(set))];
  }

  state columns_of(state set) const {
    for (int shift = stride_; shift < 64; shift *= 2) set |= set >> shift;
    return set & row_mask();
  }

  int height_of(state set) const { return set == 0 ? 0 : place_of(std::bit_floor(set)).first + 1; }
  int width_of(state set) const { return 64 - std::countl_zero(columns_of(set)); }

  state transposed(state region) const {
    state image = 0;
    for (; region != 0; region &= region - 1) {
      image |= square(place_of(region).second, place_of(region).first);
    }
    return image;
  }

  state least_image(state region, int height, int width) const {
    state flipped = 0;
    for (int row = 0; row < rows_; ++row) {
      flipped = flipped << stride_ | (region >> row * stride_ & row_mask());
    }
    flipped >>= (rows_ - height) * stride_;
    const int unused = 64 - (height - 1) * stride_ - width;
    return std::min({region, flipped, reversed(region) >> unused, reversed(flipped) >> unused});
  }

  /// Read backwards, the bits are the board turned half round.
  static state reversed(state bits) {
    const auto swap = [&](int shift, state mask) {
      bits = (bits & mask) << shift | (bits >> shift & mask);
    };
    swap(1, 0x5555555555555555);
    swap(2, 0x3333333333333333);
    swap(4, 0x0f0f0f0f0f0f0f0f);
    swap(8, 0x00ff00ff00ff00ff);
    swap(16, 0x0000ffff0000ffff);
    return std::rotl(bits, 32);
  }

  int rows_;
  int stride_;
  std::vector<std::vector<state>> dominoes_;  ///< For each height and width.
  std::vector<std::pair<int, int>> places_;   ///< The row and column of each bit.
};
