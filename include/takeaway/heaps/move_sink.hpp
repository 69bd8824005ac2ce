// What a rule on heaps tells its moves to. Each is checked before it is passed on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "takeaway/base/checked.hpp"
#include "takeaway/base/function_ref.hpp"

namespace takeaway {
namespace detail {

template <heap_type N>
[[noreturn]] TAKEAWAY_COLD void reject_listed_move(const N& heap, const N& taken,
                                                   const char* cause) {
  raise(input_error(joined({"the rule's move that takes ", short_decimal(taken), " from a heap of ",
                            short_decimal(heap), " ", cause})));
}

/// Calls `send(amount, parts)`, with the non-empty parts in rising order.
template <heap_type N, class Send, heap_type Amount, heap_type... Parts>
void send_checked(const N& heap, const Send& send, const Amount& amount, const Parts&... given) {
  const auto taken = checked_cast<N>(amount, "an amount in a rule");
  if (taken > heap) reject_listed_move(heap, taken, "is more than the heap");
  N rest = heap - taken;
  std::array<N, sizeof...(Parts) == 0 ? 1 : sizeof...(Parts)> parts{};
  std::size_t count = 0;
  const auto insert = [&](const N& part) {
    if (part > rest) reject_listed_move(heap, taken, "leaves heaps that do not add up to the rest");
    if (part == heap) reject_listed_move(heap, taken, "changes nothing, so play would never end");
    if (part == 0) return;
    std::size_t place = count++;
    for (; place > 0 && parts[place - 1] > part; --place) parts[place] = parts[place - 1];
    parts[place] = part;
    rest -= parts[place];
  };
  if constexpr (sizeof...(Parts) == 0) insert(rest);
  (insert(checked_cast<N>(given, "a heap in a rule")), ...);
  if (rest != 0) reject_listed_move(heap, taken, "leaves heaps that do not add up to the rest");
  send(taken, std::span<const N>(parts.data(), count));
}

}  // namespace detail

/// What a rule is given as `take`, if it does not accept `auto`. Call `take(amount)` for a move
/// that leaves the rest whole, and `take(amount, a, b, ...)` for one that leaves several heaps.
/// Once `take.wants_more()` is false, the rule may return.
class move_sink {
  using sender = detail::function_ref<void(std::uint64_t, std::span<const std::uint64_t>)>;

 public:
  using receiver = std::function<void(std::uint64_t amount, std::span<const std::uint64_t> parts)>;

  /// `receive` and `wanted` must outlive the sink.
  move_sink(std::uint64_t heap, const receiver& receive) : move_sink(heap, receive, nullptr) {}
  move_sink(std::uint64_t heap, sender send, const bool* wanted)
      : heap_(heap), send_(send), wanted_(wanted) {}

  template <heap_type Amount, heap_type... Parts>
  void operator()(const Amount& amount, const Parts&... parts) const {
    detail::send_checked(heap_, send_, amount, parts...);
  }

  /// Passes on a move that another sink has checked.
  void forward(std::uint64_t amount, std::span<const std::uint64_t> parts) const {
    send_(amount, parts);
  }

  bool wants_more() const noexcept { return wanted_ == nullptr || *wanted_; }

 private:
  std::uint64_t heap_;
  sender send_;
  const bool* wanted_;
};

namespace detail {

/// What a rule that accepts `auto` is given: a `move_sink` for any heap type, with no type erased.
template <heap_type N, class Send>
struct typed_sink {
  const N* heap;
  const Send* send;
  const bool* wanted;

  template <heap_type Amount, heap_type... Parts>
  void operator()(const Amount& amount, const Parts&... parts) const {
    send_checked(*heap, *send, amount, parts...);
  }

  bool wants_more() const noexcept { return *wanted; }

  operator move_sink() const
    requires std::same_as<N, std::uint64_t>
  {
    return {*heap, *send, wanted};
  }
};

struct enough_moves {};

/// Calls `list(take)`, and gives each of its moves to `visit(amount, parts)` until that returns
/// false. Returns whether it never did.
///
/// A rule need not ask `wants_more()`. If it goes on and on, a throw leaves its loop. That only
/// saves time: without exceptions the loop runs to its end, and the answer is the same.
template <bool MayThrow, heap_type N, class List, class Visit>
bool receive_moves(const N& heap, const List& list, Visit& visit) {
  constexpr std::uint32_t patience = 1 << 16;
  bool wanted = true;
  std::uint32_t unwanted = 0;
  const auto send = [&](const N& amount, std::span<const N> parts) {
    if (wanted) {
      wanted = visit(amount, parts);
    } else if (MayThrow && ++unwanted == patience) {
      throw_if_possible(enough_moves{});
    }
  };
  typed_sink<N, decltype(send)> take{&heap, &send, &wanted};
  if constexpr (MayThrow) {
    run_until_thrown<enough_moves>([&] { list(take); });
  } else {
    list(take);
  }
  return wanted;
}

/// For a rule that lists its moves to any callable, which need not be a sink.
template <class Take>
bool wants_more(const Take& take) {
  if constexpr (requires { take.wants_more(); }) return take.wants_more();
  return true;
}

}  // namespace detail
}  // namespace takeaway
