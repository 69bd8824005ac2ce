// Moves that show, for many heaps at once, that they reach one rare value v.
//
// Keep for each value a bitmap of the heaps that have it. Take a small heap a, and an amount k that
// splits. Heap n reaches v by the split (a, n - k - a) if the heap k + a before it has the value v
// xor G(a). So that value's bitmap, shifted by k + a, is a set of heaps that reach v. Such a
// shifted bitmap is a *witness*, named by its address. One that starts on a whole byte costs a
// single load for each vector of heaps.
//
// The commoner the value of its large part is among the latest heaps, the more heaps a witness is
// likely to cover. For a heap that no witness covers, a move is sought alone. With a reversed copy
// of the first values, the two parts of consecutive splits lie side by side in two arrays, so a
// vector tests many splits with an xor and a comparison.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "takeaway/base/amounts.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/sparse_space.hpp"

namespace takeaway::detail {

// The start and the length of a chunk are multiples of the least.
inline constexpr std::size_t least_chunk = 256;
inline constexpr std::size_t most_chunk = 32768;

/// The heaps that are solved together, and what all parts of the method work with. Their values are
/// written into the room of the store.
TAKEAWAY_LAZY
struct chunk {
  sparse_space& space;
  kernel chosen;
  chunk_method& team;

  value_store* values = nullptr;
  budget* meter = nullptr;
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t ceiling = 0;

  std::size_t value_at(std::size_t heap) const noexcept { return values->narrow_at(heap); }
};

/// Bitmaps are worked on in whole tiles of this many bytes.
inline constexpr std::size_t bitmap_tile = 256;

constexpr std::size_t whole_tiles(std::size_t heaps) noexcept {
  return (heaps + 8 * bitmap_tile - 1) / (8 * bitmap_tile) * bitmap_tile;
}

/// The heaps on which `value` is rare, as a byte of a bitmap that starts at an even heap.
inline std::uint8_t rare_places(const colouring& colours, std::size_t value) noexcept {
  return static_cast<std::uint8_t>((colours.is_common(value, 0) ? 0 : 0x55) |
                                   (colours.is_common(value, 1) ? 0 : 0xaa));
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

/// Scans `count` pairs, at least `scanned_bytes` of them, backwards from two ends. Returns how far
/// back a pair stands whose xor is `wanted`, or 0 if there is none.
struct scan_pairs {
  static constexpr std::size_t scanned_bytes = 128;

  template <std::size_t Width, class Value>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const Value* a, const Value* b, std::size_t count,
                                              Value wanted) {
    using vector = typename lanes<Width>::vector;
    constexpr std::uint64_t ones = ~std::uint64_t{0} / static_cast<Value>(~Value{0});
    constexpr std::size_t per_vector = Width / sizeof(Value);
    const std::uint64_t repeated = wanted * ones;
    std::uint64_t pattern = 0;
    load(pattern, &repeated);  // in the byte order of the other loads
    for (std::size_t read = 0; read < count;) {
      read = (std::min)(read + scanned_bytes / sizeof(Value), count);
      lanes<Width, scanned_bytes> equal;
      vector any{};
      TAKEAWAY_UNROLL(16)
      for (std::size_t i = 0; i < equal.count; ++i) {
        vector left;
        vector right;
        load(left, a - read + i * per_vector);
        load(right, b - read + i * per_vector);
        left ^= pattern;
        if constexpr (Width == 8) {
          // Only a zero item, or one above it, gains its top bit when 1 is subtracted from each.
          equal.part[i] =
              ((left ^ right) - ones) & ~(left ^ right) & ones << (8 * sizeof(Value) - 1);
        } else {
          equal.part[i] = ~vector{};
          keep_where_equal<Value>(equal.part[i], left, right);
        }
        any |= equal.part[i];
      }
      if (Width > 16 ? top_bits(any) == 0 : !any_bit(any)) continue;
      const std::array<std::uint64_t, 2> hits = top_bits(equal);
      const int zeros = hits[0] != 0 ? std::countr_zero(hits[0]) : 64 + std::countr_zero(hits[1]);
      return read - static_cast<std::size_t>(zeros) / sizeof(Value);
    }
    return 0;
  }
};

/// What both ways of proving a chunk draw on: the bitmaps of its heaps and of some before it, how
/// common each value is there, and the search for one move.
TAKEAWAY_LAZY
class witness_stock {
 public:
  struct finding {
    std::size_t distance = 0;  ///< How far back the move goes, or 0 if there is none.
    std::uint64_t steps = 0;
  };

