// Every question about a sum of heaps, against a search of the whole game.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "support/brute.hpp"
#include "support/errors.hpp"
#include "takeaway/nim.hpp"

template <class Game>
void check_position(const Game& game, const std::vector<brute::rule>& rules,
                    brute::solver<brute::mixed_heaps>& solver,
                    const std::vector<std::vector<int>>& at) {
  const bool last_loses = game.play().is_misere();
  brute::mixed_heaps whole;
  for (std::size_t term = 0; term < at.size(); ++term) {
    for (const int heap : at[term]) whole.emplace(term, heap);
  }
  std::vector<takeaway::heap_move<int>> legal;
  std::vector<takeaway::heap_move<int>> winning;
  std::size_t index = 0;
  for (std::size_t term = 0; term < at.size(); ++term) {
    for (const int heap : at[term]) {
      for (const brute::option& each : rules[term](heap)) {
        legal.push_back({index, each.take, each.left});
        if (solver.value(brute::replaced(whole, {term, heap}, each.left), last_loses) == 0) {
          winning.push_back(legal.back());
        }
      }
      ++index;
    }
  }
  const int value = solver.value(whole, last_loses);
  REQUIRE((game.outcome(at) == takeaway::outcome::loss) == (value == 0));
  if constexpr (!std::same_as<decltype(game.play()), takeaway::misere_play>) {
    if (!last_loses) REQUIRE(game.grundy(at) == takeaway::nimber{value});
  }
  REQUIRE(game.is_over(at) == legal.empty());
  REQUIRE((game.moves(at) == legal));
  REQUIRE((game.winning_moves(at) == winning));
  REQUIRE((winning.empty() ? !game.winning_move(at) : game.winning_move(at) == winning[0]));
  for (const auto& move : winning)
    REQUIRE(game.outcome(game.after(at, move)) == takeaway::outcome::loss);

  // It accepts the legal moves of the first heap, and no others.
  for (int take = 0; take <= at[0][0]; ++take) {
    const int rest = at[0][0] - take;
    for (int part = 0; part <= rest / 2; ++part) {
      std::vector<int> left{part, rest - part};
      std::erase(left, 0);
      const takeaway::heap_move<int> move{0, take, left};
      REQUIRE(game.is_legal(at, move) ==
              (std::find(legal.begin(), legal.end(), move) != legal.end()));
    }
  }
}

/// For one rule given as a type, on seeded positions of up to `tokens` in all.
template <class Rule, class Play>
void check_rule_type(const Rule& rule, Play play, const brute::rule& definition, int tokens = 18) {
  const takeaway::game game{rule, play};
  auto solver = brute::sum_solver({definition});
  takeaway::rng source{17};
  for (int trial = 0; trial < 12; ++trial) {
    std::vector<std::vector<int>> at(1);
    for (int left = tokens, i = 0; i <= trial % 3; ++i) {
      left -= at[0].emplace_back(brute::draw(source, 0, left));
    }
    check_position(game, {definition}, solver, at);
  }
}

template <class Rule>
void check_both_conventions(const Rule& rule, const brute::rule& definition) {
  check_rule_type(rule, takeaway::any_play(takeaway::normal), definition);
  check_rule_type(rule, takeaway::any_play(takeaway::misere), definition);
}
