// The longer moves, applied from planes that hold the heaps themselves (move_band.hpp).
//
// An outlier has no bit in those planes, and offers what it gives to later heaps one move at a
// time.
//
// A rare heap gives one move for each amount that splits, all with the same x. So where there are
// several, the planes are first ored with themselves, shifted by each amount. On those *folded*
// planes a rare heap is one move. The moves of a stride or more then use them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "takeaway/sequence/octal/chunk_options.hpp"
#include "takeaway/sequence/octal/move_band.hpp"

namespace takeaway::detail {

/// Places are counted in bytes from the cell of the chunk's first heap.
TAKEAWAY_LAZY
class plane_moves {
 public:
  static bool folds(const sparse_space<Lazy>& space) noexcept {
    return space.amounts().splits.size() > 1 && space.amounts().most_taken < step_bytes / 8;
  }

  static std::uint64_t bytes_for(const sparse_space<Lazy>& space,
                                 const plane_layout& layout) noexcept {
    return std::uint64_t{folds(space) ? 4U : 2U} * layout.planes * layout.cell * most_chunk;
  }

  /// The steps for 16 heaps.
  static std::uint64_t price(const sparse_space<Lazy>& space, const plane_layout& layout) noexcept {
    const std::size_t moves = folds(space) ? space.rare_count() : space.move_count();
    return std::uint64_t{moves} * layout.cell * layout.planes / 7;
  }

  /// `space` and `options` must outlive this.
  TAKEAWAY_COLD plane_moves(const sparse_space<Lazy>& space, chunk_options<Lazy>& options,
                            const plane_layout& layout, kernel chosen)
      : space_(&space),
        options_(&options),
        kernel_(chosen),
        layout_(layout),
        past_(layout.cell * most_chunk + 2 * stride_bytes),
        sources_(layout.planes, 2 * past_),
        folded_(folds(space) ? layout.planes : 0, 2 * past_) {}

  /// The chunk's own heaps, in plane 0.
  std::uint8_t* sources() noexcept { return sources_[0] + past_; }

  /// For chunks of about `chunk` heaps. `moves` are the space's `common_moves`, and must stay.
  TAKEAWAY_COLD void make_plan(std::span<const xor_move> moves, std::size_t chunk) {
    moves_ = moves;
    const std::size_t step = step_bytes / layout_.cell;
    const std::size_t stride = stride_bytes / layout_.cell;
    const std::size_t two_blocks = 2 * block_bytes / layout_.cell;
    by_piece_ = {between(moves, layout_.in_turn(), step), layout_};
    std::vector<xor_move> folded;
    if (folds(*space_)) {
      by_step_ = {between(space_->common_moves(stride), step, SIZE_MAX), layout_};
      for (const std::size_t take : space_->amounts().splits) folded.push_back({take, 0});
      fold_ = {folded, layout_};
      folded.clear();
      for (const xor_move& rare : space_->rare_heaps())
        folded.push_back({rare.distance, space_->colours().index_of(rare.x)});
      moves = folded;
    } else {
      by_step_ = {between(moves, step, stride), layout_};
    }
    by_stride_ = {between(moves, stride, two_blocks), layout_};
    by_block_ = {between(moves, two_blocks, most_chunk), layout_};
    distant_.clear();
    for (const auto group : distant_groups(moves, chunk)) distant_.emplace_back(group, layout_);
  }

  /// Applies the distant moves to the chunk, and takes in the earlier heaps that the others reach.
  /// Returns the steps that it took.
  std::uint64_t start(const value_store& values) noexcept {
    std::uint64_t steps = 0;
    for (const move_band<Lazy>& band : distant_) {
      steps += read_heaps(values, band.shortest(), band.longest() - band.shortest());
      for (std::size_t plane = 0; plane < layout_.planes; ++plane) {
        collect(band, plane, long_sources(plane), cells(options_->count()), options_->from(0));
      }
    }
    const std::size_t longest = (std::max)(
        {by_piece_.longest(), by_step_.longest(), by_stride_.longest(), by_block_.longest()});
    return steps + read_heaps(values, 0, longest);
  }

  /// Takes in the common heap at `place` of the chunk, counted in heaps.
  void enter(std::size_t place, std::size_t index) noexcept {
    if (index < layout_.indexes()) [[likely]] {
      sources()[cells(place) + layout_.byte_for(index, sources_.stride())] = bit_for(index);
    } else {
      options_->offer(options_->first() + place, index, moves_);
    }
  }

