// The unsolved options of all the states that the nimber search has open, the latest on top.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/base/mex.hpp"
#include "takeaway/search/depth_first.hpp"
#include "takeaway/search/nimber_table.hpp"

namespace takeaway::detail {

template <state_rule Rule>
struct option_stack {
  using state = typename Rule::state;
  using place_type = typename nimber_table<Rule>::place;

  struct part {
    state at;
    place_type place;
    bool is_solved = false;

    part(state&& given, place_type found_at) : at(std::move(given)), place(found_at) {}
  };

  struct option {
    std::uint64_t solved = 0;  ///< The nim-sum of its parts whose values are known.
    std::size_t first_part = 0;
    std::size_t end_part = 0;
    std::uint64_t difficulty = 0;
  };

  struct unsolved_parts {
    std::size_t count = 0;
    std::size_t last = 0;
    nimber_record record = {};  ///< That of the last.
  };

  /// Where the entries of one state begin.
  struct mark {
    std::size_t parts = 0;
    std::size_t options = 0;
    std::size_t large_values = 0;
    std::uint64_t behind = 0;
  };

  std::vector<part> parts;
  std::vector<option> options;
  std::vector<std::uint64_t> large_values;  ///< Those of solved options, from 64 on.
  std::uint64_t behind = 0;                 ///< What the parts hold on the free store.
  std::size_t longest_listing = 0;
  std::uint32_t generation = 1;

  std::uint64_t bytes() const noexcept {
    return stack_bytes(parts) + stack_bytes(options) + stack_bytes(large_values) + behind;
  }

  /// By value, so that the caller's own can stay in registers.
  void push_part(state at, place_type place) {
    behind += bytes_behind(at);
    parts.emplace_back(std::move(at), place);
  }

  void push_large_value(std::uint64_t value) { large_values.emplace_back() = value; }

  /// Makes an option of the parts from `first_part` on. Returns where they end.
  std::size_t push_option(std::uint64_t solved, std::size_t first_part) {
    option& added = options.emplace_back();
    added.solved = solved;
    added.first_part = first_part;
    return added.end_part = parts.size();
  }

  mark top() const noexcept { return {parts.size(), options.size(), large_values.size(), behind}; }

  void cut_back_to(const mark& kept) {
    while (parts.size() > kept.parts) parts.pop_back();
    options.resize(kept.options);
    large_values.resize(kept.large_values);
    behind = kept.behind;
  }

  /// Drops the top state's later options, and the parts beyond those of the last one kept.
  void keep_options(std::size_t count, const mark& from) {
    options.resize(count);
    const std::size_t end_part = count == from.options ? from.parts : options.back().end_part;
    for (; parts.size() > end_part; parts.pop_back()) behind -= bytes_behind(parts.back().at);
  }

  void clear() {
    empty_stack(parts);
    empty_stack(options);
    empty_stack(large_values);
    behind = 0;
    longest_listing = 0;
  }

  /// Returns the generation in which the top state's options are listed.
  std::uint32_t end_listing(const mark& from) noexcept {
    longest_listing = (std::max)(longest_listing, options.size() - from.options);
    return generation;
  }

  /// In a deep search the options can fill the memory, or long listings the cache. They are then
  /// dropped, and each state must list its own again when the search comes back to it.
  void make_room(std::uint64_t room) {
    constexpr std::size_t long_listing = 256;
    constexpr std::size_t cached_options = 1 << 16;
    if (options.size() <= 4 * longest_listing) return;
    const bool fills_memory = bytes() > room;
    const bool fills_cache = longest_listing >= long_listing && options.size() > cached_options;
    if (!fills_memory && !fills_cache) return;
    fills_memory ? clear() : cut_back_to({});
    longest_listing = 0;
    ++generation;
  }

  /// Solves those of an option's parts whose values the table has.
  TAKEAWAY_ALWAYS_INLINE unsolved_parts look_up(option& sum, const nimber_table<Rule>& table) {
    unsolved_parts unsolved;
    for (std::size_t i = sum.first_part; i < sum.end_part; ++i) {
      part& each = parts[i];
      if (each.is_solved) continue;
      const nimber_record record = table.find(each.at, each.place);
      if (record.is_exact()) {
        each.is_solved = true;
        sum.solved ^= record.value();
      } else {
        unsolved = {unsolved.count + 1, i, record};
      }
    }
    return unsolved;
  }

  /// The option's next unsolved part, or its last part if there is none.
  std::size_t unsolved_from(std::size_t first, const option& sum) const noexcept {
    while (first + 1 < sum.end_part && parts[first].is_solved) ++first;
    return first;
  }

  /// The least number from 64 on that is not among the top state's large values.
  std::uint64_t large_mex(const mark& from) const {
    std::vector<bool> present(large_values.size() - from.large_values + 1);
    for (std::size_t i = from.large_values; i < large_values.size(); ++i) {
      const std::uint64_t offset = large_values[i] - 64;
      if (offset < present.size()) present[static_cast<std::size_t>(offset)] = true;
    }
    return 64 + mex([&](std::size_t offset) { return present[offset]; });
  }

  /// Puts the top state's easiest option on top, and of equals the one that the rule gave first.
  void sort_by_difficulty(const Rule& rule, const mark& from) {
    const auto first = options.begin() + static_cast<std::ptrdiff_t>(from.options);
    for (auto each = first; each != options.end(); ++each) {
      each->difficulty = 0;
      for (std::size_t i = each->first_part; i < each->end_part; ++i) {
        if (parts[i].is_solved) continue;
        each->difficulty += static_cast<std::uint64_t>(rule.difficulty(parts[i].at));
      }
    }
    std::sort(first, options.end(), [](const option& a, const option& b) {
      return a.difficulty != b.difficulty ? a.difficulty > b.difficulty
                                          : a.first_part > b.first_part;
    });
  }
};

}  // namespace takeaway::detail
