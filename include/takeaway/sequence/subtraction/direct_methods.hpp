// The methods for subtraction games that take the mex of each heap's options in turn. Each appends
// values until there are `size` or the meter stops. Amounts come in rising order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "takeaway/base/nimber.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/amount_runs.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// The definition: G(n) is the least value that no option of n has. It serves subtraction games
/// while they have too few heaps for the layers to pay, and once they have too many values.
TAKEAWAY_LAZY
void extend_by_subtracting(std::span<const std::uint64_t> amounts, value_store& values,
                           std::size_t size, budget& meter) {
  counted_array<std::size_t> reached_by;  // for each value, 1 + the last heap with that option
  for (std::size_t heap = values.size(), usable = 0; heap < size; ++heap) {
    while (usable < amounts.size() && amounts[usable] <= heap) ++usable;
    meter.report_heap(heap);
    if (!meter.charge(price::table_entry + usable)) return;
    const std::uint64_t ceiling = values.ceiling();
    const bool fits_word = ceiling <= 64 && values.width() == 1;
    if (!fits_word && ceiling >= reached_by.size() && !reached_by.resize(ceiling + 1, meter))
      return;
    const std::size_t least = values.visit([&](const auto* value) {
      const auto* const here = value + heap;
      if (sizeof *value == 1 && fits_word) {
        std::uint64_t reached = 0;
        for (const std::uint64_t amount : amounts.first(usable)) {
          reached |= std::uint64_t{1} << *(here - amount);
        }
        return static_cast<std::size_t>(std::countr_one(reached));
      }
      std::size_t* const stamps = reached_by.data();
      for (const std::uint64_t amount : amounts.first(usable)) stamps[*(here - amount)] = heap + 1;
      return mex([=](std::size_t option) { return stamps[option] == heap + 1; });
    });
    if (!values.push_back(least, meter)) return;
  }
}

/// Games with at most seven amounts, eight heaps to a machine word.
///
/// Values are then below 8, so a heap is a byte with one bit set, its options are the or of a few
/// such bytes, and their mex is the lowest clear bit: ~x & (x + 1), for eight heaps at once.
/// Amounts below 8 make a word depend on itself. Each round of recomputing it settles as many more
/// bytes as the least amount, so a fixed number of rounds settles them all.
TAKEAWAY_LAZY
class byte_lanes {
 public:
  static bool suits(std::span<const std::uint64_t> amounts, const value_store& values) noexcept {
    return !amounts.empty() && amounts.size() < 8 && amounts.back() <= chunk &&
           values.ceiling() <= 8;
  }

  static void extend(std::span<const std::uint64_t> amounts, value_store& values, std::size_t size,
                     budget& meter) {
    const std::size_t history = std::max<std::size_t>(static_cast<std::size_t>(amounts.back()), 8);
    const std::size_t room = (std::min)(chunk, size - values.size() + 7);
    counted_array<std::uint8_t> buffer;
    if (!buffer.assign(history + 2 * room, meter)) return;
    std::uint8_t* bits = buffer.data() + history;
    std::uint8_t* numbers = bits + room;
    for (std::size_t back = 1; back <= (std::min)(history, values.size()); ++back) {
      *(bits - back) = static_cast<std::uint8_t>(1U << values[values.size() - back]);
    }
    std::size_t in_word = 0;
    while (in_word < amounts.size() && amounts[in_word] < 8) ++in_word;
    constexpr std::array<solver*, 8> routines{&solve<0>, &solve<1>, &solve<2>, &solve<3>,
                                              &solve<4>, &solve<5>, &solve<6>, &solve<7>};
    while (values.size() < size) {
      const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(
          {chunk, size - values.size(), meter.work_left() / heap_price + 1}));
      meter.report_heap(values.size());
      routines[in_word](amounts, bits, numbers, count);
      if (!values.append(numbers, count, meter) || !meter.charge(heap_price * count)) return;
      std::memmove(buffer.data(), buffer.data() + count, history);
    }
  }

 private:
  using solver = void(std::span<const std::uint64_t>, std::uint8_t*, std::uint8_t*, std::size_t);

  static constexpr std::size_t chunk = 8192;
  static constexpr std::uint64_t heap_price = 2;

  static constexpr std::uint64_t lowest_clear_bits(std::uint64_t word) noexcept {
    return ~word & (word + each_byte(1));
  }

  /// 1 in each byte whose one set bit is among `bits`.
  static constexpr std::uint64_t among(std::uint64_t word, std::uint64_t bits) noexcept {
    return (((word & each_byte(bits)) + each_byte(0x7f)) >> 7) & each_byte(1);
  }

  /// The first `InWord` amounts are those below 8.
  template <std::size_t InWord>
  static void solve(std::span<const std::uint64_t> amounts, std::uint8_t* bits,
                    std::uint8_t* numbers, std::size_t count) noexcept {
    const std::uint64_t least = amounts[0];
    std::array<std::uint64_t, InWord> shifts{};
    for (std::size_t i = 0; i != InWord; ++i) shifts[i] = 8 * amounts[i];
    std::uint64_t word = 0;
    load(word, bits - 8);
    for (std::size_t at = 0; at < count; at += 8) {
      std::uint64_t earlier = 0;
      for (const std::uint64_t amount : amounts.subspan(InWord))
        or_into(earlier, bits + at - amount);
      TAKEAWAY_UNROLL(8)
      for (const std::uint64_t shift : shifts) earlier |= word >> (64 - shift);
      word = lowest_clear_bits(earlier);
      for (std::uint64_t settled = least; InWord != 0 && settled < 8; settled += least) {
        std::uint64_t options = earlier;
        TAKEAWAY_UNROLL(8)
        for (const std::uint64_t shift : shifts) options |= word << shift;
        word = lowest_clear_bits(options);
      }
      store(bits + at, word);
      store(numbers + at, among(word, 0xaa) + 2 * among(word, 0xcc) + 4 * among(word, 0xf0));
    }
  }
};

