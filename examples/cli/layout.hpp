// Position files in which numbers count the heaps and the positions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace cli {

enum class layout {
  plain,    ///< A row is a position.
  counted,  ///< A position is a count and that many heaps: in the count's row, or all after it.
  contest,  ///< A row with the number of tests, and then that many counted positions.
};

/// Follows the counts through the rows of a counted or contest file.
class row_counter {
 public:
  explicit row_counter(layout kind) : awaits_tests_(kind == layout::contest) {}

  /// Takes a row of `size` numbers. Returns whether the `first` of them is a count, and no heap.
  bool take(std::uint64_t first, std::size_t size) {
    ends_position_ = false;
    if (!fault_.empty()) return false;
    const bool is_count = heaps_left_ == 0;
    if (size == 0) {
      fault_ = "the row has no number";
    } else if (awaits_tests_) {
      if (size != 1) fault_ = "the first row must hold the number of tests alone";
      awaits_tests_ = false;
      tests_ = first;
      return true;
    } else if (!is_count) {
      if (size > heaps_left_) fault_ = mismatch(count_ - heaps_left_ + size);
      heaps_left_ -= size;
    } else if (positions_ == tests_) {
      fault_ = "the file goes on after the " + std::to_string(*tests_) + " tests that it announces";
    } else {
      count_ = first;
      if (size == 1) heaps_left_ = count_;
      if (size != 1 && size - 1 != count_) fault_ = mismatch(size - 1);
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

/// Watches a file that is read as plain for the signs of another layout.
class layout_guess {
 public:
  void take(std::uint64_t first, std::size_t size) {
    if (rows_++ == 0 && size == 1) lone_first_ = first;
    counted_.take(first, size);
    contest_.take(first, size);
  }

  /// At the end of the file. Empty if there are no such signs. A single count may fit by chance.
  std::string warning() {
    counted_.take_end();
    contest_.take_end();
    const std::string start = "each row was read as a position, but ";
    if (contest_.fault().empty() && contest_.positions() > 0) {
      return start +
             "the file looks like a number of tests, each with a count and its heaps; if so, add "
             "--layout contest";
    }
    const bool counts_rows = lone_first_ > 1 && lone_first_ == rows_ - 1;
    if (counted_.fault().empty() &&
        (counted_.positions() > 1 || (lone_first_ > 1 && !counts_rows))) {
      return start +
             "each position seems to start with its count of heaps; if so, add --layout counted";
    }
    if (counts_rows) {
      return start +
             "the first may be a count of the others; if so, remove it, or for --layout contest "
             "give each test its count of heaps";
    }
    return {};
  }

 private:
  row_counter counted_{layout::counted};
  row_counter contest_{layout::contest};
  std::uint64_t rows_ = 0;
  std::uint64_t lone_first_ = 0;  // the number in the first row, if it stands alone
};

}  // namespace cli
