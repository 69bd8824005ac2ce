// The planes of one chunk of heaps: its own heaps and those before it, and what each can reach.
//
// The planes cover only the indexes that come often. A heap beyond them is an *outlier*. It has no
// bit in them, and *offers* what it gives to later heaps one move at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/grundy/octal/plane_plan.hpp"

namespace takeaway::detail {

/// Places in a plane are counted in bytes from the cell of the chunk's first heap.
TAKEAWAY_LAZY
class chunk_planes {
 public:
  /// In place of the index of a rare heap.
  static constexpr std::size_t rare = 0xffff;

  static std::uint64_t bytes_for(const sparse_space<Lazy>& space, const plane_layout& layout,
                                 std::size_t threads) noexcept {
    const std::size_t chunks =
        2 * layout.planes * (folds_amounts(space) ? 2 : 1) + option_rows(layout);
    return std::uint64_t{chunks} * layout.cell * most_chunk + threads * layout.planes * block_bytes;
  }

  /// For values below `ceiling`. `space` must outlive this.
  chunk_planes(const sparse_space<Lazy>& space, const plane_layout& layout, std::size_t ceiling,
               kernel chosen, std::size_t threads)
      : space_(&space),
        kernel_(chosen),
        layout_(layout),
        threads_(threads),
        past_(layout.cell * most_chunk + 2 * stride_bytes),
        options_(option_rows(layout), layout.cell * most_chunk + 2 * step_bytes),
        sources_(layout.planes, 2 * past_),
        folded_(folds_amounts(space) ? layout.planes : 0, 2 * past_),
        helpers_options_((threads - 1) * layout.planes, block_bytes) {
    for (std::size_t i = 0; i < 2 * ceiling; ++i) {
      const bool is_common = space.colours().is_common(i / 2, i % 2);
      index_of_.push_back(
          static_cast<std::uint16_t>(is_common ? space.colours().index_of(i / 2) : rare));
    }
  }

  std::uint64_t bytes() const noexcept { return bytes_for(*space_, layout_, threads_); }
  const plane_plan<Lazy>& plan() const noexcept { return *plan_; }
  void make_plan(std::size_t chunk) { plan_.emplace(*space_, layout_, chunk); }

  std::uint8_t* options() noexcept { return options_[0]; }
  std::uint8_t* sources() noexcept { return sources_[0] + past_; }
  std::size_t options_stride() const noexcept { return options_.stride(); }
  std::size_t sources_stride() const noexcept { return sources_.stride(); }

  template <class Value>
  std::size_t index_at(const Value* value, std::size_t heap) const noexcept {
    return heap == 0 ? rare : index_of_[2U * value[heap] + heap % 2];
  }

  /// Starts the chunk of `count` heaps from `first` on: applies the distant moves, and takes in the
  /// heaps that the others reach. Returns the steps that it took.
  template <class Value>
  std::uint64_t start(const Value* value, std::size_t first, std::size_t count) noexcept {
    first_ = first;
    count_ = count;
    const std::size_t length = count * layout_.cell;
    for (std::size_t plane = 0; plane < layout_.planes; ++plane)
      std::memset(options_[plane], 0, length);
    std::uint64_t steps = 0;
    for (const move_band<Lazy>& band : plan_->distant) {
      const std::size_t span = band.longest() - band.shortest();
      steps += encode(value, band.shortest(), span);
      for (std::size_t plane = 0; plane < layout_.planes; ++plane) {
        if (is_used_[plane] != 0) collect(band, plane, long_sources(plane), length, targets(0));
      }
    }
    const std::size_t longest = (std::max)(
        {plan_->by_block.longest(), plan_->by_stride.longest(), plan_->by_step.longest()});
    return steps + encode(value, 0, longest);
  }

  /// Gives the heaps of the chunk what `moves` find at one heap.
  void offer(std::size_t heap, std::size_t index, std::span<const xor_move> moves) noexcept {
    auto move = moves.begin();
    if (heap < first_) move = std::lower_bound(move, moves.end(), xor_move{first_ - heap, 0});
    const plane_layout layout = layout_;
    const std::size_t stride = options_.stride();
    std::uint8_t* options = options_[0];
    for (const std::size_t first = first_, count = count_; move != moves.end(); ++move) {
      const std::size_t place = heap + move->distance - first;
      if (place >= count) break;
      const std::size_t option = index ^ move->x;
      if (option >= layout.indexes()) continue;
      options[place * layout.cell + layout.byte_for(option, stride)] |= bit_for(option);
    }
  }

  /// Applies the moves that are due at the step that starts at `at`.
  void collect_step(std::size_t at) noexcept {
    const bool starts_stride = at % stride_bytes == 0;
    if (starts_stride && at % block_bytes != 0) fold(past_ + at - stride_bytes, stride_bytes);
    for (std::size_t plane = 0; plane < layout_.planes; ++plane) {
      const std::uint8_t* source = sources_[plane] + past_ + at;
      collect(plan_->by_step, plane, source - cells(plan_->by_step.shortest()), step_bytes,
              targets(at));
      if (!starts_stride) continue;
      collect(plan_->by_stride, plane,
              long_sources(plane) + at - cells(plan_->by_stride.shortest()), stride_bytes,
              targets(at));
    }
  }

  /// The block that ends at `end` is solved.
  void finish_block(std::size_t end) noexcept { fold(past_ + end - stride_bytes, stride_bytes); }

