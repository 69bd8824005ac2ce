// How a random move is drawn from heaps that have too many to list.
#pragma once

#include <cstddef>

#include "takeaway/base/heap.hpp"

namespace takeaway::detail {

/// A set of 2^bits() tuples (amount, part, part) that holds all the moves of one heap that leave a
/// given number of heaps. Drawing a box by its size, then a tuple, and starting again if that is
/// no move, is uniform over the moves. It needs neither their list nor their number.
template <heap_type N>
struct move_box {
  std::size_t heap = 0;
  N count = 0;  ///< Of amounts, from `first` on.
  N first = 0;
  std::size_t parts = 0;
  std::size_t part_bits = 0;

  std::size_t amount_bits() const { return bit_length(N(count - 1)); }
  std::size_t bits() const { return amount_bits() + (parts < 2 ? 0 : (parts - 1) * part_bits); }
};

}  // namespace takeaway::detail
