// How a touch, or a typed amount, changes what is picked.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "gestures.hpp"
#include "picks.hpp"

namespace web {

/// Puts `changed` in its row's place. Other rows stay picked only if one move can take from both.
inline void place(const board& now, picks& picked, pick changed) {
  const bool keeps_others = spans_rows(now, now.rows.at(changed.row).term);
  std::erase_if(picked, [&](const pick& other) {
    return other.row == changed.row || !keeps_others ||
           now.rows[other.row].term != now.rows[changed.row].term;
  });
  std::erase_if(changed.cuts,
                [&](std::uint64_t cut) { return changed.holds(cut) || changed.holds(cut - 1); });
  if (changed.take == 0 && changed.cuts.empty()) return;
  const auto later = std::find_if(picked.begin(), picked.end(),
                                  [&](const pick& other) { return other.row > changed.row; });
  picked.insert(later, changed);
}

/// Where pieces may be taken from inside a row, they are picked as a run. It shrinks at its ends,
/// grows to a piece that is next to it or makes a legal move, and else starts afresh.
inline pick touched_run(const board& now, const pick& run, std::uint64_t piece) {
  if (run.take == 0) return {run.row, piece, 1, run.cuts};
  if (piece == run.first) return {run.row, piece + 1, run.take - 1, run.cuts};
  if (piece + 1 == run.end()) return {run.row, run.first, run.take - 1, run.cuts};
  const std::uint64_t first = std::min(run.first, piece);
  const pick grown{run.row, first, std::max(run.end(), piece + 1) - first, run.cuts};
  const bool grows = !run.holds(piece) && (grown.take == run.take + 1 ||
                                           now.game.is_legal(now.at, move_of(now, {grown})));
  return grows ? grown : pick{run.row, piece, 1, run.cuts};
}

/// Picks a piece and, under most rules, all after it. A second touch puts them back.
inline void touch_piece(const board& now, picks& picked, std::size_t index, std::uint64_t piece) {
  const pick before = pick_in(picked, index);
  if (gestures_for(now, index).takes_inside) {
    return place(now, picked, touched_run(now, before, piece));
  }
  const bool puts_back = before.take != 0 && before.first == piece;
  place(now, picked, {index, piece, puts_back ? 0 : now.rows[index].size - piece, before.cuts});
}

/// Cuts a row, or mends it. An earlier cut stays only if the two make a legal move.
inline void touch_gap(const board& now, picks& picked, std::size_t index, std::uint64_t gap) {
  pick changed = pick_in(picked, index);
  if (std::erase(changed.cuts, gap) == 0) {
    changed.cuts.push_back(gap);
    if (!now.game.is_legal(now.at, move_of(now, {changed}))) changed.cuts = {gap};
  }
  place(now, picked, changed);
}

/// For a heap too large to draw: an amount to take, and the heaps to split off from what is left.
/// After an error nothing is picked in that row.
inline void type_amounts(const board& now, picks& picked, std::size_t index, std::string_view take,
                         std::string_view split_off) {
  place(now, picked, {index});
  pick typed{index};
  if (!ta::trimmed(take).empty()) typed.take = ta::parse_number<std::uint64_t>(take, "the amount");
  const std::uint64_t size = now.rows[index].size;
  if (typed.take > size) now.game.after(now.at, move{index, typed.take});  // raises, and says why
  typed.first = size - typed.take;
  std::uint64_t edge = 0;
  for (const std::uint64_t part : ta::parse_heaps<std::uint64_t>(split_off)) {
    if (part >= typed.first - edge) {
      throw ta::input_error("what is split off must be less than the " +
                            std::to_string(typed.first) + " that are left");
    }
    if (part != 0) typed.cuts.push_back(edge += part);
  }
  place(now, picked, typed);
}

}  // namespace web
