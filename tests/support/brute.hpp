// The definitions, written as plainly as can be and with none of the library's theory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/rng.hpp"

namespace brute {

using heaps = std::vector<int>;

struct option {
  int take;
  heaps left;
};

/// The options of one heap, in the library's fixed order.
using rule = std::function<std::vector<option>(int heap)>;

/// From a function that gives each amount's digit. Bit 16 bars equal parts.
rule from_digits(const std::function<int(int)>& digit_of);

rule from_set(const std::function<bool(int)>& allowed);

/// The digits of a code such as "4.07", "4!.0" or "0.1[37]".
std::function<int(int)> digits_of(const std::string& code);

template <class Values>
int mex(const Values& values) {
  int least = 0;
  while (std::find(values.begin(), values.end(), least) != values.end()) ++least;
  return least;
}

/// Any game, given the positions that each position can move to.
template <class Position>
class solver {
 public:
  explicit solver(std::function<std::vector<Position>(const Position&)> next)
      : next_(std::move(next)) {}

  /// With `last_loses`, the misère Grundy value. Either is 0 just when the mover loses.
  int value(const Position& at, bool last_loses) {
    if (const auto found = known_.find({at, last_loses}); found != known_.end()) {
      return found->second;
    }
    std::set<int> reached;
    for (const Position& option : next_(at)) reached.insert(value(option, last_loses));
    return known_[{at, last_loses}] = reached.empty() && last_loses ? 1 : mex(reached);
  }

 private:
  std::function<std::vector<Position>(const Position&)> next_;
  std::map<std::pair<Position, bool>, int> known_;
};

/// A sum of heaps, each a pair of its rule's index and its size.
using mixed_heaps = std::multiset<std::pair<std::size_t, int>>;

mixed_heaps replaced(mixed_heaps at, std::pair<std::size_t, int> heap, const heaps& parts);

extern template class solver<mixed_heaps>;

solver<mixed_heaps> sum_solver(const std::vector<rule>& rules);

/// The textbook loop for the heaps 0..last, where no digit above `most_taken` counts.
std::vector<std::uint64_t> grundy_values(const std::function<int(int)>& digit_of,
                                         std::size_t most_taken, std::size_t last);

/// G(0)..G(last) of a finite octal code whose values stay below 1,024.
/// It is the published sparse-space method in its plainest form, for sequences too long for the
/// textbook loop.
std::vector<std::uint64_t> sparse_space_values(const std::string& code, std::size_t last);

int draw(takeaway::rng& source, int least, int most);

/// A code of up to `most_digits` digits below `base`.
std::string random_code(takeaway::rng& source, int most_digits, std::uint64_t base = 8);

struct random_set {
  std::set<int> amounts;
  std::string text;

  random_set(takeaway::rng& source, int count, int largest) {
    for (int i = 0; i < count; ++i) amounts.insert(draw(source, 1, largest));
    for (const int amount : amounts) text += (text.empty() ? "" : ",") + std::to_string(amount);
  }

  std::function<int(int)> digits() const {
    return [set = amounts](int take) { return set.contains(take) ? 3 : 0; };
  }
};

}  // namespace brute
