#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "takeaway/core/text.hpp"
#include "takeaway/rules/coded_rule.hpp"

namespace takeaway {

class octal : public octal_code, public detail::lists_moves<octal> {
 public:
  TAKEAWAY_LAZY
  explicit octal(std::string_view text) : octal_code(text) {}
  std::string name() const { return text(); }
  template <heap_type N>
  N amounts_up_to(const N& heap) const {
    if (tail().empty() && heap >= head().size()) return N(head().size());
    return detail::checked_sum(heap, N(1));
  }
  template <heap_type N>
  static N amount_at(const N& index) {
    return index;
  }

  /// From this amount on, a move can only empty the heap, so no amount but its size matters.
  std::uint64_t only_empties_from() const noexcept {
    return std::all_of(tail().begin(), tail().end(),
                       [](unsigned each) { return each <= detail::leaves_none; })
               ? head().size()
               : detail::largest_amount;
  }

  /// A range that holds every amount up to `most` whose digit has `bit`, and starts with one.
  template <heap_type N>
  detail::index_range<N> amounts_with(unsigned bit, const N& most) const {
    const auto has_bit = [bit](unsigned each) { return (each & bit) != 0; };
    std::size_t first = 0;
    while (first < head().size() + tail().size() && !has_bit(digit(first))) ++first;
    if (first > most || !has_bit(digit(first))) return {};
    const bool endless = std::any_of(tail().begin(), tail().end(), has_bit);
    const N last = endless || most < head().size() ? most : N(head().size() - 1);
    return {N(first), N(last - first + 1)};
  }
};

/// Split a heap into two unequal heaps.
struct grundys_game : octal {
  TAKEAWAY_LAZY
  grundys_game() : octal("4!.0") {}
};

}  // namespace takeaway
