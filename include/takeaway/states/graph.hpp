#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>

#include "takeaway/states/adjacency.hpp"

namespace takeaway {

/// A token moves along the edges of a directed graph, whose vertices are numbered from 0.
///
/// `graph_table` solves any graph. Where no cycle can be reached, a graph is also a rule for
/// `game`, whose position is a vertex or a range of them, one for each token. Copies share their
/// edges.
class graph {
 public:
  using state = std::uint64_t;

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
