// The positions of a file, each as text for the library to read. A row is a title, the header or
// data. Whatever leaves doubt about that, or about which numbers are heaps, is refused.
#pragma once

#include "layout.hpp"
#include "rows.hpp"

namespace cli {

inline std::string name_of(std::string_view cell) { return ta::bare_name(ta::plain_text(cell)); }

/// Whether `text` is one of `words`, which has a space around each.
inline bool is_one_of(const std::string& text, std::string_view words) {
  return words.find(' ' + text + ' ') != npos;
}

/// Whether a cell is no title and no name, but data, be it with a fault: a number, the mark of a
/// missing one, or numbers with a label, as in "n = 4". A title may have a number, as in "Round 2".
inline bool is_data(std::string_view cell) {
  const std::string plain = ta::plain_text(cell);
  const std::size_t start = plain.find_first_not_of("[({+-.*$=| ");
  if (start == npos) return !plain.empty();
  if (is_digit(plain[start]) || plain.find('=') != npos || (plain[0] == '#' && plain.size() > 1) ||
      is_one_of(name_of(plain), " n/a na n.a. nan null none nil missing unknown tbd ? "))
    return true;
  std::ptrdiff_t excess = 0;  // of numbers over words
  for (const std::string_view word : ta::pieces(std::string_view(plain).substr(0, 1000), " ")) {
    const bool is_number = std::ranges::all_of(word, is_digit);
    excess = word.ends_with(':') ? 0 : excess + (is_number ? 1 : word.size() > 1 ? -1 : 0);
  }
  return excess > 0;
}

/// Whether a name is the next of a series: b after a, "Pile 10" after "Pile 9", second after first.
inline bool follows(std::string_view cell, std::string_view cell_before) {
  std::string name = name_of(cell);
  std::string before = name_of(cell_before);
  if (name.empty() || before.empty()) return false;
  if (is_one_of(before + ' ' + name, " first second third fourth fifth sixth seventh eighth "))
    return true;
  const auto differ = std::mismatch(name.begin(), name.end(), before.begin(), before.end());
  name.erase(name.begin(), differ.first);
  before.erase(before.begin(), differ.second);
  for (; !name.empty() && !before.empty() && name.back() == before.back(); name.pop_back())
    before.pop_back();
  if (name.size() == 1 && before.size() == 1) return name[0] == before[0] + 1;
  const std::uint64_t number = row_shape(before).first;
  return name == before || (number != no_count && row_shape(name).first == number + 1);
}

/// Columns from `first` to `last`, counted from 1. Both are 0 until a header has placed the `name`.
struct column_range {
  std::size_t first = 0;
  std::size_t last = 0;
  std::string name = {};
  bool starts_list = false;  ///< That of the next rule of a sum.

  std::string text() const {
    return last == first ? phrase("{}", {first}) : phrase("{}-{}", {first, last});
  }

  std::span<const std::string> of(const cell_list& cells) const {
    const std::size_t end = std::min(last, cells.size());
    return std::span(cells).first(end).subspan(std::min(first - 1, end));
  }
};

inline column_range longest_series(const cell_list& names) {
  column_range best{1, 1};
  for (std::size_t first = 1, last = 2; last <= names.size(); ++last) {
    if (!follows(names[last - 1], names[last - 2])) first = last;
    if (last - first > best.last - best.first || names[best.first - 1].empty())
      best = {first, last};
  }
  return best;
}

/// From text such as "2-4", "3-" or "left".
inline column_range read_range(std::string_view item) {
  if (item.find_first_not_of("0123456789-. ") != npos) return {.name = std::string(item)};
  const std::size_t dash = std::min(item.find_first_of("-."), item.size());
  const std::size_t after = item.substr(dash).starts_with("..") ? dash + 2 : dash + 1;
  column_range chosen{ta::parse_number<std::size_t>(item.substr(0, dash), "the column")};
  chosen.last = dash == item.size() ? chosen.first : npos;
  if (after < item.size())
    chosen.last = ta::parse_number<std::size_t>(item.substr(after), "the column");
  if (chosen.first != 0 && chosen.first <= chosen.last) return chosen;
  refuse("--columns counts upwards from 1, but it has {:?}", {item});
}

class position_file {
 public:
  /// `asked` must outlive this.
  position_file(std::streambuf& in, const request& asked, bool is_sum)
      : asked_(&asked), rows_(in, asked), counter_{asked.layout == "contest"} {
    for (const std::string_view list : ta::pieces(asked.columns, is_sum ? "+|" : "")) {
      const std::size_t first = columns_.size();
      for (const std::string_view item : ta::pieces(list, ","))
        columns_.push_back(read_range(item));
      if (first != 0 && first < columns_.size()) columns_[first].starts_list = true;
    }
    if (columns_.empty() != asked.columns.empty()) refuse("--columns names no column");
    if (has_counts() && is_sum) refuse("--layout with counts needs one rule, and not a sum");
  }

