// The form that all built-in rules on heaps share. As in an octal code, each amount has a digit
// whose bits say how many heaps may be left after taking it.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "takeaway/core/amount_set.hpp"
#include "takeaway/core/octal_code.hpp"

namespace takeaway::detail {

/// `amount_at(0) < amount_at(1) < ...` runs through every amount whose `digit` is not 0, and may
/// include others. The first `amounts_up_to(heap)` of them are those that fit in the heap.
/// All three are templates, so that they work on heaps of any size.
template <class Rule>
concept coded_rule = requires(const Rule& rule, std::uint64_t n) {
  { rule.digit(n) } -> std::same_as<unsigned>;
  { rule.amounts_up_to(n) } -> std::same_as<std::uint64_t>;
  { rule.amount_at(n) } -> std::same_as<std::uint64_t>;
};

/// A rule that splits heaps also has `amounts_with(bit, most)`, which returns one of these.
template <heap_type N>
struct index_range {
  N first = 0;
  N count = 0;
};

/// Calls `visit(take, {parts...})` for each move, in the fixed order, while it returns true.
template <coded_rule Rule, heap_type N, class Visit>
bool for_each_coded_move(const Rule& rule, const N& heap, Visit&& visit) {
  using parts = std::initializer_list<N>;
  const N count = rule.amounts_up_to(heap);
  for (N index = 0; index < count; ++index) {
    if constexpr (requires { rule.only_empties_from(); }) {
      if (index == rule.only_empties_from()) index = count - 1;
    }
    const N take = rule.amount_at(index);
    const unsigned digit = rule.digit(take);
    const N rest = heap - take;
    if (rest == 0) return (digit & leaves_none) == 0 || visit(take, parts{});
    if ((digit & leaves_one) != 0 && !visit(take, parts{rest})) return false;
    const N half = (rest - ((digit & unequal_parts) != 0 ? 1U : 0U)) / 2;
    for (N a = 1; (digit & leaves_two) != 0 && a <= half; ++a) {
      if (!visit(take, parts{a, N(rest - a)})) return false;
    }
    for (N a = 1; (digit & leaves_three) != 0 && a <= rest / 3; ++a) {
      for (N b = a; b <= (rest - a) / 2; ++b) {
        if (!visit(take, parts{a, b, N(rest - a - b)})) return false;
      }
    }
  }
  return true;
}

/// Gives a coded rule the `for_each_move` that a user's rule has, so that one can build on another.
template <class Rule>
struct lists_moves {
  template <class Take>
  void for_each_move(std::size_t heap, Take take) const {
    const auto& rule = static_cast<const Rule&>(*this);
    for_each_coded_move(rule, std::uint64_t{heap}, [&](std::uint64_t amount, auto parts) {
      const std::uint64_t* part = parts.begin();
      if (parts.size() < 2) take(amount);
      if (parts.size() == 2) take(amount, part[0], part[1]);
      if (parts.size() == 3) take(amount, part[0], part[1], part[2]);
      return true;
    });
  }
};

/// The amounts of a rule that considers each of 1, 2, 3, ...
struct every_amount {
  template <heap_type N>
  static constexpr N amounts_up_to(const N& heap) {
    return heap;
  }
  template <heap_type N>
  static constexpr N amount_at(const N& index) {
    return index + 1;
  }
};

}  // namespace takeaway::detail
