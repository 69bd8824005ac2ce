// The longer moves, applied from planes that hold the heaps themselves, a vector of heaps at a
// time.
//
// Write each heap as a set with one member, its index, in planes like those of the options
// (planes.hpp). For a run of heaps no longer than d, the options of the move "go back d heaps and
// xor with x" are then the same cells d places back. The high bits of x say which plane they land
// in, and its low bits permute each cell. That permutation commutes with or, so it is done once for
// all moves with the same x.
//
// An outlier has no bit in those planes, and offers what it gives to later heaps one move at a
// time. With AVX-512 the heaps may be held as nibbles instead (nibble_moves.hpp).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "takeaway/sequence/octal/nibble_moves.hpp"

namespace takeaway::detail {

/// Moves of similar length, in the order that needs the fewest permutations.
TAKEAWAY_LAZY
struct move_band {
  /// The moves with one x.
  struct group {
    std::uint32_t size;
    std::uint32_t turn;  ///< The xor that leads on to the next group's x.
  };
  /// The groups with the same high bits of x.
  struct family {
    std::size_t high;
    const std::uint32_t* offsets;  ///< Of all its moves: in bytes, back from the band's shortest.
    const group* first;
    const group* end;
  };

  std::size_t first_row = 0;  ///< Of the planes that it reads.
  std::size_t size = 0;
  std::size_t shortest = 0;
  std::size_t longest = 0;
  counted_array<std::uint32_t> offsets;
  counted_array<group> groups;
  counted_array<family> families;
  counted_array<nibble_move> by_nibbles;  ///< In place of those three.

  /// `moves` is in rising order, with indexes for x. False if the meter stopped.
  TAKEAWAY_NOINLINE bool assign(move_span moves, const plane_layout& layout, budget& meter) {
    size = moves.size();
    shortest = moves.empty() ? 0 : moves.front().distance;
    longest = moves.empty() ? 0 : moves.back().distance;
    if (moves.empty()) return true;
    if (layout.by_nibbles) {
      if (!by_nibbles.resize(size, meter)) return false;
      for (nibble_move* next = by_nibbles.data(); const xor_move& move : moves) {
        *next++ = {static_cast<std::uint32_t>(move.distance - shortest),
                   static_cast<std::uint32_t>(each_byte(move.x % 16)),
                   static_cast<std::uint32_t>(each_byte(move.x / 16))};
      }
      return true;
    }
    families.cut_to(0);
    const std::size_t bits = layout.cell_bits();
    const std::size_t xors = std::bit_ceil(layout.indexes());
    counted_array<std::uint32_t> by_x;  // at first how many moves have it, and then where they go
    if (!by_x.assign(xors, meter) || !offsets.resize(size, meter) ||
        !groups.resize((std::min)(size, xors), meter))
      return false;
    for (const xor_move& move : moves) {
      if (move.x < xors) ++by_x[move.x];
    }
    std::uint32_t placed = 0;
    group* end = groups.data();
    for (std::size_t high = 0; high < xors / bits; ++high) {
      family next{high, offsets.data() + placed, end, end};
      // Backwards through the Gray code, most turns are one bit, and the last leads to x = 0.
      for (auto rank = static_cast<std::uint32_t>(bits); rank-- > 0;) {
        const std::uint32_t low = rank ^ rank / 2;
        const std::uint32_t count = std::exchange(by_x[high * bits + low], placed);
        if (count == 0) continue;
        if (end != next.first) (end - 1)->turn ^= low;
        *end++ = {count, low};
        placed += count;
      }
      next.end = end;
      if (end != next.first && !families.push_back(next, meter)) return false;
    }
    for (const xor_move& move : moves) {
      if (move.x < xors)
        offsets[by_x[move.x]++] =
            static_cast<std::uint32_t>((move.distance - shortest) * layout.cell);
    }
    return true;
  }
};

/// Adds the options that a band finds in one source plane, for `length` bytes of cells, a multiple
/// of `Run`. `source` is the cell that the band's shortest move reaches from the first heap.
template <std::size_t Run>
struct collect_options {
  template <std::size_t Width, class Band>
  TAKEAWAY_VECTOR_BODY static void run(const Band& band, std::size_t plane,
                                       const std::uint8_t* source, std::size_t length,
                                       const target_planes targets) {
    using tile = lanes<Width, (std::min)(Run, 8 * Width)>;
    for (std::size_t done = 0; done < length; done += sizeof(tile)) {
      for (const auto& family : band.families) {
        const std::size_t target = plane ^ family.high;
        if (target >= targets.count) continue;
        tile sum{};
        const std::uint32_t* offset = family.offsets;
        for (const auto* group = family.first; group != family.end; ++group) {
          for (const auto* end = offset + group->size; offset != end; ++offset)
            or_into(sum, source + done - *offset);
          for (std::size_t turn = group->turn; turn != 0; turn &= turn - 1) {
            swap_bits(sum, static_cast<std::size_t>(std::countr_zero(turn)));
          }
        }
        or_onto(targets.data + target * targets.stride + done, sum);
      }
    }
  }

