#include "../../examples/chomp.hpp"
#include "../../examples/cram.hpp"
#include "conformance/reference.hpp"

namespace own_games_test {

using reference::row;

int side(const std::string& text) { return std::stoi(text); }

/// The row lists the values of single heads. `head(n)` is the n-th.
template <class Rule, class Head>
const char* check_heads(const Rule& rule, const row& line, std::size_t most, Head head) {
  const ta::game game{rule};
  const reference::numbers values = reference::numbers_in(line[3]);
  for (std::size_t i = 0; i < std::min(values.size(), most); ++i) {
    CHECK(game.grundy({head(i + 1)}).value() == values[i]);
  }
  return reference::checked;
}

TEST_SUITE("conformance") {
  TEST_CASE("Cram has the known misère values") {
    reference::for_each_row("reference/misere_reach.tsv", [](const row& line) -> const char* {
      if (line[0] != "cram") return "not Cram";
      const row sides = reference::split(line[2], "x");
      const int rows = side(sides[1]);
      const int columns = side(sides[0]);
      if (rows * columns > 30 && !reference::is_long_run()) return reference::too_long;
      const cram rule(rows, columns);
      const ta::game game{rule, ta::misere, {.max_work = ta::unlimited}};
      CHECK(ta::misere_value_of(game, rule.empty_board()) == reference::number(line[3]));
      return reference::checked;
    });
  }

  TEST_CASE("Cram has the published values and misère outcomes") {
    reference::for_each_row("reference/cram.tsv", [](const row& line) -> const char* {
      if (line[0] == "rows") return "the header";
      const int rows = side(line[1]);
      const int columns = side(line[0]);
      if (!cram::fits(rows, columns)) return "too large for the example's 64 bits";
      if (rows * columns > (reference::is_long_run() ? 40 : 24)) return reference::too_long;
      const cram rule(rows, columns);
      const ta::game normal{rule, ta::any_play{}};
      CHECK(normal.grundy(rule.empty_board()).value() == reference::number(line[2]));
      if (line[6] != "-" && rows * columns <= (reference::is_long_run() ? 28 : 16)) {
        const ta::game misere{rule, ta::any_play{ta::misere}};
        CHECK((misere.outcome(rule.empty_board()) == ta::outcome::win) == (line[6] == "win"));
      }
      return reference::checked;
    });
  }

  TEST_CASE("Chomp has the recorded values and winning bites") {
    const ta::game game{chomp{}, ta::normal, {.max_work = ta::unlimited}};
    reference::for_each_row("reference/chomp.tsv", [&](const row& line) -> const char* {
      if (line[0] == "rows") return "the header";
      if (side(line[0]) + side(line[1]) > (reference::is_long_run() ? 24 : 14)) {
        return reference::too_long;
      }
      const chomp::state bar = chomp::bar(side(line[0]), side(line[1]));
      CHECK(game.grundy(bar).value() == reference::number(line[2]));
      row bites;
      for (const chomp::bite bite : game.winning_moves(bar)) {
        bites.push_back(std::to_string(bite.row) + ',' + std::to_string(bite.column));
      }
      const row expected = line[3] == "-" ? row{} : reference::split(line[3], " ");
      CHECK(std::is_permutation(bites.begin(), bites.end(), expected.begin(), expected.end()));
      return reference::checked;
    });
  }

  TEST_CASE("the coin-turning games have the published values") {
    namespace coins = ta::coins;
    reference::for_each_row("reference/coin_turning.tsv", [](const row& line) -> const char* {
      const auto in_row = [&](const auto& rule, std::size_t most = 100) {
        return check_heads(rule, line, reference::is_long_run() ? 100 : most,
                           [](std::uint64_t coin) { return coin; });
      };
      const auto in_grid = [&](const auto& rows, const auto& columns) {
        return check_heads(coins::product{rows, columns}, line, 100, [&](std::uint64_t column) {
          return std::pair{reference::number(line[2]), column};
        });
      };
      const std::string& name = line[0];
      if (name == "Turning Turtles") return in_row(coins::turning_turtles{});
      if (name == "Twins") return in_row(coins::twins{});
      if (name == "Mock Turtles") return in_row(coins::mock_turtles{});
      if (name == "Triplets") return in_row(coins::triplets{});
      if (name == "Ruler") return in_row(coins::ruler{});
      if (name == "Turnips") return in_row(coins::turnips{});
      if (name == "Grunt") return in_row(coins::grunt{});
      if (name == "Moebius") return in_row(coins::moebius{}, 22);
      if (name == "Mogul") return in_row(coins::mogul{}, 16);
      if (name == "Moidores") return in_row(coins::moidores{}, 15);
      if (name == "Turning Corners") return in_grid(coins::twins{}, coins::twins{});
      if (name == "Rugs") return in_grid(coins::ruler{}, coins::ruler{});
      if (name == "Turnips by Grunt") return in_grid(coins::turnips{}, coins::grunt{});
      if (name == "Mock Turtles squared") {
        return in_grid(coins::mock_turtles{}, coins::mock_turtles{});
      }
      REQUIRE(name == "game");
      return "the header";
    });
  }
}

}  // namespace own_games_test
