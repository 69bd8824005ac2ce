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
struct row_counter {
  bool awaits_tests = false;
  std::optional<std::uint64_t> tests = {};
  std::uint64_t positions = 0;  ///< That are complete.
  std::uint64_t count = 0;      ///< Of the heaps of the last position.
  std::uint64_t heaps_left = 0;
  std::string fault = {};  ///< Empty for as long as the rows fit the layout.

  /// Returns whether the row's first number is a count, and no heap.
  bool take(const row_shape& row) {
    const bool is_count = heaps_left == 0;
    if (!fault.empty()) return is_count;
    if (is_count && row.first == no_count) {
      fault = "the row must start with a count, in plain digits";
    } else if (std::exchange(awaits_tests, false)) {
      if (row.size != 1) fault = "the first row must hold the number of tests alone";
      tests = row.first;
    } else if (is_count && positions == tests) {
      if (!row.is_zero())
        fault = phrase("the file goes on after the {} tests that it announces", {*tests});
    } else {
      if (is_count) heaps_left = count = row.first;
      const std::size_t heaps = is_count ? row.size - 1 : row.size;
      if (is_count && heaps != 0 ? heaps != count : heaps > heaps_left) fault = mismatch(heaps);
      heaps_left -= heaps;
      if (heaps_left == 0) ++positions;
    }
    return is_count;
  }

  void take_end() {
    if (fault.empty() && heaps_left != 0) fault = "the file ends early: " + mismatch(0);
    if (fault.empty() && tests && positions != *tests)
      fault =
          phrase("the file ends after {} of the {} tests that it announces", {positions, *tests});
  }

  std::string mismatch(std::uint64_t more) const {
    return phrase("the count of heaps is {}, but it is followed by {}",
                  {count, count - heaps_left + more});
  }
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
    return counted_.fault.empty() || contest_.fault.empty() ||
           stated_rows() >= std::max<std::uint64_t>(rows_, 2);
  }

  /// What a file may hold if it fits a layout, and what to type for that. Otherwise nothing. A
  /// count of one may fit by chance. Short of the end, so may any count in a column of single
  /// numbers.
  std::string verdict(bool at_end) {
    if (!at_end && !has_wide_row_) return {};
    if (at_end) counted_.take_end();
    if (at_end) contest_.take_end();
    if (contest_.fault.empty() && contest_.positions > 0)
      return "a number of tests, each with a count and its heaps; if so, add --layout contest";
    if (counted_.fault.empty() && top_.first != 0 &&
        (counted_.positions > 1 || (top_.size == 1 && top_.first > 1 && has_wide_row_)))
      return "positions that each start with their count of heaps; if so, add --layout counted";
    if (rows_ <= 1 || (at_end ? stated_rows() != rows_ : stated_rows() < rows_)) return {};
    return phrase(
        "a row of counts above the positions; if so, add --skip {}{}",
        {line_, top_.size == 1 ? " (or --layout counted, if they are the heaps of one)" : ""});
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
  row_counter counted_;
  row_counter contest_{.awaits_tests = true};
  std::uint64_t rows_ = 0;  // after the first
  std::size_t width_ = 0;   // of those, if they all have the same
  bool has_wide_row_ = false;
  bool is_closed_ = false;  // by a 0 after the rows that the first counts
};

}  // namespace cli
