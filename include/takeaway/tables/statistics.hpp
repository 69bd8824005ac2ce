// The largest value of a sequence and its sparse space, from one pass over the values.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/sequence/octal/sparse_space.hpp"
#include "takeaway/tables/any_generator.hpp"

namespace takeaway {

/// The largest value, and the sparse space: the mask that leaves the fewest heaps rare.
struct statistics {
  std::uint64_t largest = 0;
  std::uint64_t largest_at = 0;  ///< The first heap with that value.

  /// 0 if the rule never splits a heap. Then no heap is rare.
  std::uint64_t mask = 0;
  /// Heap n is rare if G(n) has an even number of the mask's bits. Where this is 1, n is added to
  /// that number first, and where it is 2, n + 1.
  unsigned heap_parity = 0;

  std::uint64_t rare_count = 0;  ///< With heap 0, if that is rare.
  std::uint64_t last_rare = 0;

  constexpr bool is_rare(std::uint64_t heap, std::uint64_t value) const noexcept {
    const std::uint64_t added = heap_parity == 0 ? 0 : heap + heap_parity - 1;
    return mask != 0 && (static_cast<unsigned>(std::popcount(value & mask)) + added) % 2 == 0;
  }
};

namespace detail {

/// The amounts that split a heap. For a rule that may split and is no finite code, it is {0, 1}:
/// with amounts of both parities, no mask counts the heap's parity, which is right for any rule.
TAKEAWAY_LAZY
std::vector<std::size_t> splitting_amounts(const any_heap_rule& rule) {
  if (const auto* form = rule.as<octal>(); form != nullptr && form->code().tail().empty()) {
    return move_table(form->code()).splits;
  }
  return is_subtraction_game(rule) ? std::vector<std::size_t>{} : std::vector<std::size_t>{0, 1};
}

TAKEAWAY_LAZY
struct value_tally {
  std::uint64_t heaps = 0;  ///< Those below this are counted.
  std::uint64_t largest = 0;
  std::uint64_t largest_at = 0;

  // By the parity of the heap, and then by value. Both leave out heap 0.
  std::array<std::vector<std::int64_t>, 2> counts = {{{0, 0}, {0, 0}}};
  std::array<std::vector<std::uint64_t>, 2> last_at = {{{0, 0}, {0, 0}}};

  /// Two counts and two heaps for each value, and two scores while the mask is chosen.
  static constexpr std::uint64_t bytes_a_value = 48;
  static constexpr std::uint64_t price_a_value = 60;  ///< Of clearing those, and of scoring a mask.
  std::uint64_t bytes() const noexcept { return bytes_a_value * counts[0].size(); }

  /// Counts the next heaps, or none of them if the meter stops. The counts by value, which can be
  /// large, are kept only `for_mask`.
  template <class Value>
  bool add(std::span<const Value> values, bool for_mask, budget& meter) {
    Value most = 0;
    for (const Value value : values) most = (std::max)(most, value);
    if (for_mask && most >= counts[0].size()) {
      const std::uint64_t ceiling = std::bit_ceil(std::min<std::uint64_t>(most, unlimited / 4) + 1);
      if (!meter.can_hold(saturating_product(ceiling, bytes_a_value))) return false;
      if (!meter.charge(price_a_value * (ceiling - counts[0].size()))) return false;
      for (auto& each : counts) each.resize(static_cast<std::size_t>(ceiling));
      for (auto& each : last_at) each.resize(static_cast<std::size_t>(ceiling));
    }
    if (most > largest) {
      largest = most;
      const auto place = std::find(values.begin(), values.end(), most) - values.begin();
      largest_at = heaps + static_cast<std::uint64_t>(place);
    }
    for (std::size_t start = 0; for_mask && start < 2; ++start) {
      const std::uint64_t first = heaps;
      std::int64_t* count = counts[(first + start) % 2].data();
      std::uint64_t* last = last_at[(first + start) % 2].data();
      for (std::size_t i = first + start == 0 ? 2 : start; i < values.size(); i += 2) {
        ++count[static_cast<std::size_t>(values[i])];
        last[static_cast<std::size_t>(values[i])] = first + i;
      }
    }
    heaps += values.size();
    return true;
  }

  statistics summary(const std::vector<std::size_t>& splits) const {
    auto scores = counts;
    const colouring colours = best_colouring(scores[0], scores[1], splits).colours;
    statistics found{largest, largest_at, colours.mask,
                     static_cast<unsigned>(colours.by_heap + colours.phase)};
    found.rare_count = found.is_rare(0, 0) ? 1 : 0;
    for (std::size_t parity = 0; parity < 2; ++parity) {
      for (std::size_t value = 0; value < counts[parity].size(); ++value) {
        if (!found.is_rare(parity, value)) continue;
        found.rare_count += static_cast<std::uint64_t>(counts[parity][value]);
        found.last_rare = (std::max)(found.last_rare, last_at[parity][value]);
      }
    }
    return found;
  }
};

}  // namespace detail
}  // namespace takeaway
