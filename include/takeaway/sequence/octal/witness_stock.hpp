// Moves that show, for many heaps at once, that they reach one rare value v.
//
// Keep for each value a bitmap of the heaps that have it. Take a small heap a, and an amount k that
// splits. Heap n reaches v by the split (a, n - k - a) if the heap k + a before it has the value v
// xor G(a). So that value's bitmap, shifted by k + a, is a set of heaps that reach v. Such a
// shifted bitmap is a *witness*, named by its address. One that starts on a whole byte costs a
// single load for each vector of heaps.
//
// The commoner the value of its large part is among the latest heaps, the more heaps a witness is
// likely to cover.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>

#include "takeaway/base/amounts.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/chunk_method.hpp"

namespace takeaway::detail {

// The heaps that are solved together. A chunk starts at a multiple of the least.
inline constexpr std::size_t least_chunk = 256;
inline constexpr std::size_t most_chunk = 32768;

/// Bitmaps are worked on in whole tiles of this many bytes.
inline constexpr std::size_t bitmap_tile = 256;

constexpr std::size_t whole_tiles(std::size_t heaps) noexcept {
  return (heaps + 8 * bitmap_tile - 1) / (8 * bitmap_tile) * bitmap_tile;
}

/// The heaps on which `value` is rare, as a byte of a bitmap that starts at heap `first`.
inline std::uint8_t rare_places(const colouring& colours, std::size_t value,
                                std::size_t first) noexcept {
  return static_cast<std::uint8_t>((colours.is_common(value, first) ? 0 : 0x55) |
                                   (colours.is_common(value, first + 1) ? 0 : 0xaa));
}

/// Adds the heaps that a witness covers. Two loads a byte apart agree where their shifted bits
/// overlap.
template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY void or_shifted(lanes<Width, Bytes>& sum, const std::uint8_t* data,
                                     std::size_t witness) {
  const std::uint64_t shift = witness % 8;
  TAKEAWAY_UNROLL(8)
  for (std::size_t i = 0; i < sum.count; ++i) {
    typename lanes<Width, Bytes>::vector low;
    typename lanes<Width, Bytes>::vector high;
    load(low, data + witness / 8 + i * sum.width);
    load(high, data + witness / 8 + i * sum.width + 1);
    sum.part[i] |= (low >> shift) | (high << (8 - shift));
  }
}

/// Takes the heaps that are `covered` out of `open`. False if none of them was in it.
template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY bool strike(lanes<Width, Bytes>& open, lanes<Width, Bytes>& covered) {
  TAKEAWAY_UNROLL(8)
  for (std::size_t i = 0; i < open.count; ++i) open.part[i] ^= covered.part[i] &= open.part[i];
  return any_bit(covered);
}

/// Fills `length` bytes of one tile of every value's bitmap, from its byte `from` on.
///
/// The values are first cut into one bitmap for each of their bits. Each of those then divides
/// every bitmap so far in two, so the cost is two vectors a value for each vector of heaps.
struct fill_tile {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint8_t* low_bytes,
                                       const std::uint8_t* high_bytes, std::size_t length,
                                       std::size_t bits, std::uint8_t* tile, std::size_t from,
                                       std::size_t stride) {
    using piece = lanes<Width, (std::min)(bitmap_tile, 8 * Width)>;
    std::fill_n(tile, bitmap_tile, std::uint8_t{0xff});
    alignas(64) std::array<std::uint8_t, bitmap_tile> has_bit{};
    for (std::size_t bit = 0; bit < bits; ++bit) {
      for (std::size_t at = 0; at < length; at += 8) {
        store(&has_bit[from + at],
              gather_bits<Width>((bit < 8 ? low_bytes : high_bytes) + 8 * at, bit % 8));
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
};

/// How far back the splits go whose small part has one value, in rising order.
TAKEAWAY_LAZY
class witness_distances {
 public:
  std::span<const std::uint32_t> operator[](std::size_t value) const noexcept {
    return {all_.data() + starts_[value], all_.data() + ends_[value]};
  }

  /// Gives those that are less than `depth` and multiples of `unit`. As the depth grows with each
  /// chunk, they are sorted as far as `ahead`. False if the meter stopped.
  TAKEAWAY_NOINLINE bool assign(const move_table& amounts, const value_store& values,
                                std::size_t depth, std::size_t ahead, std::size_t unit,
                                budget& meter) {
    const auto ceiling = static_cast<std::size_t>(values.ceiling());
    if (depth > sorted_ || depth < depth_ || ends_.size() != ceiling) {
      sorted_ = 0;
      if (!starts_.assign(ceiling + 2, meter) || !ends_.resize(ceiling, meter)) return false;
      // A counting sort: the first pass counts, and the second fills.
      for (std::size_t pass = 0; pass < 2; ++pass) {
        values.visit_narrow([&, next = &starts_[2 - pass], all = all_.data()](const auto* value) {
          for (std::size_t distance = unit; distance < ahead; distance += unit) {
            for (const std::size_t take : amounts.splits) {
              if (take >= distance) break;
              const std::size_t place = next[value[distance - take]]++;
              if (pass == 1) all[place] = static_cast<std::uint32_t>(distance);
            }
          }
        });
        for (std::size_t i = 1; pass == 0 && i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        if (!all_.resize(starts_.back(), meter)) return false;
      }
      std::copy_n(starts_.begin(), ceiling, ends_.begin());
      sorted_ = ahead;
    }
    depth_ = depth;
    for (std::size_t value = 0; value < ceiling; ++value) {
      std::size_t end = ends_[value];
      while (end < starts_[value + 1] && all_[end] < depth) ++end;
      ends_[value] = end;
    }
    return true;
  }

 private:
  counted_array<std::uint32_t> all_;
  counted_array<std::size_t> starts_;  // both by value
  counted_array<std::size_t> ends_;
  std::size_t depth_ = 0;
  std::size_t sorted_ = 0;
};

/// The bitmaps of the heaps of one chunk and of some before it, and how common each value is there.
TAKEAWAY_LAZY
class witness_stock {
 public:
  /// `threads` must outlive this.
  witness_stock(kernel chosen, task_runner& threads) noexcept
      : kernel_(chosen), threads_(&threads) {}

  kernel chosen_kernel() const noexcept { return kernel_; }
  task_runner& threads() const noexcept { return *threads_; }
  std::size_t ceiling() const noexcept { return counts_.size(); }

  /// Games with more values need more witnesses, and so more heaps to choose them from.
  bool set_ceiling(std::size_t higher, budget& meter) {
    depth_ = std::clamp<std::size_t>(128 * higher, tile_heaps, 32768);
    present_ = {};
    stride_ = row_stride((depth_ + most_chunk) / 8);
    return rows_.assign(higher * stride_, meter) && commonest_.assign(higher, meter) &&
           counts_.assign(higher, meter);
  }

  /// How many heaps before a chunk at `first` a witness may go back. It must set aside the smaller
  /// part, so that the parts differ and both are there.
  std::size_t depth_at(std::size_t first, std::size_t window) const noexcept {
    return (std::min)({depth_, (first - 1) / 2, window}) / 64 * 64;
  }

  /// The bitmap of `value`, from the chunk's first heap on.
  const std::uint8_t* row(std::size_t value) const noexcept {
    return data() + address(value, 0) / 8;
  }

  /// Where the bitmap of `value` starts, `distance` heaps before the chunk, in bits from `data()`.
  std::uint32_t address(std::size_t value, std::size_t distance) const noexcept {
    return static_cast<std::uint32_t>(8 * value * stride_ + depth_ - distance);
  }
  std::size_t distance_at(std::uint32_t address) const noexcept {
    return depth_ - address % (8 * stride_);
  }
  const std::uint8_t* data() const noexcept { return rows_.data(); }

  /// Enters `back` heaps before heap `first` and `count` from it on, both multiples of 64.
  void fill(const value_store& values, std::size_t first, std::size_t back, std::size_t count) {
    const std::size_t first_tile = (depth_ - back) / tile_heaps;
    const auto task = [&](std::size_t i, std::size_t /*thread*/) {
      const std::size_t start = (first_tile + i) * tile_heaps;
      fill_bits(values, first, (std::max)(start, depth_ - back),
                (std::min)(start + tile_heaps, depth_ + count));
    };
    threads_->run(whole_tiles(depth_ + count) / bitmap_tile - first_tile, task,
                  ceiling() >= least_values_to_share);
  }

  /// Enters the heaps of the chunk up to `count`, all but the last tile of them being there.
  void extend(const value_store& values, std::size_t first, std::size_t count) noexcept {
    if (count > 0)
      fill_bits(values, first, depth_ + (count - 1) / tile_heaps * tile_heaps, depth_ + count);
  }

  /// Counts the values of the latest heaps before `end`. Returns the steps that it took.
  TAKEAWAY_NOINLINE std::uint64_t count_values(const value_store& values,
                                               std::size_t end) noexcept {
    sample_ = (std::min)(end / 2, 16 * ceiling());
    std::fill(counts_.begin(), counts_.end(), std::size_t{0});
    for (std::size_t heap = end - sample_; heap < end; ++heap)
      ++counts_[static_cast<std::size_t>(values[heap])];
    std::size_t kinds = 0;  // they are sorted with the count in the high digits
    for (std::size_t each = 0; each < ceiling(); ++each) {
      if (counts_[each] != 0) commonest_[kinds++] = counts_[each] * ceiling() + each;
    }
    present_ = {commonest_.data(), kinds};
    lean_sort(present_, std::greater<>());
    for (std::size_t& each : present_) each &= ceiling() - 1;
    return sample_ + 30 * kinds;
  }

  /// How many heaps were counted, how many of them have `value`, and their values from the
  /// commonest down.
  std::size_t sample() const noexcept { return sample_; }
  std::size_t count(std::size_t value) const noexcept { return counts_[value]; }
  std::span<const std::size_t> commonest() const noexcept { return present_; }

 private:
  static constexpr std::size_t tile_heaps = 8 * bitmap_tile;
  static constexpr std::size_t least_values_to_share = 128;

  /// Fills the bits from `bit` up to `end` of every row, all in one tile, for the chunk at `first`.
  TAKEAWAY_NOINLINE void fill_bits(const value_store& values, std::size_t first, std::size_t bit,
                                   std::size_t end) noexcept {
    const std::size_t heap = first + bit - depth_;
    const std::uint8_t* low = values.as<std::uint8_t>() + heap;
    std::array<std::uint8_t, 2 * tile_heaps>
        bytes;  // of wide values: all low ones, then all high ones
    if (values.width() == 2) {
      const std::uint16_t* const value = values.as<std::uint16_t>() + heap;
      for (std::size_t word = 0; word < end - bit; word += 64) {
        // A loop of fixed length into a local array is one that compilers vectorise.
        for (std::size_t i = 0; i < 64; ++i) {
          bytes[word + i] = static_cast<std::uint8_t>(value[word + i]);
          bytes[tile_heaps + word + i] = static_cast<std::uint8_t>(value[word + i] >> 8);
        }
      }
      low = bytes.data();
    }
    dispatch<fill_tile>(kernel_, low, &bytes[tile_heaps], (end - bit) / 8,
                        static_cast<std::size_t>(std::countr_zero(ceiling())),
                        &rows_[bit / tile_heaps * bitmap_tile], bit / 8 % bitmap_tile, stride_);
  }

  kernel kernel_;
  task_runner* threads_;
  std::size_t depth_ = 0;  // the heaps before the chunk in a row
  std::size_t stride_ = 0;
  counted_array<std::uint8_t> rows_;

  std::size_t sample_ = 0;
  counted_array<std::size_t> counts_;
  counted_array<std::size_t> commonest_;
  std::span<std::size_t> present_;  // the part of it that is in use
};

}  // namespace takeaway::detail
