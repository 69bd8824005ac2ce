// How the options of a chunk of heaps lie in memory, and the runs of heaps that are worked on at
// once.
//
// The common values of a heap are numbered without gaps: that is their *index* (colouring.hpp). A
// heap's options are then a set of indexes, one bit each. These sets are cut into *planes*, with
// one *cell* of 1, 2, 4 or 8 bytes for each heap. The planes cover only the indexes that come
// often, and a heap whose index lies beyond them is an *outlier*.
//
// A move that goes back d heaps can be applied to d heaps at once. So each move is applied to the
// longest of the runs below that it passes over, and only the shortest moves heap by heap.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/sparse_space.hpp"

namespace takeaway::detail {

// Runs of cells, in bytes. Each divides the next.
inline constexpr std::size_t piece_bytes = 32;
inline constexpr std::size_t step_bytes = 128;
inline constexpr std::size_t stride_bytes = 256;
inline constexpr std::size_t block_bytes = 1024;

// The heaps that are solved together. A chunk starts at a multiple of the least.
inline constexpr std::size_t least_chunk = stride_bytes;
inline constexpr std::size_t most_chunk = 32768;

/// Either one plane of wide cells for near_push.hpp, or planes of bytes for near_pull.hpp.
struct plane_layout {
  std::size_t cell = 0;  ///< In bytes.
  std::size_t planes = 0;
  bool is_pushed = false;
  bool by_nibbles = false;  ///< Whether nibble_moves.hpp fills them, or else plane_moves.hpp.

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

/// Those of some moves in rising order that go back `shortest` heaps or more, but fewer than `end`.
TAKEAWAY_LAZY
std::span<const xor_move> between(std::span<const xor_move> all, std::size_t shortest,
                                  std::size_t end) noexcept {
  const auto first = std::lower_bound(all.begin(), all.end(), xor_move{shortest, 0});
  return {first, std::lower_bound(first, all.end(), xor_move{end, 0})};
}

/// The *distant* moves, which reach only heaps before the chunk, in groups. Each group has its
/// heaps read anew, so moves share one if they read the same heaps for a chunk of this length.
TAKEAWAY_LAZY
std::vector<std::span<const xor_move>> distant_groups(std::span<const xor_move> moves,
                                                      std::size_t chunk) {
  std::vector<std::span<const xor_move>> groups;
  for (moves = between(moves, most_chunk, SIZE_MAX); !moves.empty();
       moves = moves.subspan(groups.back().size())) {
    std::size_t end = 1;
    while (end < moves.size() && moves[end].distance - moves[end - 1].distance < chunk &&
           moves[end].distance - moves[0].distance < most_chunk) {
      ++end;
    }
    groups.push_back(moves.first(end));
  }
  return groups;
}

}  // namespace takeaway::detail
