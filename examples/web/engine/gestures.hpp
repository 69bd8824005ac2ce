// The ways in which the pieces of a row can be picked. They follow from its legal moves.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "rows.hpp"
#include "rule_words.hpp"

namespace web {

struct gestures {
  bool takes = false;
  bool takes_inside = false;  ///< And so leaves two rows, as in Kayles.
  bool cuts = false;          ///< Splits a row where nothing is taken, as in Grundy's game.
  std::vector<bool> offered;  ///< For each piece, whether a legal move can begin by picking it.
};

/// Marks the pieces that a move may take: its parts can stand on either side of them.
inline void offer_run(gestures& can, const move& legal) {
  const std::size_t all_parts = (std::size_t{1} << legal.left.size()) - 1;
  for (std::size_t before = 0; before <= all_parts; ++before) {
    const bool needs_cut = legal.left.size() > 1 && (before == 0 || before == all_parts);
    if (needs_cut && !can.cuts) continue;
    std::uint64_t first = 0;
    for (std::size_t part = 0; part < legal.left.size(); ++part) {
      if ((before >> part) % 2 == 1) first += legal.left[part];
    }
    std::fill_n(can.offered.begin() + static_cast<std::ptrdiff_t>(first), legal.take, true);
  }
}

/// For a heap of `size` under a code. Where the code takes from inside longer rows, a short row is
/// picked in the same way, so that a touch means the same all over the board.
inline gestures find_gestures(const ta::any_rule& term, const ta::octal_code& code,
                              std::size_t size) {
  const auto moves = any_game(term).moves(position{{size}}, SIZE_MAX);
  gestures can{.offered = std::vector<bool>(size)};
  for (const move& each : moves) {
    can.takes |= each.take != 0;
    can.cuts |= each.left.size() > (each.take != 0 ? 2U : 1U);
  }
  for (std::size_t amount = 1; amount <= most_drawn; ++amount)
    can.takes_inside |= (code.digit(amount) & splits_row) != 0;
  for (const move& each : moves) {
    if (can.takes_inside) {
      offer_run(can, each);
    } else if (each.take != 0) {
      can.offered[size - static_cast<std::size_t>(each.take)] = true;
    }
  }
  return can;
}

/// For a row that is drawn.
inline gestures gestures_for(const board& now, std::size_t index) {
  const auto size = static_cast<std::size_t>(now.rows.at(index).size);
  const ta::any_rule term = now.term_of(index);
  if (const auto code = code_of(term)) {
    static std::map<std::pair<std::string, std::size_t>, gestures> known;
    const std::pair key{term.name(), size};
    const auto found = known.find(key);
    return found != known.end() ? found->second : known[key] = find_gestures(term, *code, size);
  }
  gestures can;
  for (std::size_t piece = 0; piece < size; ++piece) {
    can.offered.push_back(now.game.is_legal(now.at, move{index, size - piece}));
    can.takes |= can.offered.back();
  }
  return can;
}

/// What can be typed for a row that is too large to draw, and has too many moves to list.
struct typed_fields {
  bool take = true;
  bool split_off = false;
};

inline typed_fields fields_for(const board& now, std::size_t index) {
  const auto code = code_of(now.term_of(index));
  if (!code) return {};
  const std::uint64_t size = now.rows[index].size;
  typed_fields can{(code->digit(size) & leaves_nothing) != 0, code->head()[0] != 0};
  const std::uint64_t digits = code->head().size() + code->tail().size();
  for (std::uint64_t amount = 1; amount < std::min(size, digits); ++amount) {
    can.take |= (code->digit(amount) & ~leaves_nothing) != 0;
    can.split_off |= (code->digit(amount) & splits_row) != 0;
  }
  can.take |= !can.split_off;  // a row with no move says so when an amount is typed
  return can;
}

/// Whether one move can take from two rows of this term, as in Wythoff's game.
inline bool spans_rows(const board& now, std::size_t term) {
  move from_two{now.rows.size(), 1};
  for (std::size_t index = 0; index < now.rows.size() && from_two.also.empty(); ++index) {
    if (now.rows[index].term != term || now.rows[index].size == 0) continue;
    if (from_two.heap < index) from_two.also.push_back({index, 1});
    from_two.heap = std::min(from_two.heap, index);
  }
  return !from_two.also.empty() && now.game.is_legal(now.at, from_two);
}

}  // namespace web