  /// Moves bit b of every word to bit b xor 2^power.
  template <class Tile>
  TAKEAWAY_VECTOR_BODY static void swap_bits(Tile& sum, std::size_t power) {
    const std::uint64_t low = lower_halves[power];
    const std::uint64_t shift = std::uint64_t{1} << power;
    TAKEAWAY_UNROLL(8)
    for (auto& part : sum.part) part = ((part >> shift) & low) | ((part & low) << shift);
  }

  static constexpr std::array<std::uint64_t, 6> lower_halves{
      each_byte(0x55),    each_byte(0x33),    each_byte(0x0f),
      0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
};

/// Places are counted in bytes from the cell of the chunk's first heap.
TAKEAWAY_LAZY
class plane_moves {
 public:
  /// A rare heap gives one move for each amount that splits, all with the same x. So where there
  /// are several, the planes are first ored with themselves, shifted by each amount. On those
  /// *folded* planes a rare heap is one move. The moves of a stride or more then use them.
  static bool folds(const sparse_space& space, const plane_layout& layout) noexcept {
    return space.splits.size() > 1 && space.most_taken < step_bytes / 8 && !layout.by_nibbles;
  }

  /// The steps for 16 heaps.
  static std::uint64_t price(const sparse_space& space, const plane_layout& layout) noexcept {
    const std::uint64_t moves = folds(space, layout) ? space.rare_heaps.size() : space.move_count();
    if (layout.by_nibbles) {
      const std::size_t second_pass = layout.planes > 18 ? 4 + pairs_for(layout.planes - 18) : 0;
      return moves * (4 + pairs_for(layout.planes) + second_pass) / 15;
    }
    // Each group of distant moves has its planes made anew, at the price of about ten moves.
    const std::uint64_t distant = (std::min)(between(space.rare_heaps, most_chunk, SIZE_MAX).size(),
                                             space.last_rare() / most_chunk);
    return moves * layout.cell * layout.planes / 7 +
           distant * (layout.cell == 1 ? 10 * layout.planes / 7 : 32);
  }

  /// The first two arguments must outlive this.
  plane_moves(chunk<Lazy>& heaps, chunk_options<Lazy>& options, const plane_layout& layout) noexcept
      : chunk_(heaps), options_(options), layout_(layout) {}

  /// The heaps themselves, in one plane. `at` wraps round for a place before the chunk.
  std::uint8_t* sources(std::size_t plane, std::size_t at) const noexcept {
    return &rows_[plane * stride_ + past_ + at];
  }

  /// `moves` are the common moves, and must stay. False if the meter stopped, here and in `start`.
  TAKEAWAY_COLD bool make_plan(move_span moves) {
    const sparse_space& space = chunk_.space;
    budget& meter = *chunk_.meter;
    const std::size_t step = step_ / layout_.cell;
    const std::size_t stride = stride_bytes / layout_.cell;
    const std::size_t two_blocks = 2 * block_bytes / layout_.cell;
    const auto plan = [&](move_band<Lazy>& band, move_span from, std::size_t shortest,
                          std::size_t end) {
      return band.assign(between(from, shortest, end), layout_, meter);
    };
    moves_ = long_moves_ = moves;
    const bool is_folded = folds(space, layout_);
    if (is_folded) {
      if (!folded_.resize(space.splits.size() + space.rare_heaps.size(), meter)) return false;
      xor_move* next = folded_.data();
      for (const std::size_t take : space.splits) *next++ = {take, 0};
      if (!fold_.assign({folded_.data(), next}, layout_, meter)) return false;
      long_moves_ = {next, folded_.end()};
      by_stride_.first_row = by_block_.first_row = distant_.first_row = planes_;
      for (const xor_move& rare : space.rare_heaps)
        *next++ = {rare.distance, space.colours.index_of(rare.x)};
    }
    return rows_.resize((is_folded || layout_.by_nibbles ? 2 : 1) * planes_ * stride_, meter) &&
           plan(by_piece_, moves, layout_.in_turn(), step) &&
           plan(by_step_, moves, step, stride + (is_folded ? space.most_taken : 0)) &&
           plan(by_stride_, long_moves_, stride, two_blocks) &&
           plan(by_block_, long_moves_, two_blocks, most_chunk);
  }