  /// What to put before and after the message of an error.
  std::string where() const { return rows_.where(); }
  std::string advice() const {
    return any_of(row_.text, is_lower) && rows_read_ == 1 && !has_header_ ? if_title(row_) : "";
  }

  /// Empty at the end. Throws `input_error` for what is wrong or ambiguous, and `limit_error`.
  std::optional<std::string> read(budget& meter) {
    if (rows_read_ == 0) start(meter);
    std::string gathered;
    while (rows_.read(row_, meter)) {
      ++rows_read_;
      if (watch_) watch_->take(row_shape(row_.text), row_.line);
      std::string heaps = heaps_of_row(meter);
      if (!has_counts()) return heaps;
      const std::string numbers = ta::plain_text(heaps);
      const row_shape shape(numbers);
      const std::uint64_t had = counter_.positions;
      const bool has_count = counter_.take(shape);
      if (!counter_.fault.empty()) refuse(counter_.fault);
      if (has_count && shape.is_zero() && asked_->layout == "counted" && rows_.peek(0) == nullptr)
        break;
      hold(meter, 3 * (gathered.size() + shape.size * sizeof(std::string_view)));
      const std::vector<std::string_view> items = ta::pieces(numbers, " ;");
      for (std::size_t i = has_count ? 1 : 0; i < items.size(); ++i)
        gathered.append(items[i]) += ' ';
      if (counter_.positions != had) return gathered;
    }
    if (watch_) refuse_layout(watch_->verdict(true));
    counter_.take_end();
    if (!counter_.fault.empty()) refuse(counter_.fault);
    return std::nullopt;
  }

 private:
  static std::string if_title(const row& heading) {
    return phrase("; if the row is a title, add --skip {}", {heading.line});
  }

  static void refuse_layout(const std::string& verdict) {
    if (verdict.empty()) return;
    refuse("the file may hold {}. If every number is a heap, add --layout plain", {verdict});
  }

  bool has_counts() const { return !asked_->layout.empty() && asked_->layout != "plain"; }

  /// For the rows at the top, each of which has a budget of its own. Padding is left out.
  cell_list cells(const row& each, char separator) const {
    constexpr std::uint64_t name_price = 60;  // on top of that of its letters
    budget meter(asked_->settings);
    cell_list found = cells_of(each.text, separator, meter);
    while (!found.empty() && found.back().empty()) found.pop_back();
    charge(meter, name_price * found.size());
    return found;
  }

  /// Reads the titles and the header, and settles how to read the rest.
  void start(budget& meter) {
    constexpr std::size_t most_headings = 20;
    const bool has_names = any_of(columns_, [](const auto& each) { return each.first == 0; });
    std::string missing = has_names ? "the file has no header with the names of --columns" : "";
    for (std::size_t count = 0; !has_header_ && count < most_headings; ++count) {
      const row* next = rows_.peek(0);
      if (next == nullptr) break;
      if (has_names ? count != 0 && is_digit(next->text[0]) : holds_data(*next)) break;
      rows_.read(row_, meter);
      has_header_ = has_names ? place_names(missing) : take_heading();
    }
    if (!missing.empty()) refuse(missing);
    if (rows_.peek(0) == nullptr) refuse("the file ends with no row of heaps");
    if (!asked_->layout.empty() || !columns_.empty() || is_all_heaps_) return;
    // The answers are held back while the rows may have counts, as far as one can look ahead.
    layout_watch watch;
    for (std::size_t ahead = 0; watch.may_have_counts() && rows_.peek(ahead) != nullptr; ++ahead)
      watch.take(row_shape(rows_.peek(ahead)->text), rows_.peek(ahead)->line);
    if (!watch.may_have_counts()) return;
    const std::string fault = watch.verdict(!rows_.is_full());
    if (!fault.empty()) rows_.read(row_, meter);  // so that the message has its line
    refuse_layout(fault);
    if (rows_.is_full()) watch_.emplace();
  }

