#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {

/// Take one of a finite set of amounts from one heap.
class subtraction : public moves_from_amounts<subtraction> {
 public:
  using trusted_rule = subtraction;

  template <heap_type H>
  subtraction(std::initializer_list<H> amounts) : amounts_(amounts) {
    check();
  }

  /// From a range of integers, or of `take_range`.
  template <detail::amount_list Amounts>
  explicit subtraction(const Amounts& amounts) : amounts_(amounts) {
    check();
  }

  const amount_set& amounts() const noexcept { return amounts_; }
  std::string name() const { return detail::joined({"sub:", amounts_.text()}); }

 private:
  void check() const {
    if (amounts_.runs().empty()) {
      detail::raise(input_error("a subtraction set needs at least one amount"));
    }
  }

  amount_set amounts_;
};

}  // namespace takeaway