  /// Applies the *distant* moves, which reach only heaps before the chunk, and takes in the earlier
  /// heaps that the others reach.
  bool start() {
    const move_span distant = between(long_moves_, most_chunk, SIZE_MAX);
    for (auto first = distant.begin(), end = first; first != distant.end(); first = end) {
      // Each group has its heaps read anew, so moves share one if they read the same heaps.
      for (++end; end != distant.end() && end->distance - first->distance < most_chunk; ++end) {
        if (end->distance - (end - 1)->distance >= chunk_.count) break;
      }
      if (!distant_.assign({first, end}, layout_, *chunk_.meter)) return false;
      read_heaps(distant_.shortest, distant_.longest - distant_.shortest);
      for (std::size_t plane = 0; plane < planes_; ++plane)
        collect(distant_, plane, cells(distant_.shortest), cells(chunk_.count), options_.from(0));
    }
    read_heaps(0, (std::max)({by_piece_.longest, by_step_.longest, by_stride_.longest,
                              by_block_.longest}));
    return true;
  }

  /// Takes in the common heap at `place` of the chunk, counted in heaps.
  void enter(std::size_t place, std::size_t index) noexcept {
    if (layout_.by_nibbles) {
      write_nibbles({sources(0, 0), sources(1, 0)}, place, index);
    } else if (index < layout_.indexes()) [[likely]] {
      sources(0, cells(place))[layout_.byte_for(index, stride_)] = bit_for(index);
    } else {
      options_.offer(chunk_.first + place, index, moves_);
    }
  }

  /// Applies the moves that are due before the heaps from `at` on are solved in turn.
  void collect_due(std::size_t at) noexcept {
    const bool starts_stride = at % stride_bytes == 0;
    if (starts_stride && at % block_bytes != 0) fold(at - stride_bytes, stride_bytes);
    // A vector of nibbles is longer than a piece. That does no harm, as the heaps that are not
    // solved yet give nothing.
    if (layout_.by_nibbles && at % step_ != 0)
      return collect(by_piece_, 0, at - piece_bytes, step_, options_.from(at - piece_bytes));
    const target_planes into = options_.from(at);
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      collect(by_piece_, plane, at, piece_bytes, into);
      if (at % step_ == 0) collect(by_step_, plane, at, step_, into);
      if (starts_stride) collect(by_stride_, plane, at, stride_bytes, into);
    }
  }

  /// Applies the moves that pass over a whole block to the `length` bytes at `at`. They need
  /// nothing of the block before, so meanwhile the calling thread can `solve` that.
  void collect_block(std::size_t at, std::size_t length, bool guesses, function_ref<void()> solve) {
    // Early witnesses can use the threads only if these moves leave them free.
    const std::size_t loads = (layout_.by_nibbles ? 5 : planes_) * by_block_.size;
    const bool shares = loads > (guesses ? 1 : 20) * least_loads_to_share;
    // A task takes a plane, or else a vector of heaps, which no offer can reach while guessing.
    const bool in_place = layout_.by_nibbles && guesses;
    const auto task = [&](std::size_t i, std::size_t thread) {
      if (i == 0) solve();
      target_planes into = options_.block_for(in_place ? 0 : thread, at);
      if (layout_.by_nibbles) {
        into.data += i * step_;
        collect(by_block_, 0, at + i * step_, step_, into);
      } else if (i > 0) {
        collect(by_block_, i - 1, at, length, into);
      }
    };
    chunk_.team.run(layout_.by_nibbles ? length / step_ : 1 + planes_, task, shares);
    if (at > 0) fold(at - stride_bytes, stride_bytes);
    if (shares && !in_place) options_.merge_block(at, length);
  }

