// Subtraction games whose amounts come in long runs.
//
// The options that a run L..R gives heap n are the window of heaps n-R..n-L. From one heap to the
// next, one value enters each window and one leaves. So it is enough to count how often each value
// stands in a window, at a cost that does not depend on the runs' lengths.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/core/amounts.hpp"
#include "takeaway/grundy/value_store.hpp"

namespace takeaway::detail {

/// A multiset that finds its least missing value through a 64-way tree of "all present" bits.
TAKEAWAY_LAZY
class mex_counter {
 public:
  explicit mex_counter(std::size_t ceiling) : counts_(ceiling) {
    do {
      ceiling = ceiling / 64 + 1;
      levels_.emplace_back(ceiling);
    } while (ceiling > 1);
  }

  void insert(std::size_t value) noexcept {
    if (counts_[value]++ != 0) return;
    for (auto& level : levels_) {
      level[value / 64] |= std::uint64_t{1} << value % 64;
      if (~level[value / 64] != 0) break;
      value /= 64;
    }
  }

  void erase(std::size_t value) noexcept {
    if (--counts_[value] != 0) return;
    for (auto& level : levels_) {
      level[value / 64] &= ~(std::uint64_t{1} << value % 64);
      value /= 64;
    }
  }

  std::size_t mex() const noexcept {
    std::size_t value = 0;
    for (std::size_t depth = levels_.size(); depth-- > 0;) {
      value = 64 * value + static_cast<std::size_t>(std::countr_one(levels_[depth][value]));
    }
    return value;
  }

 private:
  std::vector<std::size_t> counts_;
  std::vector<std::vector<std::uint64_t>> levels_;
};

TAKEAWAY_LAZY
void extend_by_sliding(const std::vector<amount_run>& runs, value_store& values, std::size_t size,
                       budget& meter) {
  while (values.size() < size) {
    const std::size_t ceiling = std::max<std::size_t>(2 * values.ceiling(), 1024);
    meter.hold(values.bytes() + ceiling * sizeof(std::size_t));
    mex_counter<> options(ceiling);
    std::size_t heap = values.size();
    for (const amount_run& run : runs) {
      const std::size_t count = run.count_up_to(heap);
      meter.spend(2 * count);
      for (std::size_t i = 0; i < count; ++i) options.insert(values[heap - run.least - i]);
    }
    for (std::size_t mex = 0; heap < size && mex < ceiling;) {
      meter.report_heap(heap);
      meter.spend(8 + 4 * runs.size());
      mex = options.mex();
      values.push_back(mex, meter);
      ++heap;
      for (const amount_run& run : runs) {
        if (run.least > heap || mex == ceiling) break;
        options.insert(values[heap - run.least]);
        if (run.most < heap) options.erase(values[heap - run.most - 1]);
      }
    }
  }
}

}  // namespace takeaway::detail
