#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

#include "takeaway/rules/run_set.hpp"

namespace takeaway {

/// Take one of a finite set of amounts from one heap.
class subtraction : public detail::lists_moves<subtraction> {
 public:
  template <heap_type H>
  subtraction(std::initializer_list<H> amounts) : subtraction(detail::run_set<>(amounts)) {}

  /// From a range of integers, or from a vector of `take_range`.
  template <detail::amount_list Amounts>
  explicit subtraction(const Amounts& amounts) : subtraction(detail::run_set<>(amounts)) {}

  const detail::run_set<>& amounts() const noexcept { return amounts_; }
  TAKEAWAY_LAZY
  std::string name() const {
    return "sub:" + amounts_.text();
  }

  template <heap_type N>
  unsigned digit(const N& amount) const {
    return amounts_.contains(detail::clamped(amount)) ? detail::plain_take : 0;
  }
  template <heap_type N>
  N amounts_up_to(const N& heap) const {
    return N(amounts_.count_up_to(detail::clamped(heap)));
  }
  template <heap_type N>
  N amount_at(const N& index) const {
    return N(amounts_.at(detail::clamped(index)));
  }

 private:
  TAKEAWAY_LAZY
  explicit subtraction(detail::run_set<> amounts) : amounts_(std::move(amounts)) {
    if (amounts_.runs().empty())
      detail::raise(input_error("a subtraction set needs at least one amount"));
  }

  detail::run_set<> amounts_;
};

}  // namespace takeaway
