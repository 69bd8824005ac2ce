// Nim, and taking from a range: the subtraction games with a closed form.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {

/// Take any amount from one heap. A heap is its own Grundy value.
struct nim : moves_from_amounts<nim> {
  using trusted_rule = nim;

  static std::string name() { return "nim"; }
  static constexpr every_amount amounts() { return {}; }
  static constexpr takeaway::period period() { return {0, 1, 1}; }

  template <heap_type N>
  static constexpr N grundy(const N& heap) {
    return heap;
  }

  template <heap_type N, class Take>
  static void for_each_move_to(const N& heap, const N& value, Take take) {
    if (value < heap) take(N(heap - value));
  }
};

/// Take from `least` to `most` from one heap. G(n) = (n mod (least + most)) div least.
class take_range : public moves_from_amounts<take_range> {
 public:
  using trusted_rule = take_range;

  template <heap_type A, heap_type B>
  constexpr take_range(const A& least, const B& most) : run_(detail::checked_run(least, most)) {}

  constexpr std::uint64_t least() const noexcept { return run_.least; }
  constexpr std::uint64_t most() const noexcept { return run_.most; }
  constexpr amount_run amounts() const noexcept { return run_; }
  constexpr takeaway::period period() const noexcept { return {0, least() + most(), 0}; }

  /// "2..5", or "3" for a range of one amount.
  std::string text() const { return run_.text(); }
  std::string name() const {
    return least() == 1 ? detail::joined({"upto:", detail::decimal(most())})
                        : detail::joined({"sub:", text()});
  }

  template <heap_type N>
  constexpr N grundy(const N& heap) const {
    return N(detail::remainder(heap, period().length) / least());
  }

  /// The remainders with this value form a band. The moves walk down it from its top, first in the
  /// heap's own round of the period and then in the round before.
  template <heap_type N, class Take>
  void for_each_move_to(const N& heap, const N& value, Take take) const {
    using detail::saturating_sum;
    const std::uint64_t length = period().length;
    if (value > (length - 1) / least()) return;
    const std::uint64_t bottom = detail::clamped(value) * least();
    const std::uint64_t top = (std::min)(saturating_sum(bottom, least() - 1), length - 1);
    const std::uint64_t place = detail::remainder(heap, length);
    const auto take_between = [&](std::uint64_t first, std::uint64_t last) {
      last = (std::min)({last, most(), detail::clamped(heap)});
      for (first = (std::max)(first, least()); first <= last && take.wants_more(); ++first) {
        take(first);
      }
    };
    if (place >= bottom) take_between(place - (std::min)(place, top), place - bottom);
    take_between(saturating_sum(place, length - top), saturating_sum(place, length - bottom));
  }

 private:
  amount_run run_;
};

/// Take from 1 to `most` from one heap.
struct take_up_to : take_range {
  using trusted_rule = take_up_to;

  template <heap_type H>
  constexpr explicit take_up_to(const H& most) : take_range(1, most) {}
};

}  // namespace takeaway
