#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/engine/access.hpp"

namespace takeaway {

/// The lost positions in which no heap is larger than its counterpart in `bound`, fewest heaps and
/// then smallest first. Where order and empty heaps do not matter, each comes once, sorted and
/// without them.
template <class Game, class Position = detail::braced<Game>>
auto losing_positions(const Game& played, const Position& bound) {
  using view = detail::view_of<Game, Position>;
  using position = detail::position<typename view::number>;
  return detail::game_access::ask(
      played, bound, [](auto& engine, const position& most, detail::budget& meter) {
        std::uint64_t count = 1;
        for (const auto& heap : most.heaps) {
          count = detail::saturating_product(
              count, std::max(detail::clamped(heap), detail::clamped(heap) + 1));
        }
        meter.foresee(detail::saturating_product(count, 20));
        std::vector<position> lost;
        position at{decltype(most.heaps)(most.heaps.size()), most.terms};
        for (; count > 0; --count) {
          meter.spend(20 + 3 * at.heaps.size());
          if (engine.outcome_of(at, meter) == outcome::loss) {
            meter.hold(lost.size() * (3 * sizeof at + 2 * detail::bytes_behind(at.heaps)));
            meter.spend(500);
            engine.simplify(lost.emplace_back(at));
          }
          for (std::size_t i = 0; i < at.heaps.size() && at.heaps[i]++ == most.heaps[i];) {
            at.heaps[i++] = 0;
          }
        }
        const auto before = [](const position& a, const position& b) {
          if (a.heaps.size() != b.heaps.size()) return a.heaps.size() < b.heaps.size();
          if (a.terms != b.terms) return a.terms < b.terms;
          return std::lexicographical_compare(a.heaps.begin(), a.heaps.end(), b.heaps.begin(),
                                              b.heaps.end());
        };
        std::sort(lost.begin(), lost.end(), before);
        std::vector<typename view::owned> found;
        for (std::size_t i = 0; i < lost.size(); ++i) {
          if (i == 0 || before(lost[i - 1], lost[i])) {
            found.push_back(view::write(lost[i], engine.term_count()));
          }
        }
        return found;
      });
}

}  // namespace takeaway
