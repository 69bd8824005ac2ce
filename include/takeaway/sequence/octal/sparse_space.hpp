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
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/handles.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/base/octal_code.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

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

/// The parity of the amounts that split, if they all have the same. There must be one.
inline std::optional<std::size_t> shared_parity(std::span<const std::size_t> splits) noexcept {
  for (const std::size_t each : splits) {
    if ((each + splits[0]) % 2 != 0) return std::nullopt;
  }
  return splits[0] % 2;
}

/// The colouring with the fewest rare heaps, and their number; of equals, the least mask. `counts`
/// has a power of two, above 2, of entries: at 2v + p, how many heaps of parity p from 1 up have
/// the value v. It is overwritten by its transform, which scores every colouring at once, as rare
/// heaps less common ones.
TAKEAWAY_LAZY
TAKEAWAY_COLD std::pair<colouring, std::uint64_t> best_colouring(
    std::span<std::int64_t> counts, std::span<const std::size_t> splits) {
  if (splits.empty() || counts.empty()) return {};
  walsh_hadamard(counts);
  const std::optional<std::size_t> parity = shared_parity(splits);
  std::pair<colouring, std::uint64_t> best{{}, unlimited};
  for (std::size_t by_heap = 0; by_heap <= (parity ? 1U : 0U); ++by_heap) {
    const std::size_t phase = by_heap & parity.value_or(0);
    for (std::size_t mask = 1; mask < counts.size() / 2; ++mask) {
      const std::int64_t lead = counts[2 * mask + by_heap];
      const auto rare = static_cast<std::uint64_t>(counts[0] + (phase == 0 ? lead : -lead)) / 2;
      if (rare < best.second) best = {{mask, by_heap, phase}, rare};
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

/// The moves of a finite octal code, and all that its methods share.
struct sparse_space {
  std::span<const std::uint8_t> digits;
  std::size_t most_taken;
  std::vector<std::size_t> shrinks;  ///< The amounts that may leave one heap, in rising order.
  std::vector<std::size_t> splits;   ///< Those that may leave two.

  colouring colours;
  /// Each rare heap and its value, in rising order. With an amount added to it, that is a split.
  counted_array<xor_move> rare_heaps;

  std::size_t window = SIZE_MAX;  ///< Longer moves are left untried: see tables/window.hpp.
  std::size_t longest_proof = 0;  ///< No move that showed a rare value to be reached was longer.

  /// The steps that are not yet charged. They are reckoned from the values alone, so that a limit
  /// stops at the same heap on every machine.
  std::uint64_t steps = 0;

  /// `code` must outlive this.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD explicit sparse_space(const octal_code& code)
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

  /// Where the heap's parity counts, an odd shrink gives a common value just when it leaves a rare
  /// heap.
  bool changes_colour(std::size_t shrink) const noexcept { return (colours.by_heap & shrink) != 0; }

  bool has_window() const noexcept { return window != SIZE_MAX; }
  std::size_t last_rare() const noexcept {
    return rare_heaps.empty() ? 0 : rare_heaps.back().distance;
  }

  /// How many moves can give a common value. None goes back further than the longest.
  std::size_t move_count() const noexcept {
    return shrinks.size() + rare_heaps.size() * splits.size();
  }
  std::size_t longest_move() const noexcept { return last_rare() + most_taken; }

  void note_proof(std::size_t distance) noexcept {
    longest_proof = (std::max)(longest_proof, distance);
  }
};

/// What `settings::method` adds to the dense method: threads, and chunks of heaps. The code for
/// both stands behind this interface, so that no program compiles it unasked. Here it adds nothing.
class chunk_method {
 public:
  using task = function_ref<void(std::size_t i, std::size_t thread)>;

  explicit chunk_method(std::size_t /*threads*/ = 1) noexcept {}
  virtual ~chunk_method() = default;

  virtual std::size_t threads() const noexcept { return 1; }

  /// Calls `each` for every i below `count`, and returns when all are done. Each thread takes its
  /// tasks in rising order. The caller is thread 0, and does task 0, or all unless it `shares`
  /// them. Task 0 may run a batch of its own, which is then not shared.
  virtual void run(std::size_t count, const task& each, bool /*shares*/) {
    for (std::size_t i = 0; i < count; ++i) each(i, 0);
  }

  /// Appends proved values, perhaps none, for a sequence that is to grow to `size`. False if the
  /// meter stopped, or the next heaps are better solved at `dense_price`.
  virtual bool solve(value_store&, std::size_t /*size*/, std::uint64_t /*dense_price*/, budget&) {
    return false;
  }
};

/// What `settings::method` points to. The space must outlive what it makes.
struct octal_method {
  owned<chunk_method> (*make)(sparse_space& space, const settings& chosen);
};

/// In plane_method.hpp, or in takeaway::compiled.
TAKEAWAY_LAZY
owned<chunk_method> make_plane_method(sparse_space& space, const settings& chosen);

}  // namespace takeaway::detail
