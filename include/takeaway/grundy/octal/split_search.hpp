// Whether any split of one heap has one given value.
//
// With a reversed copy of the first values, the two parts of consecutive splits lie side by side
// in two arrays, so a vector tests many splits with an xor and a search for a zero lane.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "takeaway/grundy/value_store.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

/// Scans `bytes` bytes backwards from two ends. Returns how many it passed without seeing a pair
/// of lanes whose xor is the lane in `wanted`. `ones` has a 1 in each lane, and `tops` its top bit.
struct skip_unequal {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const std::uint8_t* a, const std::uint8_t* b,
                                              std::size_t bytes, std::uint64_t wanted,
                                              std::uint64_t ones, std::uint64_t tops) {
    std::size_t passed = 0;
    while (passed + 8 * Width <= bytes &&
           !any<Width, 8>(a - passed, b - passed, wanted, ones, tops)) {
      passed += 8 * Width;
    }
    while (passed + Width <= bytes && !any<Width, 1>(a - passed, b - passed, wanted, ones, tops)) {
      passed += Width;
    }
    while (passed + 8 <= bytes && !any<8, 1>(a - passed, b - passed, wanted, ones, tops)) {
      passed += 8;
    }
    return passed;
  }

  /// Only a zero lane, or one above it, gains its top bit when 1 is subtracted from each.
  template <std::size_t Width, std::size_t Count>
  TAKEAWAY_VECTOR_BODY static bool any(const std::uint8_t* a, const std::uint8_t* b,
                                       std::uint64_t wanted, std::uint64_t ones,
                                       std::uint64_t tops) {
    typename lanes<Width>::vector gained{};
    TAKEAWAY_UNROLL(8)
    for (std::size_t i = 1; i <= Count; ++i) {
      typename lanes<Width>::vector left;
      typename lanes<Width>::vector right;
      std::memcpy(&left, a - i * Width, Width);
      std::memcpy(&right, b - i * Width, Width);
      left ^= right ^ wanted;
      gained |= (left - ones) & ~left;
    }
    gained &= tops;
    return any_bit(gained);
  }
};

TAKEAWAY_LAZY
class split_search {
 public:
  /// The least a in first..last for which the split (a, total - a) has the value `wanted`, or 0.
  /// The values must keep their width from one call to the next.
  std::size_t find(const value_store& values, std::size_t total, std::size_t first,
                   std::size_t last, std::size_t wanted, kernel chosen, budget& meter) {
    if (first > last) return 0;
    return values.visit_narrow([&]<class Value>(const Value* value) -> std::size_t {
      const std::size_t vector_last = std::min(last, most_reversed);
      std::size_t a = first;
      if (first <= vector_last) {
        reverse_up_to(value, vector_last);
        constexpr std::uint64_t ones = sizeof(Value) == 1 ? each_byte(1) : 0x0001000100010001;
        const std::uint8_t* small = reversed_.data() + reversed_.size() - (a - 1) * sizeof(Value);
        const auto* large = reinterpret_cast<const std::uint8_t*>(value + total - a + 1);
        a += dispatch<skip_unequal>(chosen, small, large, (vector_last - a + 1) * sizeof(Value),
                                    wanted * ones, ones, ones << (8 * sizeof(Value) - 1)) /
             sizeof(Value);
      }
      const std::size_t skipped = a;
      while (a <= last && (std::size_t{value[a]} ^ value[total - a]) != wanted) ++a;
      meter.spend(30 + (skipped - first) / 50 + (a - skipped) / 2);
      return a <= last ? a : 0;
    });
  }

 private:
  // Splits beyond this are read one by one, which bounds the memory for the copy.
  static constexpr std::size_t most_reversed = std::size_t{1} << 20;

  /// Heap a stands a places before the end of the copy.
  template <class Value>
  void reverse_up_to(const Value* value, std::size_t last) {
    if (last * sizeof(Value) > reversed_.size()) {
      reversed_.resize(std::bit_ceil(last) * sizeof(Value));
      copied_ = 0;
    }
    while (copied_ < last) {
      ++copied_;
      std::memcpy(&reversed_[reversed_.size() - copied_ * sizeof(Value)], value + copied_,
                  sizeof(Value));
    }
  }

  std::vector<std::uint8_t> reversed_;
  std::size_t copied_ = 0;
};

}  // namespace takeaway::detail
