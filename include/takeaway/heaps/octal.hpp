// Take-and-break games, and what follows from a code: its moves, and whether it is a subtraction
// game.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/octal_code.hpp"
#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {
namespace detail {

/// The largest amount that may leave something of this heap. The heap is not empty.
template <heap_type N>
N last_partial_take(const octal_code& code, const N& heap) {
  const auto leaves_some = [](unsigned digit) { return digit > leaves_none; };
  const bool endless = std::any_of(code.tail().begin(), code.tail().end(), leaves_some);
  return endless || heap < code.head().size() ? N(heap - 1) : N(code.head().size() - 1);
}

/// Calls `visit(amount, parts)` for each move, in the fixed order, while it returns true.
template <heap_type N, class Visit>
bool for_each_code_move(const octal_code& code, const N& heap, Visit visit) {
  if (heap == 0) return true;
  const N last = last_partial_take(code, heap);
  for (N take = 0; take <= last; ++take) {
    const auto leave = [&](const auto&... parts) {
      const std::array<N, sizeof...(parts)> left{parts...};
      return visit(take, std::span<const N>(left));
    };
    const unsigned digit = code.digit(take);
    const N rest = heap - take;
    if ((digit & leaves_one) != 0 && !leave(rest)) return false;
    const unsigned gap = (digit & unequal_parts) != 0 ? 1U : 0U;
    const N half = (rest - gap) / 2;
    for (N a = 1; (digit & leaves_two) != 0 && a <= half; ++a) {
      if (!leave(a, N(rest - a))) return false;
    }
    for (N a = 1; (digit & leaves_three) != 0 && a <= rest / 3; ++a) {
      for (N b = a + gap; b <= (rest - a - gap) / 2; ++b) {
        if (!leave(a, b, N(rest - a - b))) return false;
      }
    }
  }
  return (code.digit(heap) & leaves_none) == 0 || visit(heap, std::span<const N>());
}

/// The set, if the code is that of a subtraction game with a finite set or all but one.
TAKEAWAY_LAZY
std::optional<amount_set> amounts_in(const octal_code& code) {
  const bool endless = code.tail().size() == 1 && code.tail()[0] == plain_take;
  if (code.all_bits() != plain_take || (!endless && !code.tail().empty())) return std::nullopt;
  std::vector<amount_run> listed;  // those allowed, or with a tail those barred
  for (std::size_t amount = 1; amount < code.head().size(); ++amount) {
    const unsigned digit = code.head()[amount];
    if (digit != 0 && digit != plain_take) return std::nullopt;
    if ((digit == 0) == endless) listed.push_back({amount, amount});
  }
  return endless ? amount_set(listed).complement() : amount_set(listed);
}

}  // namespace detail

/// Gives a rule that states its `code()` the `for_each_move` that follows from it.
template <class Rule>
struct moves_from_code {
  template <class Take>
  void for_each_move(std::uint64_t heap, Take take) const {
    const auto tell = [&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
      if (parts.size() < 2) take(amount);
      if (parts.size() == 2) take(amount, parts[0], parts[1]);
      if (parts.size() == 3) take(amount, parts[0], parts[1], parts[2]);
      return detail::wants_more(take);
    };
    detail::for_each_code_move(static_cast<const Rule&>(*this).code(), heap, tell);
  }
};

/// A take-and-break game, given by its code, such as "0.77" for Kayles.
class octal : public octal_code, public moves_from_code<octal> {
 public:
  using trusted_rule = octal;

  TAKEAWAY_LAZY
  explicit octal(std::string_view text) : octal_code(text) {}
  explicit octal(octal_code given) noexcept : octal_code(std::move(given)) {}

  const octal_code& code() const noexcept { return *this; }
  std::string name() const { return text(); }
};

/// Split a heap into two unequal heaps.
struct grundys_game : octal {
  using trusted_rule = grundys_game;

  TAKEAWAY_LAZY
  grundys_game() : octal("4!.0") {}
};

}  // namespace takeaway
