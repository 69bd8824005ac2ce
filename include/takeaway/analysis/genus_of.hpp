// The genus of any game's position.
#pragma once

#include <cstdint>
#include <span>

#include "takeaway/game/game.hpp"
#include "takeaway/misere/genus.hpp"

namespace takeaway {

/// The genus of a position, which is the same under either convention. It is instant for sums of
/// subtraction games, and takes a search of all that can follow for other games.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
genus genus_of(const game<Rule, Play>& played, const Position& at) {
  using state = typename game<Rule, Play>::template position_type<Position>;
  return played.as_one_question([&](budget& meter) {
    if (played.obeys_bouton(at)) {
      const auto totals = detail::total_nim_heaps(played.heap_values(at));
      return detail::nim_genus(detail::checked_cast<std::uint64_t>(totals.sum, "a value"),
                               totals.all_small);
    }
    using search = detail::move_search<state>;
    const auto list = [&](const state& from, typename search::visitor visit) {
      const auto moves = played.moves(from, SIZE_MAX);
      // A position is held in several forms at once while it is read, changed and sorted.
      const std::uint64_t bytes = detail::bytes_behind(from);
      detail::claim held;
      if (!held.add(4 * bytes + detail::bytes_behind(moves), meter)) return;
      for (const auto& move : moves) {
        if (!meter.charge(2 * bytes) || !visit(played.simplified(played.after(from, move)))) return;
      }
    };
    detail::genus_list<> genera;
    const auto add = [&](const state& /*from*/, std::span<std::uint32_t> options) {
      return genera.add(options, meter);
    };
    const std::uint32_t number = search().value_of(played.simplified(at), list, add, meter);
    return meter.stopped() ? genus{} : genera[number];
  });
}

}  // namespace takeaway
