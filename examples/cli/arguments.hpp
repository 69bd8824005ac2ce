// Which words of a command line are rules, and which are heaps.
#pragma once

#include "commands.hpp"

namespace cli {

struct written_game {
  std::string rules;  ///< With '+' between them.
  std::string heaps;  ///< With '|' between those of two rules.
  std::size_t terms = 0;
};

/// No rule starts as a number does, except a code, which has a point.
inline bool cannot_be_code(std::string_view word) {
  const auto is_plain = [](char c) { return c != '.' && static_cast<unsigned char>(c) < 0x80; };
  return word.find_first_of("0123456789[(") == 0 &&
         (std::all_of(word.begin(), word.end(), is_plain) ||
          word.find("..") == word.find_first_not_of("0123456789"));
}

/// A shell turns {1,3,4} into the words 1 3 4, and sub:{1,3} into sub:1 sub:3.
inline void refuse_expanded_braces(const std::string& rule, std::string_view next) {
  const char* const advice =
      "the shell expands braces, so put a set in quotes, as in '{1,3,4}', or write sub:1,3,4";
  const std::size_t prefix = rule.find_first_of(":=(") + 1;
  if (prefix > 1 && next.starts_with(rule.substr(0, prefix)))
    refuse("expected a heap, but found {:?}; {}", {next, advice});
  if (cannot_be_code(rule))
    refuse("expected a rule, or a code with its point, but found {:?}; {}", {rule, advice});
}

/// How many more brackets `word` opens than it closes.
inline std::ptrdiff_t brackets_opened(std::string_view word) {
  const auto count = [word](char bracket) { return std::count(word.begin(), word.end(), bracket); };
  return count('{') + count('(') - count('}') - count(')');
}

/// Takes the rule at `at`. One with stray spaces and no quotes reaches us as several words.
inline std::string take_rule(const std::vector<std::string>& words, std::size_t& at) {
  const auto is_term_over = [&] { return at == words.size() || words[at] == "+"; };
  std::string rule = is_term_over() ? "" : words[at++];
  for (std::ptrdiff_t open = brackets_opened(rule); !is_term_over(); rule += ' ' + words[at++]) {
    const bool awaits_more = rule.ends_with(',') || rule.ends_with(':') || rule.ends_with('=');
    if (open <= 0 && !awaits_more && !words[at].starts_with(':') && !words[at].starts_with('='))
      break;
    open += brackets_opened(words[at]);
  }
  return rule;
}

/// RULE HEAP... [+ RULE HEAP...]... A '+' before a heap stays among the heaps.
inline written_game split_words(const std::vector<std::string>& words) {
  written_game game;
  for (std::size_t at = 0; at <= words.size(); ++at) {
    const std::string rule = take_rule(words, at);
    refuse_expanded_braces(rule, at == words.size() ? "" : words[at]);
    game.rules.append(game.terms == 0 ? "" : "+").append(rule);
    if (game.terms++ != 0) game.heaps += '|';
    for (const std::size_t first = at; at < words.size(); game.heaps += words[at++] + ' ') {
      if (words[at] == "+" &&
          (at == first || at + 1 == words.size() || !cannot_be_code(words[at + 1])))
        break;
    }
  }
  return game;
}

/// For the commands that take no heaps.
inline any_rule rule_alone(const std::vector<std::string>& words) {
  const written_game given = split_words(words);
  any_rule rule = ta::parse_rule(given.rules);
  const auto heaps = ta::pieces(given.heaps, "|");
  if (!heaps.empty()) refuse("expected a rule and no heaps, but found {:?}", {heaps[0]});
  return rule;
}

/// Writes out each preset that stands in the place of a rule. A preset is a well-known game of
/// misère play, with the heaps that it starts from unless others are given.
inline void expand_presets(options& asked) {
  const bool is_survey = asked.command == "period" || asked.command == "quotient";
  const bool needs_heaps = !is_survey && asked.command != "grundy" && asked.file.empty();
  std::vector<std::string> expanded;
  const std::vector<std::string>& words = asked.words;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string name =
        at == 0 || is_survey || words[at - 1] == "+" ? ta::bare_name(words[at]) : "";
    expanded.push_back(words[at]);
    if (name != "marienbad" && name != "twentyone") continue;
    if (!std::exchange(asked.misere, true) &&
        (is_survey ? words.size() : split_words(words).terms) > 1)
      refuse("{:?} is a misere game, so with other rules it needs --misere", {words[at]});
    expanded.back() = name == "marienbad" ? "nim" : "upto:3";
    const bool has_heaps = at + 1 < words.size() && words[at + 1] != "+";
    if (needs_heaps && !has_heaps) expanded.emplace_back(name == "marienbad" ? "1 3 5 7" : "21");
  }
  asked.words = std::move(expanded);
}

}  // namespace cli
