// Rules on a whole position. Their moves may touch several heaps, so a position is not the sum of
// its heaps. position_facts.hpp has what such a rule may state besides its moves.
#pragma once

#include <concepts>
#include <cstdint>
#include <vector>

#include "takeaway/base/move.hpp"

namespace takeaway {
namespace detail {

/// Stands for the visitors that the engine passes.
template <class N>
struct move_probe {
  bool operator()(heap_move<N> move) const;
};

}  // namespace detail

/// `for_each_move(heaps, visit)` calls `visit({heap, take})` once for each move, and returns false
/// as soon as that does. `apply(heaps, move)` makes a legal move.
///
/// `heaps` is a `std::vector<N>`, where N is `std::uint64_t` unless the user's heaps are wider. A
/// rule whose members are templates on N serves heaps of any size.
template <class Rule>
concept position_rule =
    requires(const Rule& rule, std::vector<std::uint64_t>& heaps, heap_move<std::uint64_t> move) {
      rule.apply(heaps, move);
      { rule.for_each_move(heaps, detail::move_probe<std::uint64_t>{}) } -> std::same_as<bool>;
    };

}  // namespace takeaway
