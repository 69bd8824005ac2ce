// Any octal or hexadecimal code, with no assumption about its values.
//
// The values of the splits of m tokens form a set that does not depend on how many were taken
// first. Each set is made once, as a bitset, and every digit that splits then reuses it. So a code
// with thousands of digits costs little more than a code with one.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/core/octal_code.hpp"
#include "takeaway/grundy/value_store.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class split_sets {
 public:
  /// Starts at heap `first`. `code` must outlive this.
  split_sets(const octal_code& code, std::size_t first)
      : code_(&code),
        bits_(code.all_bits()),
        wrap_(code.tail().empty() ? std::bit_ceil(code.head().size()) - 1 : unlimited),
        next_(first - std::min(first, wrap_)) {}

  std::uint64_t bytes() const noexcept {
    return sets_.size() *
           ((bits_ & leaves_three) == 0 ? 16 * reached_.size() + 96 : 24 * reached_.size() + 128);
  }

  void extend(value_store& values, std::size_t size, budget& meter) {
    for (std::size_t heap = values.size(); heap < size; ++heap) {
      meter.report_heap(heap);
      meter.hold(values.bytes() + bytes() + values.ceiling());
      reached_.assign(values.ceiling() / 64 + 1, 0);
      values.visit([&](const auto* value) {
        for (; next_ <= heap; ++next_) make_sets(value, next_, values.ceiling(), meter);
        meter.spend(16 + mark_options(value, heap));
      });
      std::size_t word = 0;
      while (~reached_[word] == 0 && word + 1 < reached_.size()) ++word;
      values.push_back(64 * word + static_cast<std::size_t>(std::countr_one(reached_[word])),
                       meter);
    }
  }

 private:
  using bitset = std::vector<std::uint64_t>;
  struct sets {
    bitset two_unequal;
    bitset three_unequal;
    bitset three_with_pair;
  };

  /// Marks `common` xor the value of each split (a, total - a) with first <= a < end.
  template <class Value>
  void mark_splits(const Value* value, std::size_t total, std::size_t first, std::size_t end,
                   std::uint64_t common) noexcept {
    std::uint8_t* flag = flags_.data();
    std::size_t a = first;
    if constexpr (sizeof(Value) == 1) {
      for (; a + 8 <= end; a += 8) {
        std::uint64_t rising = 0;
        std::uint64_t falling = 0;
        load(rising, value + a);
        load(falling, value + total - a - 7);
        const std::uint64_t eight = rising ^ __builtin_bswap64(falling) ^ each_byte(common);
        TAKEAWAY_UNROLL(8)
        for (int i = 0; i < 64; i += 8) flag[(eight >> i) & 0xff] = 1;
      }
    }
    for (; a < end; ++a) flag[common ^ value[a] ^ value[total - a]] = 1;
  }

  /// Moves the flags into a bitset. The product gathers one bit from each of eight bytes.
  void pack_flags(bitset& set) {
    set.resize(flags_.size() / 64);
    std::uint8_t* flag = flags_.data();
    for (std::uint64_t& word : set) {
      std::uint64_t bits = 0;
      TAKEAWAY_UNROLL(8)
      for (int at = 0; at < 64; at += 8) {
        std::uint64_t eight = 0;
        load(eight, flag + at);
        bits |= (eight * 0x0102040810204080) >> 56 << at;
      }
      word = bits;
      flag = std::fill_n(flag, 64, std::uint8_t{0});
    }
  }

  template <class Value>
  void make_sets(const Value* value, std::size_t total, std::size_t ceiling, budget& meter) {
    if ((bits_ & (leaves_two | leaves_three)) == 0) return;
    meter.spend(total / 3 + ((bits_ & leaves_three) != 0 ? total * total / 18 : 0));
    flags_.resize(std::max<std::size_t>(ceiling, 64));
    if (sets_.size() <= (total & wrap_)) sets_.resize((total & wrap_) + 1);
    sets& made = sets_[total & wrap_];
    mark_splits(value, total, 1, (total + 1) / 2, 0);
    pack_flags(made.two_unequal);
    if ((bits_ & leaves_three) == 0) return;
    for (std::size_t a = 1; 3 * a <= total; ++a) {
      mark_splits(value, total - a, a + 1, (total - a + 1) / 2, value[a]);
    }
    pack_flags(made.three_unequal);
    // Two equal parts cancel, and leave the value of the third.
    for (std::size_t a = 1; 2 * a < total; ++a) flags_[value[total - 2 * a]] = 1;
    pack_flags(made.three_with_pair);
  }

  /// Returns the steps that it took.
  template <class Value>
  std::uint64_t mark_options(const Value* value, std::size_t heap) noexcept {
    const auto merge = [this](const bitset& set) {
      for (std::size_t i = 0; i < set.size(); ++i) reached_[i] |= set[i];
    };
    const std::size_t count =
        code_->tail().empty() ? std::min(heap + 1, code_->head().size()) : heap + 1;
    for (std::size_t take = 0; take < count; ++take) {
      const unsigned digit = code_->digit(take);
      const std::size_t rest = heap - take;
      if (rest == 0) {
        reached_[0] |= digit & leaves_none;
        break;
      }
      if ((digit & leaves_one) != 0) reached_[value[rest] / 64U] |= 1ULL << value[rest] % 64U;
      if ((digit & leaves_two) != 0) {
        merge(sets_[rest & wrap_].two_unequal);
        if (rest % 2 == 0 && (digit & unequal_parts) == 0) reached_[0] |= 1U;
      }
      if ((digit & leaves_three) != 0) {
        merge(sets_[rest & wrap_].three_unequal);
        if ((digit & unequal_parts) == 0) merge(sets_[rest & wrap_].three_with_pair);
      }
    }
    return count * (3 + (sets_.empty() ? 0 : reached_.size() / 2));
  }

  const octal_code* code_;
  unsigned bits_;
  std::size_t wrap_;  // a finite code needs only the last few sets, so they form a ring
  std::size_t next_;  // the first total whose sets are not made yet
  std::vector<sets> sets_;
  std::vector<std::uint8_t> flags_;
  bitset reached_;
};

}  // namespace takeaway::detail
