// Positions in a file, as people and spreadsheets write them. After the headings, each chosen cell
// is heaps or empty, or else the run stops with the line, the cell and the cause.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "columns.hpp"
#include "headings.hpp"
#include "heap_reader.hpp"
#include "layout.hpp"
#include "line_reader.hpp"
#include "row.hpp"

namespace cli {

struct file_format {
  position_shape shape = {};
  cli::layout layout = layout::plain;
  std::string columns = {};  ///< Empty for all.
};

template <takeaway::heap_type H>
class position_file {
 public:
  using position = std::vector<std::vector<H>>;

  /// `warn` hears of skipped rows and of what has a second reading.
  position_file(std::streambuf& in, const file_format& format, warning_sink warn)
      : lines_(in),
        format_(format),
        warn_(std::move(warn)),
        columns_(format.columns, format.shape.lists > 1),
        heaps_(format.shape, [this](const std::string& text) { warn_(where() + text); }),
        counter_(format.layout) {
    if (format.layout != layout::plain && format.shape.lists > 1) {
      throw takeaway::input_error("--layout needs one rule, and not a sum of rules");
    }
    if (columns_.is_given()) heaps_.trust_commas();
  }
  position_file(const position_file&) = delete;
  position_file& operator=(const position_file&) = delete;

  /// What an error about the last line read should start with.
  std::string where() const { return "line " + std::to_string(lines_.line_number()) + ": "; }

  /// What the last position, a game's copy of it and its text take up.
  std::uint64_t bytes() const noexcept { return text_bytes() + 2 * earlier_bytes_; }

  /// False at the end. Throws `input_error` for what is wrong or ambiguous, and `limit_error`.
  bool read(position& at, takeaway::budget& meter) {
    earlier_bytes_ = 0;
    if (format_.layout != layout::plain) return read_counted(at, meter);
    if (read_row(at, meter)) {
      if (format_.shape.lists == 1) guess_.take(first_of(at[0]), at[0].size());
      return true;
    }
    if (const std::string text = guess_.warning(); !text.empty()) warn_(text);
    return false;
  }

 private:
  static constexpr std::uint64_t cell_price = 10;
  static constexpr std::uint64_t heading_byte_price = 40;

  /// A row's first number as a count. It is the largest if there is none, or it is too large.
  static std::uint64_t first_of(const std::vector<H>& numbers) {
    return numbers.empty() || numbers[0] > UINT64_MAX ? UINT64_MAX
                                                      : static_cast<std::uint64_t>(numbers[0]);
  }

  /// The line may be copied once, to make it plain.
  std::uint64_t text_bytes() const noexcept {
    return 2 * (line_.size() + cells_.size() * sizeof(std::string_view));
  }

  bool read_counted(position& at, takeaway::budget& meter) {
    at.assign(1, {});
    for (position numbers; read_row(numbers, meter);) {
      const bool has_count = counter_.take(first_of(numbers[0]), numbers[0].size());
      if (!counter_.fault().empty()) throw takeaway::input_error(counter_.fault());
      std::move(numbers[0].begin() + (has_count ? 1 : 0), numbers[0].end(),
                std::back_inserter(at[0]));
      if (counter_.ends_position()) return true;
    }
    counter_.take_end();
    if (!counter_.fault().empty()) throw takeaway::input_error(counter_.fault());
    return false;
  }

  /// The numbers of the next row of data.
  bool read_row(position& numbers, takeaway::budget& meter) {
    while (lines_.read(line_, meter)) {
      // Markdown's fence, and the line with which Excel is told the separator.
      if (line_.starts_with("```") || (line_.starts_with("sep=") && !has_data_)) continue;
      const row next = whole_row(meter);
      if (row::is_blank(next.text())) {
        headings_.take_gap();
        continue;
      }
      if (columns_.is_given()) list_cells(next, meter);
      if (!has_data_ && skip_heading(next, meter)) continue;
      has_data_ = true;
      if (columns_.is_given()) settle_separator(next);
      heaps_.start(numbers, meter, text_bytes() + 2 * earlier_bytes_);
      add_cells(next);
      earlier_bytes_ += heaps_.bytes();
      return true;
    }
    if (columns_.awaits_header()) throw takeaway::input_error(columns_.why_no_header());
    if (!has_data_ && headings_.count() != 0)
      throw takeaway::input_error("the file ends with no row of heaps");
    if (!has_data_) warn_("the file has no positions");
    return false;
  }

