// A line of a position file: its comment, and its cells.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "heap_reader.hpp"

namespace cli {

/// Tabs and semicolons separate the cells of a row, or commas if it has none of those. Quotes hide
/// separators and '#'.
class row {
 public:
  /// Where the columns are `chosen`, the others may hold any text. Then only "# " starts a comment
  /// within a row, spaces separate the cells if nothing else does, and the `separator` of an
  /// earlier row may be given.
  row(std::string_view line, bool chosen, char separator = 0) : text_(line) {
    bool quoted = false;
    bool has_comma = false;
    bool has_semicolon = false;
    bool has_tab = false;
    const std::size_t first = line.find_first_not_of(" \t");
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const char c = line[at];
      if (c == '"') quoted = !quoted;
      if (quoted) continue;
      has_comma = has_comma || c == ',';
      has_semicolon = has_semicolon || c == ';';
      has_tab = has_tab || c == '\t';
      if (c != '#') continue;
      const std::size_t end = std::min(line.find_first_of(" \t,;\"", at), line.size());
      if (starts_comment(at, end, at == first, chosen)) text_ = line.substr(0, at);
      at = end - 1;
    }
    is_whole_ = !quoted;
    has_separators_ = has_comma || has_semicolon || has_tab;
    separator_ =
        separator != 0 ? separator : likely_separator(has_tab, has_semicolon, has_comma, chosen);
    tabs_separate_ = !chosen || separator_ == ' ';
  }

  /// Without the comment.
  std::string_view text() const noexcept { return text_; }
  bool has_separators() const noexcept { return has_separators_; }
  char separator() const noexcept { return separator_; }

  /// False if a quote is not closed.
  bool is_whole() const noexcept { return is_whole_; }

  static bool is_blank(std::string_view text) {
    if (!text.empty() && is_digit(text[0])) return false;
    return takeaway::plain_text(text).find_first_not_of(" \t,;\"'") == std::string::npos;
  }

  /// Calls `visit(cell, column)`, counting from 1. A cell is a view of the line, with its quotes.
  template <class Visit>
  void for_each_cell(Visit visit) const {
    std::size_t column = 0;
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t at = 0; at <= text_.size(); ++at) {
      if (at < text_.size()) {
        const char c = text_[at];
        if (c == '"') quoted = !quoted;
        if (quoted || (c != separator_ && (c != '\t' || !tabs_separate_))) continue;
      }
      if (separator_ != ' ' || at != start)
        visit(takeaway::trimmed(text_.substr(start, at - start)), ++column);
      start = at + 1;
    }
  }

 private:
  static char likely_separator(bool has_tab, bool has_semicolon, bool has_comma, bool chosen) {
    if (has_tab && chosen) return '\t';
    if (has_tab || has_semicolon) return ';';
    return has_comma || !chosen ? ',' : ' ';
  }

  /// A spreadsheet's error values start with '#' too, in any language: #N/A, #SPILL!, #WERT!.
  static bool is_error_value(std::string_view word) {
    const bool is_upper =
        std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    const bool is_marked = word.find_first_of("!?/", 2) != std::string_view::npos;
    return (is_upper && is_marked && !is_digit(word[1])) || word == "#NV" || word == "#n/a" ||
           word == "#GETTING_DATA";
  }

  /// The word from the '#' at `start` to `end` is no comment if it is an error value, or if it
  /// fills a cell, as in 3,####,3.
  bool starts_comment(std::size_t start, std::size_t end, bool starts_row, bool chosen) const {
    const std::string_view word = text_.substr(start, end - start);
    if (word.size() == 1) return true;
    if (is_error_value(word)) return false;
    if (starts_row) return true;
    const char before = text_[text_.find_last_not_of(' ', start - 1)];
    const auto separates = [](char c) { return c == ',' || c == ';' || c == '\t'; };
    const bool ends_cell = end < text_.size() ? separates(text_[end]) : word.ends_with('#');
    return !chosen && !(separates(before) && ends_cell);
  }

  std::string_view text_;
  char separator_ = ',';
  bool has_separators_ = false;
  bool tabs_separate_ = false;  // besides the separator
  bool is_whole_ = true;
};

}  // namespace cli
