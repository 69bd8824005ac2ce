// The sparse-space method, a block of heaps at a time.
//
// A heap's value is the least common value that it cannot reach (planes.hpp, near_moves.hpp),
// provided that it reaches every smaller rare value (witnesses.hpp). The few heaps for which
// either half leaves a doubt are settled one by one. A subtraction game is the case with no rare
// values. Every value is proved before it is stored.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "takeaway/grundy/kernel/colouring.hpp"
#include "takeaway/grundy/kernel/distant_moves.hpp"
#include "takeaway/grundy/kernel/layout.hpp"
#include "takeaway/grundy/kernel/near_moves.hpp"
#include "takeaway/grundy/kernel/planes.hpp"
#include "takeaway/grundy/kernel/team.hpp"
#include "takeaway/grundy/kernel/witnesses.hpp"

namespace takeaway::detail {

/// After an exception, the values are good but this object must be discarded.
TAKEAWAY_LAZY
class block_method {
 public:
  /// How many planes hold the common values below `ceiling`.
  static std::size_t planes_for(const colouring& colours, std::size_t ceiling) noexcept {
    return std::max<std::size_t>(1, ceiling / (colours.mask == 0 ? 8 : 16));
  }

  /// Roughly the working memory for that many planes.
  static std::uint64_t bytes_for(std::size_t planes) noexcept {
    return (planes + 4) * 9 * stretch_size;
  }

  /// Starts at the next heap of `values`, which must lie a block past the last digit of a code.
  block_method(move_table moves, const colouring& colours, const value_store& values,
               const settings& chosen, std::vector<witness_list> inherited)
      : moves_(std::move(moves)),
        colours_(colours),
        kernel_(resolve(chosen.kernel)),
        team_(chosen.threads),
        ceiling_(std::max<std::size_t>(values.ceiling(), 16)),
        plane_count_(planes_for(colours, ceiling_)),
        rare_index_(std::max<std::size_t>(8 * plane_count_, 64)),
        origin_(values.size()),
        block_(origin_),
        planes_(plane_count_, 2 * stretch_size),
        options_(rare_index_ / 8, stretch_size),
        last_used_(plane_count_),
        near_(rare_index_),
        distant_(colours, ceiling_, moves_.least_heap),
        fresh_(distant_),
        scratch_(2 * rare_index_ / 64 * step_size) {
    for (std::size_t i = 0; i < 2 * (rare_index_ + 1); ++i) {
      value_of_.push_back(static_cast<std::uint16_t>(colours_.value_at(i / 2, origin_ + i % 2)));
    }
    for (const std::size_t take : moves_.shrinks) {
      if ((colours_.by_heap & take) == 0) add_move(take, 0);
    }
    if (!moves_.splits.empty())
      witnesses_.emplace(moves_, colours_, values, ceiling_, kernel_, std::move(inherited));
    recall(values);
  }

  const colouring& colours() const noexcept { return colours_; }
  std::uint64_t bytes() const noexcept { return bytes_for(plane_count_); }

  /// Adapts to the values so far. Worth calling whenever their number has doubled.
  void review() noexcept {
    if (witnesses_) witnesses_->review();
  }

  /// What a successor can inherit. This object is of no more use afterwards.
  std::vector<witness_list> take_witnesses() noexcept {
    return witnesses_ ? witnesses_->take_lists() : std::vector<witness_list>{};
  }

  /// Returns false, and is of no more use, once a value has outgrown the planes.
  bool extend(value_store& values, std::size_t size, budget& meter) {
    while (values.size() < size) {
      if (!prepared_) prepare_block(values, size, meter);
      const std::size_t end = std::min(block_size, size - block_);
      for (std::size_t place = values.size() - block_; place < end;) {
        place = solve_from(place, end);
        const std::size_t stored = values.size() - block_;
        values.append(&values_[block_size + stored], place - stored, meter);
        if (place == end) break;
        const std::size_t value = settle(values, meter);
        values.push_back(value, meter);
        if (value >= ceiling_) return false;
        record(values, place++);
      }
      if (end == block_size) finish_block(values);
    }
    return true;
  }

 private:
  std::size_t index_of(std::size_t value, std::size_t heap) const noexcept {
    return colours_.is_common(value, heap) ? colours_.index_of(value) : rare_index_;
  }

