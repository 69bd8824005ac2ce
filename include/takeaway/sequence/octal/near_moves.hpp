// The shortest moves, which go heap by heap, and the mex itself. A solved heap either *pushes* its
// options to the next few, or each heap *pulls* them from the last few.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "takeaway/sequence/octal/planes.hpp"

namespace takeaway::detail {

/// The heaps that are solved in turn. Each pointer into a row of heaps points at their first.
struct near_view {
  std::uint16_t* values;          ///< Out.
  const std::uint16_t* value_of;  ///< By 2 * index + the parity of the heap.
  std::size_t limit;              ///< The least index that the planes cannot tell.

  std::uint8_t* options;  ///< To push: what the longer moves found.
  std::uint8_t* sources;  ///< To push, out: each heap's own bit.
  const std::uint16_t*
      doubts;  ///< To pull: the least value that each heap may not take without a proof.
};

inline constexpr std::size_t group_bytes = 32;

/// What a heap gives to later ones, by `cell bits * its place in the group + its index`.
struct push_table {
  /// A full cell gives an index of up to 64. Its row is read before the group is given up.
  static constexpr std::size_t rows = 8 * group_bytes + 64;

  /// For each word of its own group, the options that it does not give.
  std::array<std::array<std::uint64_t, rows>, 4> keeps;
  /// The options that it gives to the step's length of cells after its group.
  alignas(64) std::array<std::array<std::uint8_t, step_bytes>, rows> gives;
};

/// No move is shorter than `Together`, so that many heaps need not wait for each other.
template <std::size_t Cell, std::size_t Together>
struct push_step {
  static constexpr std::size_t bits = 8 * Cell;
  static constexpr std::size_t per_word = 8 / Cell;

  /// Solves the groups from place `from` on, up to the first that has a heap at the limit, which
  /// must be a power of two. Returns the place at which it stopped.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const push_table* table, const near_view view,
                                              std::size_t from) {
    for (; from < step_bytes / Cell; from += group_bytes / Cell) {
      std::uint8_t* options = view.options + from * Cell;
      std::array<std::uint64_t, 4> unreached{};
      TAKEAWAY_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) {
        load(unreached[i], options + 8 * i);
        unreached[i] = ~unreached[i];
      }
      lanes<Width, step_bytes> later{};
      std::size_t all_indexes = 0;
      std::array<std::uint64_t, 4> before{};  // `unreached`, without what the latest heaps gave
      TAKEAWAY_UNROLL(32)
      for (std::size_t place = 0; place < 4 * per_word; ++place) {
        if (place % Together == 0) before = unreached;
        const std::uint64_t cell = before[place / per_word] >> place % per_word * bits;
        const auto index = static_cast<std::size_t>(std::countr_zero(cell));
        all_indexes |= index;
        view.values[from + place] = view.value_of[2 * index + place % 2];
        // The place is added apart from the index, so that it becomes a constant in each load.
        TAKEAWAY_UNROLL(4)
        for (std::size_t i = 0; i < 4; ++i) {
          if (i >= (place + Together) / per_word)
            unreached[i] &= (table->keeps[i].data() + place * bits)[index];
        }
        or_into(later, (table->gives.data() + place * bits)[index].data());
      }
      if (all_indexes >= view.limit) break;
      // A load is slow if it straddles two recent stores, so each group gets its own store.
      lanes<(std::min)(Width, group_bytes), step_bytes> groups;
      std::memcpy(&groups, &later, step_bytes);
      or_into(groups, options + group_bytes);
      store(options + group_bytes, groups);
      // No cell is empty, so taking 1 from each borrows from no other.
      constexpr std::uint64_t ones = ~std::uint64_t{0} / (~std::uint64_t{0} >> (64 - bits));
      TAKEAWAY_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) {
        store(view.sources + from * Cell + 8 * i, unreached[i] & ~(unreached[i] - ones));
      }
    }
    return from;
  }
};