  /// How many heaps before the chunk a witness may go back. It must set aside the smaller part, so
  /// that the parts differ and both are there.
  std::size_t depth = 0;
  /// By the value of their small part, how far back such splits go, in rising order.
  counted_array<counted_array<std::uint32_t>> distances;

  /// How many of the latest heaps were counted, how many of them have each value, and their values
  /// from the commonest down.
  std::size_t sample = 0;
  counted_array<std::size_t> counts;
  std::span<std::size_t> commonest;

  /// `heaps` must outlive this.
  explicit witness_stock(chunk<Lazy>& heaps) noexcept : chunk_(heaps), space_(heaps.space) {}

  /// Gets ready for a new chunk. False if the meter stopped.
  TAKEAWAY_NOINLINE bool prepare() {
    budget& meter = *chunk_.meter;
    const std::size_t ceiling = chunk_.ceiling;
    // Games with more values need more witnesses, and so more heaps to choose them from.
    past_ = std::clamp<std::size_t>(128 * ceiling, tile_heaps, 32768);
    stride_ = row_stride((past_ + most_chunk) / 8);
    const std::size_t deepest =
        (std::min)({past_, (chunk_.first - 1) / 2, space_.window}) / 64 * 64;
    if (ceiling != counts.size() || deepest < depth) {
      depth = 0;
      counts.cut_to(0);
      if (!rows_.assign(ceiling * stride_, meter) || !ranks_.assign(ceiling, meter) ||
          !distances.assign(ceiling, meter) || !counts.assign(ceiling, meter))
        return false;
    }
    for (; depth < deepest; ++depth) {
      for (const std::size_t take : space_.splits) {
        if (take >= depth) break;
        auto& same_part = distances[chunk_.value_at(depth - take)];
        if (!same_part.push_back(static_cast<std::uint32_t>(depth), meter)) return false;
      }
    }
    space_.note_proof(depth);
    return reverse_first_values();
  }

  const std::uint8_t* data() const noexcept { return rows_.data(); }

  /// Where the bitmap of `value` starts, `distance` heaps before the chunk, in bits from `data()`.
  std::uint32_t address(std::size_t value, std::size_t distance) const noexcept {
    return static_cast<std::uint32_t>(8 * value * stride_ + past_ - distance);
  }

  /// Enters the heaps before the chunk and its first `count`, a multiple of 64. The rest of their
  /// tile count as having the value 0.
  void fill(std::size_t count) {
    const std::size_t first_tile = (past_ - depth) / tile_heaps;
    const auto task = [&](std::size_t i, std::size_t /*thread*/) {
      fill_tile_up_to((std::min)((first_tile + i + 1) * tile_heaps, past_ + count));
    };
    chunk_.team.run(whole_tiles(past_ + count) / bitmap_tile - first_tile, task,
                    chunk_.ceiling >= least_values_to_share);
  }

  /// The same, where only the last tile is missing.
  void extend(std::size_t count) noexcept {
    if (count > 0) fill_tile_up_to(past_ + count);
  }

  TAKEAWAY_NOINLINE void count_values() noexcept {
    const std::size_t ceiling = chunk_.ceiling;
    sample = (std::min)(chunk_.first / 2, 16 * ceiling);
    std::fill(counts.begin(), counts.end(), std::size_t{0});
    for (std::size_t back = 1; back <= sample; ++back)
      ++counts[chunk_.value_at(chunk_.first - back)];
    std::size_t kinds = 0;  // they are sorted with the count in the high digits
    for (std::size_t each = 0; each < ceiling; ++each) {
      if (counts[each] != 0) ranks_[kinds++] = counts[each] * ceiling + each;
    }
    commonest = {ranks_.data(), kinds};
    lean_sort(commonest, std::greater<>());
    for (std::size_t& each : commonest) each &= ceiling - 1;
    space_.steps += sample + 30 * kinds;
  }