  /// Applies the long moves from one plane to the block at `at`. Any thread may do that while
  /// thread 0 solves the block before.
  void collect_block(std::size_t at, std::size_t plane, std::size_t thread) noexcept {
    target_planes into = targets(at);
    if (thread > 0) {
      into.data = helpers_options_[(thread - 1) * layout_.planes];
      into.stride = helpers_options_.stride();
    }
    collect(plan_->by_block, plane, long_sources(plane) + at - cells(plan_->by_block.shortest()),
            (std::min)(block_bytes, cells(count_) - at), into);
  }

  /// Takes over what the other threads found for the block at `at`.
  void merge_block(std::size_t at) noexcept {
    for (std::size_t row = 0; row < (threads_ - 1) * layout_.planes; ++row) {
      const std::size_t length = (std::min)(block_bytes, cells(count_) - at);
      dispatch<or_bytes>(kernel_, helpers_options_[row], length,
                         options_[row % layout_.planes] + at);
      std::memset(helpers_options_[row], 0, length);
    }
  }

 private:
  /// Many planes are transposed eight at a time.
  static std::size_t option_rows(const plane_layout& layout) noexcept {
    return layout.planes == 1 ? 1 : (layout.planes + 7) / 8 * 8;
  }

  std::size_t cells(std::size_t heaps) const noexcept { return heaps * layout_.cell; }

  const std::uint8_t* long_sources(std::size_t plane) const noexcept {
    return (plan_->fold.size() == 0 ? sources_[plane] : folded_[plane]) + past_;
  }

  target_planes targets(std::size_t at) noexcept {
    return {options_[0] + at, options_.stride(), layout_.planes};
  }

  void collect(const move_band<Lazy>& band, std::size_t plane, const std::uint8_t* source,
               std::size_t length, const target_planes& into) const noexcept {
    if (band.families().empty()) return;
    if (length == step_bytes) {
      dispatch<collect_options<step_bytes>>(kernel_, band, plane, source, length, into);
    } else {
      dispatch<collect_options<stride_bytes>>(kernel_, band, plane, source, length, into);
    }
  }

  /// `at` counts from the start of the rows.
  void fold(std::size_t at, std::size_t length) noexcept {
    for (std::size_t plane = 0; plane < layout_.planes && plan_->fold.size() != 0; ++plane) {
      std::memset(folded_[plane] + at, 0, length);
      collect(plan_->fold, plane, sources_[plane] + at - cells(plan_->fold.shortest()), length,
              {folded_[0] + at, folded_.stride(), layout_.planes});
    }
  }

  /// Fills the planes with the proved heaps, moved on by `shift`, from `back` heaps before the
  /// chunk to its end. Outliers make their offers for the moves that reach so far.
  /// Returns the steps that it took.
  template <class Value>
  std::uint64_t encode(const Value* value, std::size_t shift, std::size_t back) noexcept {
    const plane_layout layout = layout_;
    const std::size_t stride = sources_.stride();
    const std::size_t before = (cells(back) + stride_bytes - 1) / stride_bytes * stride_bytes;
    const std::size_t margin = (before + step_bytes) / layout.cell;  // folding looks further back
    std::uint8_t* cell = sources() - cells(margin);
    for (std::size_t plane = 0; plane < layout.planes; ++plane) {
      std::memset(cell + plane * stride, 0, cells(margin + count_));
    }
    is_used_.assign(layout.indexes() / 8, layout.planes == 1 ? 1 : 0);
    std::uint8_t* is_used = is_used_.data();
    const std::span<const xor_move> moves = plan_->between(plan_->moves, shift, shift + margin);
    const std::size_t end =
        (std::min)(first_, first_ + count_ - (std::min)(first_ + count_, shift));
    std::size_t heap = first_ - (std::min)(first_ - 1, shift + margin);
    std::uint64_t steps =
        (end - (std::min)(end, heap)) + (margin + count_) * layout.indexes() / 256;
    if (heap < end) cell += cells(heap + shift + margin - first_);
    for (const std::uint16_t* index_of = index_of_.data(); heap < end;
         ++heap, cell += layout.cell) {
      const std::size_t index = index_of[2U * value[heap] + heap % 2];
      if (index < layout.indexes()) [[likely]] {
        cell[layout.byte_for(index, stride)] = bit_for(index);
        is_used[index / 8] = 1;
      } else if (index != rare) {
        offer(heap, index, moves);
        steps += moves.size();
      }
    }
    fold(past_ - before, before + (shift == 0 ? 0 : cells(count_)));
    return steps;
  }

  const sparse_space<Lazy>* space_;
  kernel kernel_;
  plane_layout layout_;
  std::size_t threads_;
  std::vector<std::uint16_t> index_of_;  // by 2 * value + the parity of the heap
  std::optional<plane_plan<Lazy>> plan_;
  std::vector<std::uint8_t> is_used_;  // by plane: whether it was last filled with any heap

  std::size_t first_ = 0;      // the chunk's first heap
  std::size_t count_ = 0;      // its length
  std::size_t past_;           // the bytes before it in a row of sources
  byte_rows options_;          // what its heaps can reach
  byte_rows sources_;          // its heaps, and those before it
  byte_rows folded_;           // the same, folded
  byte_rows helpers_options_;  // for each further thread, what it found for the next block
};

}  // namespace takeaway::detail
