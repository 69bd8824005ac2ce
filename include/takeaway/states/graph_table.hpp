#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/base/play.hpp"
#include "takeaway/states/graph.hpp"
#include "takeaway/states/retrograde.hpp"

namespace takeaway {

/// With best play, for the player to move, in a game that need not end.
enum class verdict { loss, win, draw };

/// Win, loss or draw for a token on each vertex, and how long best play lasts: the winner hurries,
/// and the loser delays. It is immutable, and so safe to share between threads.
class graph_table {
 public:
  template <play_convention Play = normal_play>
  explicit graph_table(graph board, Play play = {}, const settings& chosen = {})
      : board_(std::move(board)), misere_(play.is_misere()) {
    budget meter(chosen);
    lengths_ = detail::lengths_of_best_play(board_.edges(), misere_, meter);
    meter.raise_if_stopped();
  }

  template <heap_type Vertex>
  verdict operator[](const Vertex& vertex) const {
    const std::uint32_t moves = lengths_[board_.dense_index(vertex)];
    if (moves == detail::length_of_draw) return verdict::draw;
    return detail::is_lost_after(moves, misere_) ? verdict::loss : verdict::win;
  }

  /// The moves of both players until the end. Empty for a draw.
  template <heap_type Vertex>
  std::optional<std::size_t> length(const Vertex& vertex) const {
    const std::uint32_t moves = lengths_[board_.dense_index(vertex)];
    if (moves == detail::length_of_draw) return std::nullopt;
    return moves;
  }

  /// The first option that wins soonest, or else keeps the draw, or else loses last. Any move to a
  /// lost vertex keeps a win, but only such moves are sure to reach it. Empty if there is no move.
  template <heap_type Vertex>
  std::optional<std::size_t> best_move(const Vertex& vertex) const {
    const std::uint32_t moves = lengths_[board_.dense_index(vertex)];
    for (const std::uint32_t next : board_.options(vertex)) {
      if (lengths_[next] == (moves == detail::length_of_draw ? moves : moves - 1)) return next;
    }
    return std::nullopt;
  }

 private:
  graph board_;
  bool misere_;
  std::vector<std::uint32_t> lengths_;
};

}  // namespace takeaway
