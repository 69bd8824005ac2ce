// Berlekamp's sparse space: a division of the heaps into many common ones and a few rare ones.
//
// A value is common when it has an odd number of bits in a mask. The xor of two common values is
// then rare, so a split gives a common value only if one part is rare. If all digits that split
// take amounts of one parity, the heap's own parity can count as one more bit of its value.
//
// So the splits with a rare part and the moves that leave one heap decide a heap's *candidate*, the
// least common value that it cannot reach. The candidate is the heap's value if the heap reaches
// every rare value below it. If not, the heap is rare.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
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
  TAKEAWAY_COLD explicit move_table(const octal_code& code)
      : digits(code.head()), most_taken(digits.size() - 1) {
    for (std::size_t take = 0; take < digits.size(); ++take) {
      if ((digits[take] & leaves_one) != 0) shrinks.push_back(take);
      if ((digits[take] & leaves_two) != 0) splits.push_back(take);
    }
  }

  /// The largest that the smaller part can be when `take` leaves `heap` in two.
  std::size_t largest_part(std::size_t heap, std::size_t take) const noexcept {
    return (heap - take - ((digits[take] & unequal_parts) != 0 ? 1 : 0)) / 2;
  }

  /// Whether what `take` leaves of `heap` has two equal halves, which may not be the parts.
  bool bars_halves(std::size_t heap, std::size_t take) const noexcept {
    return (digits[take] & unequal_parts) != 0 && (heap - take) % 2 == 0;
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

struct scored_colouring {
  colouring colours;
  std::uint64_t rare_heaps = 0;
};

/// The colouring with the fewest rare heaps; of equals, the least mask. It takes how often each
/// value has occurred on even and on odd heaps from 1 up, in two lists whose length is a power of
/// two above 1, and overwrites them: their transforms score every mask at once, as rare heaps less
/// common ones.
TAKEAWAY_LAZY
TAKEAWAY_COLD scored_colouring best_colouring(std::span<std::int64_t> even,
                                              std::span<std::int64_t> odd,
                                              const std::vector<std::size_t>& splits) {
  if (splits.empty()) return {};
  const std::size_t phase = splits[0] % 2;
  walsh_hadamard(even);
  walsh_hadamard(odd);
  const std::int64_t heaps = even[0] + odd[0];  // the empty mask makes every heap rare
  scored_colouring best{{}, unlimited};
  for (std::size_t by_heap = 0; by_heap <= (have_one_parity(splits) ? 1U : 0U); ++by_heap) {
    for (std::size_t mask = 1; mask < even.size(); ++mask) {
      const std::int64_t lead = phase == 0 ? even[mask] - odd[mask] : odd[mask] - even[mask];
      const auto rare =
          static_cast<std::uint64_t>(heaps + (by_heap == 1 ? lead : even[mask] + odd[mask])) / 2;
      if (rare < best.rare_heaps) best = {{mask, by_heap, by_heap & phase}, rare};
    }
  }
  return best;
}

inline constexpr std::uint64_t price_of_planned_move = 20;

/// Go back `distance` heaps, and xor what stands there with `x`.
struct xor_move {
  std::size_t distance;
  std::size_t x;

  friend auto operator<=>(const xor_move&, const xor_move&) = default;
};

using move_span = std::span<const xor_move>;

/// Those of some moves in rising order that go back `shortest` heaps or more, but fewer than `end`.
TAKEAWAY_LAZY
TAKEAWAY_NOINLINE move_span between(move_span all, std::size_t shortest, std::size_t end) noexcept {
  const auto first = std::lower_bound(all.begin(), all.end(), xor_move{shortest, 0});
  return {first, std::lower_bound(first, all.end(), xor_move{end, 0})};
}

/// What is known of one game under one colouring.
class sparse_space {
 public:
  /// `amounts` must outlive this.
  sparse_space(const move_table& amounts, const colouring& colours) noexcept
      : amounts_(&amounts), colours_(colours) {}

  /// Takes note of the heaps so far. Like each member that takes the meter, it returns false if
  /// that stopped.
  TAKEAWAY_LAZY
  bool add_heaps(const value_store& values, budget& meter) {
    for (std::size_t heap = 1; heap < values.size(); ++heap) {
      if (!add_heap(heap, static_cast<std::size_t>(values[heap]), SIZE_MAX, meter)) return false;
    }
    return true;
  }

  /// Takes note of the next heap. `ceiling` is above all earlier values.
  bool add_heap(std::size_t heap, std::size_t value, std::size_t ceiling, budget& meter) {
    if (colours_.is_common(value, heap)) return true;
    if (value < ceiling) return rare_heaps_.push_back({heap, value}, meter);
    colours_.mask |= value;  // a new top bit makes this heap common, and changes no other
    return true;
  }

  const move_table& amounts() const noexcept { return *amounts_; }
  const colouring& colours() const noexcept { return colours_; }

  /// Moves that go back further than this are left untried: see tables/window.hpp.
  std::size_t window() const noexcept { return window_; }
  bool has_window() const noexcept { return window_ != SIZE_MAX; }
  void set_window(std::size_t heaps) noexcept { window_ = heaps; }

  /// Each rare heap and its value, in rising order. With an amount added to it, that is a split.
  std::span<const xor_move> rare_heaps() const noexcept {
    return {rare_heaps_.data(), rare_count()};
  }
  std::size_t rare_count() const noexcept { return rare_heaps_.size(); }
  std::size_t last_rare() const noexcept {
    return rare_count() == 0 ? 0 : rare_heaps_.back().distance;
  }

  /// How many moves can give a common value. None goes back further than the longest.
  std::size_t move_count() const noexcept {
    return amounts_->shrinks.size() + rare_count() * amounts_->splits.size();
  }
  std::size_t longest_move() const noexcept { return last_rare() + amounts_->most_taken; }

  /// Where the heap's parity counts, an odd shrink gives a common value just when it leaves a rare
  /// heap.
  bool changes_colour(std::size_t shrink) const noexcept {
    return (colours_.by_heap & shrink) != 0;
  }

 private:
  const move_table* amounts_;
  colouring colours_;
  counted_array<xor_move> rare_heaps_;
  std::size_t window_ = SIZE_MAX;
};

}  // namespace takeaway::detail
