// The solutions of a whole graph. They are immutable, and so safe to share between threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/core/mex.hpp"
#include "takeaway/core/nimber.hpp"
#include "takeaway/core/play.hpp"
#include "takeaway/rules/graph.hpp"
#include "takeaway/search/retrograde.hpp"

namespace takeaway {

/// With best play, for the player to move, in a game that need not end.
enum class verdict { loss, win, draw };

namespace detail {

inline constexpr std::uint32_t unsettled = ~std::uint32_t{0};

/// Calls `settle(numbers, vertex, last)` as `work_backwards` does, to fill in a number a vertex.
template <class Settle>
std::vector<std::uint32_t> number_vertices(const graph& board, const settings& chosen,
                                           Settle settle) {
  budget meter(chosen);
  const std::uint64_t bytes = std::uint64_t{board.vertex_count()} * sizeof unsettled;
  if (!meter.can_hold(bytes)) meter.raise_if_stopped();
  meter.set_held_elsewhere(bytes);
  std::vector<std::uint32_t> numbers(board.vertex_count(), unsettled);
  work_backwards(board.edges(), meter, [&](std::uint32_t vertex, std::uint32_t last) {
    return settle(numbers, vertex, last);
  });
  meter.raise_if_stopped();
  return numbers;
}

}  // namespace detail

/// Win, loss or draw for a token on each vertex, and how long best play lasts: the winner hurries,
/// and the loser delays.
class graph_table {
 public:
  template <play_convention Play = normal_play>
  explicit graph_table(graph board, Play play = {}, const settings& chosen = {})
      : board_(std::move(board)), misere_(play.is_misere()) {
    // Vertices are settled in the order of their lengths, so a win is decided by its shortest lost
    // option, and a loss by its longest.
    const auto settle = [this](auto& lengths, std::uint32_t vertex, std::uint32_t last) {
      lengths[vertex] = last == vertex ? 0 : lengths[last] + 1;
      return is_lost(lengths[vertex]);
    };
    lengths_ = detail::number_vertices(board_, chosen, settle);
  }

  template <heap_type Vertex>
  verdict operator[](const Vertex& vertex) const {
    const std::uint32_t moves = lengths_[board_.dense_index(vertex)];
    if (moves == detail::unsettled) return verdict::draw;
    return is_lost(moves) ? verdict::loss : verdict::win;
  }

  /// The moves of both players until the end. Empty for a draw.
  template <heap_type Vertex>
  std::optional<std::size_t> length(const Vertex& vertex) const {
    const std::uint32_t moves = lengths_[board_.dense_index(vertex)];
    if (moves == detail::unsettled) return std::nullopt;
    return moves;
  }

  /// The first option that wins soonest, or else keeps the draw, or else loses last. Any move to a
  /// lost vertex keeps a win, but only such moves are sure to reach it. Empty if there is no move.
  template <heap_type Vertex>
  std::optional<std::size_t> best_move(const Vertex& vertex) const {
    const std::uint32_t moves = lengths_[board_.dense_index(vertex)];
    for (const std::uint32_t next : board_.options(vertex)) {
      if (lengths_[next] == (moves == detail::unsettled ? moves : moves - 1)) return next;
    }
    return std::nullopt;
  }

 private:
  /// The length says who moves last.
  bool is_lost(std::uint32_t length) const noexcept { return (length % 2 == 0) != misere_; }

  graph board_;
  bool misere_;
  std::vector<std::uint32_t> lengths_;
};

/// The Grundy value of each vertex. Raises `cycle_error` unless the graph is acyclic.
class graph_nimbers {
 public:
  TAKEAWAY_LAZY
  explicit graph_nimbers(graph board, const settings& chosen = {}) : board_(std::move(board)) {
    detail::option_values options;
    const auto settle = [&](auto& values, std::uint32_t vertex, std::uint32_t /*last*/) {
      for (const std::uint32_t next : board_.edges().from(vertex)) options.insert(values[next]);
      values[vertex] = static_cast<std::uint32_t>(options.take_mex());
      return false;
    };
    values_ = detail::number_vertices(board_, chosen, settle);
    const auto open = std::find(values_.begin(), values_.end(), detail::unsettled);
    if (open != values_.end()) {
      detail::raise(cycle_error(
          detail::joined({"the graph has a cycle that can be reached from vertex ",
                          detail::decimal(open - values_.begin()), ", so play need not end"})));
    }
  }

  template <heap_type Vertex>
  nimber operator[](const Vertex& vertex) const {
    return nimber{values_[board_.dense_index(vertex)]};
  }

 private:
  graph board_;
  std::vector<std::uint32_t> values_;
};

}  // namespace takeaway
