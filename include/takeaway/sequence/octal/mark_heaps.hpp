// Enters a run of heaps in planes (layout.hpp) by their values.
//
// Where values and cells are single bytes, the colour and the index of each value are worked out in
// its own byte of a vector, as colouring.hpp does for one. Otherwise a table gives them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/layout.hpp"

namespace takeaway::detail {

/// The heaps of one vector, a byte each.
template <std::size_t Width>
struct indexed_heaps {
  typename lanes<Width>::vector is_common;  ///< 1 or 0.
  typename lanes<Width>::vector index;

  TAKEAWAY_VECTOR_BODY indexed_heaps(const colouring& colours, const std::uint8_t* value,
                                     std::size_t first) noexcept {
    const std::uint64_t zero_is_common =
        (colours.is_common(0, first) ? 0x0001000100010001U : 0) |
        (colours.is_common(0, first + 1) ? 0x0100010001000100U : 0);
    const std::uint64_t kept = each_byte(colours.below_pivot() & 0xff);
    load(index, value);
    is_common = index & each_byte(colours.mask & 0xff);
    is_common ^= is_common >> 4;
    is_common ^= is_common >> 2;
    is_common = (is_common ^ is_common >> 1 ^ zero_is_common) & each_byte(1);
    index = (index & kept) | (index >> 1 & each_byte(0x7f) & ~kept);
  }
};

TAKEAWAY_LAZY
class heap_marker {
 public:
  /// In place of the index of a rare heap. It stays above every index after an xor.
  static constexpr std::size_t rare = 0xffff;

  /// For values below `ceiling`. `colours` must outlive this.
  TAKEAWAY_COLD heap_marker(const colouring& colours, const plane_layout& layout,
                            std::size_t ceiling, kernel chosen)
      : colours_(&colours), layout_(layout), kernel_(chosen) {
    for (std::size_t i = 0; i < 2 * ceiling; ++i) {
      index_of_.push_back(static_cast<std::uint16_t>(
          colours.is_common(i / 2, i % 2) ? colours.index_of(i / 2) : rare));
    }
  }

  std::size_t index_of(std::size_t value, std::size_t heap) const noexcept {
    return index_of_[2 * value + heap % 2];
  }
  std::size_t index_at(const value_store& values, std::size_t heap) const noexcept {
    return index_of(static_cast<std::size_t>(values[heap]), heap);
  }

  /// For each common heap from `heap` up to `end`, sets the bit of its index xor `x`, or calls
  /// `on_outlier(heap)` if the planes have no such bit. Returns the steps that it took.
  template <class OnOutlier>
  std::uint64_t mark(const value_store& values, std::size_t heap, std::size_t end, std::size_t x,
                     target_planes into, OnOutlier on_outlier) const noexcept {
    std::uint64_t steps = 0;
    const bool by_vectors = values.width() == 1 && layout_.cell == 1 && kernel_ != kernel::scalar;
    for (std::array<std::uint64_t, 32> outliers{}; by_vectors && end - heap >= 64;) {
      const std::size_t words = (std::min)((end - heap) / 64, outliers.size());
      dispatch<mark_bytes>(kernel_, *colours_, values.as<std::uint8_t>(), heap, words, x, into,
                           outliers.data());
      for (std::size_t i = 0; i < words; ++i, heap += 64, into.data += 64) {
        for (std::uint64_t word = outliers[i]; word != 0; word &= word - 1) {
          on_outlier(heap + static_cast<std::size_t>(std::countr_zero(word)));
        }
      }
      steps += words * (8 + layout_.planes);
    }
    // All is copied, as any store of a byte might change what a reference refers to.
    values.visit_narrow([=, layout = layout_, table = index_of_.data()](const auto* value) {
      std::uint8_t* cell = into.data;
      for (std::size_t each = heap; each < end; ++each, cell += layout.cell) {
        const std::size_t index = table[2U * value[each] + each % 2];
        if ((index ^ x) < layout.indexes()) [[likely]] {
          cell[layout.byte_for(index ^ x, into.stride)] |= bit_for(index ^ x);
        } else if (index != rare) {
          on_outlier(each);
        }
      }
    });
    return steps + (end - heap);
  }

 private:
  /// Marks 64 heaps for each word of `outliers`, and writes there which of them the planes lack.
  struct mark_bytes {
    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static void run(const colouring colours, const std::uint8_t* value,
                                         std::size_t first, std::size_t words, std::size_t x,
                                         const target_planes targets, std::uint64_t* outliers) {
      using vector = typename lanes<Width>::vector;
      std::fill_n(outliers, words, std::uint64_t{0});
      for (std::size_t at = 0; at < 64 * words; at += Width) {
        const indexed_heaps<Width> heaps(colours, value + first + at, first);
        const vector index = heaps.index ^ each_byte(x);
        const vector plane = index >> 3 & each_byte(0x1f);
        const vector is_outlier = (plane + each_byte(0x80 - targets.count)) & heaps.is_common << 7;
        outliers[at / 64] |= top_bits(is_outlier) << at % 64;
        vector bits = heaps.is_common;  // moved up by each of the index's three low bits in turn
        TAKEAWAY_UNROLL(3)
        for (std::uint8_t shift = 1; shift < 8; shift *= 2) {
          vector moved = bits;
          const vector digit = index & each_byte(shift);
          keep_where(moved, digit, shift);
          bits ^= moved ^ moved << shift;
        }
        for (std::size_t each = 0; each < targets.count; ++each) {
          std::uint8_t* cells = targets.data + each * targets.stride + at;
          vector own = bits;
          keep_where(own, plane, static_cast<std::uint8_t>(each));
          or_into(own, cells);
          store(cells, own);
        }
      }
    }
  };

  const colouring* colours_;
  plane_layout layout_;
  kernel kernel_;
  std::vector<std::uint16_t> index_of_;  // by 2 * value + the parity of the heap
};

}  // namespace takeaway::detail
