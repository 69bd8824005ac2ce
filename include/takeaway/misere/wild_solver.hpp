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
#include <vector>

#include "takeaway/core/play.hpp"
#include "takeaway/misere/heap_search.hpp"
#include "takeaway/runtime/find_quotient.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class wild_solver {
 public:
  explicit wild_solver(const std::vector<any_heap_rule>& rules)
      : quotient_(quotient_builder_for(rules)), search_([rules](std::size_t heap, budget& meter) {
          return options_among(rules, heap, meter);
        }) {}

  const misere_quotient& quotient() const noexcept { return quotient_.result(); }

  /// Heaps are numbered as in `options_among`. `unlimited` stands for any larger number.
  bool quotient_covers(std::uint64_t heap) const noexcept {
    return quotient().period() || heap <= quotient().last_heap();
  }

  /// The outcome, if the search finishes first. Otherwise the quotient covers all the heaps.
  std::optional<outcome> solve(const std::vector<std::size_t>& heaps, budget& meter) {
    const std::size_t largest = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
    std::optional<outcome> found;
    const auto search = [&] { found = search_.solve(heaps, quotient_.bytes(), meter); };
    const auto build = [&] {
      if (!quotient_.extend_to(largest, meter)) meter.raise_if_stopped();
    };
    bool may_search = largest < most_searched;
    bool may_build = true;
    for (std::uint64_t turn = first_turn; !found && !quotient_covers(largest);
         turn = saturating_product(turn, 2)) {
      meter.set_held_elsewhere(quotient_.bytes());
      if (may_search) may_search = take_turn(search, may_build ? turn : unlimited, meter);
      meter.set_held_elsewhere(search_.bytes());
      if (may_build && !found) may_build = take_turn(build, may_search ? turn : unlimited, meter);
    }
    return found;
  }

 private:
  static constexpr std::uint64_t first_turn = 1'000'000;
  static constexpr std::uint64_t most_searched = std::uint64_t{1} << 32;

  /// False if the method has run out of memory, and should leave the rest to the other.
  template <class Method>
  static bool take_turn(const Method& attempt, std::uint64_t steps, budget& meter) {
    bool fits = true;
    meter.try_within(steps, [&] {
      try {
        attempt();
      } catch (const limit_error& stop) {
        if (steps == unlimited) throw;
        fits = stop.spent() == resource::work;
      }
    });
    meter.raise_if_stopped();
    return fits;
  }

  quotient_builder<> quotient_;
  misere_search<> search_;
};

}  // namespace takeaway::detail
