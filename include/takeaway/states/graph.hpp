// Games on a directed graph: as a rule on states, and as a table that cycles do no harm.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>

#include "takeaway/base/handles.hpp"
#include "takeaway/base/ledger.hpp"
#include "takeaway/base/play.hpp"

namespace takeaway {
namespace detail {

/// The edges of a directed graph, grouped by the vertex that they leave, in two flat arrays.
class adjacency {
 public:
  /// Numbers both vertices and edges.
  using index = std::uint32_t;

  /// `for_each_edge(visit)` calls `visit(from, to)`, and is called twice. The order is kept. Raises
  /// `limit_error`.
  template <class ForEachEdge>
  adjacency(std::size_t vertices, std::uint64_t edges, ForEachEdge for_each_edge, budget& meter) {
    // Two passes, each of which may miss the cache.
    if (!starts_.resize(std::uint64_t{vertices} + 2, meter) || !ends_.resize(edges, meter) ||
        !meter.charge(2 * std::uint64_t{vertices} + 12 * edges)) {
      meter.raise_if_stopped();
    }
    // A counting sort. Each start is made one place late, and filling moves it to its own.
    for_each_edge([&](index from, index /*to*/) { ++starts_[std::size_t{from} + 2]; });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    for_each_edge([&](index from, index to) { ends_[starts_[std::size_t{from} + 1]++] = to; });
    starts_.pop_back();
  }

  index vertex_count() const noexcept { return static_cast<index>(starts_.size() - 1); }
  index edge_count() const noexcept { return starts_.back(); }

  std::span<const index> from(index vertex) const noexcept {
    return {ends_.data() + starts_[vertex], ends_.data() + starts_[vertex + 1]};
  }

 private:
  counted_array<index> starts_;
  counted_array<index> ends_;
};

}  // namespace detail

/// A token moves along the edges of a directed graph, whose vertices are numbered from 0.
///
/// `graph_table` solves any graph. Where no cycle can be reached, a graph is also a rule for
/// `game`, whose position is a vertex or a range of them, one for each token. Copies share their
/// edges.
class graph {
 public:
  using state = std::uint64_t;
  using trusted_rule = graph;

  /// `edges` is a range of pairs of integers, from and to. There may be up to 2^31 - 1 of each.
  template <heap_type Count,
            class Edges = std::initializer_list<std::pair<std::int64_t, std::int64_t>>>
  graph(const Count& vertex_count, const Edges& edges, const settings& chosen = {}) {
    const auto vertices = static_cast<std::size_t>(
        detail::checked_cast<std::int32_t>(vertex_count, "a number of vertices"));
    std::uint64_t count = 0;
    for (const auto& [from, to] : edges) {
      check_vertex(from, vertices);
      check_vertex(to, vertices);
      ++count;
    }
    detail::checked_cast<std::int32_t>(count, "a number of edges");
    budget meter(chosen);
    const auto for_each_edge = [&](auto visit) {
      for (const auto& [from, to] : edges) visit(static_cast<index>(from), static_cast<index>(to));
    };
    edges_ = decltype(edges_)::make(vertices, count, for_each_edge, meter);
  }

  std::size_t vertex_count() const noexcept { return edges_->vertex_count(); }
  std::size_t edge_count() const noexcept { return edges_->edge_count(); }

  /// Where the edges from `vertex` lead, in the order in which they were given.
  template <heap_type Vertex>
  std::span<const std::uint32_t> options(const Vertex& vertex) const {
    return edges_->from(dense_index(vertex));
  }

  template <class Visit>
  void for_each_option(state vertex, Visit&& visit) const {
    for (const index next : options(vertex)) visit(state{next});
  }

  template <heap_type Vertex>
  std::uint32_t dense_index(const Vertex& vertex) const {
    check_vertex(vertex, vertex_count());
    return static_cast<index>(vertex);
  }

 private:
  friend class graph_table;
  using index = detail::adjacency::index;

  template <heap_type Vertex>
  static void check_vertex(const Vertex& vertex, std::size_t count) {
    if (detail::is_negative(vertex) || detail::clamped(vertex) >= count) reject(vertex, count);
  }

  template <heap_type Vertex>
  [[noreturn]] TAKEAWAY_COLD static void reject(const Vertex& vertex, std::size_t count) {
    detail::raise(input_error(
        detail::joined({"there is no vertex ", detail::short_decimal(vertex), " among ",
                        detail::decimal(count), " vertices, which are numbered from 0"})));
  }

