// The witnesses of one rare value, and how they are applied to a block of heaps.
//
// A witness for the value v is a split that sets aside a small heap of value v xor f and leaves a
// large heap of value f. With one bitmap of heaps for each value, a single load shows for which
// heaps of a block that happens.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/grundy/octal/layout.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

struct witness {
  std::size_t distance;  ///< From the heap back to the large heap that is left.
  std::size_t large_value;
};

struct witness_list {
  /// The block's heaps that have no witness yet, one bit each.
  alignas(64) std::array<std::uint8_t, block_size / 8> missed{};

  /// Offsets in the bitmaps, in bytes, by the bit at which they start.
  std::array<std::vector<std::uint32_t>, 8> offsets;
  std::vector<witness> near;  ///< Too near for the bitmaps, so tried heap by heap.
  std::vector<witness> far;   ///< Too far for them.

  std::size_t size = 0;         ///< How many offsets there are.
  std::size_t last_missed = 0;  ///< The last heap for which a split had to be sought.

  bool misses(std::size_t place) const noexcept {
    return ((unsigned{missed[place / 8]} >> place % 8) & 1U) != 0;
  }

  bool misses_any() const noexcept {
    std::uint64_t any = 0;
    TAKEAWAY_UNROLL(8)
    for (std::size_t at = 0; at < missed.size(); at += 8) or_into(any, &missed[at]);
    return any != 0;
  }

  /// Clears from `missed` the bits that stand at `bytes`, from bit `bit` on.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY void cover(const std::uint8_t* bytes, std::size_t bit) noexcept {
    using bits = lanes<Width, block_size / 8>;
    TAKEAWAY_UNROLL(8)
    for (std::size_t at = 0; at < missed.size(); at += bits::width) {
      typename bits::vector low;
      typename bits::vector high;
      typename bits::vector left;
      load(low, bytes + at);
      load(high, bytes + at + 1);
      load(left, &missed[at]);
      left &= ~((low >> bit) | (high << (8 - bit)));
      store(&missed[at], left);
    }
  }
};

/// Clears from `list->missed` the heaps that its witnesses cover, and returns how many it read.
/// Witnesses that start at the same bit are gathered first and shifted once.
struct apply_witnesses {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(witness_list* list, const std::uint8_t* bitmaps) {
    using bits = lanes<Width, block_size / 8>;
    std::array<std::array<std::uint8_t, 2 * sizeof(bits)>, 8> gathered;
    std::size_t read = 0;
    for (std::size_t bit = 0; bit < 8; ++bit) {
      bits sum{};
      std::uint8_t last = 0;
      TAKEAWAY_UNROLL(2)
      for (const std::uint32_t offset : list->offsets[bit]) {
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < bits::count; ++i) {
          or_into(sum.part[i], bitmaps + offset + i * bits::width);
        }
        last |= bitmaps[offset + sizeof(bits)];
      }
      TAKEAWAY_UNROLL(8)
      for (std::size_t i = 0; i < bits::count; ++i) {
        store(&gathered[bit][i * bits::width], sum.part[i]);
      }
      gathered[bit][sizeof(bits)] = last;
      read += list->offsets[bit].size();
    }
    for (std::size_t bit = 0; bit < 8; ++bit) list->cover<Width>(gathered[bit].data(), bit);
    return read;
  }
};

}  // namespace takeaway::detail
