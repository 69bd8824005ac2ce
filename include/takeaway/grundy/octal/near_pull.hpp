// The moves shorter than a step, and the mex itself, where a heap's options fill many planes.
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

#include "takeaway/grundy/octal/near_push.hpp"
#include "takeaway/grundy/octal/planes.hpp"

namespace takeaway::detail {

/// Transposes each 8 by 8 square of bytes, by swapping its 4 by 4, 2 by 2 and 1 by 1 corners.
/// The word of heap 8i + j ends up at `words[j * step_bytes / 8 + i]`.
struct transpose_step {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint8_t* planes, std::size_t stride,
                                       std::uint64_t* words) {
    for (std::size_t at = 0; at < step_bytes; at += Width) {
      lanes<Width, 8 * Width> rows;
      TAKEAWAY_UNROLL(8)
      for (std::size_t row = 0; row < 8; ++row) load(rows.part[row], planes + row * stride + at);
      swap_corners<4>(rows, 0x00000000ffffffff);
      swap_corners<2>(rows, 0x0000ffff0000ffff);
      swap_corners<1>(rows, 0x00ff00ff00ff00ff);
      TAKEAWAY_UNROLL(8)
      for (std::size_t row = 0; row < 8; ++row) {
        std::memcpy(words + (row * step_bytes + at) / 8, &rows.part[row], Width);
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

TAKEAWAY_LAZY
class near_pull {
 public:
  /// Every index and every x is below `index_ceiling`, a power of two.
  near_pull(std::span<const xor_move> moves, const plane_layout& layout, std::size_t index_ceiling,
            std::size_t options_stride, std::size_t sources_stride)
      : moves_(moves.rbegin(), moves.rend()),  // the nearest last, as they have to wait
        planes_(layout.planes),
        options_stride_(options_stride),
        sources_stride_(sources_stride),
        no_index_((std::max)(index_ceiling, set_size)),
        sets_(2 * no_index_),
        words_((layout.indexes() / set_size + 1) * 4 * step_bytes) {
    for (std::size_t option = 0; option < set_size; ++option) {
      sets_[option].words[option / 64] = std::uint64_t{1} << option % 64;
    }
  }

  /// Stands for a rare heap, which gives no option.
  std::size_t no_index() const noexcept { return no_index_; }

  /// Gives the index of a heap that was not solved here.
  void set_index(std::size_t place, std::size_t index) noexcept {
    indexes_[step_bytes + place] = static_cast<std::uint16_t>(index);
  }

  /// Solves the heaps from place `from` on, up to the first at the limit. Returns the place at
  /// which it stopped. A `from` of 0 starts a new step.
  std::size_t solve(kernel chosen, const step_view& view, std::size_t from) {
    if (from == 0) {
      std::copy_n(&indexes_[step_bytes], step_bytes, indexes_.begin());
      for (std::size_t plane = 0; plane < planes_; plane += 8) {
        dispatch<transpose_step>(chosen, view.options + plane * options_stride_, options_stride_,
                                 &words_[plane / 8 * step_bytes]);
      }
    }
    return dispatch<pull_step>(chosen, this, view, from);
  }

 private:
  /// The indexes are searched this many at a time.
  static constexpr std::size_t set_size = 256;

  struct alignas(32) index_set {
    std::array<std::uint64_t, 4> words;
  };

  struct pull_step {
    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static std::size_t run(near_pull* self, const step_view view,
                                                std::size_t place) {
      const std::span<const xor_move> moves = self->moves_;
      for (; place < step_bytes; ++place) {
        std::uint16_t* here = &self->indexes_[step_bytes + place];
        const std::uint64_t* words = &self->words_[place % 8 * (step_bytes / 8) + place / 8];
        std::size_t index = mex<Width>(moves, self->sets_.data(), here, 0, words);
        for (std::size_t base = set_size; index == base && base < view.limit; base += set_size) {
          index +=
              mex<Width>(moves, self->sets_.data(), here, base, words + base / 64 * step_bytes);
        }
        if (index >= view.limit) break;
        *here = static_cast<std::uint16_t>(index);
        view.values[place] = view.value_of[2 * index + place % 2];
        view.sources[index / 8 * self->sources_stride_ + place] = bit_for(index);
      }
      return place;
    }

    /// How many indexes in a row are reached from `base` on, up to a set's size.
    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static std::size_t mex(std::span<const xor_move> moves,
                                                const index_set* sets, const std::uint16_t* here,
                                                std::size_t base, const std::uint64_t* words) {
      lanes<Width, sizeof(index_set)> sum{};
      TAKEAWAY_UNROLL(4)
      for (const xor_move& move : moves) {
        const index_set& option = sets[*(here - move.distance) ^ move.x ^ base];
        TAKEAWAY_UNROLL(4)
        for (std::size_t i = 0; i < sum.count; ++i) {
          auto part = sum.part[i];
          std::memcpy(&part, &option.words[i * sum.width / 8], sizeof part);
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
            std::countr_one(reached.words[word] | words[word * step_bytes]));
        count += ones & (0 - full);
        full &= ones / 64;
      }
      return count;
    }
  };

  std::vector<xor_move> moves_;
  std::size_t planes_;
  std::size_t options_stride_;
  std::size_t sources_stride_;
  std::size_t no_index_;
  std::vector<index_set> sets_;       // by option: its bit, if it is below a set's size
  std::vector<std::uint64_t> words_;  // the options of this step, transposed
  std::array<std::uint16_t, 2 * step_bytes> indexes_{};  // of the last step and this one
};

}  // namespace takeaway::detail
