// A text file as lines, as rows without their comments, and as cells, in constant memory.
#pragma once

#include <boost/nowide/utf/convert.hpp>
#include <boost/token_functions.hpp>
#include <cerrno>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "commands.hpp"

namespace cli {

/// The bytes of a file, which `file` keeps open, or for "-" of standard input.
inline std::streambuf& open_input(const std::string& path, std::filebuf& file) {
  std::ios::sync_with_stdio(false);
  if (path == "-") return *std::cin.rdbuf();
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(path, ignored);
  if (!is_folder && file.open(path, std::ios::in | std::ios::binary) != nullptr) return file;
  const std::string cause = std::strerror(is_folder ? EISDIR : errno);
  throw input_error("cannot read '" + path + "': " + cause);
}

/// The text is UTF-8, unless a byte order mark says that it is UTF-16. Any line ending will do.
class line_reader {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20;

  explicit line_reader(std::streambuf& in) : in_(&in) {}

  /// Of the line that was read last.
  std::size_t line_number() const noexcept { return line_number_; }

  /// The line as valid UTF-8. False at the end. Throws `input_error` or `limit_error`.
  bool read(std::string& line, budget& meter) {
    if (line_number_++ == 0 && in_->sgetc() >= 0xfe) {  // these two bytes are never UTF-8
      order_ = in_->sbumpc() == 0xfe ? byte_order::big_endian : byte_order::little_endian;
      if (in_->sbumpc() < 0xfe) refuse(not_text);
    }
    const bool any = order_ == byte_order::none ? read_units<char>(line, meter)
                                                : read_units<char16_t>(line, meter);
    // Files that were joined have a byte order mark on later lines too.
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    return any;
  }

 private:
  enum class byte_order { none, little_endian, big_endian };

  static constexpr int end = std::char_traits<char>::eof();
  static constexpr const char* not_text = "this is not text in UTF-8; save it as that";
  static constexpr std::uint64_t line_price = 100;
  static constexpr std::uint64_t unit_price = 12;  ///< With the passes that find the cells.
  static constexpr std::size_t units_between_checks = 1024;

  template <class Unit>
  bool read_units(std::string& line, budget& meter) {
    std::basic_string<Unit> units;
    int unit = next_unit();
    if (after_return_ && unit == '\n') unit = next_unit();
    const bool any = unit != end;
    for (; unit != end && unit != '\n' && unit != '\r'; unit = next_unit()) {
      if (unit == 0) refuse(not_text);
      if (units.size() == longest_line) refuse("the line is longer than 16 MiB");
      units += static_cast<Unit>(unit);
      if (units.size() % units_between_checks != 0) continue;
      // A unit may decode to three bytes, and the line is copied to make it plain.
      charge(meter, units_between_checks * unit_price);
      hold(meter, units.size() * (sizeof(Unit) + 6));
    }
    after_return_ = unit == '\r';
    charge(meter, line_price + units.size() % units_between_checks * unit_price);
    line = boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
    return any;
  }

  int next_unit() {
    const int first = in_->sbumpc();
    if (order_ == byte_order::none || first == end) return first;
    const int second = in_->sbumpc();
    if (second == end) refuse("the UTF-16 text ends within a character");
    return order_ == byte_order::big_endian ? 256 * first + second : 256 * second + first;
  }

  std::streambuf* in_;
  std::size_t line_number_ = 0;
  byte_order order_ = byte_order::none;
  bool after_return_ = false;
};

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
    if (!cell.empty() && !(is_digit(cell[0]) && is_digit(cell.back()))) {
      cell.erase(cell.find_last_not_of(" \t'") + 1).erase(0, cell.find_first_not_of(" \t'"));
    }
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

  /// Where cells may `hold_text`, a comment needs a space after its '#'. `limits` must outlive
  /// this.
  row_reader(std::streambuf& in, const std::string& skip, bool hold_text,
             const ta::settings& limits)
      : lines_(in),
        skipped_(ta::parse_number<std::size_t>(skip, "--skip")),
        hold_text_(hold_text),
        limits_(&limits) {}

  /// The start of a message about the row that was read last.
  std::string where() const { return line_ == 0 ? "" : "line " + std::to_string(line_) + ": "; }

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
    while (ahead >= held_.size() && !is_full()) {
      budget meter(*limits_);
      const std::size_t current = line_;
      row next;
      const bool any = read_new(next, meter);
      line_ = current;
      if (!any) break;
      held_bytes_ += held_.emplace_back(std::move(next)).text.size();
    }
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
      const bool is_marked = word.find_first_of("!?/", 2) != npos || word == "#NV";
      if (word == "#" || word == "#n/a" ||
          (is_marked && std::none_of(word.begin(), word.end(), is_lower)))
        continue;
      if (hold_text_ ? at == 0 && separators_in(text) == " "
                     : at == 0 || text[at - 1] == ' ' || is_digit(text[at - 1]))
        break;
    }
    text.erase(std::min(at, text.size()));
  }

  /// A cell that starts with a quote may go on in later lines.
  void close_quote(std::string& text, budget& meter) {
    const auto is_odd = [](const std::string& part) {
      return std::count(part.begin(), part.end(), '"') % 2 != 0;
    };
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
  std::size_t skipped_;
  bool hold_text_;
  const ta::settings* limits_;
  std::deque<row> held_;
  std::size_t held_bytes_ = 0;
  std::size_t line_ = 0;
};

}  // namespace cli
