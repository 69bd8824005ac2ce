// The moves shorter than a step, and the mex itself, where a heap's options fit in one cell.
//
// A heap's candidate is the lowest clear bit of its cell. All that the heap then gives to the next
// few heaps depends only on its index and its place, so it is one row of a table, however many
// moves there are. The row goes into four words, for the heaps of the same group, and into a few
// vectors, for those of the next groups. All of these stay in registers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/layout.hpp"

namespace takeaway::detail {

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

/// One step of heaps. Each pointer into a row of heaps points at the step's first.
struct step_view {
  std::uint8_t* options;          ///< What the longer moves found, in plane 0.
  std::uint8_t* sources;          ///< Out: each heap's own bit, in plane 0.
  std::uint16_t* values;          ///< Out.
  const std::uint16_t* value_of;  ///< By 2 * index + the parity of the heap.
  std::size_t limit;              ///< The least index that the planes cannot tell.
};

/// No move is shorter than `Together`, so that many heaps need not wait for each other.
template <std::size_t Cell, std::size_t Together>
struct push_step {
  static constexpr std::size_t bits = 8 * Cell;
  static constexpr std::size_t per_word = 8 / Cell;

  /// Solves the groups from place `from` on, up to the first that has a heap at the limit, which
  /// must be a power of two. Returns the place at which it stopped.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const push_table* table, const step_view view,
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

TAKEAWAY_LAZY
class near_push {
 public:
  near_push(std::span<const xor_move> moves, const plane_layout& layout)
      : cell_(layout.cell),
        shortest_(moves.empty() ? step_bytes : moves.front().distance),
        table_(std::make_unique<push_table>()) {
    for (auto& word : table_->keeps) word.fill(~std::uint64_t{0});
    const std::size_t bits = layout.cell_bits();
    for (std::size_t row = 0; row < 8 * group_bytes; ++row) {
      for (const xor_move& move : moves) {
        const std::size_t option = row % bits ^ move.x;
        if (option >= bits) continue;
        const std::size_t bit = (row / bits + move.distance) * bits + option;
        if (bit < 8 * group_bytes) {
          table_->keeps[bit / 64][row] &= ~(std::uint64_t{1} << bit % 64);
        } else {
          table_->gives[row][bit / 8 - group_bytes] |= bit_for(bit);
        }
      }
    }
  }

  std::size_t solve(kernel chosen, const step_view& view, std::size_t from) const {
    const auto run = [&]<class Routine>(Routine /*routine*/) {
      return dispatch<Routine>(chosen, table_.get(), view, from);
    };
    if (cell_ == 8) return run(push_step<8, 1>{});
    if (cell_ == 4) return shortest_ > 1 ? run(push_step<4, 2>{}) : run(push_step<4, 1>{});
    if (cell_ == 1) return shortest_ > 1 ? run(push_step<1, 2>{}) : run(push_step<1, 1>{});
    if (shortest_ >= 4) return run(push_step<2, 4>{});
    return shortest_ > 1 ? run(push_step<2, 2>{}) : run(push_step<2, 1>{});
  }

 private:
  std::size_t cell_;
  std::size_t shortest_;
  std::unique_ptr<push_table> table_;
};

}  // namespace takeaway::detail