/// A multiset that finds its least missing value through a 64-way tree of "all present" bits.
class mex_counter {
 public:
  /// Its members must be below this.
  std::size_t ceiling() const noexcept { return counts_.size(); }

  /// Each level has room to spare, so its last word is never full, and a new level starts empty.
  TAKEAWAY_COLD bool raise_ceiling(std::uint64_t higher, budget& meter) {
    std::size_t level = 0;
    for (std::uint64_t width = higher; width > 1; depth_ = (std::max)(depth_, ++level)) {
      width = width / 64 + 1;
      if (width > levels_[level].size() && !levels_[level].resize(width, meter)) return false;
    }
    return counts_.resize(higher, meter);
  }

  void insert(std::size_t value) noexcept {
    if (counts_[value]++ != 0) return;
    for (std::size_t level = 0; level < depth_; ++level, value /= 64) {
      std::uint64_t& word = levels_[level][value / 64];
      word |= std::uint64_t{1} << value % 64;
      if (~word != 0) break;
    }
  }

  void erase(std::size_t value) noexcept {
    if (--counts_[value] != 0) return;
    least_missing_ = (std::min)(least_missing_, value);
    for (std::size_t level = 0; level < depth_; ++level, value /= 64) {
      std::uint64_t& word = levels_[level][value / 64];
      const bool was_full = ~word == 0;
      word &= ~(std::uint64_t{1} << value % 64);
      if (!was_full) break;
    }
  }

  std::size_t mex() noexcept {
    // It is mostly in the same word as the last, so the search starts there.
    std::size_t value = least_missing_ / 64;
    std::size_t level = 1;
    if (~levels_[0][value] == 0) {
      value = 0;
      level = depth_;
    }
    while (level-- > 0) {
      value = 64 * value + static_cast<std::size_t>(std::countr_one(levels_[level][value]));
    }
    least_missing_ = value;
    return value;
  }

 private:
  counted_array<std::size_t> counts_;                    // by value
  std::array<counted_array<std::uint64_t>, 11> levels_;  // from the leaves up
  std::size_t depth_ = 0;
  std::size_t least_missing_ = 0;  // no value below this is missing
};

/// Games whose amounts come in long runs.
///
/// The options that a run L..R gives heap n are the window of heaps n-R..n-L. From one heap to the
/// next, one value enters each window and one leaves. So it is enough to count how often each value
/// stands in a window, at a cost that does not depend on the runs' lengths.
TAKEAWAY_LAZY
class sliding_windows {
 public:
  /// `runs` is the same in each call.
  void extend(run_span runs, value_store& values, std::size_t size, budget& meter) {
    if (options_.ceiling() == 0 && !start(runs, values, meter)) return;
    while (values.size() < size) {
      const std::size_t mex = options_.mex();
      const std::size_t next = values.size() + 1;
      meter.report_heap(values.size());
      if (mex == options_.ceiling() && !options_.raise_ceiling(mex + 1024, meter)) return;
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
  TAKEAWAY_NOINLINE bool start(run_span runs, const value_store& values, budget& meter) {
    if (!options_.raise_ceiling(std::max<std::uint64_t>(values.ceiling(), 63), meter)) return false;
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

  mex_counter options_;  // those of the next heap
};

}  // namespace takeaway::detail
