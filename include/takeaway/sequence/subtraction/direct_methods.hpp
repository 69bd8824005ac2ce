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
  bool fits_word = values.ceiling() <= 64;
  for (std::size_t heap = values.size(), usable = 0; heap < size; ++heap) {
    while (usable < amounts.size() && amounts[usable] <= heap) ++usable;
    meter.report_heap(heap);
    if (!meter.charge(price::table_entry + usable)) return;
    std::size_t least = 0;
    if (fits_word) {
      const std::uint8_t* const here = values.as<std::uint8_t>() + heap;
      std::uint64_t reached = 0;
      for (const std::uint64_t amount : amounts.first(usable))
        reached |= std::uint64_t{1} << *(here - amount);
      least = static_cast<std::size_t>(std::countr_one(reached));
      fits_word = least < 64;
    } else {
      if (values.ceiling() >= reached_by.size() && !reached_by.resize(values.ceiling() + 1, meter))
        return;
      std::size_t* const stamps = reached_by.data();
      values.visit([=](const auto* value) {
        for (const std::uint64_t amount : amounts.first(usable))
          stamps[*(value + heap - amount)] = heap + 1;
      });
      least = mex([=](std::size_t option) { return stamps[option] == heap + 1; });
    }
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
    return amounts.size() < 8 && amounts.back() <= chunk && values.ceiling() <= 8;
  }

  static void extend(std::span<const std::uint64_t> amounts, value_store& values, std::size_t size,
                     budget& meter) {
    const std::size_t history = std::max<std::size_t>(static_cast<std::size_t>(amounts.back()), 8);
    const std::size_t room = (std::min)(chunk, size - values.size() + 7);
    counted_array<std::uint8_t> buffer;
    if (!buffer.assign(history + 2 * room, meter)) return;
    std::uint8_t* const bits = buffer.data() + history;
    for (std::size_t back = 1; back <= (std::min)(history, values.size()); ++back)
      *(bits - back) = bit_for(values.as<std::uint8_t>()[values.size() - back]);
    while (values.size() < size) {
      const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(
          (std::min)(chunk, size - values.size()), meter.work_left() / heap_price + 1));
      meter.report_heap(values.size());
      solve(amounts, bits, bits + room, count);
      if (!values.append(bits + room, count, meter) || !meter.charge(heap_price * count)) return;
      std::memmove(buffer.data(), buffer.data() + count, history);
    }
  }

 private:
  static constexpr std::size_t chunk = 8192;
  static constexpr std::uint64_t heap_price = 2;

  static constexpr std::uint64_t lowest_clear_bits(std::uint64_t word) noexcept {
    return ~word & (word + each_byte(1));
  }

  /// 1 in each byte whose one set bit is among `bits`.
  static constexpr std::uint64_t among(std::uint64_t word, std::uint64_t bits) noexcept {
    return (((word & each_byte(bits)) + each_byte(0x7f)) >> 7) & each_byte(1);
  }

  TAKEAWAY_NOINLINE static void solve(std::span<const std::uint64_t> amounts, std::uint8_t* bits,
                                      std::uint8_t* numbers, std::size_t count) noexcept {
    const std::uint64_t least = amounts[0];
    std::array<std::uint64_t, 8> shifts{};  // for the amounts below 8
    std::size_t in_word = 0;
    for (; in_word < amounts.size() && amounts[in_word] < 8; ++in_word)
      shifts[in_word] = 8 * amounts[in_word];
    std::uint64_t word = word_at(bits - 8);
    for (std::size_t at = 0; at < count; at += 8) {
      std::uint64_t earlier = 0;
      for (const std::uint64_t amount : amounts.subspan(in_word))
        or_into(earlier, bits + at - amount);
      for (std::size_t i = 0; i < in_word; ++i) earlier |= word >> (64 - shifts[i]);
      word = lowest_clear_bits(earlier);
      for (std::uint64_t settled = least; settled < 8; settled += least) {
        std::uint64_t options = earlier;
        TAKEAWAY_UNROLL(7)
        for (std::size_t i = 0; i < 7; ++i) {
          options |= word << shifts[i];
          if (i + 1 == in_word) break;
        }
        word = lowest_clear_bits(options);
      }
      store(bits + at, word);
      store(numbers + at, among(word, 0xaa) + 2 * among(word, 0xcc) + 4 * among(word, 0xf0));
    }
  }
};

