// The longer moves, for AVX-512 and many planes: two loads a move, however many planes there are.
//
// With planes as its source, a move costs one load from each, and loads are what limits the speed.
// Here each heap is instead the two nibbles of its index, in two rows. A move xors them with those
// of its x. Looking the low nibble up gives the option's bit within a pair of planes, and looking
// the high one up says which pair. The sums for all planes stay in the 32 registers. With the 16
// of the other kernels, this is slower than planes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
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
          std::uint8_t* cells = targets.data + (2 * first_pair + plane) * targets.stride + at;
          or_into(sum.part[plane], cells);
          store(cells, sum.part[plane]);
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

/// Places are counted in heaps from the chunk's first.
TAKEAWAY_LAZY
class nibble_moves {
 public:
  static constexpr std::size_t most_indexes = 256;

  /// The steps for 16 heaps.
  static std::uint64_t price(const sparse_space& space, const plane_layout& layout) noexcept {
    std::uint64_t a_move = 0;
    for (std::size_t done = 0; done < layout.planes; done += 2 * most_pairs)
      a_move += 4 + pairs_for(layout.planes - done);
    return space.move_count() * a_move / 15;
  }

  /// The arguments must outlive this. The other members are those of `plane_moves`.
  nibble_moves(const chunk<Lazy>& heaps, chunk_options<Lazy>& options) noexcept
      : chunk_(heaps), options_(options) {}

  TAKEAWAY_COLD bool make_plan(move_span moves) {
    budget& meter = *chunk_.meter;
    moves_ = moves;
    return rows_.resize(2 * stride, meter) &&
           by_piece_.assign(between(moves, piece_bytes, vector_heaps), meter) &&
           by_vector_.assign(between(moves, vector_heaps, 2 * block_bytes), meter) &&
           by_block_.assign(between(moves, 2 * block_bytes, most_chunk), meter);
  }

  bool start() {
    for (move_span rest = between(moves_, most_chunk, SIZE_MAX); !rest.empty();) {
      if (!distant_.assign(take_group(rest, chunk_.count), *chunk_.meter)) return false;
      read_heaps(distant_.shortest, distant_.longest - distant_.shortest);
      collect(distant_, rows(0), chunk_.count, options_.from(0));
    }
    read_heaps(0, (std::max)({by_piece_.longest, by_vector_.longest, by_block_.longest}));
    return true;
  }

  void enter(std::size_t place, std::size_t index) noexcept { write(rows(place), index); }

  /// The heaps that are not solved yet give nothing, so it does no harm that a vector is longer
  /// than the shortest of these moves.
  void collect_due(std::size_t at) noexcept {
    const std::size_t start = at - at % vector_heaps;
    collect(by_piece_, rows(start - by_piece_.shortest), vector_heaps, options_.from(start));
    if (at == start)
      collect(by_vector_, rows(at - by_vector_.shortest), vector_heaps, options_.from(at));
  }

  std::size_t block_tasks() const noexcept { return block_bytes / vector_heaps; }
  std::size_t block_loads() const noexcept { return 5 * by_block_.moves.size(); }

  void collect_block(std::size_t task, std::size_t at, std::size_t length,
                     target_planes into) noexcept {
    if (task * vector_heaps >= length) return;
    into.data += task * vector_heaps;
    collect(by_block_, rows(at + task * vector_heaps - by_block_.shortest), vector_heaps, into);
  }

 private:
  static constexpr std::size_t vector_heaps = 64;
  static constexpr std::size_t most_pairs = 9;
  static constexpr std::size_t stride = row_stride(2 * most_chunk);

  /// How many pairs one pass collects, if `planes` are left.
  static std::size_t pairs_for(std::size_t planes) noexcept {
    if (planes <= 6) return 3;
    return planes <= 10 ? 5 : most_pairs;
  }

  struct band {
    counted_array<nibble_move> moves;
    std::size_t shortest = 0;
    std::size_t longest = 0;

    TAKEAWAY_NOINLINE bool assign(move_span from, budget& meter) {
      shortest = from.empty() ? 0 : from.front().distance;
      longest = from.empty() ? 0 : from.back().distance;
      if (!moves.resize(from.size(), meter)) return false;
      for (std::size_t i = 0; i < from.size(); ++i) {
        moves[i] = {static_cast<std::uint32_t>(from[i].distance - shortest),
                    static_cast<std::uint32_t>(each_byte(from[i].x % 16)),
                    static_cast<std::uint32_t>(each_byte(from[i].x / 16))};
      }
      return true;
    }
  };

  /// `at` wraps round for a place before the chunk.
  nibble_rows rows(std::size_t at) noexcept {
    return {&rows_[most_chunk + at], &rows_[stride + most_chunk + at]};
  }

  static void write(nibble_rows to, std::size_t index) noexcept {
    *to.low = static_cast<std::uint8_t>(index % 16 | (index < most_indexes ? 0 : 0x80));
    *to.high = static_cast<std::uint8_t>(index / 16);
  }

  /// Fills the rows with the proved heaps, moved on by `shift`, from `back` heaps before the chunk
  /// to its end.
  TAKEAWAY_NOINLINE void read_heaps(std::size_t shift, std::size_t back) noexcept {
    const value_store& values = *chunk_.values;
    std::memset(rows(0 - back).low, 0x80, back + chunk_.count);
    const auto [heap, end] = heaps_moved_into(chunk_, shift, back);
    if (heap == end) return;
    const nibble_rows to = rows(heap + shift - chunk_.first);
    const std::size_t whole = values.width() == 1 ? (end - heap) / vector_heaps * vector_heaps : 0;
    dispatch<cut_into_nibbles>(kernel::avx512, chunk_.space.colours, values.as<std::uint8_t>(),
                               heap, whole, to);
    values.visit_narrow(
        [=, first = heap, count = end - heap, &options = options_](const auto* value) {
          for (std::size_t i = whole; i < count; ++i)
            write({to.low + i, to.high + i}, options.index_of(value[first + i], first + i));
        });
  }

  TAKEAWAY_NOINLINE static void collect(const band& each, nibble_rows from, std::size_t length,
                                        const target_planes& into) noexcept {
    const std::span<const nibble_move> moves = each.moves;
    for (std::size_t pair = 0; 2 * pair < into.count && !moves.empty(); pair += most_pairs) {
      const std::size_t pairs = pairs_for(into.count - 2 * pair);
      if (pairs == 3) {
        dispatch<collect_nibbles<3>>(kernel::avx512, moves, from, length, pair, into);
      } else if (pairs == 5) {
        dispatch<collect_nibbles<5>>(kernel::avx512, moves, from, length, pair, into);
      } else {
        dispatch<collect_nibbles<most_pairs>>(kernel::avx512, moves, from, length, pair, into);
      }
    }
  }

  const chunk<Lazy>& chunk_;
  chunk_options<Lazy>& options_;
  counted_array<std::uint8_t> rows_;
  move_span moves_;
  band by_piece_;
  band by_vector_;
  band by_block_;
  band distant_;  // the group in hand
};

}  // namespace takeaway::detail
