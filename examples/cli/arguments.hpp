// The words of a command line, as rules and heaps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/runtime/notation.hpp"

namespace cli {

struct arguments {
  takeaway::any_rule rule;
  std::vector<std::string> heaps;  ///< For each rule of a sum, the text of its heaps.
};

/// RULE HEAP... [+ RULE HEAP...]...
inline arguments split_arguments(const std::vector<std::string>& words) {
  // A rule with stray spaces and no quotes reaches us as several words.
  const auto goes_on = [](const std::string& rule, const std::string& next) {
    return (rule.find('{') != std::string::npos && rule.find('}') == std::string::npos) ||
           rule.ends_with(',') || rule.ends_with(':') || next.starts_with(':');
  };
  std::string rules;
  std::vector<std::string> heaps;
  for (auto word = words.begin();; ++word) {
    const auto end = std::find(word, words.end(), "+");
    std::string rule = word == end ? "" : *word++;
    while (word != end && goes_on(rule, *word)) rule += ' ' + *word++;
    rules += (heaps.empty() ? "" : "+") + rule;
    for (heaps.emplace_back(); word != end; ++word) heaps.back() += *word + ' ';
    if (word == words.end()) return {takeaway::parse_rule(rules), heaps};
  }
}

/// The value of a --to that may be left out.
inline std::uint64_t optional_last_heap(const std::string& text) {
  return text.empty() ? takeaway::unlimited : takeaway::parse_heap(text);
}

/// For the commands that take no heaps.
inline takeaway::any_rule rule_alone(const std::vector<std::string>& words) {
  const arguments given = split_arguments(words);
  for (const std::string& heaps : given.heaps) {
    if (heaps.empty()) continue;
    throw takeaway::input_error("expected a rule and no heaps, but found " +
                                takeaway::in_quotes(takeaway::trimmed(heaps)));
  }
  return given.rule;
}

}  // namespace cli
