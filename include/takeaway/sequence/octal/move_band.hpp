// Moves of similar length, applied from one plane to others, a vector of heaps at a time.
//
// Write each heap as a set with one member, its index, in planes like those of the options
// (layout.hpp). For a run of heaps no longer than d, the options of the move "go back d heaps and
// xor with x" are then the same cells d places back. The high bits of x say which plane they land
// in, and its low bits permute each cell. That permutation commutes with or, so it is done once for
// all moves with the same x.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/layout.hpp"

namespace takeaway::detail {

/// Moves of similar length, in the order that needs the fewest permutations.
TAKEAWAY_LAZY
class move_band {
 public:
  /// The moves with one x.
  struct group {
    std::vector<std::uint32_t> offsets;  ///< In bytes, back from the band's shortest move.
    std::size_t turn = 0;                ///< The xor that leads on to the next group's x.
  };
  /// The groups with the same high bits of x.
  struct family {
    std::size_t high = 0;
    std::vector<group> groups;
  };

  move_band() = default;

  /// `moves` is in rising order, with indexes for x.
  move_band(std::span<const xor_move> moves, const plane_layout& layout) : size_(moves.size()) {
    if (moves.empty()) return;
    shortest_ = moves.front().distance;
    longest_ = moves.back().distance;
    const std::size_t bits = layout.cell_bits();
    std::vector<std::vector<std::uint32_t>> by_x(std::bit_ceil(layout.indexes()));
    for (const xor_move& move : moves) {
      if (move.x >= by_x.size()) continue;
      by_x[move.x].push_back(
          static_cast<std::uint32_t>((move.distance - shortest()) * layout.cell));
    }
    for (std::size_t high = 0; high < by_x.size() / bits; ++high) {
      std::vector<group> groups;
      // Backwards through the Gray code, most turns are one bit, and the last leads to x = 0.
      for (std::size_t rank = bits; rank-- > 0;) {
        const std::size_t low = rank ^ rank / 2;
        if (by_x[high * bits + low].empty()) continue;
        if (!groups.empty()) groups.back().turn ^= low;
        groups.push_back({std::move(by_x[high * bits + low]), low});
      }
      if (!groups.empty()) families_.push_back({high, std::move(groups)});
    }
  }

  const std::vector<family>& families() const noexcept { return families_; }
  std::size_t size() const noexcept { return size_; }
  std::size_t shortest() const noexcept { return shortest_; }
  std::size_t longest() const noexcept { return longest_; }

 private:
  std::size_t size_ = 0;
  std::size_t shortest_ = 0;
  std::size_t longest_ = 0;
  std::vector<family> families_;
};

/// Adds the options that a band finds in one source plane, for `length` bytes of cells, a multiple
/// of `Run`. `source` is the cell that the band's shortest move reaches from the first heap.
template <std::size_t Run>
struct collect_options {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const move_band<>& band, std::size_t plane,
                                       const std::uint8_t* source, std::size_t length,
                                       const target_planes targets) {
    using tile = lanes<Width, (std::min)(Run, 8 * Width)>;
    for (std::size_t done = 0; done < length; done += sizeof(tile)) {
      for (const move_band<>::family& family : band.families()) {
        const std::size_t target = plane ^ family.high;
        if (target >= targets.count) continue;
        tile sum{};
        for (const move_band<>::group& group : family.groups) {
          for (const std::uint32_t offset : group.offsets) or_into(sum, source + done - offset);
          for (std::size_t turn = group.turn; turn != 0; turn &= turn - 1) {
            swap_bits(sum, static_cast<std::size_t>(std::countr_zero(turn)));
          }
        }
        std::uint8_t* out = targets.data + target * targets.stride + done;
        or_into(sum, out);
        store(out, sum);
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

}  // namespace takeaway::detail
