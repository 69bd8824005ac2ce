// One heap at a time: between chunks, and where there are too many values for planes.
//
// The values are tried in rising order. Marking the value of a split settles any value for one
// step, and a search settles one value for a small part of a step a split. Marking is the better
// while many values are open, and which is the case shows only afterwards. So each search is
// followed by marking for about as long as it took.
//
// Where the rare heaps are few, marking their splits first spares the search for common values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/sequence/octal/sparse_space.hpp"
#include "takeaway/sequence/octal/split_search.hpp"
#include "takeaway/sequence/octal/split_sets.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class heap_by_heap {
 public:
  struct solution {
    std::size_t value = 0;
    bool proved = true;        ///< False if no move inside the search's window reaches `value`.
    std::size_t distance = 0;  ///< No rare value needed a longer move.
    std::uint64_t steps = 0;
  };

  /// The value of `heap`, which must be above every amount. Earlier values are below `ceiling`.
  solution solve(const sparse_space<Lazy>& space, const split_search<Lazy>& search,
                 const value_store& values, std::size_t heap, std::size_t ceiling) {
    const move_table& amounts = space.amounts();
    solution result{.steps = price_of_heap + ceiling / 4 + amounts.shrinks.size()};
    reached_.assign(ceiling + 1, 0);
    const bool is_windowed = search.window() <= heap / 2;
    const bool knows_common = is_windowed || space.rare_count() <= heap / heaps_to_a_rare_one;
    if (knows_common) {
      space.mark_rare_splits(values, heap, reached_.data());
      if (!space.colours().is_common(0, heap)) reached_[0] = 0;  // equal halves may be barred
      result.steps += space.move_count() / splits_marked_a_step;
    }
    space.mark_shrinks(values, heap, reached_.data());

    // Up to this smaller part, every amount gives a split into two unequal heaps.
    const std::size_t most_marked =
        (std::min)((heap - amounts.most_taken - 1) / 2, search.window() - amounts.most_taken);
    std::size_t marked = 0;
    for (std::uint64_t credit = ceiling / 2 + 8;; ++result.value) {
      const std::size_t more = static_cast<std::size_t>(std::min<std::uint64_t>(
          most_marked - marked,
          splits_marked_a_step * credit / std::max<std::size_t>(amounts.splits.size(), 1)));
      mark_splits(amounts, values, heap, marked + 1, marked + more);
      marked += more;
      result.steps += more * amounts.splits.size() / splits_marked_a_step;
      result.distance = (std::max)(result.distance, marked + amounts.most_taken);

      while (reached_[result.value] != 0) ++result.value;
      if (result.value == ceiling) return result;
      if (knows_common && space.colours().is_common(result.value, heap)) return result;
      const auto finding = search.find(values, heap, result.value, marked + 1);
      result.steps += finding.steps;
      if (!finding.found) {
        result.proved = !is_windowed;
        return result;
      }
      result.distance = (std::max)(result.distance, finding.distance);
      credit = finding.steps;
    }
  }

 private:
  static constexpr std::uint64_t price_of_heap = 30;
  static constexpr std::size_t splits_marked_a_step = 2;

  /// With fewer, a search for a common value is quicker than marking the splits with a rare part.
  static constexpr std::size_t heaps_to_a_rare_one = 16;

  void mark_splits(const move_table& amounts, const value_store& values, std::size_t heap,
                   std::size_t first, std::size_t last) noexcept {
    for (const std::size_t take : amounts.splits) {
      values.visit_narrow([&](const auto* value) {
        mark_split_values(value, heap - take, first, last + 1, 0, reached_.data());
      });
    }
  }

  std::vector<std::uint8_t> reached_;
};

}  // namespace takeaway::detail
