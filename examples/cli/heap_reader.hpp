// The heaps of a position from pieces of text: the words of a command line, or the cells of a row.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "limits.hpp"
#include "takeaway/text/parse_heap.hpp"

namespace cli {

using warning_sink = std::function<void(const std::string&)>;

/// What a rule makes of the numbers in a position.
struct position_shape {
  std::size_t lists = 1;        ///< One for each rule of a sum, with '+' between them.
  bool is_sum_of_heaps = true;  ///< Whether 3+5 is the position 3 5.
  bool places_matter = false;   ///< Whether a number means something else in another place.
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return is_digit(c); });
}

/// An apostrophe between digits groups them. Any other quote counts as a space.
inline std::string without_quotes(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool groups = at != 0 && is_digit(text[at - 1]) && is_digit(text[at + 1]);
    if (text[at] == '"' || (text[at] == '\'' && !groups)) text[at] = ' ';
  }
  return text;
}

template <takeaway::heap_type H>
class heap_reader {
 public:
  using position = std::vector<std::vector<H>>;

  /// `warn` hears once of each kind of text that has a second reading.
  heap_reader(position_shape shape, warning_sink warn) : shape_(shape), warn_(std::move(warn)) {}

  /// Begins a position in `at`. The caller holds `bytes` besides.
  void start(position& at, takeaway::budget& meter, std::uint64_t bytes) {
    at.resize(1);
    at[0].clear();
    at_ = &at;
    meter_ = &meter;
    held_besides_ = bytes;
    bytes_ = 0;
    last_item_ = {};
    state_ = list_state::empty;
  }

  /// Adds the heaps of `text`. Pieces that follow each other in one line must be views of it.
  void add(std::string_view text) {
    if (state_ == list_state::open && is_digits(text)) return add_heap(text);
    const auto is_special = [](char c) { return !is_digit(c) && c != ' '; };
    if (std::none_of(text.begin(), text.end(), is_special)) return add_to_list(text);
    const std::string plain = without_quotes(takeaway::plain_text(text));
    if (plain == text) return add_lists(text);
    if (text.find("\xc2\xa0") != npos &&
        takeaway::groups_thousands(takeaway::trimmed(plain), ' ')) {
      doubt_space(takeaway::trimmed(plain));
    }
    forget_last();
    add_lists(plain);
    forget_last();
  }

  /// Says that the next piece does not follow the last one in a line.
  void forget_last() noexcept { last_item_ = {}; }

  /// Ends a list, as a '+' does in a sum.
  void end_list() {
    if (state_ == list_state::in_brackets) throw takeaway::input_error("a bracket is not closed");
    if (state_ != list_state::empty) state_ = list_state::ended;
  }

  /// Warns of a word such as 11,356, unless another word has shown that commas separate heaps.
  void check_commas(std::string_view text) {
    if (commas_separate_ || text.find(',') == npos) return;
    for (std::size_t start = 0, end = 0; start < text.size() && !commas_separate_;
         start = end + 1) {
      end = std::min(text.find_first_of(" \t;+[](){}'\"", start), text.size());
      std::string_view word = text.substr(start, end - start);
      while (word.ends_with(',')) word.remove_suffix(1);
      if (word.find(',') == npos) continue;
      commas_separate_ = true;
      if (!takeaway::groups_thousands(word, ',')) continue;
      warn_(takeaway::in_quotes(word) +
            " is read as several heaps; if the comma groups thousands, leave it out");
    }
  }
  void trust_commas() noexcept { commas_separate_ = true; }

  /// What the heaps since `start` take up.
  std::uint64_t bytes() const noexcept { return bytes_; }

 private:
  enum class list_state { empty, open, in_brackets, closed, ended };
  enum class doubt { space, rounded, one_heap, two_heaps };

  static constexpr std::size_t npos = std::string_view::npos;
  static constexpr std::uint64_t heap_price = 30;
  static constexpr std::uint64_t word_price = 8;  // most of it to touch new memory

  static bool is_power(std::string_view item) { return item.find_first_of("^eE") != npos; }

  /// The first '+' from `start` on that is not the sign of an exponent.
  static std::size_t find_plus(std::string_view text, std::size_t start) {
    std::size_t at = text.find('+', start);
    while (at != npos && at != 0 && (text[at - 1] == 'e' || text[at - 1] == 'E')) {
      at = text.find('+', at + 1);
    }
    return at;
  }

  void add_lists(std::string_view text) {
    for (std::size_t plus = 0; shape_.lists > 1 && (plus = find_plus(text, 0)) != npos;) {
      add_to_list(text.substr(0, plus));
      end_list();
      text.remove_prefix(plus + 1);
    }
    add_to_list(text);
  }

