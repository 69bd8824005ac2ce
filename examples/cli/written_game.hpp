// Which words of a command line are rules, and which are heaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "commands.hpp"
#include "takeaway/text/plain_text.hpp"

namespace cli {

struct written_game {
  std::string rules;               ///< With '+' between them.
  std::vector<std::string> heaps;  ///< For each rule, the text of its heaps.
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
  const std::size_t prefix = rule.find_first_of(":=(") + 1;
  const bool repeats = prefix > 1 && next.starts_with(std::string_view(rule).substr(0, prefix));
  if (!repeats && !cannot_be_code(rule)) return;
  const std::string found =
      repeats ? "expected a heap, but found " + takeaway::in_quotes(next)
              : "expected a rule, or a code with its point, but found " + takeaway::in_quotes(rule);
  throw takeaway::input_error(
      found +
      "; the shell expands braces, so put a set in quotes, as in '{1,3,4}', or write sub:1,3,4");
}

/// How many more brackets `word` opens than it closes.
inline std::ptrdiff_t brackets_opened(std::string_view word) {
  const auto count = [word](char bracket) { return std::count(word.begin(), word.end(), bracket); };
  return count('{') + count('(') - count('}') - count(')');
}

/// RULE HEAP... [+ RULE HEAP...]... A '+' before a heap stays among the heaps.
inline written_game split_words(const std::vector<std::string>& words) {
  written_game game;
  for (auto word = words.begin();; ++word) {
    const auto is_term_over = [&] { return word == words.end() || *word == "+"; };
    std::string rule = is_term_over() ? "" : *word++;
    // A rule with stray spaces and no quotes reaches us as several words.
    for (std::ptrdiff_t open = brackets_opened(rule); !is_term_over(); rule += ' ' + *word++) {
      const bool awaits_more = rule.ends_with(',') || rule.ends_with(':') || rule.ends_with('=');
      if (open <= 0 && !awaits_more && !word->starts_with(':') && !word->starts_with('=')) break;
      open += brackets_opened(*word);
    }
    refuse_expanded_braces(rule, is_term_over() ? std::string_view() : *word);
    game.rules += (game.heaps.empty() ? "" : "+") + rule;
    std::string& heaps = game.heaps.emplace_back();
    const auto joins_heaps = [&] {
      return word != words.end() && !heaps.empty() && word + 1 != words.end() &&
             cannot_be_code(word[1]);
    };
    for (; !is_term_over() || joins_heaps(); ++word) heaps += *word + ' ';
    if (word == words.end()) return game;
  }
}

/// A well-known game of misère play: a rule, and the heaps that it starts from.
struct preset {
  std::string_view rule;
  std::string_view heaps;
};

/// Writes out each preset that stands in the place of a rule. Heaps that are given replace its own.
inline void expand_presets(request& asked, bool needs_heaps) {
  const std::map<std::string, preset> presets{{"marienbad", {"nim", "1 3 5 7"}},
                                              {"twentyone", {"upto:3", "21"}}};
  std::vector<std::string> expanded;
  const std::vector<std::string>& words = asked.words;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string name = at == 0 || words[at - 1] == "+" ? takeaway::bare_name(words[at]) : "";
    const auto found = presets.find(name);
    if (found == presets.end()) {
      expanded.push_back(words[at]);
      continue;
    }
    if (!asked.misere && split_words(words).heaps.size() > 1) {
      throw takeaway::input_error(takeaway::in_quotes(words[at]) +
                                  " is a misere game, so a sum with it needs --misere");
    }
    asked.misere = true;
    expanded.emplace_back(found->second.rule);
    const bool has_heaps = at + 1 < words.size() && words[at + 1] != "+";
    if (needs_heaps && !has_heaps) expanded.emplace_back(found->second.heaps);
  }
  asked.words = std::move(expanded);
}

}  // namespace cli
