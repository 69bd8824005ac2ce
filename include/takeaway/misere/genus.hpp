// Conway's genus: a position's Grundy value, and its misère Grundy values with 0, 1, 2, ... Nim
// heaps of 2 added.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/search/move_search.hpp"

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

/// The genera that a `move_search` has found. A position's value there is the number of its genus.
TAKEAWAY_LAZY
class genus_list {
 public:
  const takeaway::genus& operator[](std::uint32_t number) const { return found_[number].genus; }

  /// Adds the genus of a position with these options, and returns its number.
  std::uint32_t add(std::span<const std::uint32_t> options, budget& meter) {
    value found = of_options(options);
    const std::uint64_t bytes = bytes_behind(found.genus.misere_values) +
                                bytes_behind(found.tame_normal) + bytes_behind(found.tame_misere);
    if (found_.size() == UINT32_MAX) meter.stop_for_memory();
    if (!held_.add(2 * bytes, meter) || !found_.push_back(std::move(found), meter)) return 0;
    return static_cast<std::uint32_t>(found_.size() - 1);
  }

 private:
  struct value {
    takeaway::genus genus;
    std::vector<std::uint64_t> tame_normal = {};  // the values of its tame options
    std::vector<std::uint64_t> tame_misere = {};
  };

  static std::uint64_t mex(std::vector<std::uint64_t>& set) { return mex_of<std::uint64_t>(set); }

  value of_options(std::span<const std::uint32_t> options) const {
    value found{{0, {}, false}};
    std::vector<std::uint64_t> reached;
    std::size_t longest = 2;
    for (const std::uint32_t number : options) {
      const takeaway::genus& option = found_[number].genus;
      reached.push_back(option.normal_value);
      longest = (std::max)(longest, option.misere_values.size());
      if (!option.tame) continue;
      insert(found.tame_normal, option.normal_value);
      insert(found.tame_misere, option.misere_value());
    }
    found.genus.normal_value = mex(reached);

    // A move in an added 2 leaves one fewer, with or without a 1.
    // A 1 flips the value's low bit.
    auto& digits = found.genus.misere_values;
    const auto repeats = [&] {
      return digits.size() > 2 && digits.back() == digits[digits.size() - 3];
    };
    while (digits.size() <= longest || !repeats()) {
      reached.clear();
      for (const std::uint32_t number : options) {
        reached.push_back(found_[number].genus.misere_value(digits.size()));
      }
      if (!digits.empty()) reached.insert(reached.end(), {digits.back(), digits.back() ^ 1U});
      digits.push_back(reached.empty() ? 1 : mex(reached));
    }
    while (repeats()) digits.pop_back();
    found.genus.tame = options.empty() || is_tame(found, options);
    return found;
  }

  static bool has(const std::vector<std::uint64_t>& set, std::uint64_t member) {
    return std::find(set.begin(), set.end(), member) != set.end();
  }

  static void insert(std::vector<std::uint64_t>& set, std::uint64_t member) {
    if (!has(set, member)) set.push_back(member);
  }

  /// As in Winning Ways: the two values are those of a Nim position, the tame options alone give
  /// them, and every wild option can be answered by moves to tame games with each of them.
  bool is_tame(value& game, std::span<const std::uint32_t> options) const {
    const std::uint64_t normal_value = game.genus.normal_value;
    const std::uint64_t misere_value = game.genus.misere_value();
    const auto reverts = [&](std::uint32_t number) {
      const value& option = found_[number];
      return option.genus.tame ||
             (has(option.tame_normal, normal_value) && has(option.tame_misere, misere_value));
    };
    return (normal_value == misere_value || normal_value + misere_value == 1) &&
           mex(game.tame_normal) == normal_value && mex(game.tame_misere) == misere_value &&
           std::all_of(options.begin(), options.end(), reverts);
  }

  counted_array<value> found_;
  claim held_;
};

}  // namespace detail
}  // namespace takeaway
