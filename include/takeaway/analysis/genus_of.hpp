#pragma once

#include <cstdint>
#include <utility>

#include "takeaway/engine/game.hpp"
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
    const auto expand = [&](const state& from, const auto& visit) {
      for (const auto& move : played.moves(from, SIZE_MAX)) {
        state next = played.simplified(played.after(from, move));
        const std::uint64_t sorting = 2 * detail::bytes_behind(next);
        if (!meter.charge(sorting) || !visit(std::move(next))) return;
      }
    };
    detail::memo_search<state, detail::genus_valuation<>> search;
    const auto found = search.solve(played.simplified(at), expand, meter);
    return found ? found->genus : genus{};
  });
}

}  // namespace takeaway
