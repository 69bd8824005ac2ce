// The search that works out a value for each state from the values of its children.
//
// A valuation (see valuations.hpp) has the types `value` and `tally`, and:
//
//   start(state)        a tally of no children
//   add(tally, value)   counts one child; true if the others no longer matter
//   finish(tally)       the state's value
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/search/depth_first.hpp"
#include "takeaway/search/memo_table.hpp"

namespace takeaway::detail {

template <class State, class Valuation>
class memo_search {
 public:
  using value = typename Valuation::value;

  explicit memo_search(Valuation valuation = {}) : valuation_(std::move(valuation)) {}

  std::uint64_t bytes() const noexcept { return known_.bytes() + open_bytes(); }
  bool knows(const State& at) const { return known_.find(at) != nullptr; }
  void clear() { *this = memo_search(std::move(valuation_)); }

  /// `expand(state, visit)` calls `visit(child)`, which returns whether it wants more. To give the
  /// children in batches, write `expand(state, batch, visit)`, which returns whether another batch
  /// follows. Empty once the meter has stopped. Raises `cycle_error`.
  template <class Expand>
  std::optional<value> solve(const State& root, const Expand& expand, budget& meter) {
    if (const value* found = known_.find(root)) return *found;
    const question asked{root};
    if (!engine_.can_resume(asked)) has_older_answers_ = known_.size() != 0;
    method<Expand> steps{{}, *this, expand};
    return engine_.solve(asked, steps, meter);
  }

 private:
  static constexpr std::uint64_t state_price = 400;
  static constexpr std::uint64_t child_price = 120;  // with the making of it

  /// Children are paid for in instalments, so that even a small budget gets through a listing.
  static constexpr std::uint64_t instalment = 1 << 16;

  using question = question_about<State>;

  struct frame {
    question asked;
    std::optional<typename Valuation::tally> tally = std::nullopt;
    std::size_t first_child = 0;  ///< Its unsolved children are those from here on.
    std::size_t batches = 0;
    std::uint64_t bytes = 0;
    bool has_more = true;
    bool is_settled = false;
  };

  template <class Expand>
  struct method : plain_method {
    using answer = value;

    memo_search& search;
    const Expand& expand;

    std::optional<question> advance(frame& top, budget& meter) {
      return search.advance(top, expand, meter);
    }
    value close(frame& top, budget& meter) { return search.close(top, meter); }
    void report(frame& top, const value& child) { search.count(top, child); }
    void drop_frames() {
      empty_stack(search.children_);
      search.behind_ = 0;
    }
  };

  template <class Expand>
  std::optional<question> advance(frame& top, const Expand& expand, budget& meter) {
    if (!top.tally) {
      auto tally = valuation_.start(top.asked.at);
      if (meter.stopped()) return std::nullopt;
      top.tally = std::move(tally);
      top.first_child = children_.size();
      behind_ += top.bytes = bytes_behind(top.asked.at);
    }
    while (!top.is_settled) {
      if (children_.size() == top.first_child) {
        if (!top.has_more || !list_batch(top, expand, meter)) break;
      } else if (const value* found = known_.find(children_.back().at)) {
        count(top, *found);
        pop_child();
      } else {
        // The last children are mostly the smallest, and so the quickest to settle their parent.
        return pop_child();
      }
    }
    return std::nullopt;
  }

  /// A batch that a stop cuts short is listed again, so it is counted on a copy of the tally.
  template <class Expand>
  bool list_batch(frame& top, const Expand& expand, budget& meter) {
    const auto tally_before = top.tally;
    std::uint64_t unpaid = state_price;
    const auto visit = [&](State child) {
      if (meter.stopped()) return false;
      const std::uint64_t behind = bytes_behind(child);
      const std::uint64_t cache_misses = known_.bytes() / 4'000'000;  // they grow with the table
      unpaid += child_price + (sizeof child + behind) / price::bytes_copied_a_step + cache_misses;
      if (unpaid > instalment && !pay(std::exchange(unpaid, 0), meter)) return false;
      if (top.is_settled) return false;
      if (const value* found = known_.find(child)) {
        count(top, *found);
      } else {
        children_.push_back({std::move(child)});
        behind_ += behind;
        unpaid += price::new_pages(behind);
      }
      return !top.is_settled;
    };
    bool has_more = false;
    if constexpr (std::is_invocable_v<const Expand&, const State&, std::size_t, decltype(visit)&>) {
      has_more = expand(top.asked.at, top.batches, visit);
    } else {
      expand(top.asked.at, visit);
    }
    if (meter.stopped()) {
      while (children_.size() > top.first_child) pop_child();
      top.tally = tally_before;
      top.is_settled = false;
      return false;
    }
    top.has_more = has_more;
    ++top.batches;
    return pay(unpaid, meter);
  }

  void count(frame& top, const value& child) {
    top.is_settled = valuation_.add(*top.tally, child);
    const std::uint64_t bytes = 2 * sizeof child + bytes_behind(child);
    if constexpr (!std::is_trivially_copyable_v<typename Valuation::tally>) {
      top.bytes += bytes;
      behind_ += bytes;
    }
  }

  question pop_child() {
    question last = std::move(children_.back());
    children_.pop_back();
    behind_ -= (std::min)(behind_, bytes_behind(last.at));
    return last;
  }

  value close(frame& top, budget& meter) {
    while (children_.size() > top.first_child) pop_child();
    behind_ -= (std::min)(behind_, top.bytes);
    value found = valuation_.finish(*top.tally);
    while (!known_.store(top.asked.at, found, room_beside(open_bytes(), meter))) {
      if (!forget_older_answers()) {
        meter.stop_for_memory();
        break;
      }
    }
    return found;
  }

  bool pay(std::uint64_t steps, budget& meter) {
    if (bytes() > meter.bytes_allowed()) forget_older_answers();
    return meter.charge(steps) && meter.can_hold(bytes());
  }

  /// It may be the answers to earlier questions that fill the memory. False if there are none.
  bool forget_older_answers() {
    if (has_older_answers_) known_.clear();
    return std::exchange(has_older_answers_, false);
  }

  std::uint64_t open_bytes() const noexcept {
    return engine_.bytes() + stack_bytes(children_) + behind_;
  }

  Valuation valuation_;
  depth_first<frame> engine_;
  memo_table<State, value> known_;
  std::vector<question> children_;
  std::uint64_t behind_ = 0;  ///< What the frames and their children hold on the free store.
  bool has_older_answers_ = false;
};

}  // namespace takeaway::detail
