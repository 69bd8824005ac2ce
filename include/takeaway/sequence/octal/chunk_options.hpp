// The common values that the heaps of one chunk are known to reach, in planes (layout.hpp).
//
// Most come from plane_moves.hpp or nibble_moves.hpp. What those cannot know, a heap *offers* here,
// one option at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "takeaway/sequence/octal/mark_heaps.hpp"

namespace takeaway::detail {

/// Places are counted in bytes from the cell of the chunk's first heap.
TAKEAWAY_LAZY
class chunk_options {
 public:
  static std::uint64_t bytes_for(const plane_layout& layout, std::size_t threads) noexcept {
    return std::uint64_t{rows_for(layout)} * layout.cell * most_chunk +
           threads * layout.planes * block_bytes;
  }

  /// For values below `ceiling`. `space` must outlive this.
  TAKEAWAY_COLD chunk_options(const sparse_space<Lazy>& space, const plane_layout& layout,
                              std::size_t ceiling, kernel chosen, std::size_t threads)
      : space_(&space),
        kernel_(chosen),
        layout_(layout),
        marker_(space.colours(), layout, ceiling, chosen),
        helpers_(threads - 1),
        rows_(rows_for(layout), layout.cell * most_chunk + 2 * step_bytes),
        helpers_rows_(helpers_ * layout.planes, block_bytes) {}

  const heap_marker<Lazy>& marker() const noexcept { return marker_; }
  std::size_t first() const noexcept { return first_; }
  std::size_t count() const noexcept { return count_; }

  target_planes from(std::size_t at) noexcept {
    return {rows_[0] + at, rows_.stride(), layout_.planes};
  }

  /// Starts the chunk of `count` heaps from `first` on.
  void start(std::size_t first, std::size_t count) noexcept {
    first_ = first;
    count_ = count;
    for (std::size_t plane = 0; plane < layout_.planes; ++plane)
      std::memset(rows_[plane], 0, count * layout_.cell);
    for (const xor_move& rare :
         between(space_->rare_heaps(), first - space_->amounts().most_taken, first)) {
      offer_shrinks(rare);
    }
  }

  /// Gives the heaps of the chunk what `moves` find at one heap.
  void offer(std::size_t heap, std::size_t index, std::span<const xor_move> moves) noexcept {
    if (heap < first_) moves = between(moves, first_ - heap, SIZE_MAX);
    // Local copies, as any store of a byte might change a member.
    const plane_layout layout = layout_;
    const target_planes into = from(0);
    const std::size_t start = heap - first_;
    const std::size_t count = count_;
    for (const xor_move& move : moves) {
      const std::size_t place = start + move.distance;
      if (place >= count) break;
      const std::size_t option = index ^ move.x;
      if (option >= layout.indexes()) continue;
      into.data[place * layout.cell + layout.byte_for(option, into.stride)] |= bit_for(option);
    }
  }

  /// Gives the rest of the chunk the moves that leave the latest rare heap, which is in it. The
  /// other part of such a split is one of the first heaps. Returns the steps that it took.
  std::uint64_t offer_rare_heap(const value_store& values) noexcept {
    const xor_move& rare = space_->rare_heaps().back();
    offer_shrinks(rare);
    std::uint64_t steps = 0;
    for (const std::size_t take : space_->amounts().splits) {
      const std::size_t place = rare.distance + take - first_;
      if (place >= count_) break;
      steps += marker_.mark(values, 1, count_ - place, space_->colours().index_of(rare.x),
                            from((place + 1) * layout_.cell), [](std::size_t /*outlier*/) {});
    }
    return steps;
  }

  /// Where a thread puts what it finds for the block at `at`, while thread 0 solves the one before.
  target_planes block_for(std::size_t thread, std::size_t at) noexcept {
    if (thread == 0) return from(at);
    return {helpers_rows_[(thread - 1) * layout_.planes], helpers_rows_.stride(), layout_.planes};
  }

  /// Takes over what the other threads found for the block at `at`.
  void merge_block(std::size_t at) noexcept {
    const std::size_t length = (std::min)(block_bytes, count_ * layout_.cell - at);
    for (std::size_t row = 0; row < helpers_ * layout_.planes; ++row) {
      dispatch<or_bytes>(kernel_, helpers_rows_[row], length, rows_[row % layout_.planes] + at);
      std::memset(helpers_rows_[row], 0, length);
    }
  }

 private:
  /// Planes that are pulled are transposed eight at a time.
  static std::size_t rows_for(const plane_layout& layout) noexcept {
    return layout.is_pushed ? 1 : (layout.planes + 7) / 8 * 8;
  }

  void offer_shrinks(const xor_move& rare) noexcept {
    for (const std::size_t take : space_->amounts().shrinks) {
      const xor_move shrink{take, 0};
      if (space_->changes_colour(take))
        offer(rare.distance, space_->colours().index_of(rare.x), {&shrink, 1});
    }
  }

  const sparse_space<Lazy>* space_;
  kernel kernel_;
  plane_layout layout_;
  heap_marker<Lazy> marker_;
  std::size_t helpers_;  // the threads beside thread 0

  std::size_t first_ = 0;
  std::size_t count_ = 0;
  byte_rows rows_;
  byte_rows helpers_rows_;
};

}  // namespace takeaway::detail
