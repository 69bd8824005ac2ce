#pragma once

#include <utility>

#include "takeaway/analysis/explain.hpp"
#include "takeaway/engine/access.hpp"
#include "takeaway/misere/genus.hpp"

namespace takeaway {

/// The genus of a position, which is the same under either convention. It is instant for sums of
/// subtraction games, and takes a search of all that can follow for other games.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
genus genus_of(const game<Rule, Play>& played, const Position& at) {
  if (played.obeys_bouton(at)) {
    const auto totals = detail::total_nim_heaps(played.heap_values(at));
    return detail::nim_genus(detail::checked_cast<std::uint64_t>(totals.sum, "a value"),
                             totals.small);
  }
  using state = typename game<Rule, Play>::template position_type<Position>;
  detail::task_budget meter(played);
  const auto expand = [&](const state& from, detail::function_ref<void(state)> visit) {
    for (const auto& move : played.moves(from, unlimited)) {
      meter.catch_up(400);
      visit(detail::game_access::simplified(played, played.after(from, move)));
    }
    return detail::children::options;
  };
  detail::memo_search<state, detail::genus_judge<>> search;
  return search.solve(detail::game_access::simplified(played, at), expand, meter).genus;
}

}  // namespace takeaway
