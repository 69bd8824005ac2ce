// The serial part of the block method: the moves shorter than a step, and the mex itself.
//
// The planes hold the options that the longer moves found. Eight planes are transposed into one
// word a heap, the short moves are added heap by heap, and the lowest clear bit is the index of
// the least common value that the heap cannot reach.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/grundy/octal/layout.hpp"
#include "takeaway/grundy/octal/planes.hpp"

namespace takeaway::detail {

/// The moves shorter than a step.
TAKEAWAY_LAZY
class near_moves {
 public:
  struct move {
    std::uint32_t distance;
    std::uint32_t x;
  };

  /// Indexes, with the one for rare heaps, run up to `rare_index`.
  explicit near_moves(std::size_t rare_index)
      : row_(rare_index + 1), bits_(step_size * row_), wide_bits_(2 * rare_index) {
    for (std::size_t option = 0; option < std::min<std::size_t>(rare_index, 256); ++option) {
      wide_bits_[option].words[option / 64] = std::uint64_t{1} << option % 64;
    }
  }

  void add(std::size_t distance, std::size_t x) {
    moves_.push_back({static_cast<std::uint32_t>(distance), static_cast<std::uint32_t>(x)});
    for (std::size_t option = 0; option < 64; ++option) {
      bits_[distance * row_ + (option ^ x)] |= std::uint64_t{1} << option;
    }
    // The nearest come last, as they wait for the heaps just before.
    const auto place = std::find_if(lookups_.begin(), lookups_.end(), [&](const lookup& other) {
      return other.distance <= distance;
    });
    if (distance == 1 || (place != lookups_.end() && place->distance == distance)) return;
    lookups_.insert(place, {distance, &bits_[distance * row_]});
  }

  std::size_t size() const noexcept { return moves_.size(); }

  /// The least index that is reached neither in `word` nor by these moves, or 64. The indexes of
  /// the heaps before stand before `indexes`; the last of them is `previous`.
  TAKEAWAY_VECTOR_BODY std::size_t mex(std::uint64_t word, const std::uint16_t* indexes,
                                       std::size_t previous) const noexcept {
    for (const lookup& each : lookups_) word |= each.bits[*(indexes - each.distance)];
    return static_cast<std::size_t>(std::countr_one(word | bits_[row_ + previous]));
  }

  /// The same for four words, which stand `step_size` apart.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY std::size_t mex(const std::uint64_t* words,
                                       const std::uint16_t* indexes) const noexcept {
    using bits = lanes<Width, sizeof(four_words)>;
    bits sum{};
    for (const move each : moves_) {
      const four_words& option = wide_bits_[*(indexes - each.distance) ^ each.x];
      TAKEAWAY_UNROLL(4)
      for (std::size_t i = 0; i < bits::count; ++i) {
        typename bits::vector part;
        std::memcpy(&part, &option.words[i * bits::width / 8], sizeof part);
        sum.part[i] |= part;
      }
    }
    four_words reached;
    std::memcpy(&reached, &sum, sizeof reached);
    std::size_t index = 0;
    std::size_t full = 1;  // whether all words so far are
    TAKEAWAY_UNROLL(4)
    for (std::size_t word = 0; word < 4; ++word) {
      const auto ones =
          static_cast<std::size_t>(std::countr_one(reached.words[word] | words[word * step_size]));
      index += ones & (0 - full);
      full &= ones / 64;
    }
    return index;
  }

  /// The same for `count` words, which it overwrites.
  TAKEAWAY_VECTOR_BODY std::size_t mex(std::uint64_t* words, std::size_t count,
                                       const std::uint16_t* indexes) const noexcept {
    for (const move each : moves_) {
      const std::size_t option = *(indexes - each.distance) ^ each.x;
      words[option / 64 * step_size] |= std::uint64_t{1} << option % 64;
    }
    std::size_t index = 64 * count;
    for (std::size_t word = count; word-- > 0;) {
      const auto ones = static_cast<std::size_t>(std::countr_one(words[word * step_size]));
      index = ones < 64 ? 64 * word + ones : index;
    }
    return index;
  }

 private:
  struct lookup {
    std::size_t distance;
    const std::uint64_t* bits;
  };

  struct alignas(32) four_words {
    std::array<std::uint64_t, 4> words;
  };

