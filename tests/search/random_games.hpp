// Random games on the states 0, 1, 2, ..., and their values by the definitions alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "takeaway/base/rng.hpp"

namespace random_games {

using terms = std::vector<int>;

/// Each option is a sum of smaller states.
struct listed_game {
  using state = int;
  std::vector<std::vector<terms>> options;

  const std::vector<terms>& options_of(int at) const {
    return options[static_cast<std::size_t>(at)];
  }

  void for_each_option(int at, auto visit) const {
    for (const terms& sum : options_of(at)) {
      if (sum.size() == 1) {
        visit(sum[0]);
      } else if (sum.size() == 2) {
        visit(sum[0], sum[1]);
      } else {
        visit(sum);
      }
    }
  }
};

/// With `most_terms` above 1, an option has 0 to that many terms.
inline listed_game random_game(takeaway::rng& source, std::uint64_t states,
                               std::uint64_t most_options, std::uint64_t most_terms,
                               std::uint64_t longest_step = 1'000'000) {
  listed_game made{{{}}};
  for (std::uint64_t at = 1; at < states; ++at) {
    for (terms& sum : made.options.emplace_back(source.below(most_options + 1))) {
      sum.resize(most_terms == 1 ? 1 : source.below(most_terms + 1));
      for (int& term : sum) {
        term = static_cast<int>(at - 1 - source.below(std::min(at, longest_step)));
      }
    }
  }
  return made;
}

inline std::vector<std::uint64_t> values_of(const listed_game& rule) {
  std::vector<std::uint64_t> values;
  for (const auto& options : rule.options) {
    std::set<std::uint64_t> reached;
    for (const terms& sum : options) {
      std::uint64_t total = 0;
      for (const int term : sum) total ^= values[static_cast<std::size_t>(term)];
      reached.insert(total);
    }
    values.push_back(0);
    while (reached.contains(values.back())) ++values.back();
  }
  return values;
}

/// Plays sums out move by move, with no theory.
struct sum_player {
  const listed_game& rule;
  bool last_loses;
  std::map<terms, bool> known = {};

  static terms after(terms sum, std::size_t moved, const terms& left) {
    const auto place = sum.erase(sum.begin() + static_cast<std::ptrdiff_t>(moved));
    sum.insert(place, left.begin(), left.end());
    return sum;
  }

  bool wins(terms sum) {
    std::erase_if(sum, [&](int term) { return rule.options_of(term).empty(); });
    if (sum.empty()) return last_loses;
    std::sort(sum.begin(), sum.end());
    if (const auto found = known.find(sum); found != known.end()) return found->second;
    bool won = false;
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (const terms& left : rule.options_of(sum[i])) won = won || !wins(after(sum, i, left));
    }
    return known[sum] = won;
  }
};

}  // namespace random_games
