// Exact, memoised search of a game graph. Its stack is on the free store, so depth is limited only
// by the budget.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/function_ref.hpp"
#include "takeaway/core/hash.hpp"

namespace takeaway::detail {

/// What the children of a state are.
enum class children { options, parts };

/// Sends each child of a state to its second argument.
template <class State>
using expander = function_ref<children(const State&, function_ref<void(State)>)>;

/// `Judge` has a `value` type and `combine(kind, values of the children)`. It may have
/// `settles(child's value)`, which says that the other children need not be looked at.
template <class State, class Judge>
class memo_search {
 public:
  using value = typename Judge::value;

  explicit memo_search(Judge judge = {}) : judge_(judge) {}

  std::uint64_t bytes() const noexcept { return bytes_; }

  /// Throws `cycle_error`, `limit_error` or `cancelled`, and stays usable.
  value solve(const State& root, expander<State> expand, budget& meter) {
    for (bool retry = !known_.empty();; retry = false) {
      try {
        return descend(root, expand, meter);
      } catch (const limit_error& stop) {
        if (stop.spent() != resource::memory) throw;
        known_ = {};  // it may be older answers that fill the memory
        bytes_ = 0;
        if (!retry) throw;
      }
    }
  }

 private:
  struct frame {
    const State* state;
    std::optional<value>* result;
    children kind = children::options;
    std::vector<State> open = {};  // children not yet solved
    std::vector<value> values = {};
    std::uint64_t bytes = sizeof(frame);
  };

  /// Forgets the states that a throw leaves unsolved.
  struct path : std::vector<frame> {
    memo_search* search;
    std::uint64_t bytes = 0;

    explicit path(memo_search* owner) : search(owner) {}
    path(const path&) = delete;
    path& operator=(const path&) = delete;
    ~path() {
      for (const frame& each : *this) {
        search->bytes_ -= entry_bytes(*each.state);
        search->known_.erase(search->known_.find(*each.state));
      }
    }
  };

  static std::uint64_t entry_bytes(const State& state) {
    return 48 + sizeof(State) + sizeof(std::optional<value>) + bytes_behind(state);
  }

  bool is_settled(const frame& top) const {
    if constexpr (requires { judge_.settles(top.values.back()); }) {
      return !top.values.empty() && judge_.settles(top.values.back());
    } else {
      return false;
    }
  }

  /// Notes the value of `child`, if it is known.
  bool look_up(frame& parent, const State& child) const {
    const auto found = known_.find(child);
    if (found == known_.end()) return false;
    if (!found->second) {
      raise(cycle_error(
          "the game has a cycle: a state can be reached from itself, so play need not end"));
    }
    parent.values.push_back(*found->second);
    return true;
  }

  void enter(path& stack, State state, expander<State> expand, budget& meter) {
    if (stack.size() == stack.capacity()) stack.reserve(2 * stack.size() + 16);
    auto& entry = *known_.emplace(std::move(state), std::nullopt).first;
    bytes_ += entry_bytes(entry.first);
    frame& top = stack.emplace_back(frame{&entry.first, &entry.second});
    stack.bytes += 2 * sizeof(frame);
    top.bytes = 2 * sizeof(frame);
    meter.spend(400);
    top.kind = expand(*top.state, [&](State child) {
      const std::uint64_t size = 2 * (sizeof(State) + sizeof(value)) + bytes_behind(child);
      meter.spend(120 + size / 4 + bytes_ / 2'000'000);  // a larger table misses the cache more
      if (is_settled(top) || look_up(top, child)) return;
      top.open.push_back(std::move(child));
      top.bytes += size;
      meter.hold(bytes_ + (stack.bytes += size));
    });
    meter.hold(bytes_ + stack.bytes);
  }

  value descend(const State& root, expander<State> expand, budget& meter) {
    if (const auto found = known_.find(root); found != known_.end()) return *found->second;
    path stack(this);
    for (enter(stack, root, expand, meter);;) {
      frame& top = stack.back();
      if (!top.open.empty() && !is_settled(top)) {
        // The last children are mostly the smallest, and so the quickest to settle their parent.
        State child = std::move(top.open.back());
        top.open.pop_back();
        if (!look_up(top, child)) enter(stack, std::move(child), expand, meter);
        continue;
      }
      const value& result = top.result->emplace(judge_.combine(top.kind, top.values));
      bytes_ += bytes_behind(result);
      stack.bytes -= top.bytes;
      stack.pop_back();
      if (stack.empty()) return result;
      stack.back().values.push_back(result);
    }
  }

  Judge judge_;
  std::unordered_map<State, std::optional<value>, state_hash> known_;  // empty while on the stack
  std::uint64_t bytes_ = 0;
};

}  // namespace takeaway::detail
