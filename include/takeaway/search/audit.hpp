// What the checks of a user's facts share, for rules on coins, states and whole positions.
//
// A fact is there to spare a listing of moves, and a check makes that listing. So checks have an
// allowance of their own, and never cause a refusal. It is ample at first, and then comes back by a
// little with each question.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "takeaway/base/errors.hpp"
#include "takeaway/search/move_search.hpp"

namespace takeaway::detail {

/// A rule may loop up to a number in its position and list next to nothing, which no meter sees. So
/// where a fact gives the answer, a position with a larger number is not listed.
inline constexpr std::uint64_t largest_listed_number = 1 << 20;

/// The most for a check of the moves of one position: some thousands of them.
inline constexpr std::uint64_t listing_steps = 500'000;

/// A state as an error shows it.
template <class T>
std::string shown(const T& state) {
  std::string text;
  const auto add = [&text](const auto& member) {
    if (text.size() < 60) text.append(text.empty() ? "" : ", ").append(shown(member));
  };
  if constexpr (heap_type<T>) {
    return short_decimal(state);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return in_quotes(state);
  } else if constexpr (iterable<T>) {
    for (const auto& element : state) add(element);
  } else if constexpr (tuple_like<T> && !std::is_default_constructible_v<std::hash<T>>) {
    for_each_member(state, add);
  } else {
    return "a state";
  }
  return joined({"{", text, text.size() < 60 ? "}" : ", ...}"});
}

/// A `State` is what a walk goes through, and also names a check that need be made only once.
template <class State>
class audit {
 public:
  /// `walk_steps` is the most for one walk. An error calls a state by `noun`, if there is one.
  explicit audit(std::uint64_t walk_steps, const char* noun = "") noexcept
      : walk_steps_(walk_steps), noun_(noun) {}

  /// For each question. A wrong fact may have spoilt what a game remembers, so it stays an error.
  void begin() {
    if (wrong_fact_ != nullptr) reject_fact(wrong_fact_, where_);
    left_ += 100;
  }

  /// Calls `task(own budget)`, and returns whether it finished within `most` steps.
  bool spend(budget& meter, function_ref<void(budget&)> task, std::uint64_t most = listing_steps) {
    if (left_ < most || meter.stopped()) return false;
    budget own(meter.settings(), most, meter.book());
    task(own);
    left_ -= (std::min)(left_, own.work_done());
    return !own.stopped();
  }

  /// Likewise, but a task with this `key` is run only once.
  bool spend_once(const State& key, budget& meter, function_ref<void(budget&)> task) {
    if (const std::uint32_t* finished = done_.find(key)) return *finished != 0;
    return spend(meter, [&](budget& own) {
      task(own);
      if (is_large(done_, own)) done_ = {};
      static_cast<void>(done_.store(key, own.stopped() ? 0 : 1, own));
    });
  }

  bool has_run(const State& key) const { return done_.find(key) != nullptr; }

  /// What was found means nothing if `meter` has stopped.
  void expect(bool agrees, const char* fact, const auto& where, const budget& meter) {
    if (agrees || meter.stopped()) return;
    wrong_fact_ = fact;
    where_ = joined({noun_, shown(where)});
    reject_fact(fact, where_);
  }

  /// For a fact that gives some of the moves. `owed(budget, visit)` lists those by trying them all,
  /// and `given(budget, visit)` must list the same, in any order.
  template <class Move>
  void compare_moves(const State& key, const auto& owed, const auto& given, const char* fact,
                     const auto& where, budget& meter) {
    spend_once(key, meter, [&](budget& own) {
      std::vector<Move> left;
      owed(own, [&](const Move& move) {
        left.push_back(move);
        return true;
      });
      if (own.stopped()) return;
      given(own, [&](const Move& move) {
        expect(std::erase(left, move) != 0, fact, where, own);
        return own.charge(4 * std::uint64_t{left.size()});
      });
      expect(left.empty(), fact, where, own);
    });
  }

  /// A walk solves the positions that can follow one by their moves alone. That covers a small game
  /// whole, with any cycle in it, and some of the endgames of a large one. `solve(own budget)` does
  /// that with `search()`, and `test(position, own budget)` is then called for all that it solved.
  /// The steps for a walk halve each time that they are not enough.
  void walk(budget& meter, function_ref<void(budget&)> solve,
            function_ref<void(const State&, budget&)> test) {
    constexpr std::uint64_t fewest_steps = 4000;
    if (walk_steps_ < fewest_steps || meter.stopped()) return;
    const auto& solved = search_.solved();
    const std::size_t first = solved.size();
    const bool is_solved = spend(meter, solve, walk_steps_);
    const auto test_all = [&](budget& own) {
      for (std::size_t i = first; i < solved.size() && !own.stopped(); ++i) {
        test(State(solved[i].at), own);
      }
    };
    spend(meter, test_all, 4 * walk_steps_);
    if (!is_solved) walk_steps_ /= 2;
    if (!is_solved || is_large(solved, meter)) search_ = {};
  }

  move_search<State>& search() noexcept { return search_; }

  /// A table that only serves the checks starts afresh once it has a small share of the memory.
  static bool is_large(const auto& table, const budget& meter) noexcept {
    return table.bytes() > meter.settings().max_bytes / 32;
  }

 private:
  memo_table<State, std::uint32_t> done_;
  move_search<State> search_;
  std::uint64_t left_ = 300'000'000;
  std::uint64_t walk_steps_ = 0;
  const char* noun_ = "";
  const char* wrong_fact_ = nullptr;
  std::string where_;
};

}  // namespace takeaway::detail