  /// Looks for an option of `heap` with the value `wanted`, inside the window. Short moves are
  /// tried first.
  TAKEAWAY_NOINLINE finding find(std::size_t heap, std::size_t wanted) const noexcept {
    return chunk_.values->visit_narrow([&]<class Value>(const Value* value) {
      finding result{0, space_.shrinks.size()};
      for (const std::size_t take : space_.shrinks) {
        if (value[heap - take] == wanted) return finding{take, result.steps};
      }
      const std::size_t end = (std::min)(heap / 2, space_.window - space_.most_taken) + 1;
      for (std::size_t first = 1, next = 0; first < end; first = next) {
        next = first + (std::min)(end - first, 3 * first + 1021);
        for (const std::size_t take : space_.splits) {
          const std::size_t stop = (std::min)(next, space_.largest_part(heap, take) + 1);
          const std::size_t part =
              find_part(value, heap - take, first, stop, static_cast<Value>(wanted), result.steps);
          if (part < stop) return finding{part + take, result.steps};
        }
      }
      return result;
    });
  }

 private:
  static constexpr std::size_t tile_heaps = 8 * bitmap_tile;
  static constexpr std::size_t least_values_to_share = 128;

  /// Splits beyond the reversed copy are read one by one.
  static constexpr std::size_t always_reversed = std::size_t{1} << 20;

  static constexpr std::uint64_t price_of_scan = 24;
  static constexpr std::size_t bytes_scanned_in_a_step = 48;

  /// Fills one tile of every row, up to the bit `end`.
  TAKEAWAY_NOINLINE void fill_tile_up_to(std::size_t end) noexcept {
    const value_store& values = *chunk_.values;
    const std::size_t tile = (end - 1) / tile_heaps;
    const std::size_t bit = (std::max)(tile * tile_heaps, past_ - depth);
    const std::size_t heap = chunk_.first + bit - past_;
    const std::uint8_t* low = values.as<std::uint8_t>() + heap;
    std::array<std::uint8_t, 2 * tile_heaps> bytes;  // of wide values: all low, then all high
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
    dispatch<fill_tile>(chunk_.chosen, low, &bytes[tile_heaps], (end - bit) / 8,
                        bit_length(chunk_.ceiling - 1), &rows_[tile * bitmap_tile],
                        bit / 8 % bitmap_tile, stride_);
  }

  /// A search goes all the way only for a rare heap, so the copy stops growing after the last.
  bool reverse_first_values() {
    const value_store& values = *chunk_.values;
    const std::size_t wanted =
        (std::min)({(chunk_.first + chunk_.count) / 2, chunk_.first - 1, space_.window,
                    (std::max)(space_.last_rare(), always_reversed)});
    if (wanted * values.width() > reversed_.size() || values.width() != width_) {
      width_ = values.width();
      copied_ = 0;
      if (!reversed_.assign(std::bit_ceil(wanted) * width_, *chunk_.meter)) return false;
    }
    values.visit_narrow([&]<class Value>(const Value* value) {
      auto* const end = reinterpret_cast<Value*>(reversed_.end());
      if (copied_ < wanted)
        std::reverse_copy(value + copied_ + 1, value + wanted + 1, end - wanted);
    });
    copied_ = (std::max)(copied_, wanted);
    return true;
  }

  /// A part from `first` up to `end` whose split of `total` has the value `wanted`. If there is
  /// none, it is `end` or more.
  template <class Value>
  std::size_t find_part(const Value* value, std::size_t total, std::size_t first, std::size_t end,
                        Value wanted, std::uint64_t& steps) const {
    const std::size_t scanned = (std::min)(end, copied_ + 1);
    std::size_t part = first;
    steps += price_of_scan;
    if (scanned >= first + scan_pairs::scanned_bytes / sizeof(Value)) {
      const auto* const heap_0 = reinterpret_cast<const Value*>(reversed_.end());
      const std::size_t read =
          dispatch<scan_pairs>(chunk_.chosen, heap_0 - (first - 1), value + (total + 1 - first),
                               scanned - first, wanted);
      part = read != 0 ? first + read - 1 : scanned;
      steps += (part - first) * sizeof(Value) / bytes_scanned_in_a_step;
    }
    const std::size_t by_vectors = part;
    while (part < end && (value[part] ^ value[total - part]) != wanted) ++part;
    steps += (part - by_vectors) / 2;
    return part;
  }

  chunk<Lazy>& chunk_;
  sparse_space& space_;

  counted_array<std::uint8_t> rows_;  // a bitmap for each value
  std::size_t past_ = 0;              // the heaps before the chunk in a row
  std::size_t stride_ = 0;
  counted_array<std::size_t> ranks_;  // the room of `commonest`

  // Heap a stands a places before the end, which is the end of a cache line.
  counted_array<std::uint8_t> reversed_;
  std::size_t width_ = 0;  // of a value
  std::size_t copied_ = 0;
};

}  // namespace takeaway::detail