  /// Where columns are chosen, quoted text may go on in later lines.
  row whole_row(takeaway::budget& meter) {
    if (const row first(line_, columns_.is_given(), separator_); first.is_whole()) return first;
    const std::string start = std::to_string(lines_.line_number());
    for (std::string more; columns_.is_given() && line_.size() <= line_reader::longest_line &&
                           lines_.read(more, meter);) {
      hold(meter, text_bytes() + 3 * more.size());
      line_.append(" ").append(more);
      if (std::count(more.begin(), more.end(), '"') % 2 == 0) continue;
      if (const row joined(line_, true, separator_); joined.is_whole()) return joined;
      break;
    }
    throw takeaway::input_error("a quote is not closed in line " + start);
  }

  /// The first row with a separator settles which one the file has. Any other is then just text.
  void settle_separator(const row& next) {
    if (next.has_separators()) separator_ = next.separator();
  }

  void list_cells(const row& next, takeaway::budget& meter) {
    cells_.clear();
    next.for_each_cell([&](std::string_view cell, std::size_t) {
      cells_.push_back(cell);
      charge(meter, cell_price);
      hold(meter, text_bytes());
    });
  }

  /// Calls `visit(cell, column, starts_list)`. Returns a chosen column that is not there, or 0.
  template <class Visit>
  std::size_t for_each_chosen(const row& next, Visit visit) const {
    if (columns_.is_given()) return columns_.for_each_chosen(cells_, visit);
    next.for_each_cell(
        [&](std::string_view cell, std::size_t column) { visit(cell, column, false); });
    return 0;
  }

  bool skip_heading(const row& next, takeaway::budget& meter) {
    if (!columns_.is_given() && is_digit(line_[0])) return false;
    const std::uint64_t name_bytes = 2 * cells_.size() * sizeof(std::string);
    charge(meter, heading_byte_price * line_.size());
    hold(meter, 2 * text_bytes() + name_bytes);
    const std::string skipped =
        where() + "skipped " + takeaway::in_quotes(next.text()) + " as a title or header";
    if (columns_.awaits_header()) {
      if (!headings_.take()) throw takeaway::input_error(columns_.why_no_header());
      if (columns_.take_header(cells_)) {
        headings_.close();
        settle_separator(next);
        for (const std::string& title : titles_) warn_(title);
      }
      titles_.push_back(skipped);
      return true;
    }
    heading_row words(next.has_separators() || columns_.is_given());
    for_each_chosen(next, [&](std::string_view cell, std::size_t, bool) { words.add(cell); });
    if (words.is_data() || !headings_.take()) return false;
    if (headings_.is_under_header(words)) {
      throw takeaway::input_error(
          takeaway::in_quotes(next.text()) +
          " stands under a header, but is no heap; if the row above is a title, put # before it");
    }
    if (words.starts_unnamed() && !columns_.is_given()) {
      throw takeaway::input_error(
          takeaway::in_quotes(next.text()) +
          " is ambiguous: the column with no name may hold heaps or row numbers; "
          "name it, or choose the heaps with --columns");
    }
    if (words.cells() > 1) heaps_.trust_commas();
    const bool advise = words.cells() > 1 && !columns_.is_given();
    warn_(skipped + (advise ? "; every column is read as heaps, unless --columns chooses" : ""));
    return true;
  }

