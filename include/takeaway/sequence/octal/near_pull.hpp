// The moves shorter than a piece, and the mex itself, where the options are planes of bytes.
//
// Eight planes are transposed into one word a heap. Each short move then adds its option, as a
// vector with one bit set, and the lowest clear bit is the index of the heap's candidate.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/layout.hpp"

namespace takeaway::detail {

/// Transposes each 8 by 8 square of bytes, by swapping its 4 by 4, 2 by 2 and 1 by 1 corners.
/// The word of heap 8i + j ends up at `words[j * piece_bytes / 8 + i]`.
struct transpose_piece {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint8_t* planes, std::size_t stride,
                                       std::uint64_t* words) {
    constexpr std::size_t width = (std::min)(Width, piece_bytes);
    for (std::size_t at = 0; at < piece_bytes; at += width) {
      lanes<width, 8 * width> rows;
      TAKEAWAY_UNROLL(8)
      for (std::size_t row = 0; row < 8; ++row) load(rows.part[row], planes + row * stride + at);
      swap_corners<4>(rows, 0x00000000ffffffff);
      swap_corners<2>(rows, 0x0000ffff0000ffff);
      swap_corners<1>(rows, 0x00ff00ff00ff00ff);
      TAKEAWAY_UNROLL(8)
      for (std::size_t row = 0; row < 8; ++row) {
        std::memcpy(words + (row * piece_bytes + at) / 8, &rows.part[row], width);
      }
    }
  }

  template <std::size_t Side, class Rows>
  TAKEAWAY_VECTOR_BODY static void swap_corners(Rows& rows, std::uint64_t low) {
    TAKEAWAY_UNROLL(8)
    for (std::size_t row = 0; row < 8; ++row) {
      if ((row & Side) != 0) continue;
      const auto change = ((rows.part[row] >> (8 * Side)) ^ rows.part[row | Side]) & low;
      rows.part[row] ^= change << (8 * Side);
      rows.part[row | Side] ^= change;
    }
  }
};

/// One piece of heaps. Each pointer into a row of heaps points at the piece's first.
struct piece_view {
  std::uint16_t* values;          ///< Out.
  const std::uint16_t* value_of;  ///< By 2 * index + the parity of the heap.
  const std::uint16_t* doubts;    ///< The least value that each heap may not take without a proof.
  std::size_t limit;              ///< The least index that the planes cannot tell.
};

TAKEAWAY_LAZY
class near_pull {
 public:
  /// Every index and every x is below `index_ceiling`, a power of two.
  near_pull(std::span<const xor_move> moves, const plane_layout& layout, std::size_t index_ceiling)
      : no_index_((std::max)(index_ceiling, set_size)),
        sets_(2 * no_index_),
        words_((layout.indexes() / set_size + 1) * 4 * piece_bytes) {
    // The nearest come last, as they have to wait for the heaps just before.
    for (std::size_t i = moves.size(); i-- > 0;) {
      moves_.push_back({-static_cast<std::ptrdiff_t>(moves[i].distance), offset_of(moves[i].x)});
    }
    for (std::size_t option = 0; option < set_size; ++option) {
      sets_[option].words[option / 64] = std::uint64_t{1} << option % 64;
    }
  }

  /// Stands for a rare heap, which gives no option.
  std::size_t no_index() const noexcept { return no_index_; }

  /// Gives the index of a heap that was not solved here.
  void set_index(std::size_t place, std::size_t index) noexcept {
    indexes_[piece_bytes + place] = offset_of(index);
  }

  /// The index of a solved heap. Where `solve` stopped, it may be any at the limit or above.
  std::size_t index_at(std::size_t place) const noexcept {
    return indexes_[piece_bytes + place] / sizeof(index_set);
  }

  void start_piece() noexcept {
    std::copy_n(&indexes_[piece_bytes], piece_bytes, indexes_.begin());
  }

  /// Takes in what the planes hold for the piece now.
  void read_options(kernel chosen, const target_planes& options) noexcept {
    for (std::size_t plane = 0; plane < options.count; plane += 8) {
      dispatch<transpose_piece>(chosen, options.data + plane * options.stride, options.stride,
                                &words_[plane / 8 * piece_bytes]);
    }
  }

  /// Solves the heaps from place `from` on, up to the first at the limit or in doubt. Returns the
  /// place at which it stopped.
  std::size_t solve(kernel chosen, const piece_view& view, std::size_t from) {
    return dispatch<pull_piece>(chosen, this, view, from);
  }

 private:
  /// The indexes are searched this many at a time.
  static constexpr std::size_t set_size = 256;

  struct alignas(32) index_set {
    std::array<std::uint64_t, 4> words;
  };

  /// Indexes and xors are kept as offsets into the sets, which spares the inner loop a shift.
  static std::uint32_t offset_of(std::size_t index) noexcept {
    return static_cast<std::uint32_t>(index * sizeof(index_set));
  }

  struct near_move {
    std::ptrdiff_t back;
    std::uint32_t x;
  };

  struct pull_piece {
    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static std::size_t run(near_pull* self, const piece_view view,
                                                std::size_t place) {
      const std::span<const near_move> moves = self->moves_;
      for (; place < piece_bytes; ++place) {
        std::uint32_t* here = &self->indexes_[piece_bytes + place];
        const std::uint64_t* words = &self->words_[place % 8 * (piece_bytes / 8) + place / 8];
        std::size_t index = mex<Width>(moves, self->sets_.data(), here, 0, words);
        for (std::size_t base = set_size; index == base && base < view.limit; base += set_size) {
          index +=
              mex<Width>(moves, self->sets_.data(), here, base, words + base / 64 * piece_bytes);
        }
        *here = offset_of(index);
        if (index >= view.limit) break;
        view.values[place] = view.value_of[2 * index + place % 2];
        if (view.values[place] >= view.doubts[place]) break;
      }
      return place;
    }

    /// How many indexes in a row are reached from `base` on, up to a set's size.
    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static std::size_t mex(std::span<const near_move> moves,
                                                const index_set* sets, const std::uint32_t* here,
                                                std::size_t base, const std::uint64_t* words) {
      lanes<Width, sizeof(index_set)> sum{};
      TAKEAWAY_UNROLL(4)
      for (const near_move& move : moves) {
        const std::uint8_t* option = reinterpret_cast<const std::uint8_t*>(sets) +
                                     (here[move.back] ^ move.x ^ offset_of(base));
        TAKEAWAY_UNROLL(4)
        for (std::size_t i = 0; i < sum.count; ++i) {
          auto part = sum.part[i];
          std::memcpy(&part, option + i * sum.width, sizeof part);
          sum.part[i] |= part;
        }
      }
      index_set reached{};
      std::memcpy(&reached, &sum, sizeof reached);
      std::size_t count = 0;
      std::size_t full = 1;  // whether all words so far are
      TAKEAWAY_UNROLL(4)
      for (std::size_t word = 0; word < 4; ++word) {
        const auto ones = static_cast<std::size_t>(
            std::countr_one(reached.words[word] | words[word * piece_bytes]));
        count += ones & (0 - full);
        full &= ones / 64;
      }
      return count;
    }
  };

  std::vector<near_move> moves_;
  std::size_t no_index_;
  std::vector<index_set> sets_;       // by option: its bit, if it is below a set's size
  std::vector<std::uint64_t> words_;  // the options of this piece, transposed
  std::array<std::uint32_t, 2 * piece_bytes> indexes_{};  // of the last piece and this one
};

}  // namespace takeaway::detail
