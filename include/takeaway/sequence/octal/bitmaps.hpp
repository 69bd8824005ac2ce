// For each value, a bitmap of the heaps that have it: those of one chunk, and some before it.
//
// The values are first cut into one bitmap for each of their bits. Each of those then divides every
// bitmap so far in two, so the cost is two vectors a value for each vector of heaps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "takeaway/platform/threads.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/layout.hpp"

namespace takeaway::detail {

/// Bitmaps are worked on in whole tiles of this many bytes.
inline constexpr std::size_t bitmap_tile = 256;

constexpr std::size_t whole_tiles(std::size_t heaps) noexcept {
  return (heaps + 8 * bitmap_tile - 1) / (8 * bitmap_tile) * bitmap_tile;
}

TAKEAWAY_LAZY
class bitmaps {
 public:
  /// Games with more values need more witnesses, and so more heaps to choose them from.
  static std::size_t depth_for(std::size_t ceiling) noexcept {
    return std::clamp<std::size_t>(128 * ceiling, 8 * bitmap_tile, 32768);
  }

  /// `threads` must outlive this.
  bitmaps(std::size_t ceiling, kernel chosen, thread_pool<Lazy>& threads)
      : kernel_(chosen),
        threads_(&threads),
        depth_(depth_for(ceiling)),
        bits_(static_cast<std::size_t>(std::countr_zero(ceiling))),
        rows_(ceiling, (depth_ + most_chunk) / 8) {}

  static std::uint64_t bytes_for(std::size_t ceiling) noexcept {
    return std::uint64_t{ceiling} * (depth_for(ceiling) + most_chunk) / 8;
  }

  /// How many heaps before a chunk at `first` a witness may go back. It must set aside the smaller
  /// part, so that the parts differ and both are there.
  std::size_t depth_at(std::size_t first) const noexcept {
    return (std::min)(depth_, (first - 1) / 2) / 64 * 64;
  }

  /// The bitmap of `value`, from the chunk's first heap on.
  const std::uint8_t* row(std::size_t value) const noexcept { return rows_[value] + depth_ / 8; }

  /// Where the bitmap of `value` starts, `distance` heaps before the chunk, in bits from `data()`.
  std::uint32_t address(std::size_t value, std::size_t distance) const noexcept {
    return static_cast<std::uint32_t>(8 * value * rows_.stride() + depth_ - distance);
  }
  std::size_t distance_at(std::uint32_t address) const noexcept {
    return depth_ - address % (8 * rows_.stride());
  }
  const std::uint8_t* data() const noexcept { return rows_[0]; }

  /// Enters `back` heaps before heap `first` and `count` from it on, both multiples of 64.
  void fill(const value_store& values, std::size_t first, std::size_t back, std::size_t count) {
    const std::size_t first_tile = (depth_ - back) / tile_heaps;
    const auto task = [&](std::size_t i, std::size_t /*thread*/) {
      const std::size_t start = (first_tile + i) * tile_heaps;
      fill_bits(values, first, (std::max)(start, depth_ - back),
                (std::min)(start + tile_heaps, depth_ + count));
    };
    threads_->run(whole_tiles(depth_ + count) / bitmap_tile - first_tile, task,
                  bits_ >= least_bits_to_share);
  }

  /// Enters the heaps of the chunk up to `count`, all but the last tile of them being there.
  void extend(const value_store& values, std::size_t first, std::size_t count) noexcept {
    if (count > 0)
      fill_bits(values, first, depth_ + (count - 1) / tile_heaps * tile_heaps, depth_ + count);
  }

 private:
  static constexpr std::size_t tile_heaps = 8 * bitmap_tile;
  static constexpr std::size_t least_bits_to_share = 7;

  /// Fills the bits from `bit` up to `end` of every row, all in one tile, for the chunk at `first`.
  void fill_bits(const value_store& values, std::size_t first, std::size_t bit,
                 std::size_t end) noexcept {
    values.visit_narrow([&](const auto* value) {
      dispatch<fill_tile>(kernel_, value + (first + bit - depth_), (end - bit) / 8, bits_,
                          rows_[0] + bit / tile_heaps * bitmap_tile, bit / 8 % bitmap_tile,
                          rows_.stride());
    });
  }

  /// Fills `length` bytes of one tile of every row, from its byte `from` on.
  struct fill_tile {
    template <std::size_t Width, class Value>
    TAKEAWAY_VECTOR_BODY static void run(const Value* values, std::size_t length, std::size_t bits,
                                         std::uint8_t* tile, std::size_t from, std::size_t stride) {
      using piece = lanes<Width, (std::min)(bitmap_tile, 8 * Width)>;
      std::fill_n(tile, bitmap_tile, std::uint8_t{0xff});
      alignas(64) std::array<std::uint8_t, bitmap_tile> has_bit{};
      for (std::size_t bit = 0; bit < bits; ++bit) {
        for (std::size_t at = 0; at < length; at += 8) {
          store(&has_bit[from + at], bit_of_each<Width>(values + 8 * at, bit));
        }
        for (std::size_t at = 0; at < bitmap_tile; at += sizeof(piece)) {
          piece set{};
          or_into(set, &has_bit[at]);
          for (std::size_t value = 0; value < std::size_t{1} << bit; ++value) {
            std::uint8_t* without = tile + value * stride + at;
            TAKEAWAY_UNROLL(8)
            for (std::size_t i = 0; i < piece::count; ++i) {
              typename piece::vector heaps;
              load(heaps, without + i * piece::width);
              store(without + i * piece::width, heaps & ~set.part[i]);
              store(without + i * piece::width + (stride << bit), heaps & set.part[i]);
            }
          }
        }
      }
    }

    template <std::size_t Width, class Value>
    TAKEAWAY_VECTOR_BODY static std::uint64_t bit_of_each(const Value* values, std::size_t bit) {
      if constexpr (sizeof(Value) == 1) {
        return gather_bits<Width>(values, bit);
      } else {
        std::array<std::uint8_t, 64> bytes{};
        for (std::size_t i = 0; i < 64; ++i) {
          bytes[i] = static_cast<std::uint8_t>(bit < 8 ? values[i] : values[i] >> 8);
        }
        return gather_bits<Width>(bytes.data(), bit % 8);
      }
    }
  };

  kernel kernel_;
  thread_pool<Lazy>* threads_;
  std::size_t depth_;
  std::size_t bits_;
  byte_rows rows_;
};

}  // namespace takeaway::detail
