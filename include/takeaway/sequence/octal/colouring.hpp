// Berlekamp's sparse space: a division of the heaps into many common ones and a few rare ones.
//
// A value is common when it has an odd number of bits in a mask. The xor of two common values is
// then rare, so a split gives a common value only if one part is rare. If all digits that split
// take amounts of one parity, the heap's own parity can count as one more bit of its value.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/base/nimber.hpp"
#include "takeaway/base/octal_code.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// The moves of a finite octal code, each list in rising order.
struct move_table {
  std::vector<std::size_t> shrinks;  ///< Amounts that may leave one heap.
  std::vector<std::size_t> splits;   ///< Amounts that may leave two.
  std::vector<std::uint8_t> digits;
  std::size_t most_taken = 0;

  move_table() = default;
  TAKEAWAY_LAZY
  explicit move_table(const octal_code& code) : digits(code.head()), most_taken(digits.size() - 1) {
    for (std::size_t take = 0; take < digits.size(); ++take) {
      if ((digits[take] & leaves_one) != 0) shrinks.push_back(take);
      if ((digits[take] & leaves_two) != 0) splits.push_back(take);
    }
  }

  /// The largest that the smaller part can be when `take` leaves `heap` in two.
  std::size_t largest_part(std::size_t heap, std::size_t take) const noexcept {
    return (heap - take - ((digits[take] & unequal_parts) != 0 ? 1 : 0)) / 2;
  }
};

struct colouring {
  std::size_t mask = 0;     ///< 0 makes every heap common, which suits games with no split.
  std::size_t by_heap = 0;  ///< 1 if the heap's parity counts.
  std::size_t phase = 0;    ///< The parity of the amounts that split, if it does.

  bool is_common(std::size_t value, std::size_t heap) const noexcept {
    const auto bits = static_cast<std::size_t>(std::popcount(value & mask) % 2);
    return mask == 0 || bits != (by_heap & (heap + phase));
  }

  /// The mask's lowest bit follows from the others. Deleting it numbers the common values of a
  /// heap in order, without gaps, and commutes with xor.
  std::size_t index_of(std::size_t value) const noexcept {
    return (value & below_pivot()) | ((value >> 1) & ~below_pivot());
  }

  /// The common value of `heap` with this index.
  std::size_t value_at(std::size_t index, std::size_t heap) const noexcept {
    const std::size_t value = (index & below_pivot()) | ((index & ~below_pivot()) << 1);
    return is_common(value, heap) ? value : value | (below_pivot() + 1);
  }

  /// Above the index of every value below `ceiling`.
  std::size_t index_ceiling(std::size_t ceiling) const noexcept {
    return mask == 0 ? ceiling : std::max<std::size_t>(ceiling / 2, 1);
  }

  std::size_t below_pivot() const noexcept { return (mask - 1) & ~mask; }

  friend bool operator==(const colouring&, const colouring&) = default;
};

inline bool have_one_parity(const std::vector<std::size_t>& amounts) noexcept {
  for (const std::size_t each : amounts) {
    if ((each + amounts[0]) % 2 != 0) return false;
  }
  return true;
}

/// How often each value has occurred on even and on odd heaps from 1 up. Both lists have the same
/// length, a power of two above 1.
using value_counts = std::array<std::vector<std::int64_t>, 2>;

struct scored_colouring {
  colouring colours;
  std::uint64_t rare_heaps = 0;
};

/// The colouring with the fewest rare heaps; of equals, the least mask. The transform scores
/// every mask at once, as rare heaps less common ones.
TAKEAWAY_LAZY
scored_colouring best_colouring(const value_counts& counts,
                                const std::vector<std::size_t>& splits) {
  if (splits.empty()) return {};
  const std::size_t phase = splits[0] % 2;
  scored_colouring best{{}, unlimited};
  std::int64_t heaps = 0;
  for (std::size_t by_heap = 0; by_heap <= (have_one_parity(splits) ? 1U : 0U); ++by_heap) {
    std::vector<std::int64_t> score = counts[phase];
    for (std::size_t value = 0; value < score.size(); ++value) {
      score[value] += (by_heap == 1 ? -1 : 1) * counts[1 - phase][value];
    }
    walsh_hadamard(score);
    if (by_heap == 0) heaps = score[0];  // the empty mask makes every heap rare
    for (std::size_t mask = 1; mask < score.size(); ++mask) {
      const auto rare = static_cast<std::uint64_t>(heaps + score[mask]) / 2;
      if (rare < best.rare_heaps) best = {{mask, by_heap, by_heap & phase}, rare};
    }
  }
  return best;
}

}  // namespace takeaway::detail
