// What a rule is called, and its moves in words.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host.hpp"

namespace web {

/// Short enough for a heading, which a set of fifty amounts is not.
inline std::string notation_of(const ta::any_rule& rule) {
  constexpr std::size_t most_letters = 32;
  std::string name = rule.name();
  if (name.size() <= most_letters) return name;
  const std::size_t comma = name.rfind(',', most_letters);
  return name.substr(0, comma == std::string::npos ? most_letters : comma + 1) + "…";
}

/// A rule with no name of its own is called by its notation.
inline std::string title_of(const ta::any_rule& term) {
  static const std::map<std::string, std::string> titles = [] {
    std::map<std::string, std::string> by_notation;
    for (const char* title :
         {"Nim", "Kayles", "Dawson’s chess", "Dawson’s Kayles", "Officers", "Treblecross",
          "Grundy’s game", "Lasker’s Nim", "Wythoff’s game", "Fibonacci Nim", "Staircase Nim"}) {
      by_notation[ta::parse_rule(title).name()] = title;
    }
    return by_notation;
  }();
  if (term.as<ta::moore>() != nullptr) return "Moore’s Nim";
  const auto found = titles.find(term.name());
  return found != titles.end() ? found->second : notation_of(term);
}

/// Only a rule that has a code can split a heap.
inline std::optional<ta::octal_code> code_of(const ta::any_rule& term) {
  if (!term.is_on_heaps()) return std::nullopt;
  if (term.single_rule().as<ta::lasker>() != nullptr) return ta::lasker::code();
  const ta::octal* rule = term.single_rule().as<ta::octal>();
  return rule != nullptr ? std::optional(rule->code()) : std::nullopt;
}

// The bits of a code's digit.
inline constexpr unsigned leaves_nothing = 1;
inline constexpr unsigned leaves_one_row = 2;
inline constexpr unsigned leaves_two_rows = 4;
inline constexpr unsigned leaves_three_rows = 8;
inline constexpr unsigned leaves_unequal_rows = 16;
inline constexpr unsigned splits_row = leaves_two_rows | leaves_three_rows;

/// "a, b or c"
inline std::string listed(const std::vector<std::string>& items, const char* before_last) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    text += (i == 0 ? "" : i + 1 == items.size() ? before_last : ", ") + items[i];
  }
  return text;
}

/// "1, 2 or 5 to 9". Dots end a list that `goes_on`, and stand for the middle of a long one.
inline std::string amounts_in_words(const ta::amount_set& amounts, bool goes_on = false) {
  constexpr std::size_t most_items = 24;
  std::vector<std::string> items;
  for (const ta::amount_run& run : amounts.runs()) {
    const std::string least = std::to_string(run.least);
    if (amounts.is_endless() && &run == &amounts.runs().back()) {
      items.push_back(run.least == 1 ? "any number" : least + " or more");
    } else if (run.most - run.least > 2) {
      items.push_back(least + " to " + std::to_string(run.most));
    } else {
      for (auto each = run.least; each <= run.most; ++each) items.push_back(std::to_string(each));
    }
  }
  if (items.size() > most_items) {
    items.erase(items.begin() + most_items - 1, items.end() - 1);
    items[most_items - 2] = "…";
  }
  if (goes_on) return listed(items, ", ") + ", …";
  return listed(items, amounts.is_endless() ? ", or " : " or ");
}

/// The amounts above 0 whose digit has just the bits `wanted` among those of `mask`.
inline std::string amounts_with(const ta::octal_code& code, unsigned mask, unsigned wanted) {
  const auto fits = [&](unsigned digit) { return (digit & mask) == wanted; };
  const std::vector<std::uint8_t>& tail = code.tail();
  const bool goes_on = std::any_of(tail.begin(), tail.end(), fits);
  const bool has_no_gap = goes_on && std::all_of(tail.begin(), tail.end(), fits);
  std::vector<std::uint64_t> with;
  std::vector<std::uint64_t> without;
  constexpr std::size_t repeats_shown = 4;
  for (std::size_t amount = 1; amount < code.head().size() + repeats_shown * tail.size(); ++amount)
    (fits(code.digit(amount)) ? with : without).push_back(amount);
  if (has_no_gap) return amounts_in_words(ta::amount_set(without).complement());
  return with.empty() ? "" : amounts_in_words(ta::amount_set(with), goes_on);
}