  void add_move(std::size_t distance, std::size_t x) {
    if (distance >= stretch_size) return distant_.add(distance, x);
    if (distance >= step_size)
      return bands_[distance >= block_size ? 2 : distance >= stride_size ? 1 : 0].add(distance, x);
    near_.add(distance, x);
  }

  void add_rare_heap(std::size_t heap, std::size_t value) {
    rare_heaps_.push_back(heap);
    for (const std::size_t take : moves_.splits) add_move(heap + take, colours_.index_of(value));
    // When the heap's parity counts, an odd shrink turns a rare value into a common one. The
    // planes do not see that, so the heaps within reach of this one are settled without them.
    if (colours_.by_heap == 0) return;
    for (const std::size_t take : moves_.shrinks) {
      if (take % 2 == 1) unsafe_heaps_.push_back(heap + take);
    }
  }

  void write_plane(std::size_t heap, std::size_t index) noexcept {
    if (index == rare_index_) return;
    planes_[index / 8][heap + stretch_size - origin_] = bit_for(index);
    last_used_[index / 8] = heap;
  }

  /// Takes in the heaps that are solved already.
  void recall(const value_store& values) {
    indexes_.fill(static_cast<std::uint16_t>(rare_index_));
    const std::size_t recent =
        std::max(origin_ - std::min(origin_, stretch_size), moves_.least_heap);
    for (std::size_t heap = moves_.splits.empty() ? recent : 1; heap < origin_; ++heap) {
      const std::size_t value = values[heap];
      const std::size_t index = index_of(value, heap);
      if (index == rare_index_) add_rare_heap(heap, value);
      if (heap >= recent) write_plane(heap, index);
      if (heap + block_size >= origin_)
        values_[heap + block_size - origin_] = static_cast<std::uint16_t>(value);
      if (heap + step_size >= origin_)
        indexes_[heap + step_size - origin_] = static_cast<std::uint16_t>(index);
    }
  }

  /// The planes worth filling: enough for all but a few of the latest heaps.
  std::size_t useful_planes(const value_store& values) const {
    const std::size_t sample = std::min<std::size_t>(values.size(), 1024);
    std::vector<std::size_t> counts(rare_index_ / 8 + 1);
    for (std::size_t heap = values.size() - sample; heap < values.size(); ++heap) {
      ++counts[index_of(values[heap], heap) / 8];
    }
    std::size_t useful = plane_count_;
    for (std::size_t left_out = 0; useful > 1 && (left_out += counts[useful - 1]) < 2;) --useful;
    return useful;
  }

  target_planes targets_at(std::size_t heap, share part) noexcept {
    return {options_[0] + (heap - origin_), options_.stride(), part.first_of(useful_),
            part.end_of(useful_)};
  }

  void prepare_stretch(const value_store& values) {
    useful_ = useful_planes(values);
    // Distant moves are applied only now, so they get some room for the values to grow.
    most_useful_ = distant_.empty() ? plane_count_ : std::min(plane_count_, useful_ * 9 / 8 + 1);
    for (std::size_t plane = 0; plane < most_useful_; ++plane)
      std::memset(options_[plane], 0, stretch_size);
    distant_end_ = origin_;
  }

  /// Applies the distant moves to the rest of the stretch, or to little more than `size` needs.
  void collect_distant(const value_store& values, std::size_t size, budget& meter) {
    if (block_ == distant_end_) {
      const std::size_t wanted = (size - block_) / block_size * block_size + stretch_size / 8;
      distant_end_ = std::min(block_ + wanted, origin_ + stretch_size);
      target_planes targets = targets_at(block_, {});
      targets.end = most_useful_;
      fresh_.clear();
      distant_.collect(values, block_, distant_end_ - block_, targets, kernel_, team_, meter);
    }
    fresh_.collect(values, block_, block_size, targets_at(block_, {}), kernel_, team_, meter);
  }

