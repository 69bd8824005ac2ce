// What drives every search. It answers a question about a state by putting questions about later
// states, depth first. Its stack is on the free store, so depth is limited only by the budget, and
// it outlives a stop, so the same question asked again goes on from where it was.
//
// A method says what the questions mean (see move_search.hpp and nimber_search.hpp). A `Frame` is
// made from a question and keeps it as `asked`, whose member `at` is the state. The method has:
//
//   advance(frame, meter)   the next question that the frame needs answered, if there is one.
//                           After a stop it may have to give the same one again.
//   close(frame, meter)     the frame's answer, once it needs no more
//   report(frame, answer)   gives a frame the answer to the question that it last put
//   drop_frames()           frees what the method holds for the frames
//   interrupts()            whether to give the search up, though the meter goes on
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

#include "takeaway/base/nimber.hpp"
#include "takeaway/search/memo_table.hpp"

namespace takeaway::detail {

[[noreturn]] TAKEAWAY_COLD inline void reject_cycle() {
  raise(cycle_error(
      "the game has a cycle: a state can be reached from itself, so play need not end"));
}

/// The question of a method that asks just one thing about each state.
template <class State>
struct question_about {
  State at;

  bool operator==(const question_about& other) const { return at == other.at; }
};

/// What a method inherits if it holds nothing for its frames, and never gives up.
struct plain_method {
  static void drop_frames() noexcept {}
  static bool interrupts() noexcept { return false; }
};

template <class Frame>
class depth_first {
 public:
  using question = decltype(Frame::asked);

  std::size_t depth() const noexcept { return stack_.size(); }

  /// Whether a stop cut this very question short.
  bool can_resume(const question& root) const { return is_suspended_ && stack_[0].asked == root; }

  /// Empty if the meter stopped or the method interrupted. Raises `cycle_error`.
  template <class Method>
  std::optional<typename Method::answer> solve(const question& root, Method& method,
                                               budget& meter) {
    if (!can_resume(root)) {
      drop(method);
      if (!stack_.push(Frame{root}, meter)) return std::nullopt;
    }
    is_suspended_ = false;  // an error on the way leaves frames that must not be resumed
    while (!method.interrupts()) {
      auto next = meter.stopped() ? std::nullopt : method.advance(stack_.back(), meter);
      if (next) {
        // Brent's method. A search that needs a state's answer to answer for that state goes round
        // and round, so one comparison a state finds it, and no table need mark the open states.
        if (stack_[std::bit_floor(stack_.size()) - 1].asked.at == next->at) reject_cycle();
        static_cast<void>(stack_.push(Frame{std::move(*next)}, meter));
      } else if (meter.stopped()) {
        is_suspended_ = true;
        return std::nullopt;
      } else if (!method.interrupts()) {
        auto answer = method.close(stack_.back(), meter);
        stack_.cut_to(depth() - 1);
        if (stack_.empty()) {
          drop(method);
          return answer;
        }
        method.report(stack_.back(), answer);
      }
    }
    drop(method);
    return std::nullopt;
  }

  /// Gives up a search that was cut short, and its memory.
  template <class Method>
  TAKEAWAY_NOINLINE void drop(Method& method) {
    empty_stack(stack_);
    is_suspended_ = false;
    method.drop_frames();
  }

 private:
  state_stack<Frame> stack_;
  bool is_suspended_ = false;
};

}  // namespace takeaway::detail
