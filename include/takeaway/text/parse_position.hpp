// Positions and moves as people type them. Text has one reading, or is refused with what to type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/move.hpp"
#include "takeaway/text/parse_number.hpp"

namespace takeaway {
namespace detail {

constexpr bool has_power(std::string_view item) { return item.find_first_of("^eE") != item.npos; }

constexpr bool is_plus(std::string_view text, std::size_t at) {  // and not an exponent's sign
  return text[at] == '+' && at != 0 && to_lower(text[at - 1]) != 'e';
}

/// A list may end with separators, as a spreadsheet's short rows do.
constexpr std::string_view without_padding(std::string_view text) {
  while (text.ends_with(',') || text.ends_with(';') || (!text.empty() && is_space(text.back())))
    text.remove_suffix(1);
  return trimmed(text);
}

/// Reads lists of heaps from plain text, and counts them all towards the memory limit.
template <heap_type H>
struct list_reader {
  bool may_add = true;  ///< Whether 3+5 is the position 3 5.
  budget* meter = nullptr;
  std::uint64_t bytes = 0;

  /// Appends to `heaps`. The message is empty if all is well.
  refusal read(std::string_view text, std::vector<H>& heaps) {
    text = without_padding(text);
    const std::size_t bracket = text.size() < 2 ? text.npos : std::string_view("[({").find(text[0]);
    const bool in_brackets = bracket != text.npos && text.back() == "])}"[bracket];
    if (in_brackets) text = without_padding(text.substr(1, text.size() - 2));
    heaps.reserve(8);
    std::string_view before;
    std::size_t word = 0;  // where the items begin that only commas part
    char separator = 0;
    for (std::size_t start = 0, end = 0; start < text.size();) {
      end = start + item_size(text.substr(start));
      const std::string_view item = text.substr(start, end - start);
      if (refusal why = add(item, in_brackets, heaps); !why.message.empty()) return why;
      if (item[0] == '0' && !before.empty() && !why_one_number(before, item).empty())
        return {why_one_number(before, item)};
      if (separator == '+' && (!may_add || has_power(before) || has_power(item))) {
        const auto from = static_cast<std::size_t>(before.data() - text.data());
        return doubt_plus(text.substr(from, end - from));
      }
      before = item;

      start = after_spaces(text, end);
      const char mark = start < text.size() && is_among(text[start], ",;+") ? text[start++] : ' ';
      if (start == text.size() && mark == '+') return {"a heap is missing after the last '+'"};
      start = after_spaces(text, start);
      if (mark != ',' || start != end + 1) {
        const std::string_view run = text.substr(word, end - word);
        word = start;
        if (separator == ',' && run[0] != '0' &&
            groups_thousands(run.substr(0, run.find('.')), ',')) {
          return {in_quotes(run) +
                  " is ambiguous: for one heap leave the commas out, and for several put a space "
                  "after each"};
        }
      }
      if (start != text.size() && std::exchange(separator, mark) != mark && heaps.size() > 1) {
        return {in_quotes(text) +
                " is ambiguous: it mixes separators, so one of them may be part of a number; use "
                "one kind"};
      }
    }
    return {};
  }

 private:
  static std::size_t after_spaces(std::string_view text, std::size_t at) {
    while (at < text.size() && is_space(text[at])) ++at;
    return at;
  }

  /// A plus ends an item, unless that has a power in it.
  static std::size_t item_size(std::string_view text) {
    std::size_t size = 0;
    for (bool is_power = false; size < text.size(); ++size) {
      const char c = text[size];
      if (is_digit(c)) continue;
      if (c == ',' || c == ';' || is_space(c) || (is_plus(text, size) && !is_power)) break;
      is_power = is_power || c == '^' || to_lower(c) == 'e';
    }
    return size;
  }

  static refusal doubt_plus(std::string_view text) {
    return {in_quotes(text) +
            " is ambiguous: for several heaps put a space in place of the plus, and " +
            (has_power(text) ? "for one heap put the list in brackets, as in [2^3+8]"
                             : "for a sum of games put a rule after each '+'")};
  }

  /// No one sets a small heap beside a power that is too long to write out, as in 2^64+1, with a
  /// plus. But 2^3+8 may be two heaps.
  static bool is_power_and_offset(std::string_view item, std::size_t plus) {
    constexpr std::uint64_t shortest_power = 1'000'000'000;
    const result<std::uint64_t> power = try_parse_number(item.substr(0, plus), "");
    return (!power || *power >= shortest_power) &&
           plus + 1 + leading_digits(item.substr(plus + 1)) == item.size();
  }

