// Zeckendorf's representation: every number is a sum of Fibonacci numbers, no two of them adjacent.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

/// One of the Fibonacci numbers 1, 2, 3, 5, ..., with its place among them and the one before it.
template <heap_type N>
struct fibonacci_number {
  N value = 1;
  N before = 1;
  std::size_t place = 0;

  void step_up() {
    before += value;
    std::swap(before, value);
    ++place;
  }

  void step_down() {
    value -= before;
    std::swap(before, value);
    --place;
  }
};

/// Calls `visit(fibonacci_number)` for the terms of `number`, largest first.
template <heap_type N, class Visit>
void for_each_fibonacci_term(N number, budget& meter, Visit visit) {
  constexpr std::uint64_t price_of_bit = 6;
  if (!meter.charge(saturating_product(price_of_bit * bit_length(number), words_in(number)))) {
    return;
  }
  fibonacci_number<N> term;
  while (term.value <= number && term.before <= number - term.value) term.step_up();
  for (; number != 0; term.step_down()) {
    if (term.value > number) continue;
    visit(term);
    number -= term.value;
  }
}

}  // namespace takeaway::detail
