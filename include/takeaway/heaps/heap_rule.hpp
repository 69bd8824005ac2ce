// What a rule on heaps is, what it tells its moves to, and the facts that it may state. The
// built-in rules have no others.
//
// A fact that is absent is unknown. A user's are compared with the moves, as far as
// fact_check.hpp says. docs/api/heap_rule.md says what each gives.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/errors.hpp"
#include "takeaway/base/handles.hpp"
#include "takeaway/base/heap.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/platform/builtins.hpp"

namespace takeaway {
namespace detail {

template <heap_type N>
[[noreturn]] TAKEAWAY_COLD void reject_listed_move(const N& heap, const N& taken,
                                                   const char* cause) {
  raise(input_error(joined({"the rule's move that takes ", short_decimal(taken), " from a heap of ",
                            short_decimal(heap), " ", cause})));
}

/// Checks a move, and calls `send(amount, parts)` with the non-empty parts in rising order.
template <heap_type N, class Send, heap_type Amount, heap_type... Parts>
void send_checked(const N& heap, const Send& send, const Amount& amount, const Parts&... given) {
  constexpr const char* endless = "changes nothing, so play would never end";
  constexpr const char* uneven = "leaves heaps that do not add up to the rest";
  const auto taken = checked_cast<N>(amount, "an amount in a rule");
  if (taken > heap) reject_listed_move(heap, taken, "is more than the heap");
  N rest = heap - taken;
  if constexpr (sizeof...(Parts) == 0) {
    if (taken == 0) reject_listed_move(heap, taken, endless);
    if (rest == 0) return send(taken, {});
    send(taken, std::span<const N>(&rest, 1));  // with a constant count, loops over parts unfold
  } else {
    std::array<N, sizeof...(Parts)> parts{};
    std::size_t count = 0;
    const auto insert = [&](const N& part) {
      if (part > rest || part == heap)
        reject_listed_move(heap, taken, part > rest ? uneven : endless);
      if (part == 0) return;
      std::size_t place = count++;
      for (; place > 0 && parts[place - 1] > part; --place) parts[place] = parts[place - 1];
      parts[place] = part;
      rest -= part;
    };
    (insert(checked_cast<N>(given, "a heap in a rule")), ...);
    if (rest != 0) reject_listed_move(heap, taken, uneven);
    send(taken, std::span<const N>(parts.data(), count));
  }
}

/// What a rule is given as `take`. If it accepts `auto`, these are references, for any heap type
/// and with no type erased.
template <class Heap, class Send>
struct typed_sink {
  Heap heap;
  Send send;
  const bool* wanted;

  template <class... Numbers>
  void operator()(const Numbers&... amount_and_parts) const {
    constexpr bool is_move = sizeof...(Numbers) != 0 && (heap_type<Numbers> && ...);
    static_assert(is_move, "takeaway: a rule must call take(amount) with whole numbers");
    if (!wants_more()) return send(heap, {});  // such a move is only counted
    if constexpr (is_move) send_checked(heap, send, amount_and_parts...);
  }
  bool wants_more() const noexcept { return *wanted; }
};

using move_sender = function_ref<void(std::uint64_t, std::span<const std::uint64_t>)>;

}  // namespace detail

/// What a rule is given as `take`, if it does not accept `auto`. Call `take(amount)` for a move
/// that leaves the rest whole, and `take(amount, a, b, ...)` for one that leaves several heaps.
/// Once `take.wants_more()` is false, the rule may return.
class move_sink : public detail::typed_sink<std::uint64_t, detail::move_sender> {
  static constexpr bool always = true;

 public:
  using receiver = std::function<void(std::uint64_t amount, std::span<const std::uint64_t> parts)>;

  /// `receive` must outlive the sink.
  move_sink(std::uint64_t size, const receiver& receive) : typed_sink{size, receive, &always} {}

