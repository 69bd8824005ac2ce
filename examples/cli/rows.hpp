// A text file as rows without their comments, and as cells, in constant memory.
#pragma once

#include <boost/token_functions.hpp>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "line_reader.hpp"

namespace cli {

/// The bytes of the one file that a run reads, or for "-" of standard input.
inline std::streambuf& open_input(const std::string& path) {
  static std::filebuf file;
  std::ios::sync_with_stdio(false);
  if (path == "-") return *std::cin.rdbuf();
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(path, ignored);
  if (!is_folder && file.open(path, std::ios::in | std::ios::binary) != nullptr) return file;
  refuse("cannot read '{}': {}", {path, std::strerror(is_folder ? EISDIR : errno)});
}

using std::ranges::any_of;
using cell_list = std::vector<std::string>;
inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// Where `mark` first stands outside quotes, from `start` on, which must be outside them.
inline std::size_t find_unquoted(std::string_view text, char mark, std::size_t start = 0) {
  if (text.find(mark, start) == npos) return npos;
  for (bool quoted = false; start < text.size(); ++start) {
    quoted = quoted != (text[start] == '"');
    if (!quoted && text[start] == mark) return start;
  }
  return npos;
}

/// The separators that stand outside quotes, strongest first. A space counts if there is no other.
inline std::string separators_in(std::string_view text) {
  std::string found;
  for (const char mark : {'\t', ';', ','}) {
    if (find_unquoted(text, mark) != npos) found += mark;
  }
  return found.empty() ? " " : found;
}

/// Without the quotes and spaces around them. Spaces in a row count as one separator.
inline cell_list cells_of(std::string_view text, char separator, budget& meter) {
  constexpr std::uint64_t cell_price = 20;
  boost::escaped_list_separator<char> split('\0', separator, '"');  // no escapes
  cell_list cells;
  cells.reserve(8);
  std::string cell;
  for (const char* next = text.data(); split(next, text.data() + text.size(), cell);) {
    if (!cell.empty() && !(is_digit(cell[0]) && is_digit(cell.back())))
      cell.erase(cell.find_last_not_of(" \t'") + 1).erase(0, cell.find_first_not_of(" \t'"));
    if (separator != ' ' || !cell.empty()) cells.push_back(std::move(cell));
    charge(meter, cell_price);
    hold(meter, 3 * (text.size() + cells.size() * sizeof(std::string)));
  }
  return cells;
}

struct row {
  std::string text;
  std::size_t line = 0;
  bool follows_gap = false;
};

class row_reader {
 public:
  /// A look ahead ends once it holds this much.
  static constexpr std::size_t most_held_rows = 10'000;
  static constexpr std::size_t most_held_bytes = std::size_t{1} << 20;

  /// `asked` must outlive this.
  row_reader(std::streambuf& in, const request& asked)
      : lines_(in), asked_(&asked), skipped_(ta::parse_number(asked.skip, "--skip")) {}

  /// The start of a message about the row that was read last.
  std::string where() const { return line_ == 0 ? "" : phrase("line {}: ", {line_}); }

  /// False at the end.
  bool read(row& next, budget& meter) {
    if (held_.empty()) return read_new(next, meter);
    next = std::move(held_.front());
    held_.pop_front();
    held_bytes_ -= next.text.size();
    line_ = next.line;
    return true;
  }

  /// The row that comes after `ahead` others. Null at the end, or if too much is held.
  const row* peek(std::size_t ahead) {
    const std::size_t current = line_;
    while (ahead >= held_.size() && !is_full()) {
      budget meter(asked_->settings);
      row next;
      if (!read_new(next, meter)) break;
      held_bytes_ += held_.emplace_back(std::move(next)).text.size();
    }
    line_ = current;
    return ahead < held_.size() ? &held_[ahead] : nullptr;
  }

  bool is_full() const noexcept {
    return held_.size() >= most_held_rows || held_bytes_ >= most_held_bytes;
  }

 private:
  bool read_new(row& next, budget& meter) {
    for (next.follows_gap = false;; next.follows_gap = true) {
      line_ = next.line = lines_.line_number() + 1;
      if (!lines_.read(next.text, meter)) return false;
      // Markdown's fence, and the line with which Excel is told the separator.
      if (line_ <= skipped_ || next.text.starts_with("```") || next.text.starts_with("sep="))
        continue;
      cut_comment(next.text);
      close_quote(next.text, meter);
      if (is_digit(next.text[0])) return true;
      if (ta::plain_text(next.text).find_first_not_of(" \t,;\"'") != npos) return true;
    }
  }

  /// A '#' that starts a cell is no comment, nor is a spreadsheet's error such as #N/A or #WERT!.
  void cut_comment(std::string& text) const {
    std::size_t at = find_unquoted(text, '#');
    for (std::size_t end = 0; at != npos; at = find_unquoted(text, '#', end)) {
      end = std::min(text.find_first_of(" \t,;\"", at), text.size());
      const std::string_view word = std::string_view(text).substr(at, end - at);
      if (word == "#" && (end == text.size() || text[end] == ' ')) break;
      const bool is_error = word.find_first_of("!?/", 2) != npos && !any_of(word, is_lower);
      if (is_error || word == "#" || word == "#n/a" || word == "#NV") continue;
      // Beside chosen columns a cell may hold any text, so there a comment needs its space.
      if (!asked_->columns.empty() ? at == 0 && separators_in(text) == " "
                                   : at == 0 || text[at - 1] == ' ' || is_digit(text[at - 1]))
        break;
    }
    text.erase(std::min(at, text.size()));
  }

  /// A cell that starts with a quote may go on in later lines.
  void close_quote(std::string& text, budget& meter) {
    const auto is_odd = [](const auto& part) { return std::ranges::count(part, '"') % 2 != 0; };
    if (!is_odd(text)) return;
    const std::size_t quote = text.rfind('"');
    const bool starts_cell = quote == 0 || std::string_view(",;\t\"").find(text[quote - 1]) != npos;
    for (std::string more;
         starts_cell && text.size() <= line_reader::longest_line && lines_.read(more, meter);) {
      hold(meter, 3 * (text.size() + more.size()));
      text.append(" ").append(more);
      if (is_odd(more)) return;
    }
    refuse("a quote is not closed");
  }

  line_reader lines_;
  const request* asked_;
  std::uint64_t skipped_;
  std::deque<row> held_;
  std::size_t held_bytes_ = 0;
  std::size_t line_ = 0;
};

}  // namespace cli
