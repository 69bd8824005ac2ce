// Subtraction games with a finite set, or with all amounts but a finite set.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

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
  subtraction(std::initializer_list<H> amounts) : amounts_(amounts) {
    check();
  }

  /// From a range of integers, or of `take_range`.
  template <detail::amount_list Amounts>
  explicit subtraction(const Amounts& amounts) : amounts_(amounts) {
    check();
  }

  const amount_set& amounts() const noexcept { return amounts_; }
  std::string name() const { return detail::joined({"sub:", amounts_.text()}); }

 private:
  void check() const {
    if (amounts_.runs().empty()) {
      detail::raise(input_error("a subtraction set needs at least one amount"));
    }
  }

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

/// The last values of a subtraction game, which decide all that follow.
template <std::size_t... Amounts>
struct subtraction_window {
  static constexpr std::size_t size = (std::max)({Amounts...});
  static constexpr std::size_t absent = sizeof...(Amounts) + 1;  // stands for heaps below 0

  std::array<std::size_t, size> values{};
  std::size_t heap = 0;

  constexpr subtraction_window() {
    values.fill(absent);
    values[0] = 0;
  }

  constexpr std::size_t back(std::size_t distance) const {
    return values[(heap + size - distance) % size];
  }

  constexpr void advance() {
    std::array<bool, absent + 1> reached{};
    ((reached[back(Amounts - 1)] = true), ...);
    values[++heap % size] = mex([&](std::size_t value) { return reached[value]; });
  }

  constexpr bool matches(const subtraction_window& other) const {
    for (std::size_t distance = 0; distance < size; ++distance) {
      if (back(distance) != other.back(distance)) return false;
    }
    return true;
  }

  /// Brent's cycle finding on the windows.
  static constexpr period find_period() {
    subtraction_window fixed;
    subtraction_window moving;
    for (moving.advance(); !fixed.matches(moving); moving.advance()) {
      if (moving.heap > 2 * fixed.heap) fixed = moving;
    }
    period found{0, moving.heap - fixed.heap, 0};
    subtraction_window early;
    subtraction_window late;
    while (late.heap < found.length) late.advance();
    for (; early.heap <= fixed.heap; early.advance(), late.advance()) {
      if (early.back(0) != late.back(0)) found.start = early.heap + 1;
    }
    return found;
  }
};

}  // namespace detail

/// A subtraction game that is solved at compile time. It is also a rule like any other.
template <std::size_t... Amounts>
  requires(sizeof...(Amounts) > 0 && ((Amounts > 0) && ...))
class fixed_subtraction : public subtraction {
  using window = detail::subtraction_window<Amounts...>;

  // As templates, these cost compile time only in programs that use them.
  template <class Window = window>
  static constexpr takeaway::period proved = Window::find_period();

  template <class Window = window>
  static constexpr auto values = [] {
    std::array<std::size_t, proved<Window>.start + proved<Window>.length> table{};
    for (Window last; last.heap < table.size(); last.advance()) table[last.heap] = last.back(0);
    return table;
  }();

 public:
  using trusted_rule = fixed_subtraction;

  /// A set with a larger member can have a period in the thousands, which is slow to find at
  /// compile time. A game then computes a table as for any other set.
  static constexpr bool closed_form_is_cheap = window::size <= 14;

  fixed_subtraction() : subtraction{Amounts...} {}

  static constexpr takeaway::period period() { return proved<>; }

  template <heap_type H>
  static constexpr nimber grundy(const H& heap) {
    const auto stored = [](std::uint64_t n) { return values<>[static_cast<std::size_t>(n)]; };
    return nimber{detail::value_through(
        proved<>, detail::checked_cast<detail::working_type<H>>(heap), stored)};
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
