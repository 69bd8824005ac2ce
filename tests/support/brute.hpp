// The definitions, written as plainly as can be and with none of the library's theory.
#pragma once

#include <algorithm>
#include <cctype>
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
inline rule from_digits(const std::function<int(int)>& digit_of) {
  return [digit_of](int heap) {
    std::vector<option> options;
    for (int take = 0; take <= heap && heap > 0; ++take) {
      const int digit = digit_of(take);
      const int rest = heap - take;
      if ((digit & 1) != 0 && rest == 0) options.push_back({take, {}});
      if ((digit & 2) != 0 && rest > 0) options.push_back({take, {rest}});
      for (int a = 1; (digit & 4) != 0 && a <= rest - a; ++a) {
        if ((digit & 16) == 0 || a != rest - a) options.push_back({take, {a, rest - a}});
      }
      for (int a = 1; (digit & 8) != 0 && a < rest; ++a) {
        for (int b = a, c = rest - 2 * a; b <= c; ++b, --c) {
          if ((digit & 16) == 0 || (a != b && b != c)) options.push_back({take, {a, b, c}});
        }
      }
    }
    return options;
  };
}

inline rule from_set(const std::function<bool(int)>& allowed) {
  return from_digits([allowed](int take) { return take > 0 && allowed(take) ? 3 : 0; });
}

/// The digits of a code such as "4.07", "4!.0" or "0.1[37]".
inline std::function<int(int)> digits_of(const std::string& code) {
  std::vector<int> head;
  std::vector<int> tail;
  bool in_tail = false;
  for (const char c : code) {
    if (c == '!') (in_tail ? tail : head).back() += 16;
    in_tail = in_tail || c == '[';
    if (std::isxdigit(c) != 0) {
      (in_tail ? tail : head).push_back(std::stoi(std::string(1, c), nullptr, 16));
    }
  }
  return [head, tail](int take) {
    const auto k = static_cast<std::size_t>(take);
    return k < head.size() ? head[k] : tail.empty() ? 0 : tail[(k - head.size()) % tail.size()];
  };
}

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

inline mixed_heaps replaced(mixed_heaps at, std::pair<std::size_t, int> heap, const heaps& parts) {
  at.erase(at.find(heap));
  for (const int part : parts) at.emplace(heap.first, part);
  return at;
}

inline solver<mixed_heaps> sum_solver(const std::vector<rule>& rules) {
  return solver<mixed_heaps>([rules](const mixed_heaps& at) {
    std::vector<mixed_heaps> next;
    for (const auto& heap : at) {
      for (const option& each : rules[heap.first](heap.second)) {
        next.push_back(replaced(at, heap, each.left));
      }
    }
    return next;
  });
}

/// The textbook loop for the heaps 0..last, where no digit above `most_taken` counts.
inline std::vector<std::uint64_t> grundy_values(const std::function<int(int)>& digit_of,
                                                std::size_t most_taken, std::size_t last) {
  std::vector<std::pair<std::size_t, int>> digits;
  for (std::size_t take = 0; take <= std::min(most_taken, last); ++take) {
    if (const int digit = digit_of(static_cast<int>(take)); digit != 0) {
      digits.emplace_back(take, digit);
    }
  }
  std::vector<std::uint64_t> g(last + 1);
  std::vector<std::size_t> seen(4);
  for (std::size_t n = 1; n <= last; ++n) {
    for (const auto& [take, digit] : digits) {
      if (take > n) break;
      const std::size_t rest = n - take;
      if ((digit & (rest == 0 ? 1 : 2)) != 0) seen[g[rest]] = n;
      const std::size_t gap = (digit & 16) != 0 ? 1 : 0;
      for (std::size_t a = 1; (digit & 4) != 0 && 2 * a + gap <= rest; ++a) {
        seen[g[a] ^ g[rest - a]] = n;
      }
      for (std::size_t a = 1; (digit & 8) != 0 && a < rest; ++a) {
        for (std::size_t b = a; a + 2 * b <= rest; ++b) seen[g[a] ^ g[b] ^ g[rest - a - b]] = n;
      }
    }
    while (seen[g[n]] == n) ++g[n];
    if (2 * g[n] >= seen.size()) seen.resize(2 * seen.size());
  }
  return g;
}

inline int draw(takeaway::rng& source, int least, int most) {
  return least + static_cast<int>(source.below(static_cast<std::uint64_t>(most - least) + 1));
}

/// A code of up to `most_digits` digits below `base`.
inline std::string random_code(takeaway::rng& source, int most_digits, std::uint64_t base = 8) {
  std::string code = source.chance(1, 5) ? (source.chance(1, 3) ? "4!." : "4.") : "0.";
  for (int digits = draw(source, 1, most_digits); digits > 0; --digits) {
    code += "0123456789ABCDEF"[source.below(base)];
  }
  return code;
}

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
