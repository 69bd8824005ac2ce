// A move as it is drawn: the pieces that are picked, and the gaps at which a row is cut.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "rows.hpp"
#include "rule_words.hpp"

namespace web {

struct pick {
  std::size_t row = 0;
  std::uint64_t first = 0;  ///< The pieces first..end() - 1 are taken.
  std::uint64_t take = 0;
  std::vector<std::uint64_t> cuts = {};  ///< Each is the number of pieces before it.

  std::uint64_t end() const { return first + take; }
  bool holds(std::uint64_t piece) const { return first <= piece && piece < end(); }

  /// The heaps that are left of a row of `size`, from left to right.
  std::vector<std::uint64_t> parts(std::uint64_t size) const {
    std::vector<std::uint64_t> edges = cuts;
    if (take != 0) edges.insert(edges.end(), {first, end()});
    edges.push_back(size);
    std::sort(edges.begin(), edges.end());
    std::vector<std::uint64_t> left;
    std::uint64_t start = 0;
    for (const std::uint64_t edge : edges) {
      if (edge != start && !holds(start)) left.push_back(edge - start);
      start = edge;
    }
    return left;
  }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(pick, row, first, take, cuts)

/// At most one for a row, and the lowest row first.
using picks = std::vector<pick>;

inline pick pick_in(const picks& picked, std::size_t index) {
  const auto found = std::find_if(picked.begin(), picked.end(),
                                  [&](const pick& each) { return each.row == index; });
  return found != picked.end() ? *found : pick{index};
}

/// There must be a pick. The move may be illegal.
inline move move_of(const board& now, const picks& picked) {
  const pick& lowest = picked.at(0);
  move made{lowest.row, lowest.take, lowest.parts(now.rows.at(lowest.row).size)};
  for (std::size_t i = 1; i < picked.size(); ++i) {
    made.also.push_back({picked[i].row, picked[i].take});
  }
  return made;
}

/// What is taken lies after the first part that is left.
inline picks picks_of(const board& now, const move& made) {
  const auto from_end = [&](std::size_t index, std::uint64_t take) {
    return pick{index, now.rows.at(index).size - take, take};
  };
  picks picked{from_end(made.heap, made.take)};
  if (made.left.size() > 1) picked[0].first = made.left[0];
  std::uint64_t edge = made.take;
  for (std::size_t part = 0; part + 1 < made.left.size(); ++part) {
    edge += made.left[part];
    if (part != 0 || made.take == 0) picked[0].cuts.push_back(edge);
  }
  for (const auto& more : made.also) picked.push_back(from_end(more.heap, more.take));
  return picked;
}

/// The move in words that can follow "You": "take 2 from row 3, leaving 1 and 4".
inline std::string words_for(const board& now, const picks& picked) {
  const move made = move_of(now, picked);
  const row& lowest = now.rows[made.heap];
  const std::string amount = std::to_string(made.take);
  if (lowest.kind == ta::role::stair) return "move " + amount + " down from " + lowest.name;
  const bool is_alone = is_one_heap(now.rows);
  std::string words =
      made.take != 0 ? "take " + amount : "split " + (is_alone ? "the pile" : lowest.name);
  if (made.take != 0 && !is_alone) words += " from " + lowest.name;
  for (const auto& more : made.also) {
    words += " and " + std::to_string(more.take) + " from " + now.rows[more.heap].name;
  }
  if (made.left.size() < 2) return words;
  std::vector<std::string> parts;
  for (const std::uint64_t part : made.left) parts.push_back(std::to_string(part));
  return words + (made.take == 0 ? " into " : ", leaving ") + listed(parts, " and ");
}

}  // namespace web
