// How the options of a chunk of heaps lie in memory, and the runs of heaps that are worked on at
// once.
//
// The common values of a heap are numbered without gaps: that is their *index* (sparse_space.hpp).
// A heap's options are then a set of indexes, one bit each. These sets are cut into *planes*, with
// one *cell* of 1, 2, 4 or 8 bytes for each heap. The planes cover only the indexes that come
// often, and a heap whose index lies beyond them is an *outlier*.
//
// A move that goes back d heaps can be applied to d heaps at once. So each move is applied to the
// longest of the runs below that it passes over, and only the shortest moves heap by heap.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "takeaway/sequence/octal/witness_stock.hpp"

namespace takeaway::detail {

inline constexpr std::size_t most_plane_values = 4096;

// Runs of cells, in bytes. Each divides the next.
inline constexpr std::size_t piece_bytes = 32;
inline constexpr std::size_t step_bytes = 128;
inline constexpr std::size_t stride_bytes = least_chunk;
inline constexpr std::size_t block_bytes = 1024;

/// Either one plane whose cells are pushed (candidates.hpp), or any number of planes of bytes.
struct plane_layout {
  std::size_t cell = 0;  ///< In bytes.
  std::size_t planes = 0;
  bool is_pushed = false;
  bool by_nibbles = false;  ///< Whether they are filled as in nibble_moves.hpp.

  std::size_t cell_bits() const noexcept { return 8 * cell; }
  std::size_t indexes() const noexcept { return cell_bits() * planes; }

  /// How many heaps are solved in turn: a step's if they are pushed, or else a piece's.
  std::size_t in_turn() const noexcept { return is_pushed ? step_bytes / cell : piece_bytes; }

  /// Where the byte with an index's bit stands, counted from the heap's cell in plane 0.
  std::size_t byte_for(std::size_t index, std::size_t stride) const noexcept {
    return is_pushed ? index / 8 : index / 8 * stride;
  }

  friend bool operator==(const plane_layout&, const plane_layout&) = default;
};

/// Planes that are being filled, from one heap on.
struct target_planes {
  std::uint8_t* data;
  std::size_t stride;
  std::size_t count;
};

/// The heaps of one vector, a byte each. The colour and the index of each are worked out in its own
/// byte, as `colouring` does for one.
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

/// Marks `count` heaps from `first` on, a multiple of 64, and reports those that the planes lack.
struct mark_bytes {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const colouring colours, const std::uint8_t* value,
                                       std::size_t first, std::size_t count, std::size_t x,
                                       const target_planes targets,
                                       function_ref<void(std::size_t)> on_outlier) {
    if constexpr (Width > 8) {
      using vector = typename lanes<Width>::vector;
      for (std::size_t at = 0; at < count; at += Width) {
        const indexed_heaps<Width> heaps(colours, value + first + at, first);
        const vector index = heaps.index ^ each_byte(x);
        const vector plane = index >> 3 & each_byte(0x1f);
        vector bits = heaps.is_common;  // moved up by each of the index's three low bits in turn
        TAKEAWAY_UNROLL(3)
        for (std::uint8_t shift = 1; shift < 8; shift *= 2) {
          vector moved = bits;
          const vector digit = index & each_byte(shift);
          keep_where_equal(moved, digit, vector{} + each_byte(shift));
          bits ^= moved ^ moved << shift;
        }
        for (std::size_t each = 0; each < targets.count; ++each) {
          vector own = bits;
          keep_where_equal(own, plane, vector{} + each_byte(each));
          or_onto(targets.data + each * targets.stride + at, own);
        }
        const vector is_outlier = (plane + each_byte(0x80 - targets.count)) & heaps.is_common << 7;
        for (std::uint64_t rest = top_bits(is_outlier); rest != 0; rest &= rest - 1)
          on_outlier(first + at + static_cast<unsigned>(std::countr_zero(rest)));
      }
    }
  }
};

/// The common values that the heaps of one chunk are known to reach. Most come from
/// plane_moves.hpp. What that cannot know, a heap *offers* here, one option at a time. Places are
/// counted in bytes from the cell of the chunk's first heap.
TAKEAWAY_LAZY
class chunk_options {
 public:
  /// In place of the index of a rare heap. It stays above every index after an xor.
  static constexpr std::size_t rare = most_plane_values;

  /// `heaps` must outlive this.
  chunk_options(const chunk<Lazy>& heaps, const plane_layout& layout) noexcept
      : chunk_(heaps), space_(heaps.space), layout_(layout) {}

  /// False if the meter stopped.
  TAKEAWAY_COLD bool set_up() {
    budget& meter = *chunk_.meter;
    if (!index_of_.assign(2 * chunk_.ceiling, meter)) return false;
    for (std::size_t i = 0; i < index_of_.size(); ++i) {
      index_of_[i] = static_cast<std::uint16_t>(
          space_.colours.is_common(i / 2, i % 2) ? space_.colours.index_of(i / 2) : rare);
    }
    const std::size_t helpers = chunk_.team.threads() - 1;
    return rows_.assign(layout_.planes * stride_, meter) &&
           helpers_rows_.assign(helpers * layout_.planes * helpers_stride, meter);
  }

  target_planes from(std::size_t at) noexcept { return {&rows_[at], stride_, layout_.planes}; }

