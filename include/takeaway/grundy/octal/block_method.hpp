// The sparse-space method, a block of heaps at a time.
//
// A heap's value is the least common value that it cannot reach (common_options.hpp),
// provided that it reaches every smaller rare value (witnesses.hpp). The few heaps for which
// either half leaves a doubt are settled one by one. A subtraction game is the case with no rare
// values. Every value is proved before it is stored.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/grundy/octal/common_options.hpp"
#include "takeaway/grundy/octal/witnesses.hpp"

namespace takeaway::detail {

/// After an exception, the values are good but this object must be discarded.
TAKEAWAY_LAZY
class block_method {
 public:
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
        block_(values.size()),
        options_(colours, ceiling_, moves_.least_heap, block_, kernel_) {
    for (std::size_t i = 0; i < 2 * (options_.rare_index() + 1); ++i) {
      value_of_.push_back(static_cast<std::uint16_t>(colours_.value_at(i / 2, block_ + i % 2)));
    }
    for (const std::size_t take : moves_.shrinks) {
      if ((colours_.by_heap & take) == 0) options_.add_move(take, 0);
    }
    if (!moves_.splits.empty()) {
      witnesses_.emplace(moves_, colours_, values, ceiling_, kernel_, std::move(inherited));
    }
    recall(values);
  }

  const colouring& colours() const noexcept { return colours_; }
  std::uint64_t bytes() const noexcept { return bytes_for(options_.plane_count()); }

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
  void add_rare_heap(std::size_t heap, std::size_t value) {
    rare_heaps_.push_back(heap);
    for (const std::size_t take : moves_.splits) {
      options_.add_move(heap + take, colours_.index_of(value));
    }
    // When the heap's parity counts, an odd shrink turns a rare value into a common one. The
    // planes do not see that, so the heaps within reach of this one are settled without them.
    if (colours_.by_heap == 0) return;
    for (const std::size_t take : moves_.shrinks) {
      if (take % 2 == 1) unsafe_heaps_.push_back(heap + take);
    }
  }

  /// Takes in the heaps that are solved already.
  void recall(const value_store& values) {
    const std::size_t recent = std::max(block_ - std::min(block_, stretch_size), moves_.least_heap);
    for (std::size_t heap = moves_.splits.empty() ? recent : 1; heap < block_; ++heap) {
      const std::size_t value = values[heap];
      const std::size_t index = options_.index_of(value, heap);
      const std::size_t back = block_ - heap;
      if (index == options_.rare_index()) add_rare_heap(heap, value);
      if (heap >= recent) options_.add_heap(heap, index);
      if (back <= block_size) values_[block_size - back] = static_cast<std::uint16_t>(value);
      if (back <= step_size) indexes_[step_size - back] = static_cast<std::uint16_t>(index);
    }
  }

  /// Does all that needs only the heaps before the block.
  void prepare_block(const value_store& values, std::size_t size, budget& meter) {
    meter.report_heap(block_);
    options_.start_block(values, size, std::exchange(overflows_, 0) * 128 > block_size, team_,
                         meter);
    const std::uint16_t* unknown = &value_of_[2 * options_.known_indexes()];
    limit_ = std::min<std::size_t>({ceiling_, unknown[0], unknown[1]});

    std::atomic<std::size_t> steps = 0;
    const auto far_work = [&](share part) {
      const std::size_t collecting = options_.collect_block(block_, part);
      if (part.member == 0) steps += collecting;
      if (witnesses_) steps += witnesses_->witness_block(block_, limit_, part);
    };
    if (team_.size() > 1 && options_.is_worth_sharing()) {
      team_.run(far_work);
    } else {
      far_work({});
    }
    meter.spend(steps);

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
  TAKEAWAY_NOINLINE bool is_safe_at(std::size_t place) noexcept {
    const std::uint16_t* value = &values_[block_size + place];
    return *value < limit_ && !is_unsafe(block_ + place) &&
           witnesses_->has_near_witnesses(place, value);
  }

  /// Solves the block's heaps from `place` on. Returns `end`, or the first place in doubt.
  std::size_t solve_from(std::size_t place, std::size_t end) noexcept {
    while (place < end) {
      const std::size_t first = place - place % step_size;
      if (first == collected_) {
        options_.collect_step(block_ + first);
        collected_ += step_size;
      }
      step_view view{};
      options_.show_step(block_ + first, view);
      view.value_of = value_of_.data();
      view.doubts = &doubts_[first];
      view.indexes = &indexes_[step_size + first];
      view.values = &values_[block_size + first];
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
    const bool overflow = indexes_[step_size + place] >= options_.known_indexes();
    overflows_ += overflow ? 1 : 0;
    const std::size_t common = overflow || is_unsafe(heap) ? least_common_unreached(values, meter)
                                                           : values_[block_size + place];
    if (!witnesses_) return common;
    return witnesses_->least_unreached(values, block_, limit_, doubts_[place], common, meter);
  }

  /// Enters a heap that `settle` solved.
  void record(const value_store& values, std::size_t place) {
    const std::size_t heap = block_ + place;
    const std::size_t index = options_.index_of(values[heap], heap);
    indexes_[step_size + place] = static_cast<std::uint16_t>(index);
    values_[block_size + place] = static_cast<std::uint16_t>(values[heap]);
    options_.add_heap(heap, index);
    if (index != options_.rare_index()) return;
    add_rare_heap(heap, values[heap]);
    doubt_unsafe_heaps();
    for (const std::size_t take : moves_.splits) {
      options_.catch_up(values, heap + take, colours_.index_of(values[heap]), block_ + block_size);
    }
  }

  void finish_block(const value_store& values) noexcept {
    if (witnesses_) witnesses_->note_heaps(values, block_);
    std::copy_n(&indexes_[block_size], step_size, indexes_.begin());
    std::copy_n(&values_[block_size], block_size, values_.begin());
    block_ += block_size;
    prepared_ = false;
    if (block_ < options_.origin() + stretch_size) return;
    options_.next_stretch();
    if (witnesses_) witnesses_->next_stretch();
  }

  move_table moves_;
  colouring colours_;
  kernel kernel_;
  team<> team_;
  std::size_t ceiling_;  // above every value

  std::size_t block_;          // the first heap of this block
  bool prepared_ = false;      // whether the block has its far options and its doubts
  std::size_t collected_ = 0;  // the first place in the block that lacks its nearer options
  std::size_t limit_ = 0;      // the least value beyond the known options
  std::size_t overflows_ = 0;  // heaps of this block that went beyond them

  common_options<> options_;
  std::optional<witness_book<>> witnesses_;
  std::vector<std::size_t> rare_heaps_;
  std::vector<std::size_t> unsafe_heaps_;

  std::vector<std::uint16_t> value_of_;  // by 2 * index + the parity of the place in the block
  std::array<std::uint16_t, step_size + block_size> indexes_{};  // the last step and this block
  std::array<std::uint16_t, 2 * block_size> values_{};           // the last block and this one
  std::array<std::uint16_t, block_size> doubts_{};
};

}  // namespace takeaway::detail
