// Retrograde analysis: a graph is solved backwards from the vertices that have no move, so cycles
// do no harm. It takes time in proportion to the edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/base/play.hpp"
#include "takeaway/states/graph.hpp"

namespace takeaway {
namespace detail {

inline constexpr std::uint32_t length_of_draw = ~std::uint32_t{0};

/// The length of best play says who moves last.
constexpr bool is_lost_after(std::uint32_t length, bool last_loses) noexcept {
  return (length % 2 == 0) != last_loses;
}

/// For each vertex, the moves that best play lasts. They mean nothing once the meter has stopped.
///
/// A vertex is won as soon as one option is lost, and lost once all are won. Vertices are settled
/// in the order of their lengths, so a win goes by its shortest lost option, and a loss by its
/// longest.
TAKEAWAY_LAZY
std::vector<std::uint32_t> lengths_of_best_play(const adjacency& edges, bool last_loses,
                                                budget& meter) {
  using index = adjacency::index;
  constexpr std::uint64_t price_of_vertex = 15;
  constexpr std::uint64_t price_of_edge = 6;
  const index count = edges.vertex_count();
  const std::uint64_t bytes =
      adjacency::bytes_for(count, edges.edge_count()) + std::uint64_t{count} * 3 * sizeof(index);
  if (!meter.can_hold(bytes) || !meter.charge(adjacency::price_for(count, edges.edge_count()))) {
    return {};
  }
  const adjacency reversed(count, [&](auto visit) {
    for (index from = 0; from < count; ++from) {
      for (const index to : edges.from(from)) visit(to, from);
    }
  });

  std::vector<std::uint32_t> lengths(count, length_of_draw);
  std::vector<index> open_options(count);  // 0 once the vertex is settled
  std::vector<index> queue;
  queue.reserve(count);
  const auto settle = [&](index vertex, std::uint32_t length) {
    open_options[vertex] = 0;
    lengths[vertex] = length;
    queue.push_back(vertex);
  };
  for (index vertex = 0; vertex < count; ++vertex) {
    open_options[vertex] = static_cast<index>(edges.from(vertex).size());
    if (open_options[vertex] == 0) settle(vertex, 0);
  }
  for (std::size_t done = 0; done < queue.size();) {
    const index vertex = queue[done++];
    const bool is_lost = is_lost_after(lengths[vertex], last_loses);
    const auto before = reversed.from(vertex);
    if (!meter.charge(price_of_vertex + price_of_edge * before.size())) break;
    for (const index from : before) {
      if (open_options[from] == 0) continue;
      --open_options[from];
      if (is_lost || open_options[from] == 0) settle(from, lengths[vertex] + 1);
    }
  }
  return lengths;
}

}  // namespace detail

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
