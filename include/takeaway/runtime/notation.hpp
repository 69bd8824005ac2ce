// Rules and conventions from text. Letter case and spaces do not matter.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/core/parse_heap.hpp"
#include "takeaway/core/play.hpp"
#include "takeaway/runtime/any_rule.hpp"

namespace takeaway {
namespace detail {

TAKEAWAY_LAZY
std::uint64_t parse_amount(std::string_view text) {
  return checked_amount(parse_number<std::uint64_t>(text, "the amount"));
}

/// "1,3,4" or "{2..5, 9}".
TAKEAWAY_LAZY
std::vector<take_range> parse_runs(std::string_view text) {
  std::string tight;  // with no spaces beside ".."
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t dots = std::min(text.find("..", at), text.size());
    tight.append(trimmed(text.substr(at, dots - at))).append(text.substr(dots, 2));
    at = dots + 2;
  }
  std::vector<take_range> runs;
  for (const std::string_view item : list_items(tight)) {
    const std::size_t dots = item.find("..");
    const std::uint64_t least = parse_amount(item.substr(0, dots));
    runs.emplace_back(least,
                      dots == std::string_view::npos ? least : parse_amount(item.substr(dots + 2)));
  }
  if (runs.empty()) raise(input_error("it lists no amounts"));
  return runs;
}

/// The text before a colon as a bare name, and the text after it.
TAKEAWAY_LAZY
std::pair<std::string, std::string_view> name_and_argument(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  return {bare_name(text.substr(0, colon)), trimmed(text.substr(std::min(colon + 1, text.size())))};
}

TAKEAWAY_LAZY
any_rule parse_subtraction(std::string_view text) {
  if (text.empty() || to_lower(text[0]) < 'a' || to_lower(text[0]) > 'z') {
    return subtraction(parse_runs(text));
  }
  const auto [name, base] = name_and_argument(text);
  if (name == "powers") {
    return infinite_subtraction::powers(parse_number<std::uint64_t>(base, "the base"));
  }
  if (base.empty()) {
    if (name == "squares") return infinite_subtraction::squares();
    if (name == "primes") return infinite_subtraction::primes();
    if (name == "fibonacci") return infinite_subtraction::fibonacci();
    if (name == "triangles") return infinite_subtraction::triangles();
    if (name == "factorials") return infinite_subtraction::factorials();
  }
  raise(input_error(
      "there is no set " + in_quotes(text) +
      suggestion(name, {"squares", "primes", "fibonacci", "triangles", "factorials", "powers:2"})));
}

TAKEAWAY_LAZY
any_rule parse_named_rule(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> codes{
      {{"kayles", "0.77"},
       {"dawsonschess", "0.137"},
       {"dawsonskayles", "0.07"},
       {"officers", "0.6"},
       {"treblecross", "0.007"},
       {"grundy", "4!.0"},
       {"grundysgame", "4!.0"}}};
  const std::string name = bare_name(text);
  for (const auto& [known, code] : codes) {
    if (name == known) return octal(code);
  }
  if (name == "nim") return nim{};
  if (name == "lasker" || name == "laskersnim") return lasker{};
  if (name == "wythoff" || name == "wythoffsgame") return wythoff{};
  if (name == "fibonaccinim") return fibonacci_nim{};
  if (name == "staircase" || name == "staircasenim") return staircase{};
  raise(input_error(
      "unknown rule " + in_quotes(text) +
      suggestion(name_and_argument(text).first,
                 {"nim", "upto:3", "sub:1,3,4", "allbut:2,3,7", "kayles", "dawsons-chess",
                  "dawsons-kayles", "officers", "treblecross", "grundy", "lasker", "wythoff",
                  "fibonacci-nim", "moore:2", "staircase"})));
}

TAKEAWAY_LAZY
any_rule parse_term(std::string_view text) {
  const auto [name, argument] = name_and_argument(text);
  const bool is_set = text[0] == '{';
  if (is_set || name == "sub" || name == "upto" || name == "allbut" || name == "moore") {
    try {
      if (is_set || name == "sub") return parse_subtraction(is_set ? text : argument);
      if (name == "upto") return take_up_to(parse_amount(argument));
      if (name == "allbut") return all_but(parse_runs(argument));
      return moore(parse_number<std::uint64_t>(argument, "the number of heaps"));
    } catch (const input_error& cause) {
      raise(input_error("in the rule " + in_quotes(text) + ", " + cause.what()));
    }
  }
  const bool is_code = is_digit(text[0]) || text[0] == '.' || name.starts_with("c.");
  return is_code ? octal(text) : parse_named_rule(text);
}

}  // namespace detail

/// A rule from text such as "nim", "upto:3", "sub:1,3,4", "0.77" or "kayles + nim".
/// Throws `input_error` with the cause and, for a mistyped name, a suggestion.
TAKEAWAY_LAZY
any_rule parse_rule(std::string_view text) {
  const std::vector<std::string_view> terms = detail::pieces(text, "+");
  if (terms.size() != 1 + static_cast<std::size_t>(std::count(text.begin(), text.end(), '+'))) {
    detail::raise(input_error("a rule is missing in " + detail::in_quotes(text)));
  }
  if (terms.size() == 1) return detail::parse_term(terms[0]);
  std::vector<any_heap_rule> rules;
  rules.reserve(terms.size());
  for (const std::string_view term : terms) rules.push_back(detail::parse_term(term));
  return sum(std::move(rules));
}

/// "normal" or "misere".
TAKEAWAY_LAZY
any_play parse_play(std::string_view text) {
  const std::string name = detail::bare_name(text);
  if (name == "normal") return normal;
  if (name == "misere" || name == "mis\xc3\xa8re" || name == "mis\xc3\x88re") return misere;
  detail::raise(input_error("unknown convention " + detail::in_quotes(text) +
                            detail::suggestion(name, {"normal", "misere"})));
}

}  // namespace takeaway
