#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "takeaway/grundy/octal/block_method.hpp"
#include "takeaway/grundy/octal/split_sets.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class octal_methods {
 public:
  explicit octal_methods(octal_code code) : code_(std::move(code)) {}
  octal_methods(const octal_methods&) = delete;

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

  octal_code code_;
  move_table moves_;
  std::size_t first_block_ = 4 * block_size;
  std::size_t next_review_ = 0;
  value_census<> census_;
  std::optional<split_sets<>> sets_;
  std::unique_ptr<block_method<>> blocks_;
  std::vector<witness_list> witnesses_;  // from the last block method, for the next
};

template <class Lazy>
bool octal_methods<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  try {
    const auto directly = [&](std::size_t end) {
      if (!sets_) sets_.emplace(code_, values.size());
      sets_->extend(values, end, meter);
    };
    if (!code_.tail().empty() || code_.most_parts() == 3) return directly(size), true;
    if (moves_.least_heap == 0) moves_ = move_table(code_);
    first_block_ = 4 * block_size + code_.head().size();
    in_rounds(values, size, meter, directly);
  } catch (...) {
    retire_blocks();
    if (!meter.stopped()) throw;
  }
  return !meter.stopped();
}

}  // namespace takeaway::detail
