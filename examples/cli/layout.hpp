// Position files in which numbers count the heaps and the positions.
#pragma once

#include <charconv>

#include "commands.hpp"

namespace cli {

inline constexpr std::uint64_t no_count = UINT64_MAX;

/// How many numbers a row has, and its first two if they are plain digits.
struct row_shape {
  std::uint64_t first = no_count;
  std::uint64_t second = no_count;
  std::size_t size = 0;

  explicit row_shape(std::string_view text) {
    const auto separates = [](char c) {
      return c == ' ' || c == ',' || c == ';' || c == '\t' || c == '"';
    };
    const char* const last = text.data() + text.size();
    for (const char *start = text.data(), *end = start;
         (start = std::find_if_not(end, last, separates)) != last;) {
      end = std::find_if(start, last, separates);
      std::uint64_t number = no_count;
      if (++size <= 2 && std::from_chars(start, end, number).ptr == end)
        (size == 1 ? first : second) = number;
    }
  }

  bool is_zero() const noexcept { return size == 1 && first == 0; }
};

/// Follows the counts through a file. A position is a count and that many heaps, in the count's row
/// or all after it. In a contest, a row with the number of tests comes first.
class row_counter {
 public:
  explicit row_counter(bool is_contest) : awaits_tests_(is_contest) {}

  /// Returns whether the row's first number is a count, and no heap.
  bool take(const row_shape& row) {
    ends_position_ = false;
    if (!fault_.empty()) return false;
    const bool is_count = heaps_left_ == 0;
    if (is_count && row.first == no_count) {
      fault_ = "the row must start with a count, in plain digits";
    } else if (awaits_tests_) {
      if (row.size != 1) fault_ = "the first row must hold the number of tests alone";
      awaits_tests_ = false;
      tests_ = row.first;
      return true;
    } else if (!is_count) {
      if (row.size > heaps_left_) fault_ = mismatch(count_ - heaps_left_ + row.size);
      heaps_left_ -= row.size;
    } else if (positions_ == tests_) {
      if (!row.is_zero())
        fault_ =
            "the file goes on after the " + std::to_string(*tests_) + " tests that it announces";
      return true;
    } else {
      count_ = row.first;
      if (row.size == 1) heaps_left_ = count_;
      if (row.size != 1 && row.size - 1 != count_) fault_ = mismatch(row.size - 1);
    }
    ends_position_ = fault_.empty() && heaps_left_ == 0;
    if (ends_position_) ++positions_;
    return is_count;
  }

  void take_end() {
    if (!fault_.empty()) return;
    if (heaps_left_ != 0) {
      fault_ = "the file ends early: " + mismatch(count_ - heaps_left_);
    } else if (tests_ && positions_ != *tests_) {
      fault_ = "the file ends after " + std::to_string(positions_) + " of the " +
               std::to_string(*tests_) + " tests that it announces";
    }
  }

  bool ends_position() const noexcept { return ends_position_; }
  std::uint64_t positions() const noexcept { return positions_; }

  /// Empty for as long as the rows fit the layout.
  const std::string& fault() const noexcept { return fault_; }

 private:
  std::string mismatch(std::uint64_t found) const {
    return "the count of heaps is " + std::to_string(count_) + ", but it is followed by " +
           std::to_string(found);
  }

  bool awaits_tests_;
  std::optional<std::uint64_t> tests_;
  std::uint64_t positions_ = 0;
  std::uint64_t count_ = 0;
  std::uint64_t heaps_left_ = 0;
  bool ends_position_ = false;
  std::string fault_;
};

/// Follows every layout with counts through a file whose layout is not stated. Beside the two that
/// have a name, the first row may count the other rows, or both those and their heaps.
class layout_watch {
 public:
  void take(const row_shape& row, std::size_t line) {
    counted_.take(row);
    contest_.take(row);
    if (line_ == 0) {
      top_ = row;
      line_ = line;
      return;
    }
    if (row.is_zero() && rows_ == stated_rows() && !std::exchange(is_closed_, true)) return;
    width_ = ++rows_ == 1 || row.size == width_ ? row.size : 0;
    has_wide_row_ = has_wide_row_ || row.size > 1;
  }

  bool may_have_counts() const {
    return counted_.fault().empty() || contest_.fault().empty() ||
           stated_rows() >= std::max<std::uint64_t>(rows_, 2);
  }

  /// The refusal for a file that fits a layout, or nothing. A count of one may fit by chance. Short
  /// of the end, so may any count in a column of single numbers.
  std::string verdict(bool at_end) {
    if (!at_end && !has_wide_row_) return {};
    if (at_end) counted_.take_end();
    if (at_end) contest_.take_end();
    std::string option;
    if (contest_.fault().empty() && contest_.positions() > 0) {
      option = "a number of tests, each with a count and its heaps; if so, add --layout contest";
    } else if (counted_.fault().empty() && top_.first != 0 &&
               (counted_.positions() > 1 || (top_.size == 1 && top_.first > 1 && has_wide_row_))) {
      option = "positions that each start with their count of heaps; if so, add --layout counted";
    } else if (rows_ > 1 && (at_end ? stated_rows() == rows_ : stated_rows() >= rows_)) {
      option = "a row of counts above the positions; if so, add --skip " + std::to_string(line_) +
               (top_.size == 1 ? " (or --layout counted, if they are the heaps of one)" : "");
    }
    return option.empty()
               ? ""
               : "the file may hold " + option + ". If every number is a heap, add --layout plain";
  }

 private:
  /// How many rows the first one would count, given those so far.
  std::uint64_t stated_rows() const {
    if (top_.first == no_count || top_.size > 2) return 0;
    if (top_.size == 1) return top_.first;
    if (top_.second == no_count || (rows_ != 0 && width_ == 0)) return 0;
    if (rows_ == 0) return std::max(top_.first, top_.second);
    return top_.second == width_ ? top_.first : top_.first == width_ ? top_.second : 0;
  }

  row_shape top_{""};
  std::size_t line_ = 0;  // of that first row
  row_counter counted_{false};
  row_counter contest_{true};
  std::uint64_t rows_ = 0;  // after the first
  std::size_t width_ = 0;   // of those, if they all have the same
  bool has_wide_row_ = false;
  bool is_closed_ = false;  // by a 0 after the rows that the first counts
};

}  // namespace cli