  void add_to_list(std::string_view text) {
    text = takeaway::trimmed(text);
    if (text.empty() || (!is_digit(text[0]) && text.find_first_not_of(", ;") == npos)) return;
    if (state_ == list_state::closed) {
      throw takeaway::input_error(takeaway::in_quotes(text) + " follows the closing bracket");
    }
    if (state_ == list_state::ended) {
      if (at_->size() == shape_.lists)
        throw takeaway::input_error("there are more lists of heaps than rules");
      at_->emplace_back();
      state_ = list_state::empty;
      last_item_ = {};
    }
    if (state_ == list_state::empty) {
      const std::size_t kind = std::string_view("[({").find(text[0]);
      state_ = kind == npos ? list_state::open : list_state::in_brackets;
      if (kind != npos) closer_ = "])}"[kind];
      if (kind != npos) text.remove_prefix(1);
    }
    if (state_ == list_state::in_brackets) {
      const std::size_t last = text.find_last_not_of(", ;");
      if (last != npos && text[last] == closer_) {
        text = text.substr(0, last);
        state_ = list_state::closed;
      }
    }
    takeaway::for_each_list_item(text, [this](std::string_view item) {
      add_heap(item);
      return true;
    });
  }

  void add_heap(std::string_view item) {
    if (item.starts_with('#')) {
      throw takeaway::input_error(
          takeaway::in_quotes(item) +
          " is a spreadsheet's error, or a comment that lacks a space after the #");
    }
    // Most heaps are a few digits, and need no arithmetic on big numbers.
    std::uint32_t short_heap = 0;
    const char* const end = &item.back() + 1;
    const auto read = std::from_chars(&item.front(), end, short_heap);
    const bool is_short = read.ptr == end && read.ec == std::errc{};
    H heap = is_short ? H(short_heap) : *takeaway::try_parse_number<H>(item, "the heap", meter_);
    const std::uint64_t words = is_short ? 1 : words_of(heap);
    if (!last_item_.empty()) check_gap(item);
    if (!is_short) check_form(item);
    last_item_ = item;
    bytes_ += sizeof(H) + (words > 2 ? sizeof(std::uint64_t) * (words + 2) : 0);
    charge(*meter_, heap_price + word_price * words);
    // The list is held twice: while it grows, and when the game has made its copy.
    hold(*meter_, held_besides_ + 2 * bytes_);
    at_->back().push_back(std::move(heap));
  }

  /// What stands between the heap before and this one may make them one number.
  void check_gap(std::string_view item) {
    const auto offset = static_cast<std::size_t>(item.data() - last_item_.data());
    const std::string_view both(&last_item_.front(), offset + item.size());
    const std::string_view gap = both.substr(last_item_.size(), offset - last_item_.size());
    if (item.size() == 3 && item[0] == '0') {
      const std::string fault = takeaway::why_ambiguous(last_item_, item);
      if (!fault.empty()) throw takeaway::input_error(fault);
      if (last_item_[0] != '0' && takeaway::groups_thousands(both, ' ')) doubt_space(both);
    }
    if (takeaway::trimmed(gap) != "+") return;
    if (!shape_.is_sum_of_heaps) {
      throw takeaway::input_error(
          takeaway::in_quotes(both) +
          " is ambiguous for this rule: put a space between heaps, and a rule after each '+'");
    }
    if (is_power(last_item_) && !is_power(item) && is_first_of_kind(doubt::two_heaps)) {
      warn_(takeaway::in_quotes(both) + " is read as two heaps; for one, leave out the spaces");
    }
  }

  void check_form(std::string_view item) {
    // Spreadsheets write the exponent's sign, and keep six digits unless told otherwise.
    constexpr std::size_t kept_decimals = 5;
    if (const std::size_t e = item.find_first_of("eE"); e != npos) {
      const std::size_t decimals = e - std::min(item.find('.'), e - 1) - 1;
      const auto exponent = takeaway::try_parse_number(item.substr(e + 1), "");
      const bool is_padded = exponent && *exponent > std::max(decimals, kept_decimals);
      if (is_padded && (item[e + 1] == '+' || decimals >= kept_decimals) &&
          is_first_of_kind(doubt::rounded)) {
        warn_(
            takeaway::in_quotes(item) +
            " is read as exact, but a spreadsheet may have rounded it; if so, save all its digits");
      }
    }
    const std::size_t plus = find_plus(item, 1);
    if (plus != npos && is_power(item.substr(plus)) && is_first_of_kind(doubt::one_heap)) {
      warn_(takeaway::in_quotes(item) +
            " is read as one heap; for two, put a space in place of the plus");
    }
  }

  void doubt_space(std::string_view text) {
    if (!is_first_of_kind(doubt::space)) return;
    warn_(takeaway::in_quotes(text) +
          " is read as several heaps; if the space groups thousands, leave it out");
  }

  bool is_first_of_kind(doubt kind) { return doubted_.insert(kind).second; }

  position_shape shape_;
  warning_sink warn_;
  std::set<doubt> doubted_;
  bool commas_separate_ = false;

  position* at_ = nullptr;
  takeaway::budget* meter_ = nullptr;
  std::uint64_t held_besides_ = 0;
  std::uint64_t bytes_ = 0;
  std::string_view last_item_;  // the last heap's text, while it is in the same line
  list_state state_ = list_state::empty;
  char closer_ = 0;
};

}  // namespace cli
