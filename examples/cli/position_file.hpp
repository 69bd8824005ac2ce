// Positions, one a line, as people and spreadsheets write them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "line_reader.hpp"
#include "takeaway/core/parse_heap.hpp"

namespace cli {

template <takeaway::heap_type H>
class position_file {
 public:
  /// A position has `lists` lists of heaps, with '+' between them. `warn` hears of skipped rows.
  position_file(std::streambuf& in, std::size_t lists, std::function<void(const std::string&)> warn)
      : lines_(in), lists_(lists), warn_(std::move(warn)) {}

  /// What an error about the last line read should start with.
  std::string where() const { return "line " + std::to_string(lines_.line_number()) + ": "; }

  /// False at the end. Throws `input_error` for a line that is wrong or ambiguous.
  bool read(std::vector<std::vector<H>>& lists) {
    while (lines_.read(line_)) {
      strip_comment();
      const std::size_t first = line_.find_first_not_of(" \t,;\"'");
      if (first == std::string::npos || line_.starts_with("```")) continue;
      if (!has_data_ && is_heading(first)) continue;
      has_data_ = true;
      parse_row(lists);
      return true;
    }
    if (!has_data_ && headings_ != 0) {
      throw takeaway::input_error("the file ends with no row of heaps");
    }
    if (!has_data_) warn_("the file has no positions");
    return false;
  }

 private:
  static constexpr std::size_t most_headings = 20;

  [[noreturn]] static void ambiguous(std::string_view cell, const char* cause) {
    throw takeaway::input_error(takeaway::in_quotes(cell) + " is ambiguous: " + cause);
  }

  bool has(char c) const noexcept { return line_.find(c) != std::string::npos; }

  /// A spreadsheet's error values start with '#' too, and must not pass for comments.
  void strip_comment() {
    const std::size_t start = line_.find('#');
    if (start == std::string::npos) return;
    for (const char* fault : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
      if (std::string_view(line_).substr(start).starts_with(fault)) {
        throw takeaway::input_error(takeaway::in_quotes(fault) +
                                    " is a spreadsheet's error, not a heap");
      }
    }
    line_.erase(start);
  }

  /// Whether the row has a cell that is a number or, with no cells, mostly numbers for words.
  bool has_numbers() const {
    const bool has_cells = line_.find_first_of(",;\t") != std::string::npos;
    const auto cells = takeaway::pieces(line_, has_cells ? ",;\t\"" : " \"");
    const auto numbers = std::count_if(cells.begin(), cells.end(), [](std::string_view cell) {
      return std::all_of(cell.begin(), cell.end(), takeaway::detail::is_digit);
    });
    return 2 * static_cast<std::size_t>(numbers) > (has_cells ? 0 : cells.size());
  }

  /// A row of words before the data. A row of heaps with a fault in it is never skipped.
  bool is_heading(std::size_t first) {
    const std::size_t start = std::min(line_.find_first_not_of("[({+-. ", first), line_.size() - 1);
    if (takeaway::detail::is_digit(line_[start]) || has_numbers()) return false;
    if (++headings_ > most_headings) return false;
    if (line_.find_first_of(",;\t") < first) {
      ambiguous(line_,
                "the column with no name may hold heaps or row numbers; name it or remove it");
    }
    warn_(where() + "skipped " + takeaway::in_quotes(line_) + " as a title or header");
    return true;
  }

  /// Whether `text` is a number such as 12,345,678.
  static bool groups_thousands(std::string_view text, char mark) {
    if (text.size() < 5 || text.size() % 4 == 0) return false;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if ((text.size() - i) % 4 == 0 ? text[i] != mark : !takeaway::detail::is_digit(text[i])) {
        return false;
      }
    }
    return true;
  }

  /// Where quotes, semicolons or tabs mark the cells, a comma or a space within a cell may be part
  /// of a number. Checks for that, and turns the quotes into spaces.
  void check_cells() {
    const bool strong = has(';') || has('\t');
    if (has('"')) {
      if (std::count(line_.begin(), line_.end(), '"') % 2 == 1) {
        throw takeaway::input_error("a quote is not closed");
      }
      for (std::size_t open = 0; (open = line_.find('"', open)) != std::string::npos;) {
        const std::size_t close = line_.find('"', open + 1);
        const std::string_view cell = std::string_view(line_).substr(open + 1, close - open - 1);
        const bool alone = line_.find_first_not_of(" \t,;") == open &&
                           line_.find_first_not_of(" \t,;", close + 1) == std::string::npos;
        if (groups_thousands(cell, ',') || (!alone && cell.find(',') != std::string_view::npos)) {
          ambiguous(cell, comma_cause);
        }
        line_[open] = line_[close] = ' ';
        open = close;
      }
    }
    if (!strong && !(has(',') && has(' '))) return;
    const auto cells = takeaway::pieces(line_, strong ? ";\t" : ",");
    for (const std::string_view cell : cells) {
      if (cells.size() > 1 && cell.find(',') < cell.size() - 1) ambiguous(cell, comma_cause);
      if (groups_thousands(cell, ' ')) {
        ambiguous(cell, "the space may group thousands or separate heaps; leave it out");
      }
    }
  }

  void parse_row(std::vector<std::vector<H>>& lists) {
    check_cells();
    // An apostrophe between digits groups them. Elsewhere it is a quote.
    for (std::size_t at = 0; (at = line_.find('\'', at)) != std::string::npos; ++at) {
      if (at == 0 || !takeaway::detail::is_digit(line_[at - 1]) ||
          !takeaway::detail::is_digit(line_[at + 1])) {
        line_[at] = ' ';
      }
    }
    line_.erase(line_.find_last_not_of(" \t,;") + 1);
    lists.clear();
    if (lists_ == 1) return lists.push_back(takeaway::parse_heaps<H>(line_));
    for (const std::string_view list : takeaway::pieces(line_, "+")) {
      lists.push_back(takeaway::parse_heaps<H>(list));
    }
  }

  static constexpr const char* comma_cause =
      "the comma may be part of a number or separate heaps; leave it out";

  line_reader lines_;
  std::size_t lists_;
  std::function<void(const std::string&)> warn_;
  std::string line_;
  std::size_t headings_ = 0;
  bool has_data_ = false;
};

}  // namespace cli
