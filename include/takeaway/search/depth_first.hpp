// The one search engine. It answers a question about a state by putting questions about later
// states, depth first. Its stack is on the free store, so depth is limited only by the budget, and
// it outlives a stop, so the same question asked again goes on from where it was.
//
// A method says what the questions mean (see memo_search.hpp and nimber_search.hpp). A `Frame` is
// made from a question and keeps it as `asked`, whose member `at` is the state. The method has:
//
//   advance(frame, meter)   the next question that the frame needs answered, if there is one
//   close(frame, meter)     the frame's answer, once it needs no more
//   report(frame, answer)   gives a frame the answer to the question that it last put
//   drop_frames()           frees what the method holds for the frames
//   interrupts()            whether to give the search up, though the meter goes on
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

/// Empties a stack, and keeps its memory only if that is little.
template <class Element>
void empty_stack(std::vector<Element>& stack) {
  constexpr std::size_t most_bytes_kept = 1 << 14;
  stack.clear();
  if (stack.capacity() * sizeof(Element) > most_bytes_kept) std::vector<Element>().swap(stack);
}

/// While a stack grows, it holds its elements twice.
template <class Element>
std::uint64_t stack_bytes(const std::vector<Element>& stack) noexcept {
  return std::max<std::uint64_t>(stack.capacity(), 2 * std::uint64_t{stack.size()}) *
         sizeof(Element);
}

/// The memory that is left for a table.
inline std::uint64_t room_beside(std::uint64_t bytes_held, const budget& meter) noexcept {
  return meter.bytes_allowed() - (std::min)(bytes_held, meter.bytes_allowed());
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

  std::uint64_t bytes() const noexcept { return stack_bytes(stack_); }

  /// Whether a stop cut this very question short.
  bool can_resume(const question& root) const {
    return is_suspended_ && stack_.front().asked == root;
  }

  /// Empty if the meter stopped or the method interrupted. Raises `cycle_error`.
  template <class Method>
  std::optional<typename Method::answer> solve(const question& root, Method& method,
                                               budget& meter) {
    if (!can_resume(root)) {
      drop(method);
      stack_.push_back(Frame{root});
    }
    is_suspended_ = false;  // an error on the way leaves frames that must not be resumed
    while (!method.interrupts()) {
      std::optional<question> next =
          meter.stopped() ? std::nullopt : method.advance(stack_.back(), meter);
      if (next) {
        refuse_cycle(*next);
        stack_.push_back(Frame{std::move(*next)});
      } else if (meter.stopped()) {
        is_suspended_ = true;
        return std::nullopt;
      } else if (!method.interrupts()) {
        auto answer = method.close(stack_.back(), meter);
        stack_.pop_back();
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

 private:
  template <class Method>
  void drop(Method& method) {
    empty_stack(stack_);
    method.drop_frames();
  }

  /// Brent's method. A search that needs a state's answer to answer for that state goes round and
  /// round, so one comparison a state finds it, and the table need not mark the open states.
  void refuse_cycle(const question& next) const {
    if (stack_[std::bit_floor(stack_.size()) - 1].asked.at == next.at) {
      raise(cycle_error(
          "the game has a cycle: a state can be reached from itself, so play need not end"));
    }
  }

  std::vector<Frame> stack_;
  bool is_suspended_ = false;
};

}  // namespace takeaway::detail
