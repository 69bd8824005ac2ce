// How the planes are laid out for the values at hand, and which moves are applied when.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/grundy/octal/planes.hpp"

namespace takeaway::detail {

// Runs of cells, in bytes. With `step_bytes` first, each divides the next.
inline constexpr std::size_t stride_bytes = 256;
inline constexpr std::size_t block_bytes = 1024;

// The heaps that are guessed and then proved together. A chunk starts at a multiple of the least.
inline constexpr std::size_t least_chunk = stride_bytes;
inline constexpr std::size_t most_chunk = 32768;

inline constexpr std::uint64_t price_of_planned_move = 20;

/// Whether the long splits are applied to planes that hold every amount already: see `plane_plan`.
TAKEAWAY_LAZY
bool folds_amounts(const sparse_space<Lazy>& space) noexcept {
  return space.amounts().splits.size() > 1 && space.amounts().most_taken < step_bytes / 8;
}

/// One outlier also slows the other heaps of its group.
TAKEAWAY_LAZY
std::uint64_t price_of_outlier(const plane_layout& layout,
                               const sparse_space<Lazy>& space) noexcept {
  return 100 + (layout.planes == 1 ? 1000 / layout.cell : 0) +
         4 * std::uint64_t{space.move_count()};
}

/// The steps for 16 heaps, none of them an outlier.
TAKEAWAY_LAZY
std::uint64_t price_of_planes(const plane_layout& layout,
                              const sparse_space<Lazy>& space) noexcept {
  const std::size_t in_turn = layout.planes == 1 ? 24 + 6 * layout.cell : 400;
  const std::size_t moves = folds_amounts(space) ? space.rare_count() : space.move_count();
  return in_turn + std::uint64_t{moves} * layout.cell * layout.planes / 7;
}

/// The layout that would have been the quickest for the heaps just before `end`.
template <class Value>
plane_layout choose_layout(const sparse_space<>& space, const Value* value, std::size_t end,
                           std::size_t ceiling) {
  const std::size_t sample = std::min<std::size_t>(end / 2, 4096);
  std::vector<std::size_t> heaps_in(space.colours().index_ceiling(ceiling) / 8 + 9);
  for (std::size_t heap = end - sample; heap < end; ++heap) {
    ++heaps_in[space.colours().index_of(value[heap]) / 8];
  }
  plane_layout best;
  std::uint64_t least_price = unlimited;
  std::size_t outliers = sample;
  for (std::size_t bytes = 1; bytes <= 8 || outliers != 0; ++bytes) {
    outliers -= heaps_in[bytes - 1];
    const bool one_cell = bytes <= 8 && std::has_single_bit(bytes);
    const plane_layout layout{one_cell ? bytes : 1, one_cell ? 1 : bytes};
    const std::uint64_t price =
        sample * price_of_planes(layout, space) / 16 + outliers * price_of_outlier(layout, space);
    if (price >= least_price) continue;
    best = layout;
    least_price = price;
  }
  return best;
}

/// The moves that give common values, with indexes for x, divided by their length.
///
/// A rare heap gives one move for each amount that splits, all with the same x. So where there are
/// several, the planes are first ored with themselves, shifted by each amount. On those *folded*
/// planes a rare heap is one move. The moves of a stride or more then use them.
TAKEAWAY_LAZY
struct plane_plan {
  std::vector<xor_move> moves;
  std::span<const xor_move> nearest;  ///< Shorter than a step.
  move_band<Lazy> by_step;
  move_band<Lazy> fold;  ///< Empty if the planes are not folded.
  move_band<Lazy> by_stride;
  move_band<Lazy>
      by_block;  ///< These pass over a whole block, so they can be applied a block early.
  std::vector<move_band<Lazy>> distant;  ///< These reach only heaps before the chunk.

  /// For chunks of about `chunk` heaps.
  plane_plan(const sparse_space<Lazy>& space, const plane_layout& layout, std::size_t chunk) {
    const move_table& amounts = space.amounts();
    const colouring& colours = space.colours();
    const std::size_t step = step_bytes / layout.cell;
    const std::size_t stride = stride_bytes / layout.cell;
    const bool folds = folds_amounts(space);
    for (const std::size_t take : amounts.shrinks) {
      if ((colours.by_heap & take) == 0) moves.push_back({take, 0});  // or it changes the colour
    }
    std::vector<xor_move> unfolded = moves;
    std::vector<xor_move> folded;
    for (const xor_move& rare : space.rare_heaps()) {
      const std::size_t x = colours.index_of(rare.x);
      const bool is_folded = folds && rare.distance >= stride;
      if (is_folded) folded.push_back({rare.distance, x});
      for (const std::size_t take : amounts.splits) {
        moves.push_back({rare.distance + take, x});
        if (!is_folded) unfolded.push_back(moves.back());
      }
    }
    tidy(moves);
    tidy(unfolded);

    nearest = between(moves, 0, step);
    by_step = {between(unfolded, step, folds ? most_chunk : stride), layout};
    if (folds) {
      std::vector<xor_move> takes;
      takes.reserve(amounts.splits.size());
      for (const std::size_t take : amounts.splits) takes.push_back({take, 0});
      fold = {takes, layout};
    }
    const std::vector<xor_move>& longer = folds ? folded : unfolded;
    by_stride = {between(longer, stride, 2 * block_bytes / layout.cell), layout};
    by_block = {between(longer, 2 * block_bytes / layout.cell, most_chunk), layout};
    // Each distant band has its planes made anew, so moves share one if they read the same heaps.
    for (std::size_t first = between(longer, 0, most_chunk).size(), end = 0; first < longer.size();
         first = end) {
      end = first + 1;
      while (end < longer.size() && longer[end].distance - longer[end - 1].distance < chunk &&
             longer[end].distance - longer[first].distance < most_chunk) {
        ++end;
      }
      distant.emplace_back(std::span(longer.data() + first, end - first), layout);
    }
  }
  plane_plan(const plane_plan&) = delete;
  plane_plan& operator=(const plane_plan&) = delete;

  /// The moves that go back `shortest` heaps or more, but fewer than `end`.
  static std::span<const xor_move> between(const std::vector<xor_move>& all, std::size_t shortest,
                                           std::size_t end) noexcept {
    const xor_move* first =
        std::lower_bound(all.data(), all.data() + all.size(), xor_move{shortest, 0});
    return {first, std::lower_bound(first, all.data() + all.size(), xor_move{end, 0})};
  }

 private:
  static void tidy(std::vector<xor_move>& all) {
    if (!std::is_sorted(all.begin(), all.end())) std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
  }
};

}  // namespace takeaway::detail
