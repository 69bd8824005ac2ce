// Zeckendorf's representation: every number is a sum of Fibonacci numbers, no two of them adjacent.
#pragma once

#include <cstdint>
#include <utility>

#include "takeaway/core/budget.hpp"

namespace takeaway::detail {

/// Calls `visit(term, before)` for the terms of `number`, largest first, each with the Fibonacci
/// number before it.
template <heap_type N, class Visit>
void for_each_fibonacci_term(N number, budget& meter, Visit visit) {
  constexpr std::uint64_t price_of_bit = 6;
  if (!meter.charge(saturating_product(price_of_bit * bit_length(number), words_in(number)))) {
    return;
  }
  N before = 1;
  N term = 1;
  while (term <= number && before <= number - term) {
    before += term;
    std::swap(before, term);
  }
  while (number != 0) {
    if (term <= number) {
      visit(term, before);
      number -= term;
    }
    term -= before;
    std::swap(before, term);
  }
}

}  // namespace takeaway::detail
