// The Grundy values of Wythoff's game, which have no known closed form.
//
// The options of (a, b) are the earlier cells of its row, its column and its diagonal. Each of
// those lines keeps a bitset of its values so far, so a mex is a scan of three bitsets.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

/// A rectangle of values, filled row by row. After a limit it goes on from the row that it reached.
TAKEAWAY_LAZY
class wythoff_values {
 public:
  /// It has no value once the meter has stopped.
  std::uint64_t grundy(const std::vector<std::uint64_t>& heaps, budget& meter) {
    return cover(heaps[0], heaps[1], meter) ? at(heaps[0], heaps[1]) : 0;
  }

  /// Computes the values up to (a, b).
  [[nodiscard]] bool cover(std::uint64_t a, std::uint64_t b, budget& meter) {
    if ((a >= rows_ || b >= columns_) && !start_anew(a, b, meter)) return false;
    while (rows_done_ <= a) {
      meter.report_heap(rows_done_);
      const std::uint64_t price_of_cell = 10 + (rows_done_ + columns_) / 100;
      if (!meter.charge(columns_ * price_of_cell)) return false;
      add_row();
    }
    return true;
  }

  std::uint64_t at(std::uint64_t a, std::uint64_t b) const noexcept {
    return values_[static_cast<std::size_t>(a * columns_ + b)];
  }

  std::uint64_t bytes() const noexcept {
    return sizeof(value) * values_.capacity() + sizeof(word) * lines_.capacity();
  }

 private:
  using value = std::uint32_t;
  using word = std::uint64_t;

  /// G(a, b) is at most a + b.
  static std::uint64_t words_in_line(std::uint64_t rows, std::uint64_t columns) noexcept {
    return saturating_sum(rows, columns) / 64 + 1;
  }

  static std::uint64_t bytes_for(std::uint64_t rows, std::uint64_t columns) noexcept {
    const std::uint64_t lines = saturating_sum(rows, saturating_product(2, columns));
    return saturating_sum(
        saturating_product(sizeof(value), saturating_product(rows, columns)),
        saturating_product(sizeof(word), saturating_product(lines, words_in_line(rows, columns))));
  }

  /// Keeps the old extent too if that costs little, or the options of one position would each
  /// throw away the rectangle of the last.
  bool start_anew(std::uint64_t a, std::uint64_t b, budget& meter) {
    std::uint64_t rows = saturating_sum(a, 1);
    std::uint64_t columns = saturating_sum(b, 1);
    const std::uint64_t needed = bytes_for(rows, columns);
    if (!meter.can_hold(needed) || !meter.charge(needed / 16)) return false;
    const std::uint64_t with_old =
        bytes_for(std::max<std::uint64_t>(rows, rows_), std::max<std::uint64_t>(columns, columns_));
    if (with_old <= std::min<std::uint64_t>(needed + needed / 4, meter.bytes_allowed())) {
      rows = std::max<std::uint64_t>(rows, rows_);
      columns = std::max<std::uint64_t>(columns, columns_);
    }
    *this = {};
    words_ = static_cast<std::size_t>(words_in_line(rows, columns));
    values_.reserve(static_cast<std::size_t>(rows * columns));
    lines_.resize(static_cast<std::size_t>(rows + 2 * columns) * words_);
    rows_ = static_cast<std::size_t>(rows);
    columns_ = static_cast<std::size_t>(columns);
    return true;
  }

  void add_row() {
    word* const row = lines_.data();
    word* column = row + words_;
    word* diagonal = column + (columns_ + rows_ - 1 - rows_done_) * words_;
    std::fill_n(row, words_, 0);
    for (std::size_t b = 0; b < columns_; ++b, column += words_, diagonal += words_) {
      std::size_t index = 0;
      while (~(row[index] | column[index] | diagonal[index]) == 0) ++index;
      const int bit = std::countr_one(row[index] | column[index] | diagonal[index]);
      for (word* line : {row, column, diagonal}) line[index] |= word{1} << bit;
      values_.push_back(static_cast<value>(64 * index) + static_cast<value>(bit));
    }
    if (++rows_done_ == rows_) lines_ = std::vector<word>();
  }

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t rows_done_ = 0;
  std::size_t words_ = 0;
  std::vector<value> values_;
  std::vector<word> lines_;  // the bitsets of the current row, the columns and the diagonals
};

}  // namespace takeaway::detail
