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

#include "takeaway/base/octal_code.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// Sets `flags[v xor common]` for the value v of each split (a, total - a) with first <= a < end.
TAKEAWAY_LAZY
TAKEAWAY_NOINLINE void mark_split_values(const value_store& values, std::size_t total,
                                         std::size_t first, std::size_t end, std::uint64_t common,
                                         std::uint8_t* flags) noexcept {
  // g++ 12 for ARM may base a read below on address 0, take that for a crash, conclude that this
  // function does nothing, and drop the calls to it. The fence, which costs nothing, prevents that.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  std::size_t a = first;
  if (values.width() == 1) {
    for (const auto* value = values.as<std::uint8_t>(); a + 8 <= end; a += 8) {
      const std::uint64_t eight =
          word_at(value + a) ^ reversed_bytes(word_at(value + total - a - 7)) ^ each_byte(common);
      TAKEAWAY_UNROLL(8)
      for (int i = 0; i < 64; i += 8) flags[(eight >> i) & 0xff] = 1;
    }
  } else if (values.width() == 2) {
    const auto* value = values.as<std::uint16_t>();
    TAKEAWAY_UNROLL(8)
    for (; a < end; ++a) flags[common ^ value[a] ^ value[total - a]] = 1;
  }
  values.visit([=](const auto* value) {
    for (std::size_t part = a; part < end; ++part)
      flags[common ^ value[part] ^ value[total - part]] = 1;
  });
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

  /// False if the meter stopped. Work is charged once it is done, so every call gets somewhere.
  bool extend(value_store& values, std::size_t size, budget& meter) {
    for (; listed_ < code_->head().size(); ++listed_) {
      if (code_->head()[listed_] != 0 && !takes_.push_back(listed_, meter)) return false;
    }
    while (values.size() < size) {
      const std::size_t heap = values.size();
      meter.report_heap(heap);
      const std::uint64_t words = values.ceiling() / 64 + 1;
      std::uint64_t steps = price::listed_heap;
      if (next_ <= heap) {
        if ((bits_ & (leaves_two | leaves_three)) != 0) {
          if (!make_room(next_, (values.ceiling() + 63) / 64, meter)) return false;
          steps += make_sets(values, next_);
        }
        ++next_;
      }
      if (next_ > heap) {
        if (!reached_.assign(words, meter)) return false;
        steps += mark_options(values, heap);
        std::size_t word = 0;
        while (~reached_[word] == 0) ++word;
        const auto least = 64 * word + static_cast<std::size_t>(std::countr_one(reached_[word]));
        if (!values.push_back(least, meter)) return false;
      }
      if (!meter.charge(steps)) return false;
    }
    return true;
  }

 private:
  /// The sets of one total stand side by side, in this order.
  enum kind : std::size_t { two_unequal, three_unequal, three_with_pair };
  struct place {
    std::size_t start;
    std::size_t words;  ///< In each set.
  };

  std::uint64_t* set_of(std::size_t total, kind which) const noexcept {
    const place& at = places_[total & wrap_];
    return &words_[at.start + which * at.words];
  }

  /// A total takes over the place of the one that it follows in the ring, if that is as long.
  TAKEAWAY_NOINLINE bool make_room(std::size_t total, std::uint64_t words, budget& meter) {
    const std::size_t turn = total & wrap_;
    if (!flags_.resize(saturating_product(words, 64), meter)) return false;
    if (turn >= places_.size() && !places_.resize(turn + 1, meter)) return false;
    if (places_[turn].words == words) return true;
    const std::size_t start = words_.size();
    if (!words_.resize(start + ((bits_ & leaves_three) == 0 ? 1 : 3) * words, meter)) return false;
    places_[turn] = {start, static_cast<std::size_t>(words)};
    return true;
  }

  /// Moves the flags into a set.
  TAKEAWAY_NOINLINE void pack_flags(std::uint64_t* set) noexcept {
    for (std::size_t i = 0; i < flags_.size(); i += 64) *set++ = gather_bits<8>(&flags_[i], 0);
    std::fill(flags_.begin(), flags_.end(), std::uint8_t{0});
  }

  /// Returns the steps that it took.
  std::uint64_t make_sets(const value_store& values, std::size_t total) noexcept {
    mark_split_values<Lazy>(values, total, 1, (total + 1) / 2, 0, flags_.data());
    pack_flags(set_of(total, two_unequal));
    if ((bits_ & leaves_three) == 0) return total / 3;
    for (std::size_t a = 1; 3 * a <= total; ++a) {
      mark_split_values<Lazy>(values, total - a, a + 1, (total - a + 1) / 2, values[a],
                              flags_.data());
    }
    pack_flags(set_of(total, three_unequal));
    // Two equal parts cancel, and leave the value of the third.
    for (std::size_t a = 1; 2 * a < total; ++a)
      flags_[static_cast<std::size_t>(values[total - 2 * a])] = 1;
    pack_flags(set_of(total, three_with_pair));
    return total / 3 + std::uint64_t{total} * total / 18;
  }

  /// Returns the steps that it took.
  std::uint64_t mark_options(const value_store& values, std::size_t heap) noexcept {
    std::uint64_t* const reached = reached_.data();
    const auto merge = [&](std::size_t total, kind which) {
      const std::uint64_t* const set = set_of(total, which);
      for (std::size_t i = 0, words = places_[total & wrap_].words; i < words; ++i)
        reached[i] |= set[i];
    };
    const std::size_t head = code_->head().size();
    const std::size_t tail = code_->tail().size();
    std::size_t tried = 0;
    for (std::size_t turn = 0; tried < takes_.size() || tail != 0; ++tried) {
      const std::size_t take =
          tried < takes_.size() ? takes_[tried] : head + (tried - takes_.size());
      if (take > heap) break;
      const unsigned digit = take < head ? code_->head()[take] : code_->tail()[turn++];
      if (turn == tail) turn = 0;
      const std::size_t rest = heap - take;
      if (rest == 0) {
        reached[0] |= digit & leaves_none;
        break;
      }
      if ((digit & leaves_one) != 0) {
        const std::uint64_t value = values[rest];
        reached[value / 64] |= std::uint64_t{1} << value % 64;
      }
      if ((digit & leaves_two) != 0) {
        merge(rest, two_unequal);
        if (rest % 2 == 0 && (digit & unequal_parts) == 0) reached[0] |= 1U;
      }
      if ((digit & leaves_three) != 0) {
        merge(rest, three_unequal);
        if ((digit & unequal_parts) == 0) merge(rest, three_with_pair);
      }
    }
    return (tried + 1) * (3 + (places_.empty() ? 0 : reached_.size() / 2));
  }

  const octal_code* code_;
  unsigned bits_;
  std::size_t wrap_;        // a finite code needs only the last few sets, so they form a ring
  std::size_t next_;        // the first total whose sets are not made yet
  std::size_t listed_ = 0;  // the digits before the tail that have been looked at,
  counted_array<std::size_t> takes_;  // and the amounts of those that are not 0
  counted_array<place> places_;       // by total
  counted_array<std::uint64_t> words_;
  counted_array<std::uint8_t> flags_;
  counted_array<std::uint64_t> reached_;  // with a spare bit for the ceiling
};

}  // namespace takeaway::detail
