#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "takeaway/rules/position_rule.hpp"

namespace takeaway {

/// Staircase Nim: move any number of coins one stair down. The first stair is the floor.
///
/// Normal play is Nim on the odd stairs, as coins that arrive on one can be passed straight on.
/// Misère play is solved by search.
struct staircase {
  static std::string name() { return "staircase"; }
  static constexpr bool has_closed_form(bool last_loses) { return !last_loses; }

  template <heap_type N>
  static void check(const std::vector<N>& /*stairs*/) {}

  template <heap_type N>
  static bool for_each_move(const std::vector<N>& stairs, detail::move_visitor<N> visit) {
    for (std::size_t stair = 1; stair < stairs.size(); ++stair) {
      if (!detail::for_each_take(stairs, stair, stairs[stair], visit)) return false;
    }
    return true;
  }

  template <heap_type N>
  static void apply(std::vector<N>& stairs, const heap_move<N>& move) {
    if (move.heap == 0) detail::raise(illegal_move("coins on the floor cannot move"));
    detail::take_from_heaps(stairs, move, 1);
    stairs[move.heap - 1] = detail::checked_sum(stairs[move.heap - 1], move.take);
  }

  /// Coins on the floor are out of play, so a search need not tell their numbers apart.
  template <heap_type N>
  static void simplify(std::vector<N>& stairs) {
    if (!stairs.empty()) stairs[0] = 0;
  }

  template <heap_type N, random_source Source>
  static heap_move<N> random_move(std::vector<N> stairs, Source& source, budget&) {
    simplify(stairs);
    const auto [stair, less] = detail::random_among(stairs, source);
    return detail::plain_move(stair, stairs[stair], N(less + 1));
  }

  template <heap_type N>
  static N grundy(const std::vector<N>& stairs) {
    N total = 0;
    for (std::size_t stair = 1; stair < stairs.size(); stair += 2) total ^= stairs[stair];
    return total;
  }

  template <heap_type N>
  static bool is_loss(const std::vector<N>& stairs, bool /*last_loses*/, budget&) {
    return grundy(stairs) == 0;
  }

  template <heap_type N>
  static bool for_each_winning_move(const std::vector<N>& stairs, bool /*last_loses*/, budget&,
                                    detail::move_visitor<N> visit) {
    const N total = grundy(stairs);
    for (std::size_t stair = 1; stair < stairs.size() && total != 0; ++stair) {
      // An odd stair is lowered to its target, or raised to it from the stair above.
      const bool odd = stair % 2 == 1;
      const N& coins = stairs[odd ? stair : stair - 1];
      const N target = coins ^ total;
      if (odd != (target < coins)) continue;
      const N take = odd ? N(coins - target) : N(target - coins);
      if (take <= stairs[stair] && !visit(detail::plain_move(stair, stairs[stair], take))) {
        return false;
      }
    }
    return true;
  }
};

}  // namespace takeaway
