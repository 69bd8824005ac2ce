// The lost positions of two heaps, as the points of a square.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "points.hpp"
#include "rows.hpp"
#include "takeaway/analysis.hpp"

namespace web {

using heap_pair = std::array<std::uint64_t, 2>;

/// Both heaps of one rule, or one for each of two. A staircase has an empty floor under them.
inline position position_of(const any_game& game, const heap_pair& heaps) {
  const std::vector<ta::any_rule> terms = game.rule().terms();
  position at(terms.size());
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    std::vector<std::uint64_t>& list = at[i % terms.size()];
    if (ta::role_of(terms[i % terms.size()], list.size()) == ta::role::floor) list.push_back(0);
    list.push_back(heaps.at(i));
  }
  return at;
}

/// The reverse, for a simplified position, which may lack its empty heaps.
inline heap_pair pair_in(const position& at) {
  const auto from_end = [](const std::vector<std::uint64_t>& list, std::size_t place) {
    return place < list.size() ? list[list.size() - 1 - place] : 0;
  };
  return {from_end(at.front(), at.size() == 1 ? 1 : 0), from_end(at.back(), 0)};
}

/// Raises `input_error` unless the rule has positions of two heaps.
inline void check_pairs(const any_game& game) {
  if (game.rule().terms().size() > 2)
    throw ta::input_error("a plot has room for two heaps, and so for a sum of at most two rules");
  game.is_over(position_of(game, {1, 1}));
}

inline json pairs_json(const any_game& game, std::uint64_t last) {
  const position bound = position_of(game, {last, last});
  // Where the order of the heaps does not matter, the library lists only one of the two.
  const bool is_unordered =
      game.simplified(position_of(game, {1, 2})) == game.simplified(position_of(game, {2, 1}));
  point_cloud losing(last, last);
  short_list<heap_pair> first_pairs;
  std::uint64_t count = 0;
  const auto add = [&](const heap_pair& lost) {
    losing.add(lost[0], lost[1]);
    first_pairs.add(lost);
    ++count;
  };
  for (const position& at : ta::losing_positions(game, bound)) {
    const heap_pair lost = pair_in(at);
    add(lost);
    if (is_unordered && lost[0] != lost[1]) add({lost[1], lost[0]});
  }
  std::vector<std::string> axes;
  for (const row& each : rows_of(game, bound)) {
    if (each.kind != ta::role::floor) axes.push_back(each.name);
  }
  return {{"kind", "pairs"},      {"last", last},
          {"axes", axes},         {"points", losing.points()},
          {"losingCount", count}, {"losingPairs", first_pairs.as_json()}};
}

}  // namespace web
