// Conway's genus: a position's Grundy value, and its misère Grundy values with 0, 1, 2, ... Nim
// heaps of 2 added.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/search/valuations.hpp"

namespace takeaway {

struct genus {
  std::uint64_t normal_value = 0;

  /// As short as it can be, given that its last two members repeat for ever.
  std::vector<std::uint64_t> misere_values = {1, 2, 0};

  /// Whether the position behaves in every misère sum with tame games as a Nim position does.
  bool tame = true;

  /// The misère Grundy value with that many heaps of 2 added.
  /// With none, it is 0 exactly for a misère loss.
  std::uint64_t misere_value(std::size_t twos = 0) const noexcept {
    const std::size_t last = misere_values.size() - 1;
    return misere_values[twos <= last ? twos : last - (twos - last) % 2];
  }

  /// "4^146", or "6^(1,9,10,8)" if a value has two digits.
  TAKEAWAY_LAZY
  std::string text() const {
    const bool wide = *std::max_element(misere_values.begin(), misere_values.end()) > 9;
    std::string digits;
    for (const std::uint64_t value : misere_values) {
      digits.append(wide && !digits.empty() ? "," : "").append(std::to_string(value));
    }
    return std::to_string(normal_value) + (wide ? "^(" + digits + ')' : '^' + digits);
  }

  friend bool operator==(const genus&, const genus&) = default;
};

namespace detail {

/// The genus of a Nim position with this nim-sum. It has `only_ones` if no heap is above 1.
TAKEAWAY_LAZY
genus nim_genus(std::uint64_t value, bool only_ones) {
  if (only_ones) return {value, {value ^ 1U, value ^ 2U, value}, true};
  return {value, {value, value ^ 2U}, true};
}

TAKEAWAY_LAZY
struct genus_valuation {
  struct value {
    takeaway::genus genus;
    std::vector<std::uint64_t> tame_normal = {};  // the values of its tame options
    std::vector<std::uint64_t> tame_misere = {};
  };

  using tally = std::vector<value>;

  template <class State>
  static tally start(const State& /*at*/) {
    return {};
  }

  static bool add(tally& options, const value& option) {
    options.push_back(option);
    return false;
  }

  static value finish(const tally& options) {
    value found{{0, {}, false}};
    std::vector<std::uint64_t> reached;
    std::size_t longest = 2;
    for (const value& option : options) {
      reached.push_back(option.genus.normal_value);
      longest = (std::max)(longest, option.genus.misere_values.size());
      if (!option.genus.tame) continue;
      insert(found.tame_normal, option.genus.normal_value);
      insert(found.tame_misere, option.genus.misere_value());
    }
    found.genus.normal_value = mex_of(reached);

    // A move in an added 2 leaves one fewer, with or without a 1.
    // A 1 flips the value's low bit.
    auto& digits = found.genus.misere_values;
    const auto repeats = [&] {
      return digits.size() > 2 && digits.back() == digits[digits.size() - 3];
    };
    while (digits.size() <= longest || !repeats()) {
      reached.clear();
      for (const value& option : options) {
        reached.push_back(option.genus.misere_value(digits.size()));
      }
      if (!digits.empty()) reached.insert(reached.end(), {digits.back(), digits.back() ^ 1U});
      digits.push_back(reached.empty() ? 1 : mex_of(reached));
    }
    while (repeats()) digits.pop_back();
    found.genus.tame = options.empty() || is_tame(found, options);
    return found;
  }

 private:
  static bool has(const std::vector<std::uint64_t>& set, std::uint64_t member) {
    return std::find(set.begin(), set.end(), member) != set.end();
  }

  static void insert(std::vector<std::uint64_t>& set, std::uint64_t member) {
    if (!has(set, member)) set.push_back(member);
  }

  /// As in Winning Ways: the two values are those of a Nim position, the tame options alone give
  /// them, and every wild option can be answered by moves to tame games with each of them.
  static bool is_tame(const value& game, const std::vector<value>& options) {
    const std::uint64_t normal_value = game.genus.normal_value;
    const std::uint64_t misere_value = game.genus.misere_value();
    const auto reverts = [&](const value& option) {
      return option.genus.tame ||
             (has(option.tame_normal, normal_value) && has(option.tame_misere, misere_value));
    };
    return (normal_value == misere_value || normal_value + misere_value == 1) &&
           mex_of(game.tame_normal) == normal_value && mex_of(game.tame_misere) == misere_value &&
           std::all_of(options.begin(), options.end(), reverts);
  }
};

}  // namespace detail
}  // namespace takeaway