/// The moves shorter than a step, where a heap's options fit in one cell.
///
/// A heap's candidate is the lowest clear bit of its cell. All that the heap then gives to the next
/// few heaps depends only on its index and its place, so it is one row of a table, however many
/// moves there are. The row goes into four words, for the heaps of the same group, and into a few
/// vectors, for those of the next groups. All of these stay in registers.
TAKEAWAY_LAZY
class near_push {
 public:
  /// False if the meter stopped.
  TAKEAWAY_NOINLINE bool make_plan(move_span moves, const plane_layout& layout, budget& meter) {
    if (!table_.assign(1, meter)) return false;
    cell_ = layout.cell;
    shortest_ = moves.empty() ? step_bytes : moves.front().distance;
    push_table& table = table_[0];
    std::memset(&table.keeps, 0xff, sizeof table.keeps);
    const std::size_t bits = layout.cell_bits();
    for (std::size_t row = 0; row < 8 * group_bytes; ++row) {
      for (const xor_move& move : moves) {
        const std::size_t option = row % bits ^ move.x;
        if (option >= bits) continue;
        const std::size_t bit = (row / bits + move.distance) * bits + option;
        if (bit < 8 * group_bytes) {
          table.keeps[bit / 64][row] &= ~(std::uint64_t{1} << bit % 64);
        } else {
          table.gives[row][bit / 8 - group_bytes] |= bit_for(bit);
        }
      }
    }
    return true;
  }

  std::size_t solve(kernel chosen, const near_view& view, std::size_t from) const {
    const auto run = [&]<class Routine>(Routine /*routine*/) {
      return dispatch<Routine>(chosen, table_.data(), view, from);
    };
    if (cell_ == 8) return run(push_step<8, 1>{});
    if (cell_ == 4) return shortest_ > 1 ? run(push_step<4, 2>{}) : run(push_step<4, 1>{});
    if (cell_ == 1) return shortest_ > 1 ? run(push_step<1, 2>{}) : run(push_step<1, 1>{});
    if (shortest_ >= 4) return run(push_step<2, 4>{});
    return shortest_ > 1 ? run(push_step<2, 2>{}) : run(push_step<2, 1>{});
  }

 private:
  std::size_t cell_ = 0;
  std::size_t shortest_ = 0;
  counted_array<push_table> table_;
};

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

/// The moves shorter than a piece, where the options are planes of bytes.
///
/// Eight planes are transposed into one word a heap. Each short move then adds its option, as a
/// vector with one bit set, and the lowest clear bit is the index of the heap's candidate.
TAKEAWAY_LAZY
class near_pull {
 public:
  /// Every index and every x is below `index_ceiling`, a power of two. False if the meter stopped.
  TAKEAWAY_NOINLINE bool make_plan(move_span moves, const plane_layout& layout,
                                   std::size_t index_ceiling, budget& meter) {
    no_index_ = (std::max)(index_ceiling, set_size);
    if (!moves_.resize(moves.size(), meter) || !sets_.resize(2 * no_index_, meter) ||
        !words_.resize((layout.indexes() / set_size + 1) * 4 * piece_bytes, meter)) {
      return false;
    }
    // The nearest come last, as they have to wait for the heaps just before.
    for (std::size_t i = moves.size(); const xor_move& move : moves) {
      moves_[--i] = {-static_cast<std::ptrdiff_t>(move.distance), offset_of(move.x)};
    }
    for (std::size_t option = 0; option < set_size; ++option) {
      sets_[option].words[option / 64] = std::uint64_t{1} << option % 64;
    }
    return true;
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
  std::size_t solve(kernel chosen, const near_view& view, std::size_t from) {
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
    TAKEAWAY_VECTOR_BODY static std::size_t run(near_pull* self, const near_view view,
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

  counted_array<near_move> moves_;
  std::size_t no_index_ = 0;
  counted_array<index_set> sets_;       // by option: its bit, if it is below a set's size
  counted_array<std::uint64_t> words_;  // the options of this piece, transposed
  std::array<std::uint32_t, 2 * piece_bytes> indexes_{};  // of the last piece and this one
};

}  // namespace takeaway::detail