  std::size_t index_of(std::size_t value, std::size_t heap) const noexcept {
    return index_of_[2 * value + heap % 2];
  }
  std::size_t index_at(std::size_t heap) const noexcept {
    return index_of(chunk_.value_at(heap), heap);
  }

  /// Starts a new chunk.
  void start() noexcept {
    for (std::size_t plane = 0; plane < layout_.planes; ++plane)
      std::memset(&rows_[plane * stride_], 0, chunk_.count * layout_.cell);
    const move_span latest = between(space_.rare_heaps, chunk_.first - space_.most_taken, SIZE_MAX);
    for (const xor_move& each : latest) offer_shrinks(each);
  }

  /// Gives the heaps of the chunk what `moves` find at one heap.
  TAKEAWAY_NOINLINE void offer(std::size_t heap, std::size_t index, move_span moves) noexcept {
    if (heap < chunk_.first) moves = between(moves, chunk_.first - heap, SIZE_MAX);
    // Local copies, as any store of a byte might change a member.
    const plane_layout layout = layout_;
    const target_planes into = from(0);
    const std::size_t start = heap - chunk_.first;
    const std::size_t count = chunk_.count;
    for (const xor_move& move : moves) {
      const std::size_t place = start + move.distance;
      if (place >= count) break;
      const std::size_t option = index ^ move.x;
      if (option >= layout.indexes()) continue;
      into.data[place * layout.cell + layout.byte_for(option, into.stride)] |= bit_for(option);
    }
  }

  /// Gives the rest of the chunk the moves that leave the latest rare heap, which is in it. The
  /// other part of such a split is one of the first heaps.
  void offer_rare_heap() noexcept {
    const xor_move& latest = space_.rare_heaps.back();
    offer_shrinks(latest);
    for (const std::size_t take : space_.splits) {
      const std::size_t place = latest.distance + take - chunk_.first;
      if (place >= chunk_.count) break;
      mark(1, chunk_.count - place, space_.colours.index_of(latest.x),
           from((place + 1) * layout_.cell), {});
    }
  }

  /// For each common heap from `heap` up to `end`, sets the bit of its index xor `x`. If the planes
  /// have no such bit, it offers what `moves` find there.
  TAKEAWAY_NOINLINE void mark(std::size_t heap, std::size_t end, std::size_t x, target_planes into,
                              move_span moves) noexcept {
    const value_store& values = *chunk_.values;
    const auto on_outlier = [&](std::size_t outlier) {
      if (!moves.empty()) offer(outlier, index_at(outlier), moves);
    };
    if (values.width() == 1 && layout_.cell == 1 && chunk_.chosen != kernel::scalar) {
      const std::size_t count = (end - heap) / 64 * 64;
      dispatch<mark_bytes>(chunk_.chosen, space_.colours, values.as<std::uint8_t>(), heap, count, x,
                           into, on_outlier);
      heap += count;
      into.data += count;
    }
    // All is copied, as any store of a byte might change what a reference refers to.
    values.visit_narrow([=, cell_bytes = layout_.cell, indexes = layout_.indexes(),
                         table = index_of_.data()](const auto* value) {
      std::uint8_t* cell = into.data;
      for (std::size_t each = heap; each < end; ++each, cell += cell_bytes) {
        const std::size_t index = table[2U * value[each] + each % 2];
        if ((index ^ x) >= indexes) [[unlikely]] {
          if (index != rare) on_outlier(each);
        } else if (cell_bytes > 1) {
          // Wide cells are marked only when empty. No load has to wait for this store's address.
          store(cell, std::uint64_t{1} << (index ^ x));
        } else {
          cell[(index ^ x) / 8 * into.stride] |= bit_for(index ^ x);
        }
      }
    });
  }

  /// Where a thread puts what it finds for the block at `at`, while thread 0 solves the one before.
  target_planes block_for(std::size_t thread, std::size_t at) noexcept {
    if (thread == 0) return from(at);
    return {&helpers_rows_[(thread - 1) * layout_.planes * helpers_stride], helpers_stride,
            layout_.planes};
  }

  /// Takes over what the other threads found for the block at `at`.
  void merge_block(std::size_t at, std::size_t length) noexcept {
    for (std::size_t row = 0; row < helpers_rows_.size() / helpers_stride; ++row) {
      std::uint8_t* const found = &helpers_rows_[row * helpers_stride];
      dispatch<or_bytes>(chunk_.chosen, found, length, &rows_[row % layout_.planes * stride_ + at]);
      std::memset(found, 0, length);
    }
  }

 private:
  static constexpr std::size_t helpers_stride = row_stride(block_bytes);

  void offer_shrinks(const xor_move& rare_heap) noexcept {
    for (const std::size_t take : space_.shrinks) {
      const xor_move shrink{take, 0};
      if (space_.changes_colour(take))
        offer(rare_heap.distance, space_.colours.index_of(rare_heap.x), {&shrink, 1});
    }
  }

  const chunk<Lazy>& chunk_;
  const sparse_space& space_;
  plane_layout layout_;
  counted_array<std::uint16_t> index_of_;  // by 2 * value + the parity of the heap
  std::size_t stride_ = row_stride(layout_.cell * most_chunk + 2 * step_bytes);
  counted_array<std::uint8_t> rows_;
  counted_array<std::uint8_t> helpers_rows_;  // for the threads beside thread 0
};

}  // namespace takeaway::detail
