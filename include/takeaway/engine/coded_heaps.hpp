// Checking and drawing the moves of one heap under a coded rule, however large the heap.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/core/move.hpp"
#include "takeaway/core/rng.hpp"
#include "takeaway/rules/coded_rule.hpp"

namespace takeaway::detail {

template <heap_type N>
[[noreturn]] void reject_move(const std::string& rule, const N& heap, const N& take,
                              const std::string& cause) {
  raise(illegal_move("cannot take " + short_decimal(take) + " from a heap of " +
                     short_decimal(heap) + " under " +
                     (rule.empty() ? "this rule" : in_quotes(rule)) + ": " + cause));
}

template <coded_rule Rule, heap_type N>
void check_coded_move(const Rule& rule, const N& heap, const N& take, const std::vector<N>& parts) {
  const unsigned digit = rule.digit(take);
  const auto reject = [&](const std::string& cause) {
    reject_move(rule.name(), heap, take, cause);
  };
  if (digit == 0) reject("that amount is not allowed");
  if (parts.size() > 3 || (digit & (1U << parts.size())) == 0) {
    reject(parts.empty()       ? "that may not empty a heap"
           : parts.size() == 1 ? "that may not leave the rest as one heap"
                               : "that may not leave " + std::to_string(parts.size()) + " heaps");
  }
  if ((digit & unequal_parts) != 0 && parts[0] == parts[1]) reject("the parts must be unequal");
}

/// A set of 2^bits() tuples (amount, part, part) that holds all the moves of one heap that leave a
/// given number of heaps. Drawing a box by its size, then a tuple, and starting again if that is
/// no move, is uniform over the moves. It needs neither their list nor their number.
template <heap_type N>
struct move_box {
  std::size_t heap = 0;
  std::size_t parts = 0;
  index_range<N> amounts = {};
  std::size_t part_bits = 0;

  std::size_t amount_bits() const { return bit_length(N(amounts.count - 1)); }
  std::size_t bits() const { return amount_bits() + (parts < 2 ? 0 : (parts - 1) * part_bits); }
};

template <coded_rule Rule, heap_type N>
void add_coded_boxes(const Rule& rule, std::size_t index, const N& heap,
                     std::vector<move_box<N>>& boxes) {
  if (heap == 0) return;
  const auto add = [&](std::size_t parts, const index_range<N>& amounts) {
    const std::size_t part_bits = parts < 2 ? 0 : bit_length(N(N(heap - amounts.first) / 2));
    if (amounts.count != 0) boxes.push_back({index, parts, amounts, part_bits});
  };
  if constexpr (requires { rule.amounts_with(leaves_one, heap); }) {
    if ((rule.digit(heap) & leaves_none) != 0) add(0, {heap, 1});
    for (std::size_t parts = 1; parts <= 3 && parts <= heap; ++parts) {
      add(parts, rule.amounts_with(1U << parts, N(heap - parts)));
    }
  } else {
    add(1, {0, rule.amounts_up_to(heap)});  // a subtraction game: emptying is not a kind of its own
  }
}

template <coded_rule Rule, heap_type N, random_source Source>
std::optional<heap_move<N>> draw_coded_move(const Rule& rule, const N& heap, const move_box<N>& box,
                                            Source& source) {
  const N offset = random_bits<N>(box.amount_bits(), source);
  if (offset >= box.amounts.count) return std::nullopt;
  const N take = rule.amount_at(N(box.amounts.first + offset));
  const unsigned digit = rule.digit(take);
  if ((digit & (1U << box.parts)) == 0) return std::nullopt;
  if (box.parts < 2) return plain_move(box.heap, heap, take);
  heap_move<N> move{box.heap, take};
  N rest = heap - take;
  while (move.left.size() + 1 < box.parts) {
    move.left.push_back(random_bits<N>(box.part_bits, source));
    if (move.left.back() == 0 || move.left.back() >= rest) return std::nullopt;
    rest -= move.left.back();
  }
  move.left.push_back(rest);
  const bool barred = (digit & unequal_parts) != 0 && move.left[0] == rest;
  if (barred || move.left[0] > move.left[1] || move.left[1] > rest) return std::nullopt;
  return move;
}

}  // namespace takeaway::detail
