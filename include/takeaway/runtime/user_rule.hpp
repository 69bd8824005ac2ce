// A rule on heaps that a user writes as one function.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "takeaway/core/nimber.hpp"
#include "takeaway/rules/coded_rule.hpp"

namespace takeaway {

/// What a rule's `for_each_move(heap, take)` is given as `take`. Call `take(amount)` for a move
/// that leaves the rest whole, and `take(amount, a, b, ...)` for one that leaves several heaps.
class move_sink {
 public:
  using receiver = std::function<void(std::uint64_t amount, std::span<const std::uint64_t> parts)>;

  move_sink(std::uint64_t heap, const receiver& receive) : heap_(heap), receive_(&receive) {}

  template <heap_type Amount, heap_type... Parts>
  void operator()(const Amount& amount, const Parts&... parts) const {
    const auto taken = detail::checked_cast<std::uint64_t>(amount, "an amount in a rule");
    if (taken > heap_) reject(taken, "is more than the heap");
    if constexpr (sizeof...(Parts) == 0) {
      send(taken, std::array{heap_ - taken});
    } else {
      send(taken, std::array{detail::checked_cast<std::uint64_t>(parts, "a heap in a rule")...});
    }
  }

 private:
  template <std::size_t Count>
  void send(std::uint64_t taken, std::array<std::uint64_t, Count> parts) const {
    if constexpr (Count > 1) std::sort(parts.begin(), parts.end());
    detail::uint128 total = taken;
    std::size_t empty = 0;
    for (const std::uint64_t part : parts) {
      total += part;
      empty += part == 0 ? 1 : 0;
    }
    if (total != heap_) reject(taken, "leaves heaps that do not add up to the rest");
    if (parts.back() == heap_) reject(taken, "changes nothing, so the game would never end");
    (*receive_)(taken, std::span(parts).subspan(empty));
  }

  [[noreturn]] void reject(std::uint64_t taken, const char* cause) const {
    detail::raise(input_error("the rule's move that takes " + std::to_string(taken) +
                              " from a heap of " + std::to_string(heap_) + ' ' + cause));
  }

  std::uint64_t heap_;
  const receiver* receive_;
};

/// A rule on heaps lists the moves of one heap, in any order. It may also have `name()`, and
/// `grundy(heap)` if its values have a closed form.
template <class Rule>
concept heap_rule = requires(const Rule& rule, std::size_t heap, move_sink take) {
  rule.for_each_move(heap, take);
};

namespace detail {

/// A user's rule with its type erased.
TAKEAWAY_LAZY
class user_rule {
 public:
  template <heap_rule Rule>
  explicit user_rule(Rule rule) {
    const auto shared = std::make_shared<const Rule>(std::move(rule));
    moves_ = [shared](std::size_t heap, move_sink take) { shared->for_each_move(heap, take); };
    // A rule that derives from a built-in one has other moves, so the name and values that it
    // inherits are not its own.
    if constexpr (!coded_rule<Rule> && requires { std::string(shared->name()); }) {
      name_ = shared->name();
    }
    if constexpr (!coded_rule<Rule> &&
                  requires(std::size_t heap) { nimber(shared->grundy(heap)); }) {
      grundy_ = [shared](std::size_t heap) { return nimber(shared->grundy(heap)).value(); };
    }
  }

  /// Empty if the rule has none.
  const std::string& name() const noexcept { return name_; }
  bool has_closed_form() const noexcept { return grundy_ != nullptr; }
  std::uint64_t grundy(std::uint64_t heap) const { return grundy_(heap); }

  /// Each move comes checked, with its non-empty parts in rising order.
  void send_moves(std::uint64_t heap, const move_sink::receiver& receive) const {
    moves_(heap, move_sink(heap, receive));
  }

 private:
  std::function<void(std::size_t, move_sink)> moves_;
  std::function<std::uint64_t(std::size_t)> grundy_;
  std::string name_;
};

}  // namespace detail
}  // namespace takeaway