  refusal add(std::string_view item, bool in_brackets, std::vector<H>& heaps) {
    constexpr std::uint64_t heap_price = 30;
    constexpr std::uint64_t word_price = 8;  // most of it to touch new memory
    if (item.empty())
      return {
          "an entry is empty, which would renumber the heaps after it; write 0 for an empty heap"};
    const result<H> heap = try_parse_number<H>(item, "the heap", meter);
    if (!heap) return heap.why();
    for (std::size_t at = leading_digits(item); !in_brackets && at < item.size(); ++at) {
      if (is_plus(item, at) && !is_power_and_offset(item, at)) return doubt_plus(item);
    }
    // The list is held twice: while it grows, and when a game has made its copy.
    const std::uint64_t words = words_in(*heap);
    bytes += 2 * (sizeof(H) + (words > 2 ? sizeof(std::uint64_t) * (words + 2) : 0));
    if (meter != nullptr &&
        !(meter->charge(heap_price + word_price * words) && meter->can_hold(bytes))) {
      return {meter->why_stopped(), meter->stopped_by()};
    }
    heaps.push_back(*heap);
    return {};
  }
};

/// One take of a typed move. Its `form` has a letter for each word: n for a number, t for "take", s
/// for "split", and h for the words before a heap's number.
template <heap_type H>
struct typed_take {
  std::string form = {};
  std::vector<H> numbers = {};