  template <class Send>
  move_sink(const detail::typed_sink<const std::uint64_t&, Send>& typed)
      : typed_sink{typed.heap, typed.send, typed.wanted} {}
};

namespace detail {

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
  typed_sink<const N&, decltype(send)&> take{heap, send, &wanted};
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

class octal_code;

template <class Rule>
struct moves_from_code;

namespace detail {

template <class Rule>
concept lists_moves = requires(const Rule& rule, std::size_t heap, move_sink take) {
  rule.for_each_move(heap, take);
};

template <auto Member, auto Other>
inline constexpr bool is_same_member = false;
template <auto Member>
inline constexpr bool is_same_member<Member, Member> = true;

template <class Rule, class Base>
concept inherits_moves =
    std::derived_from<Rule, Base> && is_same_member<&Rule::template for_each_move<move_sink>,
                                                    &Base::template for_each_move<move_sink>>;
template <class Rule>
concept has_other_moves = requires { typename Rule::trusted_rule; } && !is_trusted<Rule> &&
                          !inherits_moves<Rule, typename Rule::trusted_rule>;

/// A class that is derived from a trusted rule and lists other moves inherits facts that are not
/// its own, and they must not count. This tells whether the named member of `Rule` is one.
#define TAKEAWAY_IS_STALE(...)                                                             \
  requires {                                                                               \
    requires detail::has_other_moves<Rule>;                                                \
    requires detail::is_same_member<&Rule::__VA_ARGS__, &Rule::trusted_rule::__VA_ARGS__>; \
  }

template <class Rule>
using amounts_of = std::remove_cvref_t<decltype(std::declval<const Rule&>().amounts())>;

}  // namespace detail

/// `for_each_move(heap, take)` lists the moves of one heap, in any order. So may a lambda.
template <class Rule>
concept heap_rule =
    detail::lists_moves<Rule> || std::invocable<const Rule&, std::size_t, move_sink&>;

/// `name()`, which checkpoints need.
template <class Rule>
concept states_name =
    requires(const Rule& rule) { std::string(rule.name()); } && !TAKEAWAY_IS_STALE(name);

/// `grundy(heap)`, as an integer or a nimber. If it is a template, it serves heaps of any size.
/// `closed_form_is_cheap = false` withdraws it.
template <class Rule>
concept states_closed_form =
    !requires { requires !Rule::closed_form_is_cheap; } &&
    requires(const Rule& rule, std::size_t heap) { nimber(rule.grundy(heap)); } &&
    !TAKEAWAY_IS_STALE(template grundy<std::uint64_t>);

/// `period()`: the least period of the closed form.
template <class Rule>
concept states_period = states_closed_form<Rule> && requires(const Rule& rule) {
  { rule.period() } -> std::same_as<period>;
} && !TAKEAWAY_IS_STALE(period);

/// `for_each_move_to(heap, value, take)` lists every move that leaves that value under the closed
/// form, so that a winning move needs no scan. Unless the rule is trusted, it may list others too.
template <class Rule>
concept states_moves_to_value =
    states_closed_form<Rule> && requires(const Rule& rule, std::uint64_t n, move_sink take) {
      rule.for_each_move_to(n, n, take);
    } && !TAKEAWAY_IS_STALE(template for_each_move_to<std::uint64_t, move_sink>);

/// `is_legal(heap, amount, parts)`, where `parts` is a span of the non-empty heaps left, in rising
/// order. It may return an `optional<bool>`, which is empty if it cannot tell.
template <class Rule>
concept states_legality =
    requires(const Rule& rule, std::uint64_t n, std::span<const std::uint64_t> parts) {
      { rule.is_legal(n, n, parts) } -> std::convertible_to<std::optional<bool>>;
    } && !TAKEAWAY_IS_STALE(is_legal);

/// `amounts()`: this is a subtraction game, and that is its set.
template <class Rule>
concept states_amounts = amount_source<detail::amounts_of<Rule>> && !TAKEAWAY_IS_STALE(amounts);

/// `code()`: the moves are those of that `octal_code`.
template <class Rule>
concept states_code =
    std::derived_from<std::remove_cvref_t<decltype(std::declval<const Rule&>().code())>,
                      octal_code> &&
    !TAKEAWAY_IS_STALE(code);

/// `bounds()`: the `move_bounds` that let Guy and Smith's theorem prove a period, or an optional.
template <class Rule>
concept states_bounds = requires(const Rule& rule) {
  { rule.bounds() } -> std::convertible_to<std::optional<move_bounds>>;
} && !TAKEAWAY_IS_STALE(bounds);

/// Gives a rule that states its `amounts()` the `for_each_move` that follows from them.
template <class Rule>
struct moves_from_amounts {
  template <class Take>
  void for_each_move(std::uint64_t heap, Take take) const {
    const auto& amounts = static_cast<const Rule&>(*this).amounts();
    const std::uint64_t count = amounts.count_up_to(heap);
    for (std::uint64_t index = 0; index < count && detail::wants_more(take); ++index) {
      if (const std::uint64_t amount = amounts.at(index); amounts.contains(amount)) take(amount);
    }
  }
};

}  // namespace takeaway
