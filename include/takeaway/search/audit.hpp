// What the checks of a user's facts share, for rules on coins, states and whole positions.
//
// A fact is there to spare a listing of moves, and a check makes that listing. So checks have an
// allowance of their own, and never cause a refusal. It is ample at first, and then comes back by a
// little with each question.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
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

/// A `Key` names a check that need be made only once.
template <class Key>
class audit {
 public:
  /// For each question. A wrong fact may have spoilt what a game remembers, so it stays an error.
  void begin() {
    if (wrong_fact_ != nullptr) reject_fact(wrong_fact_, where_);
    left_ += 100;
  }

  /// Calls `task(own budget)`, and returns whether it finished within `most` steps.
  bool spend(std::uint64_t most, budget& meter, function_ref<void(budget&)> task) {
    if (left_ < most || meter.stopped()) return false;
    budget own(meter.settings(), most, meter.book());
    task(own);
    left_ -= (std::min)(left_, own.work_done());
    return !own.stopped();
  }

  /// Likewise, within `listing_steps`, unless a task with this `key` has been run.
  void spend_once(const Key& key, budget& meter, function_ref<void(budget&)> task) {
    if (has_run(key)) return;
    spend(listing_steps, meter, [&](budget& own) {
      task(own);
      done_.cache(key, true, own);
    });
  }

  bool has_run(const Key& key) const { return done_.find(key) != nullptr; }

  /// `where` is a state, or returns its name. What was found means nothing if `meter` has stopped.
  template <class Where>
  void expect(bool agrees, const char* fact, const Where& where, const budget& meter) {
    if (agrees || meter.stopped()) return;
    wrong_fact_ = fact;
    if constexpr (std::is_invocable_v<Where>) {
      where_ = where();
    } else {
      where_ = shown(where);
    }
    reject_fact(fact, where_);
  }

  /// For a fact that gives some of the moves. `owed(budget, visit)` lists those by trying them all,
  /// and `given(budget, visit)` must list the same, in any order.
  template <class Move, class Owed, class Given, class Where>
  void compare_moves(const Key& key, const Owed& owed, const Given& given, const char* fact,
                     const Where& where, budget& meter) {
    spend_once(key, meter, [&](budget& own) {
      std::vector<Move> left;
      owed(own, [&](const Move& move) {
        left.push_back(move);
        return true;
      });
      if (own.stopped()) return;
      given(own, [&](const Move& move) {
        const auto found = std::find(left.begin(), left.end(), move);
        expect(found != left.end(), fact, where, own);
        if (found != left.end()) left.erase(found);
        return own.charge(4 * std::uint64_t{left.size()});
      });
      expect(left.empty(), fact, where, own);
    });
  }

 private:
  memo_table<Key, bool> done_;
  std::uint64_t left_ = 300'000'000;
  const char* wrong_fact_ = nullptr;
  std::string where_;
};

/// Solves the positions that can follow one by their moves alone. That covers a small game whole,
/// with any cycle in it, and some of the endgames of a large one.
template <class State>
class plain_walk {
  using search = move_search<State>;

 public:
  /// `share` is the most steps for one walk. It halves each time that they are not enough.
  explicit plain_walk(std::uint64_t share) noexcept : share_(share) {}

  /// Calls `solve(own budget)`, and then `test(position, own budget)` for all that were solved.
  /// Both may call `value_of`.
  template <class Key>
  void run(audit<Key>& allowance, budget& meter, function_ref<void(budget&)> solve,
           function_ref<void(const State&, budget&)> test) {
    if (share_ < least_share || meter.stopped()) return;
    solved_.clear();
    const bool is_solved = allowance.spend(share_, meter, solve);
    const auto test_all = [&](budget& own) {
      for (std::size_t i = 0; i < solved_.size() && !own.stopped(); ++i) {
        test(State(solved_[i]), own);
      }
    };
    if (!solved_.empty()) allowance.spend(4 * share_, meter, test_all);
    solved_ = std::vector<State>();
    if (!is_solved) share_ /= 2;
    if (!is_solved || search_.is_large(meter.settings().max_bytes / 32)) search_ = {};
  }

  std::uint32_t value_of(const State& at, typename search::lister list,
                         typename search::valuation evaluate, budget& own) {
    const auto note = [&](const State& position, std::span<std::uint32_t> options) {
      solved_.push_back(position);
      return evaluate(position, options);
    };
    return search_.value_of(at, list, note, own);
  }

 private:
  static constexpr std::uint64_t least_share = 4000;

  search search_;
  std::vector<State> solved_;  ///< The share keeps it short.
  std::uint64_t share_;
};

}  // namespace takeaway::detail