/// One sentence for each kind of move that the digits allow.
inline std::string code_in_words(const ta::octal_code& code) {
  constexpr std::array places{"",
                              ", if that is a whole row",
                              " from the end of a row, but not the whole row",
                              " from the end of a row",
                              " from inside a row, which splits it in two",
                              " as a whole row, or from inside a row",
                              " side by side from anywhere in a row, but not the whole row",
                              " side by side from anywhere in a row"};
  constexpr unsigned place_bits = leaves_three_rows - 1;
  std::vector<std::string> moves;
  const auto add = [&](unsigned mask, unsigned wanted, const std::string& how) {
    const std::string amounts = amounts_with(code, mask, wanted);
    if (amounts.empty()) return;
    constexpr std::string_view together = " side by side";
    const bool is_single = amounts == "1" && how.starts_with(together);
    moves.push_back("take " + amounts + how.substr(is_single ? together.size() : 0));
  };
  for (unsigned place = 1; place <= place_bits; ++place) {
    const bool splits = (place & leaves_two_rows) != 0;
    const unsigned mask = place_bits | (splits ? leaves_unequal_rows : 0);
    add(mask, place, places.at(place));
    if (splits) {
      add(mask, place | leaves_unequal_rows,
          places.at(place) + std::string(", never leaving two equal parts"));
    }
  }
  constexpr unsigned unequal_three = leaves_three_rows | leaves_unequal_rows;
  add(unequal_three, leaves_three_rows, " from a row and split the rest in three");
  add(unequal_three, unequal_three, " from a row and split the rest into three unequal parts");
  if (const unsigned digit = code.head()[0]; digit != 0) {
    std::vector<std::string> counts;
    if ((digit & leaves_two_rows) != 0) counts.emplace_back("two");
    if ((digit & leaves_three_rows) != 0) counts.emplace_back("three");
    moves.push_back("split a row into " + listed(counts, " or ") +
                    ((digit & leaves_unequal_rows) != 0 ? " unequal" : "") +
                    " parts and take nothing");
  }
  if (moves.empty()) return "There is never a move.";
  std::string text;
  for (const std::string& each : moves) text += (text.empty() ? "" : " Or ") + each + '.';
  text[0] = text[0] == 't' ? 'T' : 'S';
  return text;
}

/// "1, 4, 9, 16, 25, 36, 49, 64, …"
inline std::string first_amounts(const ta::amount_source auto& amounts) {
  constexpr std::size_t most_shown = 8;
  const std::uint64_t most_tried =
      std::min<std::uint64_t>(amounts.count_up_to(std::uint64_t{INT64_MAX}), 100'000);
  std::string text;
  for (std::uint64_t index = 0, shown = 0; index < most_tried && shown < most_shown; ++index) {
    const std::uint64_t amount = amounts.at(index);
    if (!amounts.contains(amount)) continue;
    text += std::to_string(amount) + ", ";
    ++shown;
  }
  return text + "…";
}

/// "3, powers of 2", from the notation "sub:3,powers:2".
inline std::string set_in_words(std::string_view notation) {
  std::string words;
  for (const char letter : notation.substr(notation.find(':') + 1)) {
    words += letter == ':' ? " of " : letter == ',' ? ", " : std::string(1, letter);
  }
  return words;
}

/// In whole sentences. `source` is where a rule that never splits takes from, as in "one row".
inline std::string moves_in_words(const ta::any_rule& term, const std::string& source) {
  if (term.as<ta::wythoff>() != nullptr)
    return "Take any number from one row, or the same number from both.";
  if (term.as<ta::staircase>() != nullptr)
    return "Move any number from one stair to the next below. What is on the floor stays there.";
  if (term.as<ta::fibonacci_nim>() != nullptr) {
    return "Take at most twice as many as the move before took. If no limit is given, the first "
           "move may take any number but all.";
  }
  if (const auto* rule = term.as<ta::moore>(); rule != nullptr && rule->most_heaps() > 1)
    return "Take any numbers from up to " + std::to_string(rule->most_heaps()) + " rows at once.";
  if (!term.is_on_heaps()) return "Take any number from " + source + '.';
  if (const auto code = code_of(term)) return code_in_words(*code);
  if (const auto* rule = term.single_rule().as<ta::infinite_subtraction>()) {
    return "Take " + first_amounts(rule->amounts()) + " from " + source + " (" +
           set_in_words(rule->name()) + ").";
  }
  return term.single_rule().visit([&](const auto& rule) -> std::string {
    if constexpr (requires { ta::amount_set(rule.amounts()); }) {
      return "Take " + amounts_in_words(ta::amount_set(rule.amounts())) + " from " + source + '.';
    }
    return "Move by the rule " + rule.name() + '.';
  });
}

/// The title and the moves of each rule of a sum.
inline json rules_json(const ta::any_rule& rule, const std::string& source) {
  json rules = json::array();
  for (const ta::any_rule& term : rule.terms()) {
    rules.push_back({{"title", title_of(term)}, {"moves", moves_in_words(term, source)}});
  }
  return rules;
}

}  // namespace web
