// Why a position is won or lost, as data.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/game/game.hpp"

namespace takeaway {

/// The table with which Marienbad is taught. Each heap's value is cut into blocks of 1, 2, 4, ...,
/// one column a size. In normal play, a position is lost when every column has an even count.
template <heap_type N>
struct block_table {
  std::vector<N> values;            ///< One row a heap: its Grundy value.
  std::vector<std::size_t> counts;  ///< For the block of 2^column, how many rows have it.

  explicit block_table(std::vector<N> rows) : values(std::move(rows)) {
    for (const N& value : values) {
      const std::size_t bits = detail::bit_length(value);
      counts.resize((std::max)(counts.size(), bits));
      for (std::size_t column = 0; column < bits; ++column) {
        counts[column] += detail::has_bit(value, column) ? 1U : 0U;
      }
    }
  }

  bool has_block(std::size_t row, std::size_t column) const {
    return detail::has_bit(values.at(row), column);
  }
};

template <class Move, heap_type N>
struct explanation {
  takeaway::outcome outcome = takeaway::outcome::loss;
  takeaway::method method = takeaway::method::search;
  std::optional<Move> move = {};  ///< The first winning move.

  /// Where the nim-sum or Bouton's rule decides: the table now, and after the move.
  std::optional<block_table<N>> before = {};
  std::optional<block_table<N>> after = {};

  /// Whether misère play parts from normal play here: no value above 1 is left, now or after the
  /// move, so an odd number of ones must be left and not an even one.
  bool endgame_switch = false;

  /// Where a misère quotient decides: the name of each heap's element, and of their product.
  std::vector<std::string> images = {};
  std::string product = {};
};

template <class Game, class Position = detail::braced<Game>>
auto explain(const Game& played, const Position& at) {
  return played.as_one_question([&](const budget& /*meter*/) {
    explanation<typename Game::template move_type<Position>,
                typename Game::template value_type<Position>>
        why;
    why.outcome = played.outcome(at);
    why.move = played.winning_move(at);
    why.method = played.method_for(at);
    if (why.method == method::nim_sum || why.method == method::bouton_rule) {
      why.before.emplace(played.heap_values(at));
      if (why.move) why.after.emplace(played.heap_values(played.after(at, *why.move)));
      why.endgame_switch =
          played.play().is_misere() && (why.after ? why.after : why.before)->counts.size() <= 1;
    }
    why.images = played.quotient_elements(at);
    if (!why.images.empty()) {
      why.product = why.images.back();
      why.images.pop_back();
    }
    return why;
  });
}

}  // namespace takeaway