  /// Appends the take. Returns the fault, or nothing.
  std::string add_to(std::vector<heap_take<H>>& takes, const std::vector<H>& heaps,
                     std::size_t first_heap) const {
    const auto is_one_of = [&](std::string_view forms) {
      return forms.find(' ' + form + ' ') != forms.npos;
    };
    const bool splits = is_one_of(" s sh sn shn ");
    const bool has_heap_last = is_one_of(" nhn tnhn ");
    if (!splits && !has_heap_last && !is_one_of(" n tn nn ntn hnn hntn ")) {
      return "a move is a heap and an amount, then 'leave' and the parts if it splits";
    }
    const auto is_open = [](const H& size) { return size != 0; };
    auto heap =
        static_cast<std::size_t>(std::find_if(heaps.begin(), heaps.end(), is_open) - heaps.begin());
    if (numbers.size() == (splits ? 1 : 2)) {
      const H& number = has_heap_last ? numbers.back() : numbers.front();
      if (clamped(number) - first_heap >= heaps.size())
        return "there is no heap " + short_decimal(number);
      heap = static_cast<std::size_t>(clamped(number)) - first_heap;
    } else if (const auto open = std::count_if(heaps.begin(), heaps.end(), is_open); open != 1) {
      return open == 0 ? "every heap is empty"
                       : "there are several heaps, so give the heap and then the amount";
    }
    takes.push_back({heap, splits ? H(0) : has_heap_last ? numbers.front() : numbers.back()});
    return {};
  }
};

/// The letter of a word in a move's form, with l for "leave" and a for "and". 0 for any other word.
TAKEAWAY_LAZY
char letter_of(const std::string& word) {
  for (const std::string_view words : {"t take ", "s split ", "h from the heap pile row stair ",
                                       "l leave leaving into ", "a and + "}) {
    if (words.find(' ' + word + ' ') != words.npos) return words[0];
  }
  return 0;
}

}  // namespace detail

/// A heap from text, as for `parse_number`.
template <heap_type H = std::uint64_t>
H parse_heap(std::string_view text) {
  return parse_number<H>(text, "the heap");
}

/// Heaps from text such as "1 3 5 7", "1,3,5,7", "[1, 3, 5, 7]" or "1+3+5+7".
template <heap_type H = std::uint64_t>
result<std::vector<H>> try_parse_heaps(std::string_view text) {
  std::vector<H> heaps;
  const refusal why = detail::list_reader<H>{}.read(plain_text(text), heaps);
  if (!why.message.empty()) return why;
  return heaps;
}

/// One list of heaps for each term of `rule`, which is a `sum` or an `any_rule`, from text such as
/// "9 | 14 3" or "9 + 14 3". With a `meter`, the work and the memory count towards its limits.
template <heap_type H = std::uint64_t, class Rule>
  requires requires(const Rule& rule) { rule.terms().size(); }
result<heap_position<H>> try_parse_position(std::string_view text, const Rule& rule,
                                            budget* meter = nullptr) {
  const std::string plain = plain_text(text);
  const std::size_t terms = rule.terms().size();
  const bool has_bars = terms == 1 || plain.find('|') != std::string::npos;
  detail::list_reader<H> reader{.meter = meter};
  if constexpr (requires { rule.is_on_heaps(); }) reader.may_add = rule.is_on_heaps();
  heap_position<H> at;
  for (std::size_t start = 0, end = 0; start <= plain.size() && at.size() <= terms;
       start = end + 1) {
    end = has_bars ? (std::min)(plain.find('|', start), plain.size()) : start;
    while (!has_bars && end < plain.size() && !detail::is_plus(plain, end)) ++end;
    const std::string_view list = trimmed(std::string_view(plain).substr(start, end - start));
    if (list.empty() && terms > 1) return refusal{"a list of heaps is missing; write [] for none"};
    const refusal why = reader.read(list, at.emplace_back());
    if (!why.message.empty()) return why;
  }
  if (at.size() == terms) return at;
  if (terms == 1) return refusal{"a bar parts the heaps of a sum, but there is only one rule"};
  return refusal{detail::joined(
      {"this is a sum of ", detail::decimal(terms),
       " rules, so give as many lists of heaps, with a bar between them, as in: 3 4 | 5"})};
}

/// A move among `heaps`, from text such as "2 3", "take 3 from heap 2", "2 1 leave 3 4" or "1 2 and
/// 2 2". The amount alone will do if just one heap is not empty. Heaps are typed counting from
/// `first_heap`. Whether the move is legal is for a game to say.
template <heap_type H>
result<heap_move<H>> try_parse_move(std::string_view text, const std::vector<H>& heaps,
                                    std::size_t first_heap = 1) {
  constexpr std::size_t most_words = 1000;
  const std::string plain = plain_text(text);
  if (groups_thousands(trimmed(plain), ','))
    return refusal{in_quotes(text) + " is ambiguous: leave the comma out, or put a space after it"};
  const std::vector<std::string_view> words = pieces(plain, " \t,");
  if (words.size() > most_words)
    return refusal{"a move has at most " + detail::decimal(most_words) + " words"};
  std::vector<detail::typed_take<H>> typed(1);
  heap_move<H> move;
  bool in_parts = false;
  for (const std::string_view word : words) {
    const char letter = detail::letter_of(bare_name(word));
    std::string& form = typed.back().form;
    if (letter == 0) {
      const result<H> number = try_parse_number<H>(word, "the entry");
      if (!number) return number.why();
      in_parts ? move.left.push_back(*number) : typed.back().numbers.push_back(*number);
      if (!in_parts) form += 'n';
    } else if (letter == 'a') {
      if (!in_parts) typed.emplace_back();
    } else if (letter == 'l' && typed.size() == 1) {
      in_parts = true;
    } else if (letter != 'h' || !form.ends_with('h')) {
      form += in_parts ? 'l' : letter;
    }
  }
  for (const detail::typed_take<H>& each : typed) {
    if (std::string fault = each.add_to(move.also, heaps, first_heap); !fault.empty())
      return refusal{fault};
  }
  move.heap = move.also[0].heap;
  move.take = move.also[0].take;
  move.also.erase(move.also.begin());
  if (!in_parts && move.take < heaps[move.heap])
    move.left.push_back(static_cast<H>(heaps[move.heap] - move.take));
  if (in_parts && move.left.empty()) return refusal{"the parts that are left are missing"};
  return move;
}

/// In a sum, a move counts the heaps through all the lists.
template <heap_type H>
result<heap_move<H>> try_parse_move(std::string_view text, const std::vector<std::vector<H>>& lists,
                                    std::size_t first_heap = 1) {
  std::vector<H> heaps;
  for (const std::vector<H>& list : lists) heaps.insert(heaps.end(), list.begin(), list.end());
  return try_parse_move(text, heaps, first_heap);
}

// The same three, but they raise `input_error` or `limit_error`.

template <heap_type H = std::uint64_t>
std::vector<H> parse_heaps(std::string_view text) {
  return *try_parse_heaps<H>(text);
}

template <heap_type H = std::uint64_t, class Rule>
heap_position<H> parse_position(std::string_view text, const Rule& rule, budget* meter = nullptr) {
  return *try_parse_position<H>(text, rule, meter);
}

template <class Heap>
auto parse_move(std::string_view text, const std::vector<Heap>& at, std::size_t first_heap = 1) {
  return *try_parse_move(text, at, first_heap);
}

}  // namespace takeaway