 private:
  static constexpr std::size_t least_loads_to_share = 500;

  std::size_t cells(std::size_t heaps) const noexcept { return heaps * layout_.cell; }

  void collect(const move_band<Lazy>& band, std::size_t plane, std::size_t at, std::size_t length,
               const target_planes& into) const noexcept {
    if (band.size == 0) return;
    std::uint8_t* const source = sources(band.first_row + plane, at - cells(band.shortest));
    if (layout_.by_nibbles) {
      apply_nibbles<Lazy>(band.by_nibbles, {source, source + stride_}, length, into);
    } else if (length == piece_bytes) {
      dispatch<collect_options<piece_bytes>>(chunk_.chosen, band, plane, source, length, into);
    } else if (length == step_bytes) {
      dispatch<collect_options<step_bytes>>(chunk_.chosen, band, plane, source, length, into);
    } else if (length % (2 * stride_bytes) == 0) {
      dispatch<collect_options<2 * stride_bytes>>(chunk_.chosen, band, plane, source, length, into);
    } else {
      dispatch<collect_options<stride_bytes>>(chunk_.chosen, band, plane, source, length, into);
    }
  }

  TAKEAWAY_NOINLINE void fold(std::size_t at, std::size_t length) noexcept {
    for (std::size_t plane = 0; plane < planes_ && fold_.size != 0; ++plane) {
      std::memset(sources(planes_ + plane, at), 0, length);
      collect(fold_, plane, at, length, {sources(planes_, at), stride_, planes_});
    }
  }

  /// Fills the planes with the proved heaps, moved on by `shift`, from `back` heaps before the
  /// chunk to its end. Outliers make their offers for the moves that reach so far.
  TAKEAWAY_NOINLINE void read_heaps(std::size_t shift, std::size_t back) noexcept {
    const std::size_t before = (cells(back) + stride_bytes - 1) / stride_bytes * stride_bytes;
    const std::size_t margin = (before + step_bytes) / layout_.cell;  // folding looks further back
    std::uint8_t* start = sources(0, 0 - cells(margin));
    for (std::size_t plane = 0; plane < planes_; ++plane)
      std::memset(start + plane * stride_, layout_.by_nibbles ? 0x80 : 0,
                  cells(margin + chunk_.count));
    const std::size_t last = chunk_.first + chunk_.count;
    const std::size_t heap = chunk_.first - (std::min)(chunk_.first - 1, shift + margin);
    const std::size_t end = (std::min)(chunk_.first, last - (std::min)(last, shift));
    if (heap < end) {
      start += cells(heap + shift + margin - chunk_.first);
      layout_.by_nibbles ? read_nibbles(chunk_, options_, heap, end, {start, start + stride_})
                         : options_.mark(heap, end, 0, {start, stride_, planes_},
                                         between(moves_, shift, shift + margin));
    }
    fold(0 - before, before + (shift == 0 ? 0 : cells(chunk_.count)));
  }

  chunk<Lazy>& chunk_;
  chunk_options<Lazy>& options_;
  plane_layout layout_;
  std::size_t planes_ = layout_.by_nibbles ? 1 : layout_.planes;  // both nibbles count as one
  std::size_t step_ = layout_.by_nibbles ? 64 : step_bytes;

  move_span moves_;
  counted_array<xor_move> folded_;  // the moves that fold, and then the rare heaps as moves
  move_span long_moves_;            // those rare heaps, or else `moves_`
  move_band<Lazy> by_piece_;
  move_band<Lazy> by_step_;
  move_band<Lazy> fold_;  // empty if the planes are not folded
  move_band<Lazy> by_stride_;
  move_band<Lazy> by_block_;
  move_band<Lazy> distant_;  // the group in hand

  std::size_t past_ = cells(most_chunk) + 2 * stride_bytes;  // the bytes before the chunk in a row
  std::size_t stride_ = row_stride(2 * past_);
  counted_array<std::uint8_t> rows_;  // the planes, and then the folded ones
};

}  // namespace takeaway::detail
