// Misère sums that Bouton's rule does not cover.
//
// Search is quick on few small heaps, and a quotient on everything that it reaches, but neither
// cost is known beforehand. Both keep their progress, so they take turns with growing shares of
// the budget, and the first to finish answers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/base/play.hpp"
#include "takeaway/misere/heap_search.hpp"
#include "takeaway/misere/quotient/builder.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class wild_solver {
 public:
  /// Without `bounds`, the quotient never gains a period.
  wild_solver(const option_source& options, std::optional<move_bounds> bounds);

  std::uint64_t bytes() const noexcept { return quotient_.bytes() + search_.bytes(); }
  const misere_quotient& quotient() const noexcept { return quotient_.result(); }

  /// `unlimited` stands for any larger heap.
  bool quotient_covers(std::uint64_t heap) const noexcept {
    return quotient().period() || heap <= quotient().last_heap();
  }

  /// The outcome, if the search finishes first. Otherwise the quotient covers all the heaps, unless
  /// the meter has stopped. The largest `size_t` stands for any larger heap.
  std::optional<outcome> solve(const std::vector<std::size_t>& heaps, budget& meter);

 private:
  static constexpr std::uint64_t first_turn = 1'000'000;
  static constexpr std::uint64_t most_searched = 0xffff'ffff;

  /// Where the turns stand for one position.
  struct turns {
    std::vector<std::size_t> heaps;
    std::uint64_t steps = first_turn;
    bool is_search_next = true;
  };

  quotient_builder<Lazy> quotient_;
  misere_search<Lazy> search_;

  /// A question that a limit cut short goes on with the next turn. If it began at the first again,
  /// one method might never get a share that is long enough.
  std::optional<turns> interrupted_;
};

// These two are not inline, so that `extern template` can keep them out of a program's units.

template <class Lazy>
wild_solver<Lazy>::wild_solver(const option_source& options, std::optional<move_bounds> bounds)
    : quotient_(options, bounds), search_(options) {}

template <class Lazy>
std::optional<outcome> wild_solver<Lazy>::solve(const std::vector<std::size_t>& heaps,
                                                budget& meter) {
  const std::size_t most = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
  const std::uint64_t largest = most == SIZE_MAX ? unlimited : most;
  if (quotient_covers(largest) || meter.stopped()) return std::nullopt;

  turns now;
  if (interrupted_ && interrupted_->heaps == heaps) now = *std::exchange(interrupted_, {});
  std::optional<outcome> found;
  bool may_search = largest < most_searched;
  bool may_build = true;
  const std::uint64_t held_elsewhere = meter.held_elsewhere();
  while (!found && !quotient_covers(largest) && !meter.stopped()) {
    const bool is_shared = may_search && may_build;
    const bool searches = is_shared ? now.is_search_next : may_search;
    meter.set_held_elsewhere(held_elsewhere + (searches ? quotient_.bytes() : search_.bytes()));
    meter.try_within(is_shared ? now.steps : unlimited, [&] {
      if (searches) {
        found = search_.solve(heaps, meter);
      } else {
        static_cast<void>(quotient_.extend_to(largest, meter));
      }
    });
    // A method that has run out of memory leaves the rest to the other.
    if (is_shared && meter.stopped_by() == resource::memory) {
      meter.resume_after(resource::memory);
      (searches ? may_search : may_build) = false;
      if (searches) search_.clear();
    }
    if (!searches) now.steps = saturating_product(now.steps, 2);
    now.is_search_next = !searches;
  }
  meter.set_held_elsewhere(held_elsewhere);
  if (meter.stopped()) interrupted_ = turns{heaps, now.steps, now.is_search_next};
  return found;
}

TAKEAWAY_COMPILED_ONCE(std::optional<outcome> wild_solver<>::solve(const std::vector<std::size_t>&,
                                                                   budget&));

}  // namespace takeaway::detail
