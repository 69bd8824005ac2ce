// Subtraction games with a finite set, or with all amounts but a finite set.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {

/// Take one of a finite set of amounts from one heap.
class subtraction : public moves_from_amounts<subtraction> {
 public:
  using trusted_rule = subtraction;

  template <heap_type H>
  subtraction(std::initializer_list<H> amounts) : subtraction(std::span<const H>(amounts)) {}

  /// From a range of integers, or of `take_range`.
  template <detail::amount_list Amounts>
  explicit subtraction(const Amounts& amounts) : amounts_(amounts) {
    if (amounts_.runs().empty()) {
      detail::raise(input_error("a subtraction set needs at least one amount"));
    }
  }

  const amount_set& amounts() const noexcept { return amounts_; }
  std::string name() const { return detail::joined({"sub:", amounts_.text()}); }

 private:
  amount_set amounts_;
};

/// Take any amount from one heap, except those of a finite set.
class all_but : public moves_from_amounts<all_but> {
 public:
  using trusted_rule = all_but;

  template <heap_type H>
  all_but(std::initializer_list<H> barred) : barred_(barred), allowed_(barred_.complement()) {}

  /// From a range of integers, or of `take_range`.
  template <detail::amount_list Amounts>
  explicit all_but(const Amounts& barred) : barred_(barred), allowed_(barred_.complement()) {}

  const amount_set& barred() const noexcept { return barred_; }
  const amount_set& amounts() const noexcept { return allowed_; }
  std::string name() const {
    return barred_.runs().empty() ? "nim" : detail::joined({"allbut:", barred_.text()});
  }

 private:
  amount_set barred_;
  amount_set allowed_;
};

namespace detail {

/// The first `Count` values of a subtraction game, and its period if they prove it.
template <std::size_t Count, std::size_t... Amounts>
struct subtraction_table {
  std::array<std::size_t, Count> values{};
  period cycle;
  bool is_proved = false;

  constexpr subtraction_table() {
    std::size_t* const value = values.data();
    for (std::size_t heap = 0; heap < Count; ++heap) {
      while (((heap >= Amounts && value[heap - Amounts] == value[heap]) || ...)) ++value[heap];
    }
    // As many values in a row as the largest amount decide all that follow.
    for (std::size_t length = 1; length < Count && !is_proved; ++length) {
      std::size_t start = Count - length;
      while (start > 0 && value[start - 1] == value[start - 1 + length]) --start;
      cycle = {start, length, 0};
      is_proved = ((Count - length - start >= Amounts) && ...);
    }
  }
};

/// Doubles the table until it proves the period.
template <std::size_t Count, std::size_t... Amounts>
constexpr auto solve_subtraction() {
  constexpr subtraction_table<Count, Amounts...> table;
  if constexpr (table.is_proved) {
    return table;
  } else {
    return solve_subtraction<2 * Count, Amounts...>();
  }
}

}  // namespace detail

/// A subtraction game that is solved at compile time. It is also a rule like any other.
template <std::size_t... Amounts>
  requires(sizeof...(Amounts) > 0 && ((Amounts > 0) && ...))
class fixed_subtraction : public subtraction {
  // As a template, this costs compile time only in programs that use it.
  template <std::size_t Count = 32>
  static constexpr auto solved = detail::solve_subtraction<Count, Amounts...>();

 public:
  using trusted_rule = fixed_subtraction;

  /// A set with a larger member can have a period in the thousands, which is slow to find at
  /// compile time. A game then computes a table as for any other set.
  static constexpr bool closed_form_is_cheap = ((Amounts <= 14) && ...);

  fixed_subtraction() : subtraction{Amounts...} {}

  static constexpr takeaway::period period() { return solved<>.cycle; }

  template <heap_type H>
  static constexpr nimber grundy(const H& heap) {
    const auto stored = [](std::uint64_t n) {
      return solved<>.values[static_cast<std::size_t>(n)];
    };
    return nimber{detail::value_through(
        period(), detail::checked_cast<detail::working_type<H>>(heap), stored)};
  }

  /// The first winning move in normal play.
  template <detail::heap_range Heaps = std::initializer_list<std::int64_t>>
  static constexpr auto winning_move(const Heaps& heaps) {
    using heap = detail::element_of<Heaps>;
    using answer = std::optional<heap_take<heap>>;
    std::array amounts{Amounts...};
    std::sort(amounts.begin(), amounts.end());
    nimber total;
    for (const heap& size : heaps) total += grundy(size);
    std::size_t index = 0;
    for (const heap& size : heaps) {
      for (const std::size_t amount : amounts) {
        if (amount > detail::clamped(size)) break;
        const auto take = static_cast<heap>(amount);
        if (grundy(static_cast<heap>(size - take)) == total + grundy(size)) {
          return answer{{index, take}};
        }
      }
      ++index;
    }
    return answer{};
  }
};

}  // namespace takeaway
