#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "takeaway/grundy/octal/block_method.hpp"
#include "takeaway/grundy/octal/split_sets.hpp"
#include "takeaway/grundy/subtraction/byte_lanes.hpp"
#include "takeaway/grundy/subtraction/plain_loop.hpp"
#include "takeaway/grundy/subtraction/sliding_window.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class subtraction_methods {
 public:
  explicit subtraction_methods(std::vector<amount_run> runs) : runs_(std::move(runs)) {}
  subtraction_methods(const subtraction_methods&) = delete;

  std::uint64_t bytes() const noexcept {
    return (blocks_ ? blocks_->bytes() : 0) + (sets_ ? sets_->bytes() : 0);
  }

  /// Appends values until there are `size`. False if the meter stopped; those so far are good.
  bool extend(value_store& values, std::size_t size, budget& meter);

 private:
  /// Runs the block method where it is the quicker, and `directly(end)` elsewhere.
  template <class Directly>
  void in_rounds(value_store& values, std::size_t size, budget& meter, Directly directly) {
    while (values.size() < size) {
      if (values.size() >= next_review_) review(values, meter);
      const std::size_t end = std::min(size, next_review_);
      if (!blocks_) {
        directly(end);
      } else if (!blocks_->extend(values, end, meter)) {
        retire_blocks();
      }
    }
  }

  void retire_blocks() noexcept {
    if (blocks_) witnesses_ = blocks_->take_witnesses();
    blocks_.reset();
    next_review_ = 0;
  }

  void review(const value_store& values, budget& meter) {
    const std::size_t size = values.size();
    next_review_ = size < first_block_ ? first_block_ : 2 * size;
    if (size < first_block_) return;
    meter.spend(2 * size);
    if (values.ceiling() > 16 * most_planes) return blocks_.reset();
    if (!moves_.splits.empty()) census_.catch_up(values);
    const auto [colours, rare_heaps] = census_.best(moves_.splits);
    const std::size_t planes = common_options<>::planes_for(colours, values.ceiling());
    // A plane costs each move about 1/128 of the time that the direct methods take for one option.
    const std::size_t moves = moves_.shrinks.size() + rare_heaps * moves_.splits.size();
    const std::size_t options = moves_.shrinks.size() + (moves_.splits.empty() ? 0 : size / 2);
    if (planes > most_planes || moves * planes > 128 * options) return blocks_.reset();
    if (blocks_ && blocks_->colours() == colours) return blocks_->review();
    sets_.reset();
    if (blocks_) witnesses_ = blocks_->take_witnesses();
    blocks_.reset();
    meter.hold(values.bytes() + block_method<>::bytes_for(planes));
    blocks_ = std::make_unique<block_method<>>(moves_, colours, values, meter.settings(),
                                               std::exchange(witnesses_, {}));
  }

  std::vector<amount_run> runs_;
  move_table moves_;
  std::size_t first_block_ = 4 * block_size;
  std::size_t next_review_ = 0;
  value_census<> census_;
  std::optional<split_sets<>> sets_;
  std::unique_ptr<block_method<>> blocks_;
  std::vector<witness_list> witnesses_;  // from the last block method, for the next
};

template <class Lazy>
bool subtraction_methods<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  try {
    std::uint64_t count = 0;
    for (const amount_run& run : runs_) count += run.most - run.least + 1;
    if (count > 32 * runs_.size()) return extend_by_sliding(runs_, values, size, meter), true;
    if (moves_.shrinks.empty()) {
      for (const amount_run& run : runs_) {
        for (std::uint64_t take = run.least; take <= run.most; ++take)
          moves_.shrinks.push_back(take);
      }
    }
    if (byte_lanes<>::suits(moves_.shrinks))
      return byte_lanes<>::extend(moves_.shrinks, values, size, meter), true;
    in_rounds(values, size, meter,
              [&](std::size_t end) { extend_by_subtracting(moves_.shrinks, values, end, meter); });
  } catch (...) {
    retire_blocks();
    if (!meter.stopped()) throw;
  }
  return !meter.stopped();
}

}  // namespace takeaway::detail