  void add_cells(const row& next) {
    std::size_t filled = 0;
    if (next.has_separators() || next.text().find('"') != std::string_view::npos) {
      for_each_chosen(next, [&](std::string_view cell, std::size_t, bool) {
        if (!row::is_blank(cell)) ++filled;
      });
    }
    std::size_t empty_column = 0;
    bool any = false;
    const std::size_t lacking =
        for_each_chosen(next, [&](std::string_view cell, std::size_t column, bool starts_list) {
          if (starts_list) {
            heaps_.end_list();
            empty_column = 0;
          }
          if (row::is_blank(cell)) {
            if (empty_column == 0) empty_column = column;
            return;
          }
          if (empty_column != 0 && (format_.shape.places_matter || columns_.is_given())) {
            throw takeaway::input_error(
                "the cell in column " + std::to_string(empty_column) +
                " is empty, which would shift the heaps after it; write 0 for an empty heap");
          }
          any = true;
          add_cell(cell, column, filled > 1);
        });
    if (lacking != 0)
      throw takeaway::input_error("the row has no column " + std::to_string(lacking));
    if (!any) throw takeaway::input_error("the chosen columns are empty");
    heaps_.end_list();
    heaps_.check_commas(next.text());
    if (!cells_.empty() && takeaway::bare_name(cells_[0]).starts_with("total")) {
      warn_(where() + "the row " + takeaway::in_quotes(cells_[0]) + " is read as a position too");
    }
  }

  void add_cell(std::string_view cell, std::size_t column, bool has_neighbours) {
    try {
      if (!is_digits(cell) &&
          (has_neighbours || columns_.is_given() || cell.find('"') != cell.npos)) {
        refuse_ambiguous_cell(cell, has_neighbours);
      }
      if (columns_.is_given()) heaps_.forget_last();
      heaps_.add(cell);
    } catch (const takeaway::input_error& fault) {
      std::string text = fault.what();
      if (has_neighbours || columns_.is_given()) text += " (column " + std::to_string(column) + ')';
      if (has_neighbours && !columns_.is_given())
        text += "; --columns chooses the columns with heaps";
      throw takeaway::input_error(text);
    }
  }

  /// Where something else marks the cells, a comma or a space within one may be part of a number.
  void refuse_ambiguous_cell(std::string_view cell, bool has_neighbours) const {
    const std::string plain = takeaway::plain_text(cell);
    const auto refuse = [](std::string_view text, const std::string& mark) {
      throw takeaway::input_error(takeaway::in_quotes(text) + " is ambiguous: the " + mark +
                                  " may be part of a number or separate heaps; leave it out");
    };
    const std::string bare = without_quotes(plain);
    const std::string_view text = takeaway::trimmed(bare);
    if (has_neighbours && takeaway::groups_thousands(text, ' ')) refuse(text, "space");
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || comma + 1 == text.size()) return;
    const bool may_be_fraction =
        is_digits(text.substr(0, comma)) && is_digits(text.substr(comma + 1));
    const bool is_bracketed = std::string_view("[({").find(text[0]) != std::string_view::npos;
    const std::size_t quote = cell.find('"');
    const bool shares_cell =
        quote != std::string_view::npos && (quote != 0 || cell.find('"', 1) + 1 != cell.size());
    if (takeaway::groups_thousands(text, ',') || (may_be_fraction && columns_.is_given()) ||
        (!is_bracketed && (has_neighbours || shares_cell))) {
      refuse(text, "comma");
    }
  }

  line_reader lines_;
  file_format format_;
  warning_sink warn_;
  column_choice columns_;
  heap_reader<H> heaps_;
  headings headings_;
  std::vector<std::string> titles_;  // the warnings for rows above a header that is not yet found
  row_counter counter_;
  layout_guess guess_;
  std::string line_;
  column_choice::cell_list cells_;   // of the line, if columns are chosen
  std::uint64_t earlier_bytes_ = 0;  // of the heaps in this position's rows so far
  char separator_ = 0;
  bool has_data_ = false;
};

}  // namespace cli
