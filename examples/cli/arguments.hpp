// The words of a command line, as rules and heaps.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/text/notation.hpp"
#include "written_game.hpp"

namespace cli {

/// The value of a --to that may be left out.
inline std::uint64_t optional_last_heap(const std::string& text) {
  return text.empty() ? takeaway::unlimited : takeaway::parse_heap(text);
}

/// For the commands that take no heaps.
inline takeaway::any_rule rule_alone(const std::vector<std::string>& words) {
  const written_game given = split_words(words);
  takeaway::any_rule rule = takeaway::parse_rule(given.rules);
  for (const std::string& heaps : given.heaps) {
    if (heaps.empty()) continue;
    throw takeaway::input_error("expected a rule and no heaps, but found " +
                                takeaway::in_quotes(takeaway::trimmed(heaps)));
  }
  return rule;
}

}  // namespace cli
