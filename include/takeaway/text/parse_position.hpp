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

TAKEAWAY_LAZY
TAKEAWAY_COLD void doubt_plus(std::string_view text, reading& in) {
  in.fail("{:?} is ambiguous: for several heaps put a space in place of the plus, and for {}",
          {text, has_power(text) ? "one heap put the list in brackets, as in [2^3+8]"
                                 : "a sum of games put a rule after each '+'"});
}

/// No one sets a small heap beside a power that is too long to write out, as in 2^64+1, with a
/// plus. But 2^3+8 may be two heaps.
TAKEAWAY_LAZY
TAKEAWAY_COLD void check_pluses(std::string_view item, reading& in) {
  constexpr std::uint64_t shortest_power = 1'000'000'000;
  for (std::size_t at = 0; at < item.size() && !in.failed(); ++at) {
    if (!is_plus(item, at)) continue;
    const result<std::uint64_t> power = try_parse_number(item.substr(0, at), "");
    const bool is_last = at + 1 + leading_digits(item.substr(at + 1)) == item.size();
    if (!is_last || (power && *power < shortest_power)) doubt_plus(item, in);
  }
}

/// Calls `visit` with each item of a list in plain text. A plus ends an item, unless that has a
/// power in it. `may_add` says whether 3+5 is the list 3 5.
TAKEAWAY_LAZY
void for_each_item(std::string_view text, bool may_add, reading& in,
                   function_ref<void(std::string_view)> visit) {
  text = without_padding(text);
  const std::size_t bracket = text.size() < 2 ? text.npos : std::string_view("[({").find(text[0]);
  const bool in_brackets = bracket != text.npos && text.back() == "])}"[bracket];
  if (in_brackets) text = without_padding(text.substr(1, text.size() - 2));
  std::string_view before;
  const char* run = text.data();  // where the items begin that only commas part
  char separator = 0;
  for (std::string_view rest = text; !rest.empty() && !in.failed();) {
    std::size_t size = leading_digits(rest);
    bool is_power = false;
    for (; size < rest.size() && rest[size] != ',' && rest[size] != ';'; ++size) {
      if (is_space(rest[size]) || (is_plus(rest, size) && !is_power)) break;
      is_power = is_power || is_among(rest[size], "^eE");
    }
    if (size == 0)
      in.fail(
          "an entry is empty, which would renumber the heaps after it; write 0 for an empty heap");
    const std::string_view item = rest.substr(0, size);
    const char* const end = item.data() + size;
    const auto since = [end](const char* start) {
      return std::string_view(start, static_cast<std::size_t>(end - start));
    };
    visit(item);
    if (is_power && !in_brackets) check_pluses(item, in);
    check_gap(before, item, in);
    if (separator == '+' && (!may_add || has_power(before) || is_power))
      doubt_plus(since(&before.front()), in);
    before = item;

    rest = trimmed(rest.substr(size));
    const bool has_mark = rest.starts_with(',') || rest.starts_with(';') || rest.starts_with('+');
    const char mark = has_mark ? rest[0] : ' ';
    if (has_mark) rest = trimmed(rest.substr(1));
    if (rest.empty() && mark == '+') in.fail("a heap is missing after the last '+'");
    if (mark != ',' || rest.data() != end + 1) {
      const std::string_view word = since(std::exchange(run, rest.data()));
      if (separator == ',' && !word.starts_with('0') &&
          groups_thousands(word.substr(0, word.find('.')), ',')) {
        in.fail(
            "{:?} is ambiguous: for one heap leave the commas out, and for several put a space "
            "after each",
            {word});
      }
    }
    if (!rest.empty() && separator != 0 && separator != mark) {
      in.fail(
          "{:?} is ambiguous: it mixes separators, so one of them may be part of a number; use one "
          "kind",
          {text});
    }
    separator = mark;
  }
}

TAKEAWAY_COMPILED_ONCE(void for_each_item<>(std::string_view, bool, reading&,
                                            function_ref<void(std::string_view)>));

template <heap_type H>
std::vector<H> read_heaps(std::string_view plain, bool may_add, reading& in) {
  constexpr std::uint64_t heap_price = 30;
  constexpr std::uint64_t word_price = 8;  // most of it to touch new memory
  std::vector<H> heaps;
  heaps.reserve(8);
  for_each_item(plain, may_add, in, [&](std::string_view item) {
    heaps.push_back(read_number<H>(item, "the heap", in));
    // The list is held twice: while it grows, and when a game has made its copy.
    const std::uint64_t words = words_in(heaps.back());
    in.pay(heap_price + word_price * words,
           2 * (sizeof(H) + (words > 2 ? sizeof(std::uint64_t) * (words + 2) : 0)));
  });
  return heaps;
}

/// The letter of a word in the form of a move: t for "take", s for "split", h for the words before
/// a heap's number, l for "leave", a for "and", and n for any other, which must be a number.
TAKEAWAY_LAZY
TAKEAWAY_COLD char letter_of(std::string_view word) {
  for (const char* words :
       {"take", "split", "heap from the pile row stair", "leave leaving into", "and +"}) {
    if (is_one_of(bare_name(word), words)) return words[0];
  }
  return 'n';
}