  std::size_t row_;
  std::vector<move> moves_;
  std::vector<std::uint64_t> bits_;    // by distance and index: the options that it gives, below 64
  std::vector<lookup> lookups_;        // the distances above 1 that have a move
  std::vector<four_words> wide_bits_;  // by option: its bit, if it is below 256
};

/// One step of heaps. A pointer into a row of heaps points at the step's first heap.
struct step_view {
  const near_moves<>* moves;
  const std::uint8_t* options;  ///< The planes that the longer moves filled.
  std::size_t options_stride;
  std::size_t words;              ///< How many words of 64 indexes to read from them.
  std::uint64_t* scratch;         ///< Room for `step_size` words for every 64 indexes, twice over.
  const std::uint16_t* value_of;  ///< By 2 * index + the parity of the place in the step.
  const std::uint16_t* doubts;    ///< For each heap, the least value that is not plainly safe.
  std::uint16_t* indexes;         ///< In and out. A rare heap has an index past all others.
  std::uint16_t* values;          ///< Out.
  std::uint8_t* planes;           ///< Out.
  std::size_t planes_stride;
  std::size_t* last_used;  ///< Out: `stamp`, for each plane that is written.
  std::size_t stamp;
};

/// Solves the heaps from place `from` on. A heap whose value is in doubt is put to `is_safe`. If
/// that fails, its place is returned, with its index and value written but not its plane.
/// Otherwise the result is `step_size`.
struct solve_step {
  template <std::size_t Width, class IsSafe>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const step_view& view, std::size_t from,
                                              const IsSafe& is_safe) {
    for (std::size_t word = 0; word < view.words; ++word) {
      transpose<Width>(view.options + 8 * word * view.options_stride, view.options_stride,
                       view.scratch + word * step_size);
    }
    if (view.words == 1) return solve<Width, 1>(view, from, is_safe);
    if (view.words <= 4) return solve<Width, 4>(view, from, is_safe);
    return solve<Width, 0>(view, from, is_safe);
  }

  // The view is a copy, so that the compiler knows that the bytes written are not part of it.
  template <std::size_t Width, std::size_t MostWords, class IsSafe>
  TAKEAWAY_VECTOR_BODY static std::size_t solve(const step_view view, std::size_t from,
                                                const IsSafe& is_safe) {
    std::size_t index = *(view.indexes + from - 1);
    for (std::size_t place = from; place < step_size; ++place) {
      std::uint64_t* reached = view.scratch + place % 8 * (step_size / 8) + place / 8;
      if constexpr (MostWords == 1) {
        index = view.moves->mex(*reached, view.indexes + place, index);
      } else if constexpr (MostWords == 4) {
        index = view.moves->mex<Width>(reached, view.indexes + place);
      } else {
        index = view.moves->mex(reached, view.words, view.indexes + place);
      }
      const std::uint16_t value = view.value_of[2 * index + place % 2];
      view.indexes[place] = static_cast<std::uint16_t>(index);
      view.values[place] = value;
      if (value >= view.doubts[place] && !is_safe(place)) [[unlikely]] {
        return place;
      }
      view.planes[index / 8 * view.planes_stride + place] = bit_for(index);
      view.last_used[index / 8] = view.stamp;
    }
    return step_size;
  }

  /// Transposes each 8 by 8 square of bytes, by swapping its 4 by 4, 2 by 2 and 1 by 1 corners.
  /// The word of heap 8i + j ends up at `words[j * step / 8 + i]`.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void transpose(const std::uint8_t* planes, std::size_t pitch,
                                             std::uint64_t* words) {
    constexpr std::size_t width = Width < step_size ? Width : step_size;
    for (std::size_t at = 0; at < step_size; at += width) {
      lanes<width, 8 * width> rows;
      TAKEAWAY_UNROLL(8)
      for (std::size_t row = 0; row < 8; ++row) load(rows.part[row], planes + row * pitch + at);
      swap_corners<4>(rows, 0x00000000ffffffff);
      swap_corners<2>(rows, 0x0000ffff0000ffff);
      swap_corners<1>(rows, 0x00ff00ff00ff00ff);
      TAKEAWAY_UNROLL(8)
      for (std::size_t row = 0; row < 8; ++row) {
        std::memcpy(words + (row * step_size + at) / 8, &rows.part[row], width);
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

}  // namespace takeaway::detail
