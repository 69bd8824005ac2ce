// The titles and the header above the data of a position file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "heap_reader.hpp"

namespace cli {

/// What the cells of a row say about whether it is data, be it with a fault.
class heading_row {
 public:
  explicit heading_row(bool has_separators) : has_separators_(has_separators) {}

  void add(std::string_view cell) {
    const std::string plain = without_quotes(takeaway::plain_text(cell));
    const std::string_view text = takeaway::trimmed(plain);
    if (text.empty()) {
      starts_unnamed_ = starts_unnamed_ || cells_ == 0;
      return;
    }
    if (cells_++ == 0) {
      const std::size_t start = text.find_first_not_of("[({+-.*$=| ");
      starts_as_number_ = start != std::string_view::npos && is_digit(text[start]);
    }
    has_value_ = has_value_ || is_number(text) || is_missing_value(text);
    const std::string name = takeaway::bare_name(text);
    names_heaps_ = names_heaps_ || name.starts_with("heap") || name.starts_with("pile");
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = std::min(text.find(' ', start), text.size());
      if (end != start) ++words_;
      if (is_digits(text.substr(start, end - start))) ++number_words_;
    }
  }

  /// A title may have a number among its words, as in "Round 2", but no heading has a number
  /// or the mark of a missing one for a cell.
  bool is_data() const noexcept {
    return starts_as_number_ || has_value_ || (!has_separators_ && 2 * number_words_ > words_);
  }

  bool starts_unnamed() const noexcept { return starts_unnamed_; }
  bool names_heaps() const noexcept { return names_heaps_; }
  bool has_number_word() const noexcept { return number_words_ != 0; }
  std::size_t cells() const noexcept { return cells_; }
  std::size_t words() const noexcept { return words_; }

 private:
  static bool is_number(std::string_view text) {
    return is_digits(text) || (is_digit(text[0]) && takeaway::try_parse_number(text, ""));
  }

  static bool is_missing_value(std::string_view text) {
    const auto marks = {"n/a", "na",      "n.a.",    "nan", "null", "none",
                        "nil", "missing", "unknown", "tbd", "?"};
    return text == "-" || text.starts_with('#') ||
           std::find(marks.begin(), marks.end(), takeaway::bare_name(text)) != marks.end();
  }

  bool has_separators_;
  bool starts_unnamed_ = false;
  bool starts_as_number_ = false;
  bool has_value_ = false;
  bool names_heaps_ = false;
  std::size_t cells_ = 0;
  std::size_t words_ = 0;
  std::size_t number_words_ = 0;
};

/// Decides which of the first rows to skip.
class headings {
 public:
  std::size_t count() const noexcept { return count_; }

  /// Counts a row as a heading. False if there can be no more.
  bool take() noexcept { return ++count_ <= most; }

  /// A heading with one word a cell is the header if the row right below it has as many cells, each
  /// of one word or with a number among them. That row is data, unless it speaks of heaps.
  bool is_under_header(const heading_row& next) noexcept {
    const bool has_single_words = next.cells() == next.words();
    const bool lines_up =
        std::exchange(names_above_, has_single_words ? next.cells() : 0) == next.cells();
    return lines_up && next.cells() != 0 && (has_single_words || next.has_number_word()) &&
           !next.names_heaps();
  }

  void take_gap() noexcept { names_above_ = 0; }

  /// All later rows are data.
  void close() noexcept { count_ = most; }

 private:
  static constexpr std::size_t most = 20;

  std::size_t count_ = 0;
  std::size_t names_above_ = 0;
};

}  // namespace cli
