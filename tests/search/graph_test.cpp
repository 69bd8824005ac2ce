#include "takeaway/graph.hpp"

#include "support/errors.hpp"
#include "support/token_games.hpp"

namespace graph_test {

namespace ta = takeaway;
using edge_list = std::vector<std::pair<std::size_t, std::size_t>>;

struct solved {
  ta::verdict verdict = ta::verdict::draw;
  std::optional<std::size_t> length;
};

/// Round n finds the vertices from which a player can force the end within n moves.
std::vector<solved> by_rounds(std::size_t count, const edge_list& edges, bool last_loses) {
  std::vector<solved> known(count);
  for (std::size_t round = 0; round <= count; ++round) {
    const std::vector<solved> before = known;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
      std::set<ta::verdict> options;
      for (const auto& [from, to] : edges) {
        if (from == vertex) options.insert(before[to].verdict);
      }
      if (known[vertex].length) continue;
      if (options.empty() ? last_loses : options.contains(ta::verdict::loss)) {
        known[vertex] = {ta::verdict::win, round};
      } else if (!options.contains(ta::verdict::draw)) {
        known[vertex] = {ta::verdict::loss, round};
      }
    }
  }
  return known;
}

TEST_CASE("a graph's verdicts and lengths agree with brute force, and best moves make progress") {
  ta::rng source{3};
  std::set<ta::verdict> seen;
  for (int trial = 0; trial < 300; ++trial) {
    const auto count = static_cast<std::size_t>(brute::draw(source, 1, 12));
    edge_list edges(static_cast<std::size_t>(source.below(2 * count + 1)));
    for (auto& [from, to] : edges) {
      from = static_cast<std::size_t>(source.below(count));
      to = static_cast<std::size_t>(source.below(count));
    }
    const bool last_loses = trial % 2 == 1;
    const ta::graph board{count, edges};
    const ta::graph_table table{board, last_loses ? ta::any_play(ta::misere) : ta::normal};
    const std::vector<solved> expected = by_rounds(count, edges, last_loses);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
      INFO("trial ", trial, " vertex ", vertex);
      seen.insert(table[vertex]);
      REQUIRE(table[vertex] == expected[vertex].verdict);
      REQUIRE(table.length(vertex) == expected[vertex].length);
      const auto next = table.best_move(vertex);
      REQUIRE(next.has_value() == !board.options(vertex).empty());
      if (!next) continue;
      REQUIRE(std::count(edges.begin(), edges.end(), std::pair{vertex, *next}) > 0);
      REQUIRE((table[vertex] == ta::verdict::draw) == (table[*next] == ta::verdict::draw));
      if (table.length(vertex)) REQUIRE(*table.length(*next) + 1 == *table.length(vertex));
    }
  }
  CHECK(seen.size() == 3);
}

TEST_CASE("several tokens on an acyclic graph agree with brute force") {
  using tokens = std::vector<std::uint64_t>;
  ta::rng source{4};
  for (int trial = 0; trial < 20; ++trial) {
    const token_games::descent rule(source, 8);
    std::vector<std::pair<int, int>> edges;
    for (int from = 0; from < 8; ++from) {
      rule.for_each_option(from, [&](int to) { edges.emplace_back(from, to); });
    }
    brute::solver<tokens> solver([&](const tokens& at) {
      std::vector<tokens> found;
      for (std::size_t i = 0; i < at.size(); ++i) {
        for (const int to : rule.options[static_cast<std::size_t>(at[i])]) {
          found.emplace_back(at)[i] = static_cast<std::uint64_t>(to);
        }
      }
      return found;
    });
    const ta::graph board{8, edges};
    const ta::game token{board, ta::any_play()};
    for (std::uint64_t vertex = 0; vertex < 8; ++vertex) {
      REQUIRE(token.grundy(vertex) == ta::nimber{solver.value({vertex}, false)});
    }
    const bool last_loses = trial % 2 == 1;
    const ta::game game{board, last_loses ? ta::any_play(ta::misere) : ta::normal};
    for (int turn = 0; turn < 10; ++turn) {
      const tokens at{source.below(8), source.below(8), source.below(8)};
      REQUIRE((game.outcome(at) == ta::outcome::loss) == (solver.value(at, last_loses) == 0));
      const auto move = game.winning_move(at);
      REQUIRE(move.has_value() == (game.outcome(at) == ta::outcome::win && !game.is_over(at)));
      if (move) REQUIRE(solver.value(game.after(at, *move), last_loses) == 0);
    }
  }
}

TEST_CASE("a win on a graph with a cycle is the move that ends") {
  const ta::graph board{3, {{0, 1}, {0, 2}, {1, 0}}};
  const ta::graph_table table{board};
  CHECK((table[0] == ta::verdict::win && table[1] == ta::verdict::loss));
  CHECK(table.best_move(0) == 2);
  CHECK_ERROR(ta::cycle_error, "cycle", ta::game(board, ta::any_play()).grundy(0U));
}

TEST_CASE("a graph names bad input, and keeps to its limits") {
  const ta::graph pair{2, {{1, 0}}};
  CHECK_ERROR(ta::input_error, "no vertex 2 among 2", ta::graph(2, {{0, 2}}));
  CHECK_ERROR(ta::input_error, "no vertex -1", ta::graph_table{pair}[-1]);
  CHECK_ERROR(ta::input_error, "no vertex 4294967296", ta::graph_table{pair}.length(1LL << 32));
  CHECK_ERROR(ta::input_error, "no vertex 7", ta::game(pair, ta::any_play()).outcome(7U));
  CHECK_ERROR(ta::input_error, "cannot be negative", ta::graph(-1, edge_list{}));
  CHECK_ERROR(ta::limit_error, "memory", ta::graph(2'000'000'000, edge_list{}));
  const ta::graph empty{1000, edge_list{}};
  CHECK_ERROR(ta::limit_error, "memory", ta::graph_table(empty, ta::normal, {.max_bytes = 8000}));
  CHECK_ERROR(ta::limit_error, "work", ta::graph_table(empty, ta::normal, {.max_work = 5000}));
  CHECK(ta::graph(0, edge_list{}).vertex_count() == 0);
}

}  // namespace graph_test
