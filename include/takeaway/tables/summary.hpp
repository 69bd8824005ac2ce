// A Grundy sequence in a few numbers, from one pass over its values: its checksum, its largest
// value and its sparse space.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "takeaway/base/heap.hpp"
#include "takeaway/base/ledger.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/sparse_space.hpp"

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

/// Each value makes the checksum h * 1000003 + value, in 64 bits.
inline constexpr std::uint64_t checksum_base = 1'000'003;

/// What a checksum has been multiplied by, `count` values later.
TAKEAWAY_LAZY
std::uint64_t checksum_weight(std::uint64_t count) {
  return power(std::uint64_t{1}, checksum_base, count, std::multiplies<>{});
}

/// Horner's rule on pieces. Within a piece the weights are cut into signed 16-bit digits, which
/// turns the sum into four dot products of the kind that compilers vectorise.
struct extend_checksum {
  static constexpr std::size_t piece = 128;

  struct weights {
    std::array<std::array<std::int16_t, piece>, 4> digits{};
    std::array<std::uint64_t, piece> whole{};
    std::uint64_t of_piece = 1;
  };

  static constexpr weights make_weights() noexcept {
    weights made;
    for (std::size_t i = piece; i-- > 0; made.of_piece *= checksum_base) {
      std::uint64_t rest = made.whole[i] = made.of_piece;
      for (auto& digit : made.digits) {
        digit[i] = static_cast<std::int16_t>(rest);
        rest = (rest - static_cast<std::uint64_t>(digit[i])) >> 16;
      }
    }
    return made;
  }

  template <std::size_t Width, class Value>
  TAKEAWAY_VECTOR_BODY static std::uint64_t run(const weights& weight, std::uint64_t sum,
                                                std::span<const Value> values) {
    for (; values.size() >= piece; values = values.subspan(piece)) {
      const Value* value = values.data();
      std::uint64_t part = 0;
      if constexpr (sizeof(Value) == 1 && Width > 8) {
        std::array<std::int32_t, 4> dot{};
        for (std::size_t i = 0; i < piece; ++i) {
          TAKEAWAY_UNROLL(4)
          for (std::size_t d = 0; d < 4; ++d)
            dot[d] += std::int16_t{value[i]} * weight.digits[d][i];
        }
        TAKEAWAY_UNROLL(4)
        for (std::size_t d = 0; d < 4; ++d) part += static_cast<std::uint64_t>(dot[d]) << 16 * d;
      } else {
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < piece; ++i) part += value[i] * weight.whole[i];
      }
      sum = sum * weight.of_piece + part;
    }
    for (const Value value : values) sum = sum * checksum_base + value;
    return sum;
  }
};

template <class Value>
std::uint64_t add_to_checksum(std::uint64_t sum, std::span<const Value> values, kernel chosen) {
  static constexpr extend_checksum::weights weights = extend_checksum::make_weights();
  return dispatch<extend_checksum>(sizeof(Value) == 1 ? chosen : kernel::scalar, weights, sum,
                                   values);
}

// The dot products are vectorised only from -O2 up, which the compiled library has.
TAKEAWAY_COMPILED_ONCE(std::uint64_t add_to_checksum(std::uint64_t, std::span<const std::uint8_t>,
                                                     kernel));

/// What `statistics` are made from.
TAKEAWAY_LAZY
struct value_tally {
  std::uint64_t heaps = 0;  ///< Those below this are counted.
  std::uint64_t largest = 0;
  std::uint64_t largest_at = 0;

  struct entry {
    std::uint64_t count = 0;
    std::uint64_t last_at = 0;
  };
  /// By 2 * value + the parity of the heap. Heap 0 is left out.
  std::vector<entry> entries = std::vector<entry>(4);
  claim room = {};

  /// Has entries for the values below `ceiling`. False if there is no room for them.
  bool count_below(std::uint64_t ceiling, budget& meter) {
    constexpr std::uint64_t bytes_a_value = 48;  // with two scores while a mask is chosen
    if (!room.set_to(saturating_product(ceiling, bytes_a_value), meter)) return false;
    entries.resize(static_cast<std::size_t>(2 * ceiling));
    return true;
  }

  /// Counts the next heaps, or none of them if the meter stops. The counts by value, which can be
  /// large, are kept only `for_mask`.
  template <class Value>
  bool add(std::span<const Value> values, bool for_mask, budget& meter) {
    Value most = 0;
    for (const Value value : values) most = (std::max)(most, value);
    if (for_mask && most >= entries.size() / 2) {
      const std::uint64_t ceiling = std::bit_ceil(std::min<std::uint64_t>(most, unlimited / 4) + 1);
      constexpr std::uint64_t price_a_value = 60;  // of clearing its counts, and of scoring a mask
      const std::uint64_t more = ceiling - entries.size() / 2;
      if (!count_below(ceiling, meter) || !meter.charge(price_a_value * more)) return false;
    }
    if (most > largest) {
      largest = most;
      const auto place = std::find(values.begin(), values.end(), most) - values.begin();
      largest_at = heaps + static_cast<std::uint64_t>(place);
    }
    const std::uint64_t first = heaps;
    for (std::size_t i = first == 0 ? 1 : 0; for_mask && i < values.size(); ++i) {
      entry& same =
          entries[static_cast<std::size_t>(2 * std::uint64_t{values[i]} + (first + i) % 2)];
      same = {same.count + 1, first + i};
    }
    heaps += values.size();
    return true;
  }

  statistics summary(const std::vector<std::size_t>& splits) const {
    std::vector<std::int64_t> scores(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i)
      scores[i] = static_cast<std::int64_t>(entries[i].count);
    const colouring colours = best_colouring(scores, splits).first;
    statistics found{largest, largest_at, colours.mask,
                     static_cast<unsigned>(colours.by_heap + colours.phase)};
    found.rare_count = found.is_rare(0, 0) ? 1 : 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].count == 0 || !found.is_rare(i % 2, i / 2)) continue;
      found.rare_count += entries[i].count;
      found.last_rare = (std::max)(found.last_rare, entries[i].last_at);
    }
    return found;
  }
};

}  // namespace detail
}  // namespace takeaway
