// A directed graph as a rule on states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"

namespace takeaway {
namespace detail {

/// The edges of a directed graph, grouped by the vertex that they leave, in two flat arrays.
class adjacency {
 public:
  /// Numbers both vertices and edges.
  using index = std::uint32_t;

  static constexpr std::uint64_t bytes_for(std::uint64_t vertices, std::uint64_t edges) noexcept {
    return sizeof(index) * (vertices + 2 + edges);
  }

  /// Two passes, each of which may miss the cache.
  static constexpr std::uint64_t price_for(std::uint64_t vertices, std::uint64_t edges) noexcept {
    return 2 * vertices + 12 * edges;
  }

  /// `for_each_edge(visit)` calls `visit(from, to)`, and is called twice. The order is kept.
  template <class ForEachEdge>
  adjacency(std::size_t vertices, ForEachEdge for_each_edge) : starts_(vertices + 2) {
    // A counting sort. Each start is made one place late, and filling moves it to its own.
    for_each_edge([&](index from, index /*to*/) { ++starts_[std::size_t{from} + 2]; });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    ends_.resize(starts_.back());
    for_each_edge([&](index from, index to) { ends_[starts_[std::size_t{from} + 1]++] = to; });
    starts_.pop_back();
  }

  index vertex_count() const noexcept { return static_cast<index>(starts_.size() - 1); }
  index edge_count() const noexcept { return starts_.back(); }

  std::span<const index> from(index vertex) const noexcept {
    return {ends_.data() + starts_[vertex], ends_.data() + starts_[vertex + 1]};
  }

 private:
  std::vector<index> starts_;
  std::vector<index> ends_;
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
    if (!meter.can_hold(detail::adjacency::bytes_for(vertices, count)) ||
        !meter.charge(detail::adjacency::price_for(vertices, count))) {
      meter.raise_if_stopped();
    }
    edges_ = std::make_shared<const detail::adjacency>(vertices, [&](auto visit) {
      for (const auto& [from, to] : edges) visit(static_cast<index>(from), static_cast<index>(to));
    });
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

  const detail::adjacency& edges() const noexcept { return *edges_; }

 private:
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

  std::shared_ptr<const detail::adjacency> edges_;
};

}  // namespace takeaway
