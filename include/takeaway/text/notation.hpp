// Rules and conventions from text. Letter case does not matter, nor spaces within a name.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/errors.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/text/any_rule.hpp"
#include "takeaway/text/parse_position.hpp"
#include "takeaway/text/set_notation.hpp"

namespace takeaway {
namespace detail {

/// The bare name and the argument of "upto:3", "upto(3)", "S = {1, 3}" or "game.heap.Kayles".
TAKEAWAY_LAZY
std::pair<std::string, std::string_view> name_and_argument(std::string_view text) {
  const std::size_t end = (std::min)(text.find_first_of(":=({"), text.size());
  std::string name = bare_name(text.substr(0, end));
  if (constexpr std::string_view package = "game.heap."; name.starts_with(package)) {
    name.erase(0, package.size());
  }
  std::string_view argument = text.substr(end);
  if (argument.starts_with(':') || argument.starts_with('=')) argument.remove_prefix(1);
  argument = trimmed(argument);
  for (const std::string_view pair : {"()", "\"\""}) {
    if (argument.size() < 2 || argument[0] != pair[0]) continue;
    if (argument.find(pair[1], 1) != argument.size() - 1) continue;
    argument = trimmed(argument.substr(1, argument.size() - 2));
  }
  return {name, argument};
}

/// Whether `name` is `known`, perhaps followed by "game" or "'s game". Some games are also called
/// a kind of Nim, as in "Lasker's Nim".
constexpr bool is_called(std::string_view name, std::string_view known) {
  if (!name.starts_with(known)) return false;
  name.remove_prefix(known.size());
  const bool is_nim =
      known == "lasker" || known == "moore" || known == "staircase" || known == "wythoff";
  return name.empty() || name == "game" || name == "sgame" ||
         (is_nim && (name == "nim" || name == "snim"));
}

/// A point after a digit, or after what CGSuite writes in the place of one.
constexpr bool looks_like_code(std::string_view text) {
  if (is_digit(text[0]) || text[0] == '.') return true;
  const std::size_t first_end = text[0] == '{' ? (std::min)(text.find('}'), text.size() - 1) : 0;
  const std::string_view rest = trimmed(text.substr(first_end + 1));
  return rest.starts_with('.') || rest.starts_with("!.") || rest.starts_with("?.");
}

/// The text between the plus signs that stand outside brackets.
TAKEAWAY_LAZY
std::vector<std::string_view> terms_of_sum(std::string_view text) {
  std::vector<std::string_view> terms;
  std::size_t start = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == '+' && depth <= 0)) {
      terms.push_back(trimmed(text.substr(start, at - start)));
      start = at + 1;
    } else if (text[at] == '{' || text[at] == '(') {
      ++depth;
    } else if (text[at] == '}' || text[at] == ')') {
      --depth;
    }
  }
  return terms;
}

/// A heap of treblecross is a strip of empty cells. Books that give 0.007 count two cells more.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 6> named_codes{
    {{"kayles", "0.77"},
     {"dawsons-chess", "0.137"},
     {"dawsons-kayles", "0.07"},
     {"officers", "0.6"},
     {"treblecross", "0.11337"},
     {"grundy", "4!.0"}}};

TAKEAWAY_LAZY
class rule_reader {
  using any_rule = deferred<takeaway::any_rule, Lazy>;

 public:
  using reading = result<any_rule>;

  reading read(std::string_view text) {
    std::string plain = plain_text(text, '.');
    std::erase(plain, '$');  // around LaTeX
    const std::vector<std::string_view> terms = terms_of_sum(plain);
    if (std::find(terms.begin(), terms.end(), "") != terms.end()) {
      return refusal{joined({"a rule is missing in ", in_quotes(text)})};
    }
    if (terms.size() == 1) return term(terms[0]);
    std::vector<any_rule> rules;
    rules.reserve(terms.size());
    for (const std::string_view each : terms) {
      const reading rule = term(each);
      if (!rule) return rule.why();
      rules.push_back(*rule);
    }
    return any_rule(rules);
  }

 private:
  reading term(std::string_view text) {
    if (looks_like_code(text)) return code(text);
    const auto [name, argument] = name_and_argument(text);
    if (name == "takeandbreak" || name == "heapruleset" || is_called(name, "octal")) {
      return code(argument);
    }
    if (const std::optional<reading> rule = with_argument(name, argument)) {
      if (*rule) return *rule;
      return refusal{joined({"in the rule ", in_quotes(text), ", ", rule->why().message})};
    }
    std::vector<std::string_view> known;
    if (const std::optional<any_rule> rule = named(name, known)) {
      if (argument.empty()) return *rule;
      return refusal{joined({"the rule ", in_quotes(name), " takes no argument, but it has ",
                             in_quotes(argument), "; heaps go after a rule, as in: nim 3 5"})};
    }
    const std::string as_set =
        set_reader<Lazy>(text, implied_).fault.empty()
            ? "; to take these amounts, type " + in_quotes(joined({"sub:", text}))
            : "";
    return refusal{joined({"unknown rule ", in_quotes(text), as_set, suggestion(name, known)})};
  }

