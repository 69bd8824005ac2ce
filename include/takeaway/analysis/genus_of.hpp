#pragma once

#include <cstdint>
#include <utility>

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
    detail::memo_search<state, detail::genus_valuation<>> search;
    const auto expand = [&](const state& from, const auto& visit) {
      // A position is held in several forms at once while it is read, changed and sorted.
      const std::uint64_t bytes = detail::bytes_behind(from);
      meter.set_held_elsewhere(search.bytes() + 4 * bytes);
      const auto moves = played.moves(from, SIZE_MAX);
      const std::uint64_t beside_search = 4 * bytes + detail::bytes_behind(moves);
      for (const auto& move : moves) {
        if (!meter.charge(2 * bytes) || !meter.can_hold(search.bytes() + beside_search)) return;
        if (!visit(played.simplified(played.after(from, move)))) return;
      }
    };
    const auto found = search.solve(played.simplified(at), expand, meter);
    return found ? found->genus : genus{};
  });
}

}  // namespace takeaway
