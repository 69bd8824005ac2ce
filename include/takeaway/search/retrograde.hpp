// Retrograde analysis: a graph is solved backwards from the vertices that have no move, so cycles
// do no harm. It takes time in proportion to the edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/core/adjacency.hpp"

namespace takeaway::detail {

/// Calls `settle(vertex, last)` for each vertex that the ends decide, in the order of the distance
/// from them. `last` is the option that decided it, or the vertex itself if it has none. If
/// `settle` returns true, that decides every vertex that can move there. Any other waits for all
/// its options. Nothing is called once the meter has stopped.
template <class Settle>
void work_backwards(const adjacency& edges, budget& meter, Settle settle) {
  using index = adjacency::index;
  constexpr std::uint64_t price_of_vertex = 15;
  constexpr std::uint64_t price_of_edge = 6;
  const index count = edges.vertex_count();
  const std::uint64_t bytes =
      adjacency::bytes_for(count, edges.edge_count()) + std::uint64_t{count} * 2 * sizeof(index);
  if (!meter.can_hold(bytes) || !meter.charge(adjacency::price_for(count, edges.edge_count()))) {
    return;
  }
  const adjacency reversed(count, [&](auto visit) {
    for (index from = 0; from < count; ++from) {
      for (const index to : edges.from(from)) visit(to, from);
    }
  });

  // The queue holds each settled vertex, doubled, plus 1 if it decides those before it.
  std::vector<index> queue;
  queue.reserve(count);
  std::vector<index> open_options(count);
  const auto enqueue = [&](index vertex, index last) {
    open_options[vertex] = 0;
    queue.push_back(2 * vertex + (settle(vertex, last) ? 1U : 0U));
  };
  for (index vertex = 0; vertex < count; ++vertex) {
    open_options[vertex] = static_cast<index>(edges.from(vertex).size());
    if (open_options[vertex] == 0) enqueue(vertex, vertex);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const index vertex = queue[next] / 2;
    const bool decides = queue[next] % 2 != 0;
    const auto before = reversed.from(vertex);
    if (!meter.charge(price_of_vertex + price_of_edge * before.size())) return;
    for (const index from : before) {
      if (open_options[from] != 0 && (decides || --open_options[from] == 0)) enqueue(from, vertex);
    }
  }
}

}  // namespace takeaway::detail