  static reading code(std::string_view text) {
    std::vector<std::uint8_t> head;
    std::vector<std::uint8_t> tail;
    if (std::string fault = read_code(text, head, tail); !fault.empty()) return refusal{fault};
    return any_rule(octal(text));
  }

  /// Appends to `known` all the names that it tries.
  static std::optional<any_rule> named(std::string_view name,
                                       std::vector<std::string_view>& known) {
    std::optional<any_rule> found;
    const auto matches = [&](std::string_view listed) {
      known.push_back(listed);
      return is_called(name, bare_name(listed));
    };
    const auto try_line = [&]<class Rule>(const written<Rule>& line) {
      if (!matches(line.name)) return;
      if constexpr (std::is_default_constructible_v<Rule>) found = Rule{};
    };
    built_in_heap_rules.for_each(try_line);
    built_in_position_rules.for_each(try_line);
    for (const auto& each : named_codes) {
      if (matches(each.first)) found = octal(each.second);
    }
    return found;
  }

  /// Empty if no rule of this name has an argument.
  std::optional<reading> with_argument(std::string_view name, std::string_view argument) {
    const bool is_bare_set = name.empty() && argument.starts_with('{');
    if (is_bare_set || name == "sub" || name == "s" || is_called(name, "subtraction")) {
      return taking(argument);
    }
    if (name == "allbut") return barring(argument);
    if (name == "upto") {
      const result<std::uint64_t> most = try_parse_amount(argument);
      return most ? reading(take_up_to(*most)) : most.why();
    }
    if (!is_called(name, "moore")) return std::nullopt;
    const result<std::uint32_t> most =
        try_parse_number<std::uint32_t>(argument, "the number of heaps");
    if (!most) return most.why();
    if (*most == 0) return refusal{"the k of Moore's Nim must be at least 1, but it is 0"};
    return reading(moore(*most));
  }

  reading taking(std::string_view amounts) {
    set_reader<Lazy> set(amounts, implied_);
    if (!set.fault.empty()) return refusal{set.fault};
    if (set.endless) {
      const infinite_subtraction rule = set.endless->with(amount_set(set.runs));
      return any_rule(set.all_from ? rule.with(infinite_subtraction::progression(*set.all_from, 1))
                                   : rule);
    }
    if (!set.all_from) return any_rule(subtraction(set.runs));
    set.runs.push_back({*set.all_from, largest_amount});
    std::vector<amount_run> gaps = amount_set(set.runs).complement().runs();
    gaps.pop_back();  // it lies past the largest amount
    return any_rule(all_but(gaps));
  }

  reading barring(std::string_view amounts) {
    const set_reader<Lazy> set(amounts, implied_);
    if (!set.fault.empty()) return refusal{set.fault};
    if (set.endless || set.all_from) return refusal{"only a finite set of amounts can be barred"};
    return any_rule(all_but(set.runs));
  }

  std::uint64_t implied_ = 0;  // for `set_reader`
};

}  // namespace detail

/// A rule from text such as "nim", "upto:3", "sub:1,3,4", "0.77" or "kayles + nim", or a refusal
/// with the cause and, for a mistyped name, a suggestion. It raises nothing.
TAKEAWAY_LAZY
result<any_rule> try_parse_rule(std::string_view text) {
  return detail::rule_reader<Lazy>().read(text);
}
TAKEAWAY_COMPILED_ONCE(result<any_rule> try_parse_rule<>(std::string_view));

/// The same, but raises `input_error`.
TAKEAWAY_LAZY
any_rule parse_rule(std::string_view text) {
  return *try_parse_rule<Lazy>(text);
}

/// What a number in a position stands for. No move takes from a `floor` or a `limit`.
enum class role { heap, stair, floor, limit };

/// The role of the number at `place`, counted from 0, in the list of one term of a sum.
TAKEAWAY_LAZY
role role_of(const any_rule& term, std::size_t place) {
  if (term.as<staircase>() != nullptr) return place == 0 ? role::floor : role::stair;
  return place == 1 && term.as<fibonacci_nim>() != nullptr ? role::limit : role::heap;
}

/// "normal" or "misere".
TAKEAWAY_LAZY
any_play parse_play(std::string_view text) {
  const std::string name = bare_name(text);
  if (name == "normal") return normal;
  if (name == "misere" || name == "mis\xc3\xa8re" || name == "mis\xc3\x88re") return misere;
  detail::raise(input_error("unknown convention " + in_quotes(text) +
                            suggestion(name, {"normal", "misere"})));
}

}  // namespace takeaway
