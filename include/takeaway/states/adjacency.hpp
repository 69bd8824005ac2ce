// The edges of a directed graph, grouped by the vertex that they leave, in two flat arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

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

}  // namespace takeaway::detail