/// Games whose amounts come in long runs.
///
/// The options that a run L..R gives heap n are the window of heaps n-R..n-L. From one heap to the
/// next, one value enters each window and one leaves. So it is enough to count how often each value
/// stands in a window, at a cost that does not depend on the runs' lengths. The mex comes from a
/// 64-way tree, in which a bit says that all values beneath it are options.
TAKEAWAY_LAZY
class sliding_windows {
 public:
  /// `runs` is the same in each call.
  void extend(run_span runs, value_store& values, std::size_t size, budget& meter) {
    if (counts_.empty() && !start(runs, values, meter)) return;
    while (values.size() < size) {
      const std::size_t value = least_missing();
      const std::size_t next = values.size() + 1;
      meter.report_heap(values.size());
      if (value == counts_.size() && !count_below(value + 1024, meter)) return;
      if (!meter.charge(heap_price + run_price * runs.size())) return;
      if (!values.push_back(value, meter)) return;
      for (const amount_run& run : runs) {
        if (run.least > next) break;
        enter(value_at(values, next - run.least));
        if (run.most < next) leave(value_at(values, next - run.most - 1));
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
    if (!count_below(std::max<std::uint64_t>(values.ceiling(), 63), meter)) return false;
    const std::uint64_t heap = values.size();
    std::uint64_t steps = 0;
    for (const amount_run& run : runs) {
      for (auto amount = run.least; amount <= (std::min)(run.most, heap); ++amount, steps += 2)
        enter(value_at(values, heap - amount));
    }
    return meter.charge(steps);
  }

  /// Each level has room to spare, so its last word is never full, and a new level starts empty.
  TAKEAWAY_COLD bool count_below(std::uint64_t ceiling, budget& meter) {
    std::size_t level = 0;
    for (std::uint64_t width = ceiling; width > 1; depth_ = (std::max)(depth_, ++level)) {
      width = width / 64 + 1;
      if (!levels_[level].resize(width, meter)) return false;
    }
    return counts_.resize(ceiling, meter);
  }

  void enter(std::size_t value) noexcept {
    if (counts_[value]++ != 0) return;
    for (auto* level = levels_.data();; ++level, value /= 64) {
      std::uint64_t& word = (*level)[value / 64];
      word |= std::uint64_t{1} << value % 64;
      if (~word != 0) return;
    }
  }

  void leave(std::size_t value) noexcept {
    if (--counts_[value] != 0) return;
    missing_ = (std::min)(missing_, value);
    for (auto* level = levels_.data();; ++level, value /= 64) {
      std::uint64_t& word = (*level)[value / 64];
      if (~std::exchange(word, word & ~(std::uint64_t{1} << value % 64)) != 0) return;
    }
  }

  /// It is mostly in the same word as the last, so the search starts there.
  std::size_t least_missing() noexcept {
    const bool is_near = ~levels_[0][missing_ / 64] != 0;
    std::size_t place = is_near ? missing_ / 64 : 0;
    for (std::size_t level = is_near ? 1 : depth_; level-- > 0;)
      place = 64 * place + static_cast<unsigned>(std::countr_one(levels_[level][place]));
    return missing_ = place;
  }

  counted_array<std::size_t> counts_;                    // by value, for the next heap
  std::array<counted_array<std::uint64_t>, 11> levels_;  // from the leaves up
  std::size_t depth_ = 0;
  std::size_t missing_ = 0;  // no value below this is missing
};

}  // namespace takeaway::detail
