// Counts through the positions up to a bound, as through a number whose digits are the heaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/position.hpp"

namespace takeaway::detail {

/// `Position` is a vector of heaps, or a vector of those.
template <class Position>
class odometer {
 public:
  /// Starts with every heap empty. If the order within a list does not matter, only the lists in
  /// falling order come. Some order of a list fits the bound just when that one fits it, sorted.
  odometer(Position bound, bool is_unordered) : at_(std::move(bound)) {
    if constexpr (heap_range<Position>) {
      add_list(at_, is_unordered);
    } else {
      for (list& heaps : at_) add_list(heaps, is_unordered);
    }
  }
  odometer(const odometer&) = delete;
  odometer& operator=(const odometer&) = delete;

  const Position& at() const noexcept { return at_; }
  std::uint64_t bytes_of_heaps() const noexcept { return digits_.size() * sizeof(heap); }

  /// How many positions come. More do if the bounds of an unordered list differ.
  std::uint64_t least_count() const {
    std::uint64_t count = 1;
    for (const digit& each : digits_) {
      count = saturating_product(count, saturating_sum(clamped(each.bound), each.rank)) / each.rank;
    }
    return count;
  }

  /// False after the last position.
  bool advance() {
    for (std::size_t i = digits_.size(); i-- > 0;) {
      heap& size = *digits_[i].size;
      if (size < digits_[i].bound && (digits_[i].rank == 1 || size < *digits_[i - 1].size)) {
        ++size;
        return true;
      }
      size = 0;
    }
    return false;
  }

 private:
  using list = std::conditional_t<heap_range<Position>, Position, typename Position::value_type>;
  using heap = typename list::value_type;

  struct digit {
    heap* size;
    heap bound;
    std::size_t rank;  // from 1, among the heaps that are kept in falling order
  };

  void add_list(list& heaps, bool is_unordered) {
    if (is_unordered) std::sort(heaps.rbegin(), heaps.rend());
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      digits_.push_back({&heaps[i], std::exchange(heaps[i], heap(0)), is_unordered ? i + 1 : 1});
    }
  }

  Position at_;
  std::vector<digit> digits_;
};

}  // namespace takeaway::detail
