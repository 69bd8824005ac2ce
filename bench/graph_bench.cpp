// Graphs of 200,000 vertices and a million edges, beside the loops that one would write by hand.
// Both start from the list of edges.
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "takeaway/graph.hpp"

namespace graph_bench {

namespace ta = takeaway;
using vertex = std::uint32_t;
using edge_list = std::vector<std::pair<vertex, vertex>>;

constexpr vertex vertices = 200'000;

/// In random order. If acyclic, each leads to a lower vertex. If not, a tenth of the vertices are
/// ends.
const edge_list& random_edges(bool acyclic) {
  const auto make = [](bool downwards) {
    ta::rng source{1};
    edge_list edges;
    while (edges.size() < 1'000'000) {
      const auto from = static_cast<vertex>(source.below(vertices));
      const auto to = static_cast<vertex>(source.below(vertices));
      if (downwards ? to < from : from % 10 != 0) edges.emplace_back(from, to);
    }
    return edges;
  };
  static const edge_list with_cycles = make(false);
  static const edge_list without = make(true);
  return acyclic ? without : with_cycles;
}

/// One end of each edge, grouped by the other.
struct grouped {
  std::vector<vertex> starts = std::vector<vertex>(vertices + 1);
  std::vector<vertex> ends;

  grouped(const edge_list& edges, bool reversed) : ends(edges.size()) {
    for (const auto& [from, to] : edges) ++starts[reversed ? to : from];
    for (vertex each = 0; each < vertices; ++each) starts[each + 1] += starts[each];
    for (const auto& [from, to] : edges)
      ends[--starts[reversed ? to : from]] = reversed ? from : to;
  }
};

std::size_t lengths_by_hand(const edge_list& edges) {
  const grouped before(edges, true);
  std::vector<vertex> open(vertices);
  std::vector<vertex> lengths(vertices);
  std::vector<vertex> queue;
  for (const auto& edge : edges) ++open[edge.first];
  for (vertex each = 0; each < vertices; ++each) {
    if (open[each] == 0) queue.push_back(each);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const vertex to = queue[next];
    for (vertex i = before.starts[to]; i < before.starts[to + 1]; ++i) {
      const vertex from = before.ends[i];
      if (open[from] == 0) continue;
      --open[from];
      if (lengths[to] % 2 == 1 && open[from] != 0) continue;
      open[from] = 0;
      lengths[from] = lengths[to] + 1;
      queue.push_back(from);
    }
  }
  return lengths[vertices - 1];
}

/// It is told that the vertices are in topological order, which the library has to find.
std::uint64_t nimbers_by_hand(const edge_list& edges) {
  const grouped after(edges, false);
  std::vector<vertex> values(vertices);
  std::vector<vertex> seen_at(vertices + 1);
  for (vertex from = 0; from < vertices; ++from) {
    for (vertex i = after.starts[from]; i < after.starts[from + 1]; ++i) {
      seen_at[values[after.ends[i]]] = from + 1;
    }
    while (seen_at[values[from]] == from + 1) ++values[from];
  }
  return values[vertices - 1];
}

/// The memoised recursion that needs no order. No value here reaches 64.
struct nimbers_by_recursion {
  grouped after;
  std::vector<int> values = std::vector<int>(vertices, -1);

  int of(vertex from) {
    if (values[from] >= 0) return values[from];
    std::uint64_t seen = 0;
    for (vertex i = after.starts[from]; i < after.starts[from + 1]; ++i) {
      seen |= std::uint64_t{1} << of(after.ends[i]);
    }
    return values[from] = std::countr_one(seen);
  }
};

bool add_all() {
  const auto time = [](const char* name, bool acyclic, auto solve) {
    benchmark::RegisterBenchmark(name, [=](benchmark::State& state) {
      const edge_list& edges = random_edges(acyclic);
      while (state.KeepRunning()) benchmark::DoNotOptimize(solve(edges));
    })->Unit(benchmark::kMillisecond);
  };
  time("graph/cycles/by_hand", false, lengths_by_hand);
  time("graph/cycles/library", false, [](const edge_list& edges) {
    return ta::graph_table{ta::graph{vertices, edges}}.length(vertices - 1);
  });
  time("graph/nimbers/by_hand", true, nimbers_by_hand);
  time("graph/nimbers/library", true, [](const edge_list& edges) {
    const ta::game token{ta::graph{vertices, edges}};
    ta::nimber last;
    for (vertex each = 0; each < vertices; ++each) last = token.grundy(each);
    return last;
  });
  time("graph/nimbers_downwards/by_hand", true, [](const edge_list& edges) {
    nimbers_by_recursion values{{edges, false}};
    int last = 0;
    for (vertex each = vertices; each-- > 0;) last = values.of(each);
    return last;
  });
  time("graph/nimbers_downwards/library", true, [](const edge_list& edges) {
    const ta::game token{ta::graph{vertices, edges}};
    ta::nimber last;
    for (vertex each = vertices; each-- > 0;) last = token.grundy(each);
    return last;
  });
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace graph_bench