  /// Chosen cells may stand among any text, so each separator is tried for them.
  bool holds_data(const row& next) {
    for (const char separator : separators_in(next.text)) {
      const cell_list found = cells(next, columns_.empty() && separator == ' ' ? '\n' : separator);
      // pandas numbers the columns from 0, and leaves that of its index without a name.
      if (found.size() > 1 && found[0].empty() && found[1] == "0" &&
          (found.size() == 2 || found[2] == "1"))
        return false;
      separator_ = separator;
      if (columns_.empty()) return any_of(found, is_data);
      for (const column_range& each : columns_) {
        if (any_of(each.of(found), is_data)) return true;
      }
    }
    return false;
  }

  /// Whether this row has all the names of --columns. If not, `missing` says which it lacks.
  bool place_names(std::string& missing) {
    for (const char separator : separators_in(row_.text)) {
      cell_list names = cells(row_, separator_ = separator);
      for (std::string& name : names) name = name_of(name.substr(0, 200));
      const std::vector<std::string_view> offered(
          names.begin(), names.begin() + std::min<std::ptrdiff_t>(std::ssize(names), 20));
      missing.clear();
      for (column_range& each : columns_) {
        if (each.name.empty()) continue;
        const auto place = std::find(names.begin(), names.end(), name_of(each.name));
        each.first = each.last = static_cast<std::size_t>(place - names.begin()) + 1;
        if (place == names.end()) {
          missing = phrase("no header has a column called {:?}{}",
                           {each.name, ta::suggestion(each.name, offered)});
        } else if (std::count(place, names.end(), *place) > 1) {
          refuse("two columns are called {:?}; choose by number", {each.name});
        }
      }
      if (missing.empty()) return true;
    }
    return false;
  }

  /// Whether this row of words is the header, and not a title. Without --columns every column is
  /// read as heaps, so its names must show that they are all alike.
  bool take_heading() {
    const char separator = separators_in(row_.text)[0];
    const cell_list names = cells(row_, separator);
    const row* below = rows_.peek(0);
    if (below == nullptr) return false;
    const bool has_it = separators_in(below->text).find(separator) != npos;
    const bool lines_up = has_it && cells(*below, separator).size() == names.size();
    const column_range series = longest_series(names);
    const auto blanks = static_cast<std::size_t>(std::count(names.begin(), names.end(), ""));
    const bool is_series = series.last - series.first + 1 + blanks == names.size();
    if (names.size() == 1) {
      // One word is a header if it is the name of a heap, or stands above a single number.
      is_all_heaps_ = row_.text.size() == 1 || is_one_of(name_of(row_.text), " heap pile ");
      if (!is_all_heaps_ && !(lines_up && holds_data(*below))) return false;
    } else if (series.first == series.last && is_title(names, separator, lines_up, *below)) {
      return false;
    } else if (!is_series && columns_.empty()) {
      const bool has_likely =
          series.first != series.last || is_one_of(name_of(names[0]), " heap pile n ");
      refuse(
          "{:?} is a header whose names are not one series, so some columns may not be heaps; "
          "choose those that are, as with --columns {}{}",
          {row_.text, has_likely ? series.text() : "2-", if_title(row_)});
    }
    is_all_heaps_ = is_all_heaps_ || names.size() > 1;
    separator_ = names.size() == 1 ? ',' : separator;
    if (columns_.empty()) header_ = series;
    return true;
  }

  /// A title may have commas as prose has them. If only spaces part its words, it differs from a
  /// header by its width, by a number or a stop, or by a capital at its start alone.
  bool is_title(const cell_list& words, char separator, bool lines_up, const row& below) const {
    if (separator != ' ') return !lines_up && (below.follows_gap || row_.text.find(", ") != npos);
    const auto is_no_name = [](const std::string& word) {
      return is_digit(word[0]) || word.find_first_of(":.!") == word.size() - 1;
    };
    const auto is_common = [](const auto& word) { return word.size() > 1 && is_lower(word[0]); };
    return !lines_up || below.follows_gap || !is_data(below.text) || any_of(words, is_no_name) ||
           (!is_lower(words[0][0]) && is_lower(words[0][1]) && any_of(words, is_common));
  }

