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

#include "takeaway/core/octal_code.hpp"
#include "takeaway/grundy/value_store.hpp"

namespace takeaway::detail {

/// The moves of a subtraction game or a finite octal code, each list in rising order.
struct move_table {
  std::vector<std::size_t> shrinks;  ///< Amounts that may leave one heap.
  std::vector<std::size_t> splits;   ///< Amounts that may leave two.
  bool unequal = false;              ///< Whether taking 0 must leave unequal heaps.
  std::size_t least_heap = 0;        ///< The least heap that a shrink may leave.

  move_table() = default;
  TAKEAWAY_LAZY
  explicit move_table(const octal_code& code)
      : unequal((code.head()[0] & unequal_parts) != 0), least_heap(1) {
    for (std::size_t take = 0; take < code.head().size(); ++take) {
      if ((code.head()[take] & leaves_one) != 0) shrinks.push_back(take);
      if ((code.head()[take] & leaves_two) != 0) splits.push_back(take);
    }
  }

  /// The largest that the smaller part can be when `take` leaves `heap` in two.
  std::size_t largest_part(std::size_t heap, std::size_t take) const noexcept {
    return (heap - take - (unequal && take == 0 ? 1 : 0)) / 2;
  }
};

struct colouring {
  std::size_t mask = 0;     ///< 0 makes every heap common, which suits games with no split.
  std::size_t by_heap = 0;  ///< 1 if the heap's parity counts.
  std::size_t phase = 0;    ///< The parity of the amounts that split, if it does.

  bool is_common(std::size_t value, std::size_t heap) const noexcept {
    const auto bits = static_cast<std::size_t>(__builtin_parityll(value & mask));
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

  std::size_t below_pivot() const noexcept { return (mask - 1) & ~mask; }

  friend bool operator==(const colouring&, const colouring&) = default;
};

/// Replaces `counts[m]` by the sum over v of counts[v], negated where v & m has odd parity.
template <class Number>
void walsh_hadamard(std::vector<Number>& counts) {
  for (std::size_t half = 1; half < counts.size(); half *= 2) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if ((i & half) != 0) continue;
      const Number difference = counts[i] - counts[i + half];
      counts[i] += counts[i + half];
      counts[i + half] = difference;
    }
  }
}

/// How often each value has occurred on even and on odd heaps from 1 up.
TAKEAWAY_LAZY
class value_census {
 public:
  void add(std::size_t value, std::size_t heap) {
    if (value >= by_parity_[0].size()) make_room(std::bit_ceil(value + 1));
    ++by_parity_[heap % 2][value];
    ++heaps_;
  }

  /// Adds the values that it has not seen yet.
  void catch_up(const value_store& values) {
    if (values.ceiling() > by_parity_[0].size()) make_room(values.ceiling());
    const std::array counts{by_parity_[0].data(), by_parity_[1].data()};
    values.visit([&, end = values.size()](const auto* value) {
      for (std::size_t heap = heaps_ + 1; heap < end; ++heap) ++counts[heap % 2][value[heap]];
    });
    heaps_ = values.size() - 1;
  }

  struct verdict {
    colouring colours;
    std::size_t rare_heaps;
  };

  /// The colouring with the fewest rare heaps; of equals, the least mask. The transform scores
  /// every mask at once, as rare heaps less common ones.
  verdict best(const std::vector<std::size_t>& splits) const {
    if (splits.empty()) return {{}, 0};
    const std::size_t phase = splits[0] % 2;
    const bool one_parity =
        std::all_of(splits.begin(), splits.end(), [&](std::size_t k) { return k % 2 == phase; });
    verdict found{{}, unlimited};
    for (std::size_t by_heap = 0; by_heap <= (one_parity ? 1U : 0U); ++by_heap) {
      std::vector<std::int64_t> score = by_parity_[phase];
      for (std::size_t value = 0; value < score.size(); ++value) {
        score[value] += (by_heap == 1 ? -1 : 1) * by_parity_[1 - phase][value];
      }
      walsh_hadamard(score);
      for (std::size_t mask = 1; mask < score.size(); ++mask) {
        const std::size_t rare = (heaps_ + static_cast<std::size_t>(score[mask])) / 2;
        if (rare < found.rare_heaps) found = {{mask, by_heap, by_heap & phase}, rare};
      }
    }
    return found;
  }

 private:
  void make_room(std::size_t ceiling) {
    for (auto& counts : by_parity_) counts.resize(ceiling);
  }

  std::array<std::vector<std::int64_t>, 2> by_parity_{{{0, 0}, {0, 0}}};
  std::size_t heaps_ = 0;
};

}  // namespace takeaway::detail
