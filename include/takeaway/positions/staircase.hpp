// Staircase Nim.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "takeaway/positions/position_rule.hpp"

namespace takeaway {

/// Staircase Nim: move any number of coins one stair down. The first stair is the floor.
///
/// Normal play is Nim on the odd stairs, as coins that arrive on one can be passed straight on.
/// Misère play is solved by search.
struct staircase {
  using trusted_rule = staircase;

  static std::string name() { return "staircase"; }

  template <heap_type N, class Visit>
  static bool for_each_move(const std::vector<N>& stairs, Visit visit) {
    for (std::size_t stair = 1; stair < stairs.size(); ++stair) {
      if (!detail::for_each_take(stair, stairs[stair], visit)) return false;
    }
    return true;
  }

  template <heap_type N>
  static std::string why_illegal(const std::vector<N>& /*stairs*/, const heap_move<N>& move) {
    return move.heap == 0 ? "coins on the floor cannot move" : detail::why_not_plain(move, 1);
  }

  template <heap_type N>
  static void apply(std::vector<N>& stairs, const heap_move<N>& move) {
    stairs[move.heap - 1] = detail::checked_sum(stairs[move.heap - 1], move.take);
    stairs[move.heap] -= move.take;
  }

  /// Coins on the floor are out of play.
  template <heap_type N>
  static void clear_idle(std::vector<N>& stairs) {
    if (!stairs.empty()) stairs[0] = 0;
  }

  template <heap_type N, random_source Source>
  static heap_move<N> random_move(std::vector<N> stairs, Source& source, budget& meter) {
    clear_idle(stairs);
    return detail::random_take(stairs, source, meter);
  }

  template <heap_type N>
  static N grundy(const std::vector<N>& stairs) {
    N total = 0;
    for (std::size_t stair = 1; stair < stairs.size(); stair += 2) total ^= stairs[stair];
    return total;
  }

  template <heap_type N, class Visit>
  static bool for_each_move_to(const std::vector<N>& stairs, const N& value, Visit visit) {
    const N change = grundy(stairs) ^ value;
    for (std::size_t stair = 1; stair < stairs.size() && change != 0; ++stair) {
      // An odd stair is lowered to its target, or raised to it from the stair above.
      const bool odd = stair % 2 == 1;
      const N& coins = stairs[odd ? stair : stair - 1];
      const N target = coins ^ change;
      if (odd != (target < coins)) continue;
      const N take = odd ? N(coins - target) : N(target - coins);
      if (take <= stairs[stair] && !visit(heap_move<N>{stair, take})) return false;
    }
    return true;
  }
};

}  // namespace takeaway