  /// Applies a band of moves to the `Run` heaps from `heap` on. Returns the planes that it read.
  template <std::size_t Run>
  std::size_t collect(const move_set<>& band, std::size_t heap, share part = {}) noexcept {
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

  void prepare_block(const value_store& values, std::size_t size, budget& meter) {
    meter.reach(block_);
    if (block_ == origin_) {
      prepare_stretch(values);
    } else if (overflows_ * 128 > block_size && useful_ < most_useful_) {
      ++useful_;
    }
    overflows_ = 0;
    limit_ =
        std::min<std::size_t>({ceiling_, value_of_[16 * useful_], value_of_[16 * useful_ + 1]});

    collect_distant(values, size, meter);
    std::atomic<std::size_t> steps = 0;
    const auto far_work = [&](share part) {
      const std::size_t planes = collect<block_size>(bands_[2], block_, part);
      if (part.member == 0) steps += planes * bands_[2].size() * (block_size / 200);
      if (witnesses_) steps += witnesses_->witness_block(block_, limit_, part);
    };
    if (team_.size() > 1 && bands_[2].size() * useful_ > 2000) {
      team_.run(far_work);
    } else {
      far_work({});
    }
    meter.spend(steps +
                block_size * (8 + near_.size() / 2 + useful_ * (bands_[0].size() + 20) / 32));

    if (witnesses_) {
      witnesses_->find_doubts(limit_, doubts_);
    } else {
      doubts_.fill(static_cast<std::uint16_t>(limit_));
    }
    doubt_unsafe_heaps();
    collected_ = 0;
    prepared_ = true;
  }

  void doubt_unsafe_heaps() {
    std::erase_if(unsafe_heaps_, [this](std::size_t heap) { return heap < block_; });
    for (const std::size_t heap : unsafe_heaps_) {
      if (heap < block_ + block_size) doubts_[heap - block_] = 0;
    }
  }

  bool is_unsafe(std::size_t heap) const noexcept {
    return std::find(unsafe_heaps_.begin(), unsafe_heaps_.end(), heap) != unsafe_heaps_.end();
  }

  /// Whether a doubt about the value found for this place is quickly put to rest.
  [[gnu::noinline]] bool is_safe_at(std::size_t place) noexcept {
    const std::uint16_t* value = &values_[block_size + place];
    return *value < limit_ && !is_unsafe(block_ + place) &&
           witnesses_->has_near_witnesses(place, value);
  }

  /// Solves the block's heaps from `place` on. Returns `end`, or the first place in doubt.
  std::size_t solve_from(std::size_t place, std::size_t end) noexcept {
    while (place < end) {
      const std::size_t first = place - place % step_size;
      const std::size_t heap = block_ + first;
      if (first == collected_) {
        if (first % stride_size == 0) collect<stride_size>(bands_[1], heap);
        collect<step_size>(bands_[0], heap);
        collected_ += step_size;
      }
      const step_view view{&near_,
                           options_[0] + (heap - origin_),
                           options_.stride(),
                           (useful_ + 7) / 8,
                           scratch_.data(),
                           value_of_.data(),
                           &doubts_[first],
                           &indexes_[step_size + first],
                           &values_[block_size + first],
                           planes_[0] + (heap + stretch_size - origin_),
                           planes_.stride(),
                           last_used_.data(),
                           heap + step_size};
      const auto is_safe = [this, first](std::size_t offset) { return is_safe_at(first + offset); };
      place = first + dispatch<solve_step>(kernel_, view, place - first, is_safe);
      if (place < first + step_size) break;
    }
    return std::min(place, end);
  }

  /// The least common value that the next heap cannot reach, from the moves themselves.
  std::size_t least_common_unreached(const value_store& values, budget& meter) {
    const std::size_t heap = values.size();
    meter.spend(ceiling_ + moves_.shrinks.size() + 2 * moves_.splits.size() * rare_heaps_.size());
    std::vector<std::uint8_t> reached(ceiling_);
    values.visit_narrow([&](const auto* value) {
      for (const std::size_t take : moves_.shrinks) {
        if (take + moves_.least_heap <= heap) reached[value[heap - take]] = 1;
      }
      for (const std::size_t take : moves_.splits) {
        for (const std::size_t rare : rare_heaps_) {
          if (rare + take < heap) reached[value[rare] ^ value[heap - take - rare]] = 1;
        }
      }
    });
    for (std::size_t value = 0; value < ceiling_; ++value) {
      if (reached[value] == 0 && colours_.is_common(value, heap)) return value;
    }
    return ceiling_;
  }

  /// The value of the next heap, which `solve_step` left in doubt.
  std::size_t settle(const value_store& values, budget& meter) {
    const std::size_t heap = values.size();
    const std::size_t place = heap - block_;
    const bool overflow = indexes_[step_size + place] >= 8 * useful_;
    overflows_ += overflow ? 1 : 0;
    const std::size_t common = overflow || is_unsafe(heap) ? least_common_unreached(values, meter)
                                                           : values_[block_size + place];
    if (!witnesses_) return common;
    return witnesses_->least_unreached(values, block_, limit_, doubts_[place], common, meter);
  }

  /// Enters a heap that `settle` solved.
  void record(const value_store& values, std::size_t place) {
    const std::size_t heap = block_ + place;
    const std::size_t index = index_of(values[heap], heap);
    indexes_[step_size + place] = static_cast<std::uint16_t>(index);
    values_[block_size + place] = static_cast<std::uint16_t>(values[heap]);
    write_plane(heap, index);
    if (index != rare_index_) return;
    add_rare_heap(heap, values[heap]);
    doubt_unsafe_heaps();
    // The new moves have missed their turn for this block, so they catch up now.
    const std::size_t x = colours_.index_of(values[heap]);
    for (const std::size_t take : moves_.splits) {
      const std::size_t distance = heap + take;
      if (distance >= stretch_size) fresh_.add(distance, x);
      for (std::size_t small = 1; small + distance < block_ + block_size; ++small) {
        const std::size_t other = index_of(values[small], small);
        if (other != rare_index_)
          options_[(other ^ x) / 8][small + distance - origin_] |= bit_for(other ^ x);
      }
    }
  }

  void finish_block(const value_store& values) noexcept {
    if (witnesses_) witnesses_->note_heaps(values, block_);
    std::copy_n(&indexes_[block_size], step_size, indexes_.begin());
    std::copy_n(&values_[block_size], block_size, values_.begin());
    block_ += block_size;
    prepared_ = false;
    if (block_ < origin_ + stretch_size) return;
    for (std::size_t plane = 0; plane < plane_count_; ++plane) {
      if (last_used_[plane] + stretch_size < origin_) continue;
      std::memcpy(planes_[plane], planes_[plane] + stretch_size, stretch_size);
      std::memset(planes_[plane] + stretch_size, 0, stretch_size);
    }
    origin_ = block_;
    if (witnesses_) witnesses_->next_stretch();
  }

  move_table moves_;
  colouring colours_;
  kernel kernel_;
  team<> team_;
  std::size_t ceiling_;      // above every value
  std::size_t plane_count_;  // enough for every common value
  std::size_t rare_index_;   // stands for a rare heap: above every index, also after an xor

  std::size_t origin_;           // the first heap of this stretch
  std::size_t block_;            // the first heap of this block
  std::size_t distant_end_ = 0;  // the first heap that lacks its distant options
  bool prepared_ = false;        // whether the block has its far options and its doubts
  std::size_t collected_ = 0;    // the first place in the block that lacks its nearer options
  std::size_t useful_ = 1;       // the planes of options that are filled
  std::size_t most_useful_ = 1;  // how many of those this stretch allows
  std::size_t limit_ = 0;        // the least value beyond them
  std::size_t overflows_ = 0;    // heaps of this block that needed more

  byte_rows planes_;                    // the heaps of the last stretch and of this one
  byte_rows options_;                   // what the heaps of this stretch can reach
  std::vector<std::size_t> last_used_;  // for each plane, no heap in it is later than this

  std::vector<std::size_t> rare_heaps_;
  std::vector<std::size_t> unsafe_heaps_;
  near_moves<> near_;
  std::array<move_set<>, 3> bands_;  // applied to a step, a stride and a block
  distant_moves<> distant_;
  distant_moves<> fresh_;  // those of them that came too late for those heaps
  std::optional<witness_book<>> witnesses_;

  std::vector<std::uint64_t> scratch_;
  std::vector<std::uint16_t> value_of_;
  std::array<std::uint16_t, step_size + block_size> indexes_{};  // the last step and this block
  std::array<std::uint16_t, 2 * block_size> values_{};           // the last block and this one
  std::array<std::uint16_t, block_size> doubts_{};
};

}  // namespace takeaway::detail
