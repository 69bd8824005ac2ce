// Keeps the planes of planes.hpp: the recent heaps, and the common values that the coming heaps can
// reach. Each move is applied to the longest run of heaps that its length allows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "takeaway/grundy/octal/colouring.hpp"
#include "takeaway/grundy/octal/distant_moves.hpp"
#include "takeaway/grundy/octal/layout.hpp"
#include "takeaway/grundy/octal/near_moves.hpp"
#include "takeaway/grundy/octal/planes.hpp"
#include "takeaway/platform/threads.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class common_options {
 public:
  /// How many planes hold the common values below `ceiling`.
  static std::size_t planes_for(const colouring& colours, std::size_t ceiling) noexcept {
    return std::max<std::size_t>(1, ceiling / (colours.mask == 0 ? 8 : 16));
  }

  /// The first stretch starts at the heap `origin`.
  common_options(const colouring& colours, std::size_t ceiling, std::size_t least_heap,
                 std::size_t origin, kernel chosen)
      : colours_(colours),
        kernel_(chosen),
        plane_count_(planes_for(colours, ceiling)),
        rare_index_(std::max<std::size_t>(8 * plane_count_, 64)),
        origin_(origin),
        planes_(plane_count_, 2 * stretch_size),
        options_(rare_index_ / 8, stretch_size),
        last_used_(plane_count_),
        near_(rare_index_),
        distant_(colours, ceiling, least_heap),
        fresh_(distant_),
        scratch_(2 * rare_index_ / 64 * step_size) {}

  std::size_t plane_count() const noexcept { return plane_count_; }
  std::size_t origin() const noexcept { return origin_; }

  /// Stands for a rare heap. It is above every index, also after an xor.
  std::size_t rare_index() const noexcept { return rare_index_; }

  /// The options are known for the indexes below this. Higher ones are too seldom needed.
  std::size_t known_indexes() const noexcept { return 8 * useful_; }

  std::size_t index_of(std::size_t value, std::size_t heap) const noexcept {
    return colours_.is_common(value, heap) ? colours_.index_of(value) : rare_index_;
  }

  void add_heap(std::size_t heap, std::size_t index) noexcept {
    if (index == rare_index_) return;
    planes_[index / 8][heap + stretch_size - origin_] = bit_for(index);
    last_used_[index / 8] = heap;
  }

  void add_move(std::size_t distance, std::size_t x) {
    if (distance >= stretch_size) return distant_.add(distance, x);
    if (distance < step_size) return near_.add(distance, x);
    bands_[distance >= block_size ? 2 : distance >= stride_size ? 1 : 0].add(distance, x);
  }

  /// Applies a move that was added after its turn to the heaps up to `block_end`.
  void catch_up(const value_store& values, std::size_t distance, std::size_t x,
                std::size_t block_end) {
    if (distance >= stretch_size) fresh_.add(distance, x);
    for (std::size_t small = 1; small + distance < block_end; ++small) {
      const std::size_t index = index_of(values[small], small);
      if (index == rare_index_) continue;
      options_[(index ^ x) / 8][small + distance - origin_] |= bit_for(index ^ x);
    }
  }

  /// Starts the block at the next heap of `values`, and applies the distant moves for little more
  /// than the heaps below `size`. `widen` asks for one more plane than the last block had.
  void start_block(const value_store& values, std::size_t size, bool widen, team<>& threads,
                   budget& meter) {
    const std::size_t first = values.size();
    if (first == origin_) {
      start_stretch(values);
    } else if (widen && useful_ < most_useful_) {
      ++useful_;
    }
    if (first == distant_end_) {
      const std::size_t wanted = (size - first) / block_size * block_size + stretch_size / 8;
      distant_end_ = std::min(first + wanted, origin_ + stretch_size);
      target_planes targets = targets_at(first, {});
      targets.end = most_useful_;
      fresh_.clear();
      distant_.collect(values, first, distant_end_ - first, targets, kernel_, threads, meter);
    }
    fresh_.collect(values, first, block_size, targets_at(first, {}), kernel_, threads, meter);
    meter.spend(block_size * (8 + near_.size() / 2 + useful_ * (bands_[0].size() + 20) / 32));
  }

  bool is_worth_sharing() const noexcept { return bands_[2].size() * useful_ > 2000; }

  /// Applies the moves of a block's length to one thread's share of the planes. Returns the steps
  /// that all threads take together.
  std::size_t collect_block(std::size_t first, share part) noexcept {
    return collect<block_size>(bands_[2], first, part) * bands_[2].size() * (block_size / 200);
  }

  /// Applies the shorter moves that are due at the step that starts at `first`.
  void collect_step(std::size_t first) noexcept {
    if ((first - origin_) % stride_size == 0) collect<stride_size>(bands_[1], first, {});
    collect<step_size>(bands_[0], first, {});
  }

  /// Fills in the planes of a step, for `solve_step`.
  void show_step(std::size_t first, step_view& view) noexcept {
    view.moves = &near_;
    view.options = options_[0] + (first - origin_);
    view.options_stride = options_.stride();
    view.words = (useful_ + 7) / 8;
    view.scratch = scratch_.data();
    view.planes = planes_[0] + (first + stretch_size - origin_);
    view.planes_stride = planes_.stride();
    view.last_used = last_used_.data();
    view.stamp = first + step_size;
  }

  void next_stretch() noexcept {
    for (std::size_t plane = 0; plane < plane_count_; ++plane) {
      if (last_used_[plane] + stretch_size < origin_) continue;
      std::memcpy(planes_[plane], planes_[plane] + stretch_size, stretch_size);
      std::memset(planes_[plane] + stretch_size, 0, stretch_size);
    }
    origin_ += stretch_size;
  }

 private:
  /// Chooses enough planes for all but a few of the latest heaps.
  void start_stretch(const value_store& values) {
    std::vector<std::size_t> counts(rare_index_ / 8 + 1);
    for (std::size_t heap = origin_ - std::min<std::size_t>(origin_, 1024); heap < origin_;
         ++heap) {
      ++counts[index_of(values[heap], heap) / 8];
    }
    useful_ = plane_count_;
    for (std::size_t left_out = 0; useful_ > 1 && (left_out += counts[useful_ - 1]) < 2;) --useful_;
    // Distant moves are applied far ahead, so they get some room for the values to grow.
    most_useful_ = distant_.empty() ? plane_count_ : std::min(plane_count_, useful_ * 9 / 8 + 1);
    for (std::size_t plane = 0; plane < most_useful_; ++plane) {
      std::memset(options_[plane], 0, stretch_size);
    }
    distant_end_ = origin_;
  }

  target_planes targets_at(std::size_t heap, share part) noexcept {
    return {options_[0] + (heap - origin_), options_.stride(), part.first_of(useful_),
            part.end_of(useful_)};
  }

  /// Applies a band of moves to the `Run` heaps from `heap` on. Returns the planes that it read.
  template <std::size_t Run>
  std::size_t collect(const move_set<>& band, std::size_t heap, share part) noexcept {
    const target_planes targets = targets_at(heap, part);
    std::size_t read = 0;
    for (std::size_t plane = 0; plane < plane_count_ && band.size() != 0; ++plane) {
      if (last_used_[plane] + band.longest() < heap) continue;
      dispatch<collect_options<Run>>(kernel_, band, plane, planes_[plane],
                                     heap + stretch_size - origin_, Run, targets);
      ++read;
    }
    return read;
  }

  colouring colours_;
  kernel kernel_;
  std::size_t plane_count_;
  std::size_t rare_index_;
  std::size_t origin_;           // the first heap of this stretch
  std::size_t distant_end_ = 0;  // the first heap that lacks its distant options
  std::size_t useful_ = 1;       // the planes of options that are filled
  std::size_t most_useful_ = 1;  // how many of those this stretch allows

  byte_rows planes_;                    // the heaps of the last stretch and of this one
  byte_rows options_;                   // what the heaps of this stretch can reach
  std::vector<std::size_t> last_used_;  // for each plane, no heap in it is later than this

  near_moves<> near_;
  std::array<move_set<>, 3> bands_;  // applied to a step, a stride and a block
  distant_moves<> distant_;
  distant_moves<> fresh_;  // those of them that were added since they were last applied
  std::vector<std::uint64_t> scratch_;
};

}  // namespace takeaway::detail
