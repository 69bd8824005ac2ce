#pragma once

#include <cstdint>
#include <string>

#include "takeaway/core/period.hpp"
#include "takeaway/rules/coded_rule.hpp"

namespace takeaway {

/// Take from `least` to `most` from one heap. G(n) = (n mod (least + most)) div least.
class take_range : public detail::lists_moves<take_range> {
 public:
  template <heap_type A, heap_type B>
  constexpr take_range(const A& least, const B& most)
      : least_(detail::checked_amount(least)), most_(detail::checked_amount(most)) {
    if (least_ > most_) detail::raise(input_error("the range " + text() + " is empty"));
  }

  constexpr std::uint64_t least() const noexcept { return least_; }
  constexpr std::uint64_t most() const noexcept { return most_; }
  constexpr explicit operator amount_run() const noexcept { return {least_, most_}; }
  constexpr takeaway::period period() const noexcept { return {0, least_ + most_, 0}; }

  /// "2..5", or "3" for a range of one amount.
  TAKEAWAY_LAZY
  std::string text() const {
    return std::to_string(least_) + (least_ == most_ ? "" : ".." + std::to_string(most_));
  }
  TAKEAWAY_LAZY
  std::string name() const {
    return least_ == 1 ? "upto:" + std::to_string(most_) : "sub:" + text();
  }

  template <heap_type N>
  constexpr unsigned digit(const N& amount) const {
    return amount >= least_ && amount <= most_ ? detail::plain_take : 0;
  }
  template <heap_type N>
  constexpr N amounts_up_to(const N& heap) const {
    return heap < least_ ? N(0) : N((heap < most_ ? detail::clamped(heap) : most_) - least_ + 1);
  }
  template <heap_type N>
  constexpr N amount_at(const N& index) const {
    return index + least_;
  }

  template <heap_type N>
  constexpr N grundy(const N& heap) const {
    return N(detail::remainder(heap, least_ + most_) / least_);
  }

  template <heap_type N, class Visit>
  bool for_each_move_to(const N& heap, const N& value, Visit&& visit) const {
    using parts = std::initializer_list<N>;
    const std::uint64_t length = least_ + most_;
    if (value > (length - 1) / least_) return true;
    // The remainders with this value form a band. Walk down it from its top, first in the heap's
    // own round of the period and then in the round before.
    const detail::int128 bottom = detail::clamped(value) * least_;
    const detail::int128 top = bottom + least_ < length ? bottom + least_ - 1 : length - 1;
    const detail::int128 place = detail::remainder(heap, length);
    for (const detail::int128 from : {place, place + length}) {
      const detail::int128 first = from - top > least_ ? from - top : least_;
      for (detail::int128 step = first; step <= from - bottom && step <= most_; ++step) {
        const N take = static_cast<std::uint64_t>(step);
        if (take > heap) return true;
        if (!visit(take, take == heap ? parts{} : parts{N(heap - take)})) return false;
      }
    }
    return true;
  }

 private:
  std::uint64_t least_;
  std::uint64_t most_;
};

/// Take from 1 to `most` from one heap.
struct take_up_to : take_range {
  template <heap_type H>
  constexpr explicit take_up_to(const H& most) : take_range(1, most) {}
};

}  // namespace takeaway
