// Moves on heaps, lists of moves, and positions that print.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/checked.hpp"
#include "takeaway/base/function_ref.hpp"
#include "takeaway/base/heap_parts.hpp"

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
  heap_parts<H> left = {};

  /// What is taken from later heaps in the same move, in games that allow it.
  std::vector<heap_take<H>> also = {};

  friend bool operator==(const heap_move&, const heap_move&) = default;
};

/// Prints "take 2 from heap 1, leaving 3 and 5", as `parse_move` reads it. Text counts heaps
/// from 1.
template <class Char, class Traits, heap_type H>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const heap_move<H>& move) {
  const auto take_text = [](std::size_t heap, const H& take) {
    return detail::decimal(take) + " from heap " + detail::decimal(heap + 1);
  };
  std::string text = "take " + take_text(move.heap, move.take);
  for (const heap_take<H>& more : move.also) text += " and " + take_text(more.heap, more.take);
  for (std::size_t i = 0; move.left.size() > 1 && i < move.left.size(); ++i) {
    text += (i == 0 ? ", leaving " : " and ") + detail::decimal(move.left[i]);
  }
  return out << text.c_str();
}

/// One list of heaps for each rule of a sum. Unlike a plain vector, it prints: "9 | 14 3".
template <heap_type H>
struct heap_position : std::vector<std::vector<H>> {
  using lists = std::vector<std::vector<H>>;
  using lists::lists;

  heap_position(lists heaps) : lists(std::move(heaps)) {}
  explicit heap_position(std::vector<H> heaps) : lists(1, std::move(heaps)) {}

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const heap_position& at) {
    std::string text;
    for (const std::vector<H>& list : at) {
      text += &list == at.data() ? "" : " | ";
      if (list.empty()) text += "[]";
      for (const H& heap : list) text += (&heap == list.data() ? "" : " ") + detail::decimal(heap);
    }
    return out << text.c_str();
  }
};

/// The first moves of a position, in the fixed order.
template <class Move>
struct move_list : std::vector<Move> {
  bool truncated = false;  ///< Whether there are more moves than the cap let in.
};

inline constexpr std::size_t default_move_cap = 1000;

namespace detail {

/// The parts that a move leaves if it does not split the heap. `rest` must outlive them.
template <heap_type N>
std::span<const N> as_parts(const N& rest) {
  return {&rest, rest == 0 ? 0U : 1U};
}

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
    heap_move<To> converted{move.heap, checked_cast<To>(move.take, "an amount"), {},
                            std::vector<heap_take<To>>(move.also.size())};
    for (const From& part : move.left) converted.left.push_back(checked_cast<To>(part));
    for (std::size_t i = 0; i < move.also.size(); ++i) {
      converted.also[i] = {move.also[i].heap, checked_cast<To>(move.also[i].take, "an amount")};
    }
    return converted;
  }
}

/// Is given each move of a position, and returns whether it wants more.
template <heap_type N>
using move_visitor = std::type_identity_t<function_ref<bool(heap_move<N>)>>;

/// Is given the amount and the parts of each move of one heap, and returns whether it wants more.
template <heap_type N>
using parts_visitor = std::type_identity_t<function_ref<bool(const N&, std::span<const N>)>>;

/// Passes on the moves of a 64-bit heap as those of a heap of type N that is larger by `surplus`,
/// which goes to the largest part.
template <heap_type N, class Visit>
auto widening(N surplus, const Visit& visit) {
  return [surplus = std::move(surplus), &visit](std::uint64_t amount,
                                                std::span<const std::uint64_t> parts) {
    heap_parts<N> left(parts.begin(), parts.end());
    if (!left.empty()) left.back() += surplus;
    return visit(N(amount), std::span<const N>(left));
  };
}

/// The heaps that a well-formed move leaves of a heap of `size`.
template <heap_type N>
heap_parts<N> parts_left(const N& size, const heap_move<N>& move) {
  return move.left.empty() ? plain_move(move.heap, size, move.take).left : move.left;
}

}  // namespace detail
}  // namespace takeaway
