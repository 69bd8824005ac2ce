// The Grundy values of one rule: their plot, their period, and what is rare or lost among them.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host.hpp"
#include "takeaway/grundy.hpp"

namespace web {

inline constexpr std::uint64_t last_heap_explored = 10'000'000;
inline constexpr std::size_t most_listed = 50;

template <std::invocable<std::uint64_t, std::uint64_t> Visit>
void for_each_value(const ta::grundy_table& table, std::uint64_t last, Visit visit) {
  std::uint64_t heap = 0;
  table.for_each_span(last, [&](auto values) {
    for (const std::uint64_t value : values) visit(heap++, value);
  });
}

inline json period_json(const std::optional<ta::period>& found) {
  if (!found) return nullptr;
  return {{"start", std::to_string(found->start)},
          {"length", std::to_string(found->length)},
          {"saltus", std::to_string(found->saltus)}};
}

/// A short plot rarely holds the proof of its own period, so the search goes a little further.
inline json period_search_json(const ta::grundy_table& table, std::uint64_t last) {
  constexpr std::uint64_t least_searched = 20'000;
  ta::period_search search{.proved = table.period()};
  if (!search.proved) {
    search = ta::find_period(table.rule(), least_searched,
                             {.max_work = short_thought, .max_bytes = most_bytes});
  }
  return {{"proved", period_json(search.proved)},
          {"observed", period_json(search.searched_to >= last ? search.observed : std::nullopt)},
          {"searchedTo", std::max(search.searched_to, last)}};
}

/// Heaps and values, one after the other. Of the points in one cell of a fine grid it keeps only
/// the first, so that a plot of millions of heaps stays small.
class point_cloud {
 public:
  point_cloud(std::uint64_t last, std::uint64_t largest)
      : across_(share_of(width, last + 1)), up_(share_of(height, largest + 1)) {}

  void add(std::uint64_t heap, std::uint64_t value) {
    const auto x = static_cast<std::size_t>(static_cast<double>(heap) * across_);
    const auto y = static_cast<std::size_t>(static_cast<double>(value) * up_);
    if (is_filled_[x * height + y]) return;
    is_filled_[x * height + y] = true;
    points_.insert(points_.end(), {heap, value});
  }

  const std::vector<std::uint64_t>& points() const { return points_; }

 private:
  static constexpr std::size_t width = 800;
  static constexpr std::size_t height = 300;

  double across_;
  double up_;
  std::vector<bool> is_filled_ = std::vector<bool>(width * height);
  std::vector<std::uint64_t> points_;
};

/// The smallest of a set of numbers.
class short_list {
 public:
  void add(std::uint64_t number) {
    if (is_cut_ && number >= *kept_.rbegin()) return;
    kept_.insert(number);
    if (kept_.size() <= most_listed) return;
    kept_.erase(*kept_.rbegin());
    is_cut_ = true;
  }

  json as_json() const { return {{"numbers", kept_}, {"hasMore", is_cut_}}; }

 private:
  std::set<std::uint64_t> kept_;
  bool is_cut_ = false;
};

/// Values that rise for ever have no rare ones.
inline ta::statistics sparse_space_of(const ta::grundy_table& table, std::uint64_t last) {
  const bool rises = table.period() && table.period()->saltus != 0;
  return rises ? ta::statistics{} : ta::statistics_of(table, last, {.max_bytes = most_bytes});
}

inline json sequence_json(const ta::grundy_table& table, std::uint64_t last) {
  std::uint64_t largest = 0;
  std::uint64_t largest_at = 0;
  for_each_value(table, last, [&](std::uint64_t heap, std::uint64_t value) {
    if (value > largest) largest_at = heap;
    largest = std::max(largest, value);
  });
  const ta::statistics space = sparse_space_of(table, last);
  point_cloud losing(last, largest), rare(last, largest), common(last, largest);
  short_list losing_heaps, rare_values, common_values;
  std::vector<std::uint64_t> first_values;
  std::uint64_t losing_count = 0;
  for_each_value(table, last, [&](std::uint64_t heap, std::uint64_t value) {
    const bool is_rare = space.is_rare(heap, value);
    (value == 0 ? losing : is_rare ? rare : common).add(heap, value);
    if (space.mask != 0) (is_rare ? rare_values : common_values).add(value);
    if (value == 0) losing_heaps.add(heap);
    if (value == 0) ++losing_count;
    if (heap < most_listed) first_values.push_back(value);
  });
  const json sparse_space{{"mask", space.mask},
                          {"dependsOnParity", space.heap_parity != 0},
                          {"rareCount", space.rare_count},
                          {"lastRare", space.last_rare},
                          {"rareValues", rare_values.as_json()},
                          {"commonValues", common_values.as_json()}};
  return {{"rule", table.rule().name()},
          {"last", last},
          {"largest", largest},
          {"largestAt", largest_at},
          {"firstValues", first_values},
          {"points",
           {{"losing", losing.points()}, {"rare", rare.points()}, {"common", common.points()}}},
          {"period", period_search_json(table, last)},
          {"sparseSpace", space.mask != 0 ? sparse_space : json()},
          {"losingCount", losing_count},
          {"losingHeaps", losing_heaps.as_json()}};
}

/// There is no limit on the work, as the page shows its progress and can cancel it.
inline json explore(const std::string& rule_text, const std::string& last_text) {
  const ta::any_heap_rule rule =
      from_field("rule", [&] { return ta::parse_rule(rule_text).single_rule(); });
  const std::uint64_t last = from_field("last", [&] {
    const auto typed = ta::parse_number<std::uint64_t>(last_text, "the last heap");
    if (typed >= 1 && typed <= last_heap_explored) return typed;
    throw ta::input_error("the last heap must be from 1 to " + std::to_string(last_heap_explored));
  });
  const auto report = [&](const ta::progress& done) {
    report_progress(share_of(done.heaps, last));
    return true;
  };
  const ta::settings chosen{
      .max_work = ta::unlimited, .max_bytes = most_bytes, .on_progress = report};
  return sequence_json(from_field("last", [&] { return ta::grundy_table(rule, last, chosen); }),
                       last);
}

}  // namespace web
