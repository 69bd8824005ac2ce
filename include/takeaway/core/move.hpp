// Moves on heaps, and lists of moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "takeaway/core/checked.hpp"
#include "takeaway/core/function_ref.hpp"

namespace takeaway {

template <heap_type H>
struct heap_take {
  std::size_t heap = 0;
  H take = 0;

  friend constexpr bool operator==(const heap_take&, const heap_take&) = default;
};

template <heap_type H>
struct heap_move {
  std::size_t heap = 0;  ///< Which heap, counted from 0.
  H take = 0;            ///< How much leaves it.

  /// The non-empty heaps that remain of it, smallest first. A move that you write yourself needs
  /// them only for a split.
  std::vector<H> left = {};

  /// What is taken from later heaps in the same move, in games that allow it.
  std::vector<heap_take<H>> also = {};

  friend bool operator==(const heap_move&, const heap_move&) = default;
};

/// The first moves of a position, in the fixed order.
template <class Move>
struct move_list : std::vector<Move> {
  bool truncated = false;  ///< Whether there are more moves than the cap let in.
};

inline constexpr std::size_t default_move_cap = 1000;

namespace detail {

/// Is given moves until it returns false. Whatever calls it then returns false too.
template <class N>
using move_visitor = function_ref<bool(heap_move<N>)>;

/// The same for the moves of one heap: the amount, and the heaps left.
template <class N>
using option_visitor = function_ref<bool(const N&, std::span<const N>)>;

/// The move that takes `take` from a heap of `size` and leaves the rest whole.
template <heap_type N>
heap_move<N> plain_move(std::size_t heap, const N& size, const N& take) {
  heap_move<N> move{heap, take};
  if (take != size) move.left.push_back(size - take);
  return move;
}

template <heap_type To, heap_type From>
heap_move<To> convert_move(heap_move<From> move) {
  if constexpr (std::same_as<To, From>) {
    return move;
  } else {
    heap_move<To> converted{move.heap, checked_cast<To>(move.take, "an amount"),
                            std::vector<To>(move.left.size()),
                            std::vector<heap_take<To>>(move.also.size())};
    for (std::size_t i = 0; i < move.left.size(); ++i) {
      converted.left[i] = checked_cast<To>(move.left[i]);
    }
    for (std::size_t i = 0; i < move.also.size(); ++i) {
      converted.also[i] = {move.also[i].heap, checked_cast<To>(move.also[i].take, "an amount")};
    }
    return converted;
  }
}

/// Throws unless `heaps[heap]` exists and holds `take`.
template <heap_type N>
void check_take(const std::vector<N>& heaps, std::size_t heap, const N& take) {
  if (heap >= heaps.size()) {
    raise(illegal_move("there is no heap with index " + std::to_string(heap) + " among " +
                       std::to_string(heaps.size()) + " heaps"));
  }
  if (take > heaps[heap]) {
    raise(illegal_move("cannot take " + short_decimal(take) + " from a heap of " +
                       short_decimal(heaps[heap])));
  }
}

/// The parts that `move` leaves of a heap of `size`. Throws if they do not add up.
template <heap_type N>
std::vector<N> parts_left(const N& size, const heap_move<N>& move) {
  if (move.left.empty()) return plain_move(move.heap, size, move.take).left;
  N rest = size - move.take;
  bool adds_up = true;
  for (const N& part : move.left) {
    if (part == 0) raise(illegal_move("a heap that is left cannot be 0"));
    adds_up = adds_up && part <= rest;
    if (adds_up) rest -= part;
  }
  if (!adds_up || rest != 0) {
    raise(illegal_move("taking " + short_decimal(move.take) + " from " + short_decimal(size) +
                       " leaves " + short_decimal(N(size - move.take)) +
                       ", but the heaps left do not add up to that"));
  }
  return move.left;
}

}  // namespace detail
}  // namespace takeaway
