// What the sparse-space methods know of a game: its colouring, and the splits with a rare part.
//
// Only those splits and the moves that leave one heap can give a common value. So they alone
// decide a heap's *candidate*, the least common value that it cannot reach. The candidate is the
// heap's value if the heap reaches every rare value below it. If not, the heap is rare.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/sequence/octal/colouring.hpp"

namespace takeaway::detail {

inline constexpr std::uint64_t price_of_planned_move = 20;

/// Go back `distance` heaps, and xor what stands there with `x`.
struct xor_move {
  std::size_t distance;
  std::size_t x;

  friend auto operator<=>(const xor_move&, const xor_move&) = default;
};

TAKEAWAY_LAZY
class sparse_space {
 public:
  sparse_space(move_table amounts, const colouring& colours, const value_store& values)
      : amounts_(std::move(amounts)), colours_(colours) {
    values.visit_narrow([&](const auto* value) {
      for (std::size_t heap = 1; heap < values.size(); ++heap) {
        if (!colours_.is_common(value[heap], heap)) rare_heaps_.push_back({heap, value[heap]});
      }
    });
  }

  const move_table& amounts() const noexcept { return amounts_; }
  const colouring& colours() const noexcept { return colours_; }
  std::size_t rare_count() const noexcept { return rare_heaps_.size(); }
  std::size_t last_rare() const noexcept {
    return rare_count() == 0 ? 0 : rare_heaps_.back().distance;
  }
  std::uint64_t bytes() const noexcept { return rare_heaps_.capacity() * sizeof(xor_move); }

  /// How many moves can give a common value.
  std::size_t move_count() const noexcept {
    return amounts_.shrinks.size() + rare_count() * amounts_.splits.size();
  }

  /// Each rare heap and its value, in rising order. With an amount added to it, that is a split.
  const std::vector<xor_move>& rare_heaps() const noexcept { return rare_heaps_; }

  /// The moves from a common heap to a common value, in rising order and with indexes for x. Rare
  /// heaps from `end` on are left out.
  TAKEAWAY_NOINLINE std::vector<xor_move> common_moves(std::size_t end = SIZE_MAX) const {
    std::vector<xor_move> moves;
    for (const std::size_t take : amounts_.shrinks) {
      if (!changes_colour(take)) moves.push_back({take, 0});
    }
    for (const xor_move& rare : rare_heaps_) {
      if (rare.distance >= end) break;
      for (const std::size_t take : amounts_.splits)
        moves.push_back({rare.distance + take, colours_.index_of(rare.x)});
    }
    if (!std::is_sorted(moves.begin(), moves.end())) std::sort(moves.begin(), moves.end());
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    return moves;
  }

  /// Where the heap's parity counts, an odd shrink gives a common value just when it leaves a rare
  /// heap.
  bool changes_colour(std::size_t shrink) const noexcept {
    return (colours_.by_heap & shrink) != 0;
  }

  /// No move that gives a common value goes back further.
  std::size_t longest_move() const noexcept { return last_rare() + amounts_.most_taken; }

  /// Takes note of the next heap. `ceiling` is above all earlier values.
  void add_heap(std::size_t heap, std::size_t value, std::size_t ceiling) {
    if (colours_.is_common(value, heap)) return;
    if (value < ceiling) return rare_heaps_.push_back({heap, value});
    colours_.mask |= value;  // a new top bit makes this heap common, and changes no other
  }

  /// Sets `reached[v]` for each option v of `heap` that leaves one heap.
  void mark_shrinks(const value_store& values, std::size_t heap,
                    std::uint8_t* reached) const noexcept {
    for (const std::size_t take : amounts_.shrinks) reached[values[heap - take]] = 1;
  }

  /// The same for the splits with a rare part. It may mark 0 for a barred split into halves.
  void mark_rare_splits(const value_store& values, std::size_t heap,
                        std::uint8_t* reached) const noexcept {
    for (const std::size_t take : amounts_.splits) {
      const xor_move* end = rare_heaps_.data() + rare_count();
      while (end != rare_heaps_.data() && (end - 1)->distance + take >= heap) --end;
      values.visit_narrow([&, reached](const auto* value) {
        const auto* whole = value + (heap - take);
        const xor_move* const last = end;
        TAKEAWAY_UNROLL(4)
        for (const xor_move* rare = rare_heaps_.data(); rare != last; ++rare)
          reached[*(whole - rare->distance) ^ rare->x] = 1;
      });
    }
  }

 private:
  move_table amounts_;
  colouring colours_;
  std::vector<xor_move> rare_heaps_;
};

}  // namespace takeaway::detail
