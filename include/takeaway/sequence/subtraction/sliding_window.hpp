// Subtraction games whose amounts come in long runs.
//
// The options that a run L..R gives heap n are the window of heaps n-R..n-L. From one heap to the
// next, one value enters each window and one leaves. So it is enough to count how often each value
// stands in a window, at a cost that does not depend on the runs' lengths.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// A multiset that finds its least missing value through a 64-way tree of "all present" bits.
TAKEAWAY_LAZY
class mex_counter {
 public:
  /// Its members must be below this.
  std::size_t ceiling() const noexcept { return levels_[0]; }
  std::uint64_t bytes() const noexcept { return words_.size() * sizeof(std::uint64_t); }

  void raise_ceiling(std::size_t higher) {
    mex_counter raised;
    std::size_t end = higher;
    for (std::size_t width = higher; width > 1; end += width) {
      width = width / 64 + 1;
      raised.levels_[raised.depth_++] = end;
    }
    raised.words_ = std::vector<std::uint64_t>(end);
    for (std::size_t value = 0; value < ceiling(); ++value) {
      if (words_[value] != 0) raised.insert(value);
      raised.words_[value] = words_[value];
    }
    *this = std::move(raised);
  }

  void insert(std::size_t value) noexcept {
    if (words_[value]++ != 0) return;
    for (std::size_t level = 0; level < depth_; ++level, value /= 64) {
      std::uint64_t& word = words_[levels_[level] + value / 64];
      word |= std::uint64_t{1} << value % 64;
      if (~word != 0) break;
    }
  }

  void erase(std::size_t value) noexcept {
    if (--words_[value] != 0) return;
    least_missing_ = (std::min)(least_missing_, value);
    for (std::size_t level = 0; level < depth_; ++level, value /= 64) {
      std::uint64_t& word = words_[levels_[level] + value / 64];
      const bool was_full = ~word == 0;
      word &= ~(std::uint64_t{1} << value % 64);
      if (!was_full) break;
    }
  }

  std::size_t mex() noexcept {
    // It is mostly in the same word as the last, so the search starts there.
    std::size_t value = least_missing_ / 64;
    std::size_t level = 1;
    if (~words_[levels_[0] + value] == 0) {
      value = 0;
      level = depth_;
    }
    while (level-- > 0) {
      value =
          64 * value + static_cast<std::size_t>(std::countr_one(words_[levels_[level] + value]));
    }
    least_missing_ = value;
    return value;
  }

 private:
  std::vector<std::uint64_t> words_;  // a count for each value, then the tree from its leaves up
  std::array<std::size_t, 11> levels_{};  // where each level of the tree starts
  std::size_t depth_ = 0;
  std::size_t least_missing_ = 0;  // no value below this is missing
};

TAKEAWAY_LAZY
class sliding_windows {
 public:
  std::uint64_t bytes() const noexcept { return options_.bytes(); }

  /// Appends values until there are `size` or the meter stops. `runs` is the same in each call.
  void extend(std::span<const amount_run> runs, value_store& values, std::size_t size,
              budget& meter) {
    if (options_.ceiling() == 0 && !start(runs, values, meter)) return;
    while (values.size() < size) {
      const std::size_t mex = options_.mex();
      const std::size_t next = values.size() + 1;
      meter.report_heap(values.size());
      if (mex == options_.ceiling() && !make_room(2 * std::uint64_t{mex}, values, meter)) return;
      if (!meter.charge(heap_price + run_price * runs.size())) return;
      if (!values.push_back(mex, meter)) return;
      for (const amount_run& run : runs) {
        if (run.least > next) break;
        options_.insert(value_at(values, next - run.least));
        if (run.most < next) options_.erase(value_at(values, next - run.most - 1));
      }
    }
  }

 private:
  static constexpr std::uint64_t heap_price = 8;
  static constexpr std::uint64_t run_price = 4;

  static std::size_t value_at(const value_store& values, std::uint64_t heap) noexcept {
    return static_cast<std::size_t>(values[static_cast<std::size_t>(heap)]);
  }

  /// Fills the windows of the next heap.
  bool start(std::span<const amount_run> runs, const value_store& values, budget& meter) {
    if (!make_room(std::max<std::uint64_t>(values.ceiling(), 63), values, meter)) return false;
    const std::uint64_t heap = values.size();
    std::uint64_t count = 0;
    for (const amount_run& run : runs) {
      for (std::uint64_t amount = run.least; amount <= (std::min)(run.most, heap);
           ++amount, ++count) {
        options_.insert(value_at(values, heap - amount));
      }
    }
    return meter.charge(2 * count);
  }

  bool make_room(std::uint64_t ceiling, const value_store& values, budget& meter) {
    const std::uint64_t needed = saturating_product(ceiling, sizeof(std::uint64_t));
    if (!meter.can_hold(saturating_sum(values.bytes(), needed))) return false;
    options_.raise_ceiling(static_cast<std::size_t>(ceiling));
    return true;
  }

  mex_counter<Lazy> options_;  // those of the next heap
};

}  // namespace takeaway::detail
