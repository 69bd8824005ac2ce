// Rules and conventions from text. Letter case does not matter, nor spaces within a name.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/play.hpp"
#include "takeaway/text/any_rule.hpp"
#include "takeaway/text/parse_position.hpp"
#include "takeaway/text/set_notation.hpp"

namespace takeaway {
namespace detail {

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
  /// The terms stand between the plus signs that are outside brackets.
  TAKEAWAY_COLD result<any_rule> read(std::string_view text) {
    const std::string plain = without("$", plain_text(text, '.'));  // around LaTeX
    std::ptrdiff_t depth = 0;
    for (std::size_t start = 0, at = 0; at <= plain.size(); ++at) {
      depth += is_among(plain[at], "{(") ? 1 : is_among(plain[at], "})") ? -1 : 0;
      if (at < plain.size() && (plain[at] != '+' || depth > 0)) continue;
      const std::string_view term = trimmed({&plain[start], at - start});
      if (term.empty()) return refusal{phrase("a rule is missing in {:?}", {text})};
      if (!in_.failed()) read_term(term);
      start = at + 1;
    }
    if (in_.failed()) return std::move(in_.why);
    return terms_.size() == 1 ? terms_[0] : any_rule(terms_);
  }

 private:
  TAKEAWAY_COLD void add(const any_rule& term) { terms_.push_back(term); }

  /// Such as "0.77", "upto:3", "upto(3)", "S = {1, 3}" or "game.heap.Kayles".
  TAKEAWAY_COLD void read_term(std::string_view text) {
    if (looks_like_code(text)) return read_code(text);
    const std::size_t end = (std::min)(text.find_first_of(":=({"), text.size());
    const std::string bare = bare_name(text.substr(0, end));
    constexpr std::string_view package = "game.heap.";
    name_ = std::string_view(bare).substr(bare.starts_with(package) ? package.size() : 0);
    const std::string_view argument = unwrapped(text.substr(end));

    if (is_one_of(name_, "takeandbreak heapruleset") || is_called("octal"))
      return read_code(argument);
    if (is_one_of(name_, "sub s allbut") || is_called("subtraction") ||
        (name_.empty() && argument.starts_with('{'))) {
      read_set(argument);
    } else if (name_ == "upto") {
      add(take_up_to(read_amount(argument, in_)));
    } else if (is_called("moore")) {
      const auto most = read_number<std::uint32_t>(argument, "the number of heaps", in_);
      most != 0 ? add(moore(most))
                : in_.fail("the k of Moore's Nim must be at least 1, but it is 0");
    } else {
      return read_name(text, argument);
    }
    in_.introduce("in the rule {:?}, ", {text});
  }

  /// A point after a digit, or after what CGSuite writes in the place of one.
  static bool looks_like_code(std::string_view text) {
    if (is_digit(text[0]) || text[0] == '.') return true;
    const std::size_t first_end = text[0] == '{' ? (std::min)(text.find('}'), text.size() - 1) : 0;
    const std::string_view rest = trimmed(text.substr(first_end + 1));
    return rest.starts_with('.') || rest.starts_with("!.") || rest.starts_with("?.");
  }

  /// An argument without the sign before it, or the brackets and quotes around it.
  TAKEAWAY_COLD static std::string_view unwrapped(std::string_view text) {
    text = trimmed(text.substr(text.starts_with(':') || text.starts_with('=') ? 1 : 0));
    for (const char* pair : {"()", "\"\""}) {
      if (text.starts_with(pair[0]) && text.find(pair[1], 1) == text.size() - 1)
        text = trimmed(text.substr(1, text.size() - 2));
    }
    return text;
  }

  /// Whether the name is `listed`, perhaps followed by "game" or "'s game". Some games are also
  /// called a kind of Nim, as in "Lasker's Nim".
  TAKEAWAY_COLD bool is_called(std::string_view listed) const {
    const std::string known = bare_name(listed);
    if (!name_.starts_with(known)) return false;
    const std::string_view rest = name_.substr(known.size());
    return rest.empty() || is_one_of(rest, "game sgame") ||
           (is_one_of(rest, "nim snim") && is_one_of(known, "lasker moore staircase wythoff"));
  }

  TAKEAWAY_COLD bool tries(std::string_view listed) {
    tried_.push_back(listed);
    return is_called(listed);
  }

  TAKEAWAY_COLD void read_code(std::string_view text) {
    octal_code code(text, in_);
    if (!in_.failed()) add(octal(std::move(code)));
  }

  TAKEAWAY_COLD void read_name(std::string_view text, std::string_view argument) {
    const std::size_t had = terms_.size();
    tried_.clear();
    const auto try_line = [&]<class Rule>(const written<Rule>& line) {
      if (!tries(line.name)) return;
      if constexpr (std::is_default_constructible_v<Rule>) add(Rule{});
    };
    built_in_heap_rules.for_each(try_line);
    built_in_position_rules.for_each(try_line);
    for (const auto& each : named_codes) {
      if (tries(each.first)) read_code(each.second);
    }
    if (terms_.size() == had) {
      reading as_set;
      const set_reader<Lazy> amounts(text, implied_, as_set);
      const std::string hint = suggestion(name_, tried_);
      if (as_set.failed()) in_.fail("unknown rule {:?}{}", {text, hint});
      in_.fail("unknown rule {:?}; to take these amounts, type {:?}{}",
               {text, joined({"sub:", text}), hint});
    } else if (!argument.empty()) {
      in_.fail(
          "the rule {:?} takes no argument, but it has {:?}; heaps go after a rule, as in: nim 3 5",
          {name_, argument});
    }
  }

  TAKEAWAY_COLD void read_set(std::string_view text) {
    set_reader<Lazy> set(text, implied_, in_);
    const bool has_all = set.all_from != unlimited;
    if (name_ == "allbut" && (set.endless || has_all))
      in_.fail("only a finite set of amounts can be barred");
    if (in_.failed()) return;
    if (set.endless) {
      if (has_all) set.add(infinite_set<Lazy>::progression(set.all_from, std::uint64_t{1}));
      return add(set.endless->with(amount_set(set.runs)));
    }
    if (!has_all) return name_ == "allbut" ? add(all_but(set.runs)) : add(subtraction(set.runs));
    set.runs.push_back({set.all_from, largest_amount});
    std::vector<amount_run> barred = amount_set(set.runs).complement().runs();
    barred.pop_back();  // it lies past the largest amount
    add(all_but(barred));
  }

  reading in_;
  std::vector<any_rule> terms_;
  std::string_view name_;                // of the term that is being read, bare
  std::vector<std::string_view> tried_;  // the names that it was compared with
  std::uint64_t implied_ = 0;            // for `set_reader`
};

}  // namespace detail

/// A rule from text such as "nim", "upto:3", "sub:1,3,4", "0.77" or "kayles + nim", or a refusal
/// with the cause and, for a mistyped name, a suggestion. It raises nothing.
TAKEAWAY_LAZY
TAKEAWAY_ENTRY result<any_rule> try_parse_rule(std::string_view text) {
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
TAKEAWAY_ENTRY any_play parse_play(std::string_view text) {
  const std::string name = bare_name(text);
  if (name == "normal") return normal;
  if (detail::is_one_of(name, "misere mis\xc3\xa8re mis\xc3\x88re")) return misere;
  detail::reject("unknown convention {:?}{}", {text, suggestion(name, {"normal", "misere"})});
}

}  // namespace takeaway
