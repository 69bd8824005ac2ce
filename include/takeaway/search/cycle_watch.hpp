// Keeps winning moves from leading into endless play.
//
// A pruned search can prove a win without meeting a cycle that the game has, and the first winning
// move then need not bring the end nearer. So play itself is followed. Each option of a state in
// play gets a mark: the length of a line of play that leads to it, and one state of that line, its
// anchor. As in Brent's method, the anchor moves up whenever the length has doubled. Endless play
// makes a line that comes back to its anchor, or that is longer than there are states.
//
// The next question needs only the marks of its own position. So all the others can be forgotten,
// and a cycle of any length is found in little memory.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <utility>

#include "takeaway/search/move_search.hpp"

namespace takeaway::detail {

/// Raises `cycle_error`, and only for a real cycle.
template <class State>
class cycle_watch {
 public:
  /// Lists all the terms of a state's options.
  using lister = typename move_search<State>::lister;

  /// For the terms of a position whose winning moves are asked for.
  template <class Terms>
  void start_at(const Terms& terms, lister list, budget& meter) {
    if (marks_.bytes() + anchors_.bytes() > meter.settings().max_bytes / 32) {
      const memo_table<State, mark> old = std::exchange(marks_, {});
      anchors_ = {};
      for (const State& term : terms) {
        const mark* kept = old.find(term);
        if (kept != nullptr && !marks_.store(term, {kept->length, kept->anchor}, meter)) return;
      }
    }
    for (const State& term : terms) pass(term, list, meter);
  }

  /// For each term that a winning move leaves.
  void pass(const State& term, lister list, budget& meter) {
    const mark* known = marks_.find(term);
    mark own = known != nullptr ? *known : mark{};
    if (own.has_marked_options || meter.stopped()) return;
    if (known == nullptr) ++marked_;
    mark next{own.length + 1, own.anchor};
    if (std::has_single_bit(next.length)) {
      if (!anchors_.add(price::allocation + sizeof term + bytes_behind(term), meter)) return;
      next.anchor = std::make_shared<const State>(term);
    }
    list(term, [&](State&& option) {
      const mark* other = marks_.find(option);
      if (other == nullptr) ++marked_;
      if (option == *next.anchor || next.length >= marked_) reject_cycle();
      return (other != nullptr && other->length >= next.length) ||
             marks_.store(option, next, meter);
    });
    own.has_marked_options = true;
    if (!meter.stopped()) static_cast<void>(marks_.store(term, own, meter));
  }

 private:
  struct mark {
    std::uint64_t length = 0;
    std::shared_ptr<const State> anchor = {};
    bool has_marked_options = false;
  };

  memo_table<State, mark> marks_;
  claim anchors_;
  std::uint64_t marked_ = 0;  ///< At least the number of different states that were ever marked.
};

}  // namespace takeaway::detail
