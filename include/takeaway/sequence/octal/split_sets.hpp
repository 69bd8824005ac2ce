// Any octal or hexadecimal code, with no assumption about its values.
//
// The values of the splits of m tokens form a set that does not depend on how many were taken
// first. Each set is made once, as a bitset, and every digit that splits then reuses it. So a code
// with thousands of digits costs little more than a code with one.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/base/octal_code.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// Sets `flags[v xor common]` for the value v of each split (a, total - a) with first <= a < end.
template <class Value>
void mark_split_values(const Value* value, std::size_t total, std::size_t first, std::size_t end,
                       std::uint64_t common, std::uint8_t* flags) noexcept {
  // g++ 12 for ARM may base a read below on address 0, take that for a crash, conclude that this
  // function does nothing, and drop the calls to it. The fence, which costs nothing, prevents that.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  std::size_t a = first;
  if constexpr (sizeof(Value) == 1) {
    for (; a + 8 <= end; a += 8) {
      std::uint64_t rising = 0;
      std::uint64_t falling = 0;
      load(rising, value + a);
      load(falling, value + total - a - 7);
      const std::uint64_t eight = rising ^ reversed_bytes(falling) ^ each_byte(common);
      TAKEAWAY_UNROLL(8)
      for (int i = 0; i < 64; i += 8) flags[(eight >> i) & 0xff] = 1;
    }
  }
  TAKEAWAY_UNROLL(8)
  for (; a < end; ++a) flags[common ^ value[a] ^ value[total - a]] = 1;
}

TAKEAWAY_LAZY
class split_sets {
 public:
  /// Starts at heap `first`. `code` must outlive this.
  split_sets(const octal_code& code, std::size_t first)
      : code_(&code),
        bits_(code.all_bits()),
        wrap_(code.tail().empty() ? std::bit_ceil(code.head().size()) - 1 : ~std::size_t{0}),
        next_(first - (std::min)(first, wrap_)) {}

  std::uint64_t bytes() const noexcept {
    return sets_.size() *
           ((bits_ & leaves_three) == 0 ? 16 * reached_.size() + 96 : 24 * reached_.size() + 128);
  }

  /// The steps for the set of the splits of `total` tokens in two.
  static std::uint64_t price_of_two_parts(std::size_t total) noexcept { return total / 3; }

  /// False if the meter stopped. Work is charged once it is done, so every call gets somewhere.
  bool extend(value_store& values, std::size_t size, budget& meter) {
    while (values.size() < size) {
      const std::size_t heap = values.size();
      meter.report_heap(heap);
      if (!meter.can_hold(values.bytes() + bytes() + values.ceiling())) return false;
      const auto ceiling = static_cast<std::size_t>(values.ceiling());
      std::uint64_t steps = 0;
      if (next_ <= heap) {
        values.visit([&](const auto* value) { steps = make_sets(value, next_++, ceiling); });
      }
      if (next_ > heap) {
        reached_.assign(ceiling / 64 + 1, 0);
        values.visit([&](const auto* value) { steps += mark_options(value, heap); });
        std::size_t word = 0;
        while (~reached_[word] == 0 && word + 1 < reached_.size()) ++word;
        const auto least = 64 * word + static_cast<std::size_t>(std::countr_one(reached_[word]));
        if (!values.push_back(least, meter)) return false;
      }
      if (!meter.charge(price::listed_heap + steps)) return false;
    }
    return true;
  }

 private:
  using bitset = std::vector<std::uint64_t>;
  struct sets {
    bitset two_unequal;
    bitset three_unequal;
    bitset three_with_pair;
  };

  /// Moves the flags into a bitset.
  void pack_flags(bitset& set) {
    set.resize(flags_.size() / 64);
    for (std::size_t i = 0; i < set.size(); ++i) set[i] = gather_bits<8>(&flags_[64 * i], 0);
    std::fill(flags_.begin(), flags_.end(), std::uint8_t{0});
  }

  /// Returns the steps that it took.
  template <class Value>
  std::uint64_t make_sets(const Value* value, std::size_t total, std::size_t ceiling) {
    if ((bits_ & (leaves_two | leaves_three)) == 0) return 0;
    flags_.resize(std::max<std::size_t>(ceiling, 64));
    if (sets_.size() <= (total & wrap_)) sets_.resize((total & wrap_) + 1);
    sets& made = sets_[total & wrap_];
    mark_split_values(value, total, 1, (total + 1) / 2, 0, flags_.data());
    pack_flags(made.two_unequal);
    if ((bits_ & leaves_three) == 0) return price_of_two_parts(total);
    for (std::size_t a = 1; 3 * a <= total; ++a) {
      mark_split_values(value, total - a, a + 1, (total - a + 1) / 2, value[a], flags_.data());
    }
    pack_flags(made.three_unequal);
    // Two equal parts cancel, and leave the value of the third.
    for (std::size_t a = 1; 2 * a < total; ++a)
      flags_[static_cast<std::size_t>(value[total - 2 * a])] = 1;
    pack_flags(made.three_with_pair);
    return price_of_two_parts(total) + std::uint64_t{total} * total / 18;
  }

  /// Returns the steps that it took.
  template <class Value>
  std::uint64_t mark_options(const Value* value, std::size_t heap) noexcept {
    const auto merge = [this](const bitset& set) {
      for (std::size_t i = 0; i < set.size(); ++i) reached_[i] |= set[i];
    };
    const std::size_t count =
        code_->tail().empty() ? (std::min)(heap + 1, code_->head().size()) : heap + 1;
    for (std::size_t take = 0; take < count; ++take) {
      const unsigned digit = code_->digit(take);
      const std::size_t rest = heap - take;
      if (rest == 0) {
        reached_[0] |= digit & leaves_none;
        break;
      }
      if ((digit & leaves_one) != 0)
        reached_[static_cast<std::size_t>(value[rest] / 64U)] |= 1ULL << value[rest] % 64U;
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
