// Sorts heaps into kinds, so that heaps of one kind can replace each other in every misère sum.
//
// The test is Conway's simplification by reversible moves. A game H equals G if it has all the
// options of G, and each of its other options has a move to G: the opponent answers with that
// move. When G has no options, the mover must also win H on its own. Only reversals within a
// single heap are looked for. They leave any subtraction game with one kind for each nim-value.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient/types.hpp"

namespace takeaway::detail {

/// Kind 0 is that of the empty heap. The options of a kind hold smaller kinds only, so kind 1 is
/// always that of a Nim heap of one.
TAKEAWAY_LAZY
class heap_kinds {
 public:
  /// The kinds of some heaps, sorted, with kind 0 left out.
  using sum = std::vector<std::size_t>;

  std::size_t heap_count() const noexcept { return kind_of_.size(); }
  std::size_t kind_count() const noexcept { return options_.size(); }
  std::size_t kind_of(std::size_t heap) const noexcept { return kind_of_[heap]; }
  const std::vector<sum>& options(std::size_t kind) const noexcept { return options_[kind]; }
  std::uint64_t bytes() const noexcept { return bytes_of(kind_of_) + option_bytes_; }

  /// Classifies the next heap. Returns the steps that this took.
  std::uint64_t add_heap(const option_list& heap_options) {
    std::vector<sum> sums = distinct_sums(heap_options);
    std::size_t kind = 0;
    while (kind < kind_count() && !simplifies_to(sums, kind)) ++kind;
    const std::uint64_t steps =
        option_price * heap_options.size() + comparison_price * kind * (1 + sums.size());
    if (kind == kind_count()) {
      option_bytes_ += bytes_of(sums);
      for (const sum& option : sums) option_bytes_ += bytes_of(option);
      options_.push_back(std::move(sums));
    }
    kind_of_.push_back(kind);
    return steps;
  }

 private:
  static constexpr std::uint64_t option_price = 150;
  static constexpr std::uint64_t comparison_price = 10;

  std::vector<sum> distinct_sums(const option_list& heap_options) const {
    std::vector<sum> sums;
    for (const auto& parts : heap_options) {
      sum& kinds = sums.emplace_back();
      for (const std::size_t part : parts) {
        if (kind_of_[part] != 0) kinds.push_back(kind_of_[part]);
      }
      std::sort(kinds.begin(), kinds.end());
    }
    std::sort(sums.begin(), sums.end());
    sums.erase(std::unique(sums.begin(), sums.end()), sums.end());
    return sums;
  }

  bool simplifies_to(const std::vector<sum>& sums, std::size_t kind) const {
    if (kind == 0 && !sums.empty() && !has(sums, {1})) return false;
    const std::vector<sum>& kept = options_[kind];
    if (!std::includes(sums.begin(), sums.end(), kept.begin(), kept.end())) return false;
    const sum target = kind == 0 ? sum{} : sum{kind};
    return std::all_of(sums.begin(), sums.end(), [&](const sum& option) {
      return has(kept, option) || (option.size() == 1 && has(options_[option[0]], target));
    });
  }

  static bool has(const std::vector<sum>& sums, const sum& wanted) {
    return std::binary_search(sums.begin(), sums.end(), wanted);
  }

  std::vector<std::size_t> kind_of_{0};
  std::vector<std::vector<sum>> options_{{}};
  std::uint64_t option_bytes_ = 0;
};

}  // namespace takeaway::detail