  detail::shared<const detail::adjacency> edges_;
};

/// With best play, for the player to move, in a game that need not end.
enum class verdict { loss, win, draw };

/// Win, loss or draw for a token on each vertex, and how long best play lasts: the winner hurries,
/// and the loser delays. It is immutable, and so safe to share between threads.
class graph_table {
 public:
  template <play_convention Play = normal_play>
  explicit graph_table(graph board, Play play = {}, const settings& chosen = {})
      : board_(std::move(board)), misere_(play.is_misere()) {
    solve(*board_.edges_, budget(chosen));
  }

  template <heap_type Vertex>
  verdict operator[](const Vertex& vertex) const {
    const std::uint32_t moves = (*lengths_)[board_.dense_index(vertex)];
    if (moves == endless) return verdict::draw;
    return is_lost_after(moves) ? verdict::loss : verdict::win;
  }

  /// The moves of both players until the end. Empty for a draw.
  template <heap_type Vertex>
  std::optional<std::size_t> length(const Vertex& vertex) const {
    const std::uint32_t moves = (*lengths_)[board_.dense_index(vertex)];
    if (moves == endless) return std::nullopt;
    return moves;
  }

  /// The first option that wins soonest, or else keeps the draw, or else loses last. Any move to a
  /// lost vertex keeps a win, but only such moves are sure to reach it. Empty if there is no move.
  template <heap_type Vertex>
  std::optional<std::size_t> best_move(const Vertex& vertex) const {
    const std::uint32_t moves = (*lengths_)[board_.dense_index(vertex)];
    for (const std::uint32_t next : board_.options(vertex)) {
      if ((*lengths_)[next] == (moves == endless ? moves : moves - 1)) return next;
    }
    return std::nullopt;
  }

 private:
  using index = detail::adjacency::index;
  using array = detail::counted_array<std::uint32_t>;

  static constexpr std::uint32_t endless = ~std::uint32_t{0};

  /// The length of best play says who moves last.
  bool is_lost_after(std::uint32_t moves) const noexcept { return (moves % 2 == 0) != misere_; }

  /// Retrograde analysis, backwards from the vertices that have no move, in time that is in
  /// proportion to the edges. A vertex is won as soon as one option is lost, and lost once all are
  /// won. Vertices are settled in the order of their lengths, so a win goes by its shortest lost
  /// option, and a loss by its longest.
  TAKEAWAY_LAZY
  void solve(const detail::adjacency& edges, budget meter) {
    constexpr std::uint64_t price_of_vertex = 15;
    constexpr std::uint64_t price_of_edge = 6;
    const index count = edges.vertex_count();
    array lengths;
    array open_options;  // 0 once the vertex is settled
    array queue;
    for (array* each : {&lengths, &open_options, &queue}) {
      if (!each->resize(count, meter)) meter.raise_if_stopped();
    }
    const auto for_each_reversed = [&](auto visit) {
      for (index from = 0; from < count; ++from) {
        for (const index to : edges.from(from)) visit(to, from);
      }
    };
    const detail::adjacency reversed(count, edges.edge_count(), for_each_reversed, meter);

    std::size_t settled = 0;
    for (index vertex = 0; vertex < count; ++vertex) {
      open_options[vertex] = static_cast<index>(edges.from(vertex).size());
      lengths[vertex] = open_options[vertex] == 0 ? 0 : endless;
      if (open_options[vertex] == 0) queue[settled++] = vertex;
    }
    for (std::size_t done = 0; done < settled; ++done) {
      const std::uint32_t moves = lengths[queue[done]];
      const auto before = reversed.from(queue[done]);
      if (!meter.charge(price_of_vertex + price_of_edge * before.size())) meter.raise_if_stopped();
      for (const index from : before) {
        if (open_options[from] == 0) continue;
        open_options[from] = is_lost_after(moves) ? 0 : open_options[from] - 1;
        if (open_options[from] != 0) continue;
        lengths[from] = moves + 1;
        queue[settled++] = from;
      }
    }
    lengths_ = detail::shared<const array>::make(std::move(lengths));
  }

  graph board_;
  bool misere_;
  detail::shared<const array> lengths_;
};

}  // namespace takeaway
