// The Grundy values of Wythoff's game, which have no known closed form.
//
// The options of (a, b) are the earlier cells of its row, its column and its diagonal. Each of
// those lines keeps a bitset of its values so far, so a mex is a scan of three bitsets.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/nimber.hpp"

namespace takeaway {

/// Immutable, and so safe to share between threads.
class wythoff_table {
 public:
  /// The positions (a, b) with a up to `last_a` and b up to `last_b`.
  template <heap_type A, heap_type B>
  wythoff_table(const A& last_a, const B& last_b, const settings& chosen = {})
      : last_a_(detail::clamped(detail::checked_cast<A>(last_a))),
        last_b_(detail::clamped(detail::checked_cast<B>(last_b))) {
    budget meter(chosen);
    meter.hold(std::max(last_a_, last_b_));
    fill(meter);
  }

  bool covers(std::uint64_t a, std::uint64_t b) const noexcept {
    return a <= last_a_ && b <= last_b_;
  }

  nimber operator()(std::uint64_t a, std::uint64_t b) const {
    if (!covers(a, b)) {
      detail::raise(
          input_error("(" + std::to_string(a) + ", " + std::to_string(b) + ") is past the table"));
    }
    return nimber{values_[a * (last_b_ + 1) + b]};
  }

 private:
  TAKEAWAY_LAZY
  void fill(budget& meter) {
    using detail::saturating_product;
    const std::size_t words = (last_a_ + last_b_) / 64 + 1;  // G(a, b) <= a + b
    const std::uint64_t cells = saturating_product(last_a_ + 1, last_b_ + 1);
    const std::uint64_t lines = last_a_ + 2 * last_b_ + 2;
    meter.hold(saturating_product(cells, 4) / 2 + saturating_product(lines, 8 * words) / 2);
    meter.hold(4 * cells + 8 * words * lines);
    values_.reserve(cells);
    std::vector<std::uint64_t> columns((last_b_ + 1) * words);
    std::vector<std::uint64_t> diagonals((last_a_ + last_b_ + 1) * words);
    for (std::size_t a = 0; a <= last_a_; ++a) {
      meter.report_heap(a);
      meter.spend((last_b_ + 1) * (10 + (a + last_b_) / 100));
      std::vector<std::uint64_t> row(words);
      for (std::size_t b = 0; b <= last_b_; ++b) {
        std::uint64_t* column = &columns[b * words];
        std::uint64_t* diagonal = &diagonals[(last_a_ - a + b) * words];
        std::size_t word = 0;
        while (~(row[word] | column[word] | diagonal[word]) == 0) ++word;
        const int bit = std::countr_one(row[word] | column[word] | diagonal[word]);
        for (std::uint64_t* line : {row.data(), column, diagonal}) {
          line[word] |= std::uint64_t{1} << bit;
        }
        values_.push_back(static_cast<std::uint32_t>(64 * word) + static_cast<std::uint32_t>(bit));
      }
    }
  }

  std::uint64_t last_a_;
  std::uint64_t last_b_;
  std::vector<std::uint32_t> values_;
};

}  // namespace takeaway