  /// Commas part the cells of a row such as 100,200 only if some row shows that they do.
  void check_commas() {
    const auto may_group = [](std::string_view word) {
      return ta::groups_thousands(word.substr(0, word.find_last_not_of(',') + 1), ',');
    };
    if (row_shape(row_.text).size < 2) return;
    std::size_t ahead = 0;
    for (const row* witness = &row_; witness != nullptr; witness = rows_.peek(ahead++)) {
      const std::string_view text = witness->text;
      commas_separate_ = separators_in(text) == "," && row_shape(text).size > 1 &&
                         !any_of(ta::pieces(text.substr(0, 1000), " .+|[](){}'\""), may_group);
      if (commas_separate_) return;
    }
    refuse(
        "{:?} is ambiguous: for one heap leave the commas out, and for several add --layout plain",
        {row_.text});
  }

  /// For speed, a row of just digits and separators is made into its heaps in place.
  bool made_plain() {
    const char mark = header_ ? separator_ : commas_separate_ ? ',' : ' ';
    std::size_t cells = 1;
    for (const char c : row_.text) {
      if (c != mark && !is_digit(c)) return false;
      cells += c == mark ? 1 : 0;
    }
    if (header_ ? mark == ' ' || header_->first != 1 || cells > header_->last : !columns_.empty())
      return false;
    if (mark != ' ') std::replace(row_.text.begin(), row_.text.end(), mark, ';');
    return true;
  }

  /// The cells with semicolons between them. The library refuses any other separator beside those,
  /// and an empty cell before a heap.
  std::string heaps_of_row(budget& meter) {
    if (made_plain()) return std::move(row_.text);
    const bool has_table = header_ || !columns_.empty();
    const std::size_t indent = row_.text.find_first_not_of(" \t");
    if (!has_table && row_.text.find('\t', indent) == npos && row_shape(row_.text).size > 1)
      row_.text.erase(0, indent);
    const std::string own = separators_in(row_.text);
    const bool is_settled = !columns_.empty() || (header_ && own.find(separator_) != npos);
    const char separator = is_settled ? separator_ : own[0] != ' ' ? own[0] : '\n';
    const cell_list found = cells_of(row_.text, separator, meter);
    if (!has_table && separator == ',' && !commas_separate_ && asked_->layout.empty())
      check_commas();
    std::string heaps;

    for (std::size_t i = 0; header_ && i < found.size(); ++i) {
      if (found[i].empty() || (header_->first <= i + 1 && i < header_->last)) continue;
      refuse(
          "the row is wider than the header; write each heap in plain digits, choose the heaps as "
          "with --columns {}, or pass over a title with --skip",
          {header_->text()});
    }
    const column_range whole = header_.value_or(column_range{1, npos});
    for (const column_range& each : columns_.empty() ? std::span(&whole, 1) : columns_) {
      if (!header_ && each.last != npos && each.last > found.size())
        refuse("the row has no column {}", {each.last});
      if (each.starts_list) heaps += '|';
      for (const std::string& cell : each.of(found)) {
        if (has_table) check_cell(cell);
        heaps.append(cell) += ';';
      }
    }
    const auto label = std::ranges::find_if(found, [](auto& cell) { return !cell.empty(); });
    if (label != found.end() && !is_digit((*label)[0]) &&
        is_one_of(name_of(label->substr(0, label->find_first_of(": "))),
                  " total totals subtotal grand sum average mean ")) {
      refuse("the row {:?} may sum up the others; take it out, or put '# ' before it", {*label});
    }
    if (heaps.find_first_not_of(";|") == npos) refuse("the chosen columns are empty");
    return heaps;
  }

  /// Where cells are marked, a comma or a space within one may be part of a number.
  static void check_cell(const std::string& cell) {
    const std::size_t comma = cell.find_first_not_of("0123456789");
    const bool is_fraction = comma != npos && cell[comma] == ',' &&
                             cell.find_first_not_of("0123456789", comma + 1) == npos;
    if (!is_fraction && !ta::groups_thousands(cell, ' ')) return;
    refuse("{:?} is ambiguous: write one heap in plain digits, or several in brackets", {cell});
  }

  const request* asked_;
  row_reader rows_;
  row_counter counter_;
  std::vector<column_range> columns_;   // those of --columns
  std::optional<column_range> header_;  // or else those of the header
  std::optional<layout_watch> watch_;   // for a long file that may yet turn out to have counts
  row row_;
  std::size_t rows_read_ = 0;  // of the data
  char separator_ = ' ';       // of the header, or else of the first row
  bool has_header_ = false;
  bool commas_separate_ = false;
  bool is_all_heaps_ = false;  // whether the header rules out counts
};

}  // namespace cli