  /// Applies the moves that are due before the heaps from `at` on are solved in turn.
  void collect_due(std::size_t at) noexcept {
    const bool starts_stride = at % stride_bytes == 0;
    if (starts_stride && at % block_bytes != 0) fold(past_ + at - stride_bytes, stride_bytes);
    const target_planes into = options_->from(at);
    for (std::size_t plane = 0; plane < layout_.planes; ++plane) {
      const std::uint8_t* source = sources_[plane] + past_ + at;
      collect(by_piece_, plane, source - cells(by_piece_.shortest()), piece_bytes, into);
      if (at % step_bytes != 0) continue;
      collect(by_step_, plane, source - cells(by_step_.shortest()), step_bytes, into);
      if (!starts_stride) continue;
      collect(by_stride_, plane, long_sources(plane) + at - cells(by_stride_.shortest()),
              stride_bytes, into);
    }
  }

  /// The block that ends at `end` is solved.
  void finish_block(std::size_t end) noexcept { fold(past_ + end - stride_bytes, stride_bytes); }

  // The moves that pass over a whole block can be applied a block early, as tasks for any thread.

  std::size_t block_tasks() const noexcept { return layout_.planes; }
  std::size_t block_loads() const noexcept { return layout_.planes * by_block_.size(); }

  void collect_block(std::size_t task, std::size_t at, std::size_t length,
                     const target_planes& into) const noexcept {
    collect(by_block_, task, long_sources(task) + at - cells(by_block_.shortest()), length, into);
  }

 private:
  std::size_t cells(std::size_t heaps) const noexcept { return heaps * layout_.cell; }

  const std::uint8_t* long_sources(std::size_t plane) const noexcept {
    return (fold_.size() == 0 ? sources_[plane] : folded_[plane]) + past_;
  }

  void collect(const move_band<Lazy>& band, std::size_t plane, const std::uint8_t* source,
               std::size_t length, const target_planes& into) const noexcept {
    if (band.families().empty()) return;
    if (length == piece_bytes) {
      dispatch<collect_options<piece_bytes>>(kernel_, band, plane, source, length, into);
    } else if (length == step_bytes) {
      dispatch<collect_options<step_bytes>>(kernel_, band, plane, source, length, into);
    } else if (length % (2 * stride_bytes) == 0) {
      dispatch<collect_options<2 * stride_bytes>>(kernel_, band, plane, source, length, into);
    } else {
      dispatch<collect_options<stride_bytes>>(kernel_, band, plane, source, length, into);
    }
  }

  /// `at` counts from the start of the rows.
  void fold(std::size_t at, std::size_t length) noexcept {
    for (std::size_t plane = 0; plane < layout_.planes && fold_.size() != 0; ++plane) {
      std::memset(folded_[plane] + at, 0, length);
      collect(fold_, plane, sources_[plane] + at - cells(fold_.shortest()), length,
              {folded_[0] + at, folded_.stride(), layout_.planes});
    }
  }

  /// Fills the planes with the proved heaps, moved on by `shift`, from `back` heaps before the
  /// chunk to its end. Outliers make their offers for the moves that reach so far.
  /// Returns the steps that it took.
  std::uint64_t read_heaps(const value_store& values, std::size_t shift,
                           std::size_t back) noexcept {
    const std::size_t first = options_->first();
    const std::size_t count = options_->count();
    const std::size_t before = (cells(back) + stride_bytes - 1) / stride_bytes * stride_bytes;
    const std::size_t margin = (before + step_bytes) / layout_.cell;  // folding looks further back
    std::uint8_t* start = sources() - cells(margin);
    for (std::size_t plane = 0; plane < layout_.planes; ++plane) {
      std::memset(start + plane * sources_.stride(), 0, cells(margin + count));
    }
    std::uint64_t steps = (margin + count) * layout_.indexes() / 256;
    const std::size_t heap = first - (std::min)(first - 1, shift + margin);
    const std::size_t end = (std::min)(first, first + count - (std::min)(first + count, shift));
    if (heap < end) {
      const std::span<const xor_move> moves = between(moves_, shift, shift + margin);
      const heap_marker<Lazy>& marker = options_->marker();
      const target_planes into{start + cells(heap + shift + margin - first), sources_.stride(),
                               layout_.planes};
      const std::uint64_t marking =
          marker.mark(values, heap, end, 0, into, [&](std::size_t outlier) {
            options_->offer(outlier, marker.index_at(values, outlier), moves);
            steps += moves.size();
          });
      steps += marking;
    }
    fold(past_ - before, before + (shift == 0 ? 0 : cells(count)));
    return steps;
  }

  const sparse_space<Lazy>* space_;
  chunk_options<Lazy>* options_;
  kernel kernel_;
  plane_layout layout_;

  std::span<const xor_move> moves_;
  move_band<Lazy> by_piece_;
  move_band<Lazy> by_step_;
  move_band<Lazy> fold_;  // empty if the planes are not folded
  move_band<Lazy> by_stride_;
  move_band<Lazy> by_block_;
  std::vector<move_band<Lazy>> distant_;

  std::size_t past_;   // the bytes before the chunk in a row
  byte_rows sources_;  // the chunk's heaps, and those before it
  byte_rows folded_;   // the same, folded
};

}  // namespace takeaway::detail
