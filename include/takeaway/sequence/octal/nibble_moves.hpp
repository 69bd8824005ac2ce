// The longer moves, for AVX-512 and many planes: two loads a move, however many planes there are.
//
// With planes as its source, a move costs one load from each, and loads are what limits the speed.
// Here each heap is instead the two nibbles of its index, in two rows. A move xors them with those
// of its x. Looking the low nibble up gives the option's bit within a pair of planes, and looking
// the high one up says which pair. The sums for all planes stay in the 32 registers. With the 16
// of the other kernels, this is slower than planes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "takeaway/sequence/octal/planes.hpp"

namespace takeaway::detail {

struct nibble_move {
  std::uint32_t back;  ///< From the shortest move of its list.
  std::uint32_t low;   ///< The nibbles of x, in every byte.
  std::uint32_t high;
};

/// A place in the two rows. A rare heap has the top bit of `low` set, and so looks up nothing.
struct nibble_rows {
  std::uint8_t* low;
  std::uint8_t* high;
};

/// Adds the options in `Pairs` pairs of planes from `first_pair` on, for `length` heaps.
template <std::size_t Pairs>
struct collect_nibbles {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(std::span<const nibble_move> moves, const nibble_rows from,
                                       std::size_t length, std::size_t first_pair,
                                       const target_planes targets) {
    if constexpr (Width == 64) {
      using vector = typename lanes<Width>::vector;
      using words = typename vector_type<Width, std::uint32_t>::type;
      // Tables of 16 bytes, each four times over.
      constexpr std::uint64_t bits = 0x8040201008040201;
      constexpr std::uint64_t to_7 = 0x0706050403020100;
      constexpr std::uint64_t to_15 = to_7 + each_byte(8);
      const vector even_plane{bits, 0, bits, 0, bits, 0, bits, 0};
      const vector odd_plane = even_plane ^ bits;
      const vector nibbles{to_7, to_15, to_7, to_15, to_7, to_15, to_7, to_15};
      lanes<Width, Pairs * Width> is_pair;
      TAKEAWAY_UNROLL(9)
      for (std::size_t pair = 0; pair < Pairs; ++pair) {
        is_pair.part[pair] = ~vector{};
        keep_where_equal(is_pair.part[pair], nibbles, vector{} + each_byte(first_pair + pair));
      }
      for (std::size_t at = 0; at < length; at += Width) {
        lanes<Width, 2 * Pairs * Width> sum{};
        for (const nibble_move& move : moves) {
          words low;
          words high;
          load(low, from.low + at - move.back);
          load(high, from.high + at - move.back);
          const auto bit = reinterpret_cast<vector>(low ^ move.low);
          const auto place = reinterpret_cast<vector>(high ^ move.high);
          vector even = even_plane;
          vector odd = odd_plane;
          look_up(even, bit);
          look_up(odd, bit);
          TAKEAWAY_UNROLL(9)
          for (std::size_t pair = 0; pair < Pairs; ++pair) {
            vector here = is_pair.part[pair];
            look_up(here, place);
            sum.part[2 * pair] |= even & here;
            sum.part[2 * pair + 1] |= odd & here;
          }
        }
        TAKEAWAY_UNROLL(18)
        for (std::size_t plane = 0; plane < 2 * Pairs; ++plane) {
          if (2 * first_pair + plane >= targets.count) continue;
          or_onto(targets.data + (2 * first_pair + plane) * targets.stride + at, sum.part[plane]);
        }
      }
    }
  }
};

/// Writes the nibbles of `count` heaps from `first` on, a multiple of 64.
struct cut_into_nibbles {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const colouring colours, const std::uint8_t* value,
                                       std::size_t first, std::size_t count, const nibble_rows to) {
    if constexpr (Width == 64) {
      for (std::size_t at = 0; at < count; at += Width) {
        const indexed_heaps<Width> heaps(colours, value + first + at, first);
        store(to.low + at, (heaps.index & each_byte(15)) | (heaps.is_common ^ each_byte(1)) << 7);
        store(to.high + at, heaps.index >> 4 & each_byte(15));
      }
    }
  }
};

/// Each heap's index must be below this.
inline constexpr std::size_t most_nibble_indexes = 256;

/// How many pairs one pass collects, if `planes` are left.
constexpr std::size_t pairs_for(std::size_t planes) noexcept {
  return planes <= 6 ? 3 : planes <= 10 ? 5 : 9;
}

/// `index` may be that of a rare heap.
inline void write_nibbles(nibble_rows to, std::size_t place, std::size_t index) noexcept {
  to.low[place] = static_cast<std::uint8_t>(index % 16 | (index < most_nibble_indexes ? 0 : 0x80));
  to.high[place] = static_cast<std::uint8_t>(index / 16);
}

/// Writes the proved heaps from `first` up to `end`.
TAKEAWAY_LAZY
void read_nibbles(const chunk<Lazy>& heaps, const chunk_options<Lazy>& options, std::size_t first,
                  std::size_t end, nibble_rows to) noexcept {
  const value_store& values = *heaps.values;
  const std::size_t whole = values.width() == 1 ? (end - first) / 64 * 64 : 0;
  dispatch<cut_into_nibbles>(kernel::avx512, heaps.space.colours, values.as<std::uint8_t>(), first,
                             whole, to);
  values.visit_narrow([=, &options](const auto* value) {
    for (std::size_t heap = first + whole; heap < end; ++heap)
      write_nibbles(to, heap - first, options.index_of(value[heap], heap));
  });
}

TAKEAWAY_LAZY
TAKEAWAY_NOINLINE void apply_nibbles(std::span<const nibble_move> moves, nibble_rows from,
                                     std::size_t length, const target_planes& into) noexcept {
  for (std::size_t pair = 0, pairs = 0; 2 * pair < into.count; pair += pairs) {
    pairs = pairs_for(into.count - 2 * pair);
    if (pairs == 3) dispatch<collect_nibbles<3>>(kernel::avx512, moves, from, length, pair, into);
    if (pairs == 5) dispatch<collect_nibbles<5>>(kernel::avx512, moves, from, length, pair, into);
    if (pairs == 9) dispatch<collect_nibbles<9>>(kernel::avx512, moves, from, length, pair, into);
  }
}

}  // namespace takeaway::detail
