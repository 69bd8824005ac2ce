// Searches: Cram, Chomp, cutting rectangles, turning coins, and misère play past the quotient.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "../examples/chomp.hpp"
#include "../examples/cram.hpp"
#include "takeaway/coin_turning.hpp"
#include "takeaway/misere.hpp"
#include "takeaway/octal.hpp"
#include "takeaway/state_rule.hpp"
#include "timing.hpp"

namespace {

namespace ta = takeaway;
using benchmark::kMicrosecond;
using benchmark::kMillisecond;

/// Counts the states whose options the search lists, and no check does.
template <class Rule>
struct counted : Rule {
  using trusted_rule = counted;

  std::uint64_t* listed;

  void for_each_option(typename Rule::state at, auto visit) const {
    ++*listed;
    Rule::for_each_option(at, visit);
  }
};

/// Cram as a rule that has parts and no other fact.
struct cram_in_parts {
  using state = cram::state;
  cram rule;

  void for_each_option(state board, auto visit) const { rule.for_each_option(board, visit); }
  void for_each_part(state board, auto visit) const {
    rule.for_each_part(board, [&](state region) { visit(rule.canonical(region)); });
  }
};

template <class Rule>
void time_search(const std::string& name, const Rule& rule, typename Rule::state start) {
  const auto loop = [=](benchmark::State& state) {
    while (state.KeepRunning()) {
      std::uint64_t listed = 0;
      const ta::game game{counted<Rule>{rule, &listed}, ta::normal, {.max_work = ta::unlimited}};
      state.counters["value"] = static_cast<double>(game.grundy(start).value());
      state.counters["states"] = static_cast<double>(listed);
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), loop)->Unit(kMillisecond)->UseRealTime();
}

void add_boards() {
  for (const auto& [columns, rows] : {std::pair{5, 6}, {5, 7}, {5, 8}, {5, 9}}) {
    const cram rule(rows, columns);
    time_search((rows * columns > 40 ? "long/cram/" : "cram/") + std::to_string(columns) + 'x' +
                    std::to_string(rows),
                rule, rule.empty_board());
  }
  time_search("cram/parts_alone/5x6", cram_in_parts{cram(6, 5)}, cram(6, 5).empty_board());
  time_search("chomp/10x10", chomp{}, chomp::bar(10, 10));
  time_search("chomp/12x12", chomp{}, chomp::bar(12, 12));
}

void add_misere() {
  const ta::settings raised{.max_work = ta::unlimited, .max_bytes = std::uint64_t{2} << 30};
  const auto time_heaps = [=](const std::string& name, const ta::octal& rule, int last) {
    time_it(name + "_to_" + std::to_string(last), kMillisecond, [=] {
      const ta::game game{rule, ta::misere, raised};
      int lost = 0;
      for (int heap = 0; heap <= last; ++heap)
        lost += game.outcome({heap}) == ta::outcome::loss ? 1 : 0;
      return lost;
    });
  };
  time_heaps("misere/0.07", ta::octal{"0.07"}, 100);
  time_heaps("long/misere/0.07", ta::octal{"0.07"}, 190);
  time_heaps("long/misere/grundy", ta::grundys_game{}, 190);
  for (const auto& [columns, rows] : {std::pair{5, 7}, {5, 8}, {6, 7}, {3, 16}}) {
    const std::string size = std::to_string(columns) + 'x' + std::to_string(rows);
    const cram rule(rows, columns);
    time_it((size == "5x7" ? "misere/cram/" : "long/misere/cram/") + size, kMillisecond, [=] {
      return ta::misere_value_of(ta::game{rule, ta::misere, raised}, rule.empty_board());
    });
  }
}

constexpr std::size_t longest_side = 200;

struct cut_rectangle {
  using state = std::pair<std::size_t, std::size_t>;

  void for_each_option(state sheet, auto visit) const {
    const auto [w, h] = sheet;
    for (std::size_t cut = 2; 2 * cut <= w; ++cut) visit({cut, h}, {w - cut, h});
    for (std::size_t cut = 2; 2 * cut <= h; ++cut) visit({w, cut}, {w, h - cut});
  }

  static std::size_t dense_index(state sheet) {
    return sheet.first * (longest_side + 1) + sheet.second;
  }
};

std::uint64_t rectangles_by_library() {
  const ta::game game{cut_rectangle{}};
  std::uint64_t total = 0;
  for (std::size_t w = 2; w <= longest_side; ++w) {
    for (std::size_t h = 2; h <= longest_side; ++h) total += game.grundy({w, h}).value();
  }
  return total;
}

std::uint64_t rectangles_by_hand() {
  std::vector<std::array<unsigned, longest_side + 1>> value(longest_side + 1);
  std::array<unsigned, 512> seen_in{};
  std::uint64_t total = 0;
  unsigned round = 0;
  for (std::size_t w = 2; w <= longest_side; ++w) {
    for (std::size_t h = 2; h <= longest_side; ++h) {
      ++round;
      for (std::size_t i = 2; 2 * i <= w; ++i) seen_in[value[i][h] ^ value[w - i][h]] = round;
      for (std::size_t i = 2; 2 * i <= h; ++i) seen_in[value[w][i] ^ value[w][h - i]] = round;
      while (seen_in[value[w][h]] == round) ++value[w][h];
      total += value[w][h];
    }
  }
  return total;
}

bool add_own_games() {
  add_boards();
  add_misere();
  time_it("rectangles/library", kMillisecond, rectangles_by_library);
  time_it("rectangles/by_hand", kMillisecond, rectangles_by_hand);
  time_it("coins/grunt/5000", kMillisecond,
          [] { return ta::game{ta::coins::grunt{}}.winning_move({4999, 5000}); });
  time_it("coins/corners/10^18", kMicrosecond, [] {
    const ta::game corners{ta::coins::product{ta::coins::twins{}, ta::coins::twins{}}};
    return corners.winning_move({{5, 9}, {999'999'999'999'999'999, 1'000'000'000'000'000'000}});
  });
  return true;
}

[[maybe_unused]] const bool own_games_added = add_own_games();

}  // namespace
