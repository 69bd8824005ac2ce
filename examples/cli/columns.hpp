// The columns of a position file that --columns chooses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heap_reader.hpp"

namespace cli {

class column_choice {
 public:
  using cell_list = std::vector<std::string_view>;

  /// From text such as "2-4", "1,3-", "left,right" or, for a sum of rules, "2-3+4".
  column_choice(std::string_view text, bool is_sum) {
    for (const std::string_view list : takeaway::pieces(text, is_sum ? "+" : "")) {
      const std::size_t first = ranges_.size();
      for (const std::string_view item : takeaway::pieces(list, ","))
        ranges_.push_back(read_range(item));
      if (first != 0 && first < ranges_.size()) ranges_[first].starts_list = true;
    }
    if (ranges_.empty() && !text.empty()) throw takeaway::input_error("--columns names no column");
    if (!awaits_header()) check_overlap();
  }

  bool is_given() const noexcept { return !ranges_.empty(); }

  bool awaits_header() const {
    return std::any_of(ranges_.begin(), ranges_.end(),
                       [](const range& each) { return each.first == 0; });
  }

  /// Takes `cells` for the header if they have every name.
  bool take_header(const cell_list& cells) {
    std::vector<std::string> names;
    for (const std::string_view cell : cells) names.push_back(name_of(cell));
    std::vector<range> found = ranges_;
    const range* missing = nullptr;
    std::size_t matches = 0;
    for (range& each : found) {
      if (each.first != 0) continue;
      const std::string wanted = name_of(each.name);
      const auto place = std::find(names.begin(), names.end(), wanted);
      if (place == names.end()) {
        if (missing == nullptr) missing = &each;
        continue;
      }
      if (std::find(place + 1, names.end(), wanted) != names.end()) {
        throw takeaway::input_error("two columns are called " + takeaway::in_quotes(each.name) +
                                    "; choose by number");
      }
      each.first = each.last = static_cast<std::size_t>(place - names.begin()) + 1;
      ++matches;
    }
    if (missing != nullptr) {
      note_near_miss({matches, cells.size()}, missing->name, names);
      return false;
    }
    ranges_ = std::move(found);
    check_overlap();
    return true;
  }

  const std::string& why_no_header() const noexcept { return why_no_header_; }

  /// Calls `visit(cell, column, starts_list)` in the order chosen. Returns the first chosen column
  /// that the row is too short for, or 0.
  template <class Visit>
  std::size_t for_each_chosen(const cell_list& cells, Visit visit) const {
    std::size_t lacking = 0;
    for (const range& each : ranges_) {
      for (std::size_t column = each.first; column <= std::min(each.last, cells.size()); ++column) {
        visit(cells[column - 1], column, each.starts_list && column == each.first);
      }
      if (lacking == 0 && each.last != to_the_end && each.last > cells.size()) {
        lacking = std::max(each.first, cells.size() + 1);
      }
    }
    return lacking;
  }

 private:
  static constexpr std::size_t to_the_end = SIZE_MAX;

  struct range {
    std::size_t first = 0;  // 0 until the header has placed the name
    std::size_t last = 0;
    std::string name = {};
    bool starts_list = false;
  };

  static std::string name_of(std::string_view cell) {
    std::string name = takeaway::bare_name(takeaway::plain_text(cell));
    std::erase(name, '"');
    return name;
  }

  static range read_range(std::string_view item) {
    if (item.find_first_not_of("0123456789-. ") != std::string_view::npos)
      return {.name = std::string(item)};
    const std::size_t dash = std::min(item.find_first_of("-."), item.size());
    const std::size_t after = item.substr(dash).starts_with("..") ? dash + 2 : dash + 1;
    range chosen{takeaway::parse_number<std::size_t>(item.substr(0, dash), "the column")};
    chosen.last = dash == item.size() ? chosen.first
                  : after == item.size()
                      ? to_the_end
                      : takeaway::parse_number<std::size_t>(item.substr(after), "the column");
    if (chosen.first == 0 || chosen.last < chosen.first) {
      throw takeaway::input_error("--columns counts upwards from 1, but it has " +
                                  takeaway::in_quotes(item));
    }
    return chosen;
  }

  void check_overlap() const {
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    spans.reserve(ranges_.size());
    for (const range& each : ranges_) spans.emplace_back(each.first, each.last);
    std::sort(spans.begin(), spans.end());
    for (std::size_t i = 1; i < spans.size(); ++i) {
      if (spans[i].first > spans[i - 1].second) continue;
      throw takeaway::input_error("--columns has column " + std::to_string(spans[i].first) +
                                  " twice");
    }
  }

  /// The message speaks of the row that has the most of the names, and then the most cells.
  void note_near_miss(std::pair<std::size_t, std::size_t> likeness, const std::string& missing,
                      const std::vector<std::string>& names) {
    constexpr std::size_t most_suggested = 20;
    constexpr std::size_t longest_suggested = 60;
    if (likeness <= best_likeness_) return;
    best_likeness_ = likeness;
    cell_list known;
    for (const std::string& name : names) {
      const bool is_word = !name.empty() && !is_digit(name[0]) && name.size() <= longest_suggested;
      if (is_word && known.size() < most_suggested) known.emplace_back(name);
    }
    why_no_header_ = "no header has a column called " + takeaway::in_quotes(missing) +
                     (known.empty() ? "; choose by number" : takeaway::suggestion(missing, known));
  }

  std::vector<range> ranges_;
  std::pair<std::size_t, std::size_t> best_likeness_;
  std::string why_no_header_ = "the file has no header with the names of --columns";
};

}  // namespace cli