/// One take of a typed move, from the letters of its words and from its numbers.
template <heap_type H>
heap_take<H> take_of(std::string_view form, const H* numbers, const std::vector<H>& heaps,
                     std::size_t first_heap, reading& in) {
  const bool splits = is_one_of(form, "s sh sn shn");
  const bool has_heap_last = is_one_of(form, "nhn tnhn");
  if (!splits && !has_heap_last && !is_one_of(form, "n tn nn ntn hnn hntn")) {
    in.fail("a move is a heap and an amount, then 'leave' and the parts if it splits");
    return {};
  }
  const bool names_heap = std::count(form.begin(), form.end(), 'n') == (splits ? 1 : 2);
  const H take = splits ? H(0) : numbers[names_heap && !has_heap_last ? 1 : 0];
  if (names_heap) {
    const H& number = numbers[has_heap_last ? 1 : 0];
    const std::uint64_t heap = clamped(number) - first_heap;
    if (heap >= heaps.size()) in.fail("there is no heap {}", {short_decimal(number)});
    return {static_cast<std::size_t>(heap), take};
  }
  std::size_t open = heaps.size();
  for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
    if (heaps[heap] != 0 && std::exchange(open, heap) != heaps.size())
      in.fail("there are several heaps, so give the heap and then the amount");
  }
  if (open == heaps.size()) in.fail("every heap is empty");
  return {open, take};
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
  detail::reading in;
  return in.result_with(detail::read_heaps<H>(plain_text(text), true, in));
}

/// One list of heaps for each term of `rule`, which is a `sum` or an `any_rule`, from text such as
/// "9 | 14 3" or "9 + 14 3". With a `meter`, the work and the memory count towards its limits.
template <heap_type H = std::uint64_t, class Rule>
  requires requires(const Rule& rule) { rule.terms().size(); }
result<heap_position<H>> try_parse_position(std::string_view text, const Rule& rule,
                                            budget* meter = nullptr) {
  const std::string plain = plain_text(text);
  std::size_t terms = 0;
  bool may_add = true;
  if constexpr (requires { rule.term_count(); }) {
    terms = rule.term_count();
    may_add = rule.is_on_heaps();
  } else {
    terms = rule.terms().size();
  }
  const bool has_bars = terms == 1 || plain.find('|') != std::string::npos;
  detail::reading in{meter};
  heap_position<H> at;
  for (std::size_t start = 0, end = 0; start <= plain.size() && at.size() <= terms; start = ++end) {
    while (end < plain.size() && !(has_bars ? plain[end] == '|' : detail::is_plus(plain, end)))
      ++end;
    const std::string_view list = trimmed({&plain[start], end - start});
    if (list.empty() && terms > 1) in.fail("a list of heaps is missing; write [] for none");
    at.push_back(detail::read_heaps<H>(list, may_add, in));
  }
  if (at.size() != terms) {
    if (terms == 1) in.fail("a bar parts the heaps of a sum, but there is only one rule");
    in.fail(
        "this is a sum of {} rules, so give as many lists of heaps, with a bar between them, as "
        "in: 3 4 | 5",
        {terms});
  }
  return in.result_with(std::move(at));
}

/// A move among `heaps`, from text such as "2 3", "take 3 from heap 2", "2 1 leave 3 4" or "1 2 and
/// 2 2". The amount alone will do if just one heap is not empty. Heaps are typed counting from
/// `first_heap`. Whether the move is legal is for a game to say.
template <heap_type H>
result<heap_move<H>> try_parse_move(std::string_view text, const std::vector<H>& heaps,
                                    std::size_t first_heap = 1) {
  constexpr std::size_t most_words = 1000;
  const std::string plain = plain_text(text);
  const std::vector<std::string_view> words = pieces(plain, " \t,");
  detail::reading in;
  if (groups_thousands(trimmed(plain), ','))
    in.fail("{:?} is ambiguous: leave the comma out, or put a space after it", {text});
  if (words.size() > most_words) in.fail("a move has at most {} words", {most_words});

  std::string form;  // of all but the parts that are left
  heap_parts<H> numbers;
  heap_move<H> move;
  bool in_parts = false;
  for (std::size_t i = 0; i < words.size() && !in.failed(); ++i) {
    const char letter = detail::letter_of(words[i]);
    if (letter == 'n')
      (in_parts ? move.left : numbers).push_back(detail::read_number<H>(words[i], "the entry", in));
    in_parts = in_parts || (letter == 'l' && !detail::is_among('a', form));
    if (letter == 'h' && form.ends_with('h')) continue;
    if (!in_parts || !detail::is_among(letter, "nal")) form += in_parts ? 'l' : letter;
  }
  for (std::size_t start = 0, end = 0, used = 0; start <= form.size(); start = end + 1) {
    end = (std::min)(form.find('a', start), form.size());
    const std::string_view own(&form[start], end - start);
    move.also.push_back(detail::take_of(own, numbers.data() + used, heaps, first_heap, in));
    used += static_cast<std::size_t>(std::count(own.begin(), own.end(), 'n'));
  }
  if (in_parts && move.left.empty()) in.fail("the parts that are left are missing");
  if (in.failed()) return in.why;
  move.heap = move.also[0].heap;
  move.take = move.also[0].take;
  move.also.erase(move.also.begin());
  if (!in_parts && move.take < heaps[move.heap])
    move.left.push_back(static_cast<H>(heaps[move.heap] - move.take));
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
