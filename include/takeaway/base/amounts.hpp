// The amounts that a move may take.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "takeaway/base/heap.hpp"

namespace takeaway {

/// Describes a rule in which a move takes at most `most_taken` and leaves at most `most_parts`
/// heaps. As in an octal code, the amount taken and the number of heaps left alone make it legal.
/// That is what a proof of a period needs to know.
struct move_bounds {
  std::uint64_t most_taken;
  std::size_t most_parts = 1;
};

/// `contains(amount)` says whether an amount of 1 or more is allowed. `at(0) < at(1) < ...` runs
/// through all that are, and may include others; the first `count_up_to(heap)` of them fit in the
/// heap. All three are templates on the heap type, so that they serve heaps of any size. A
/// finite set also has `bounds()`.
/// A set may add `price_at(size)`, the steps of such a call, and `for_each_run(last, visit)`, a
/// quicker way to list it. `infinite_subtraction` has both.
template <class Amounts>
concept amount_source = requires(const Amounts& amounts, std::uint64_t n) {
  { amounts.template contains<std::uint64_t>(n) } -> std::same_as<bool>;
  { amounts.template count_up_to<std::uint64_t>(n) } -> std::same_as<std::uint64_t>;
  { amounts.template at<std::uint64_t>(n) } -> std::same_as<std::uint64_t>;
};

/// 1, 2, 3, ...
struct every_amount {
  template <heap_type N>
  static constexpr bool contains(const N& amount) {
    return amount != 0;
  }
  template <heap_type N>
  static constexpr N count_up_to(const N& heap) {
    return heap;
  }
  template <heap_type N>
  static constexpr N at(const N& index) {
    return index + 1;
  }
};

/// The amounts for which `test(amount)` is true.
template <std::predicate<std::uint64_t> Test>
class amounts_where : public every_amount {
 public:
  constexpr explicit amounts_where(Test test) : test_(test) {}

  template <heap_type N>
  constexpr bool contains(const N& amount) const {
    return amount != 0 && test_(detail::checked_cast<std::uint64_t>(amount, "an amount"));
  }

 private:
  Test test_;
};

/// The amounts from `least` to `most`.
struct amount_run {
  std::uint64_t least;
  std::uint64_t most;

  template <heap_type N>
  constexpr bool contains(const N& amount) const {
    return amount >= least && amount <= most;
  }
  template <heap_type N>
  constexpr N count_up_to(const N& heap) const {
    return heap < least ? N(0) : N((heap < most ? detail::clamped(heap) : most) - least + 1);
  }
  template <heap_type N>
  constexpr N at(const N& index) const {
    return index + least;
  }

  constexpr move_bounds bounds() const noexcept { return {most, 1}; }

  /// "2..5", or "3" for a run of one amount.
  std::string text() const {
    if (least == most) return detail::decimal(least);
    return detail::joined({detail::decimal(least), "..", detail::decimal(most)});
  }
};

class amount_set;

namespace detail {

/// Whether the set knows its runs, and need not be asked amount by amount.
template <class Amounts>
concept has_runs = std::same_as<Amounts, amount_set> || std::same_as<Amounts, amount_run> ||
                   std::same_as<Amounts, every_amount>;

template <class Amounts>
std::optional<move_bounds> bounds_in([[maybe_unused]] const Amounts& amounts) {
  if constexpr (requires { amounts.bounds(); }) return amounts.bounds();
  return std::nullopt;
}

/// The greatest. <numeric> has it too, but is slow to compile.
constexpr std::uint64_t common_factor(std::uint64_t a, std::uint64_t b) noexcept {
  return b == 0 ? a : common_factor(b, a % b);
}

/// The numbers from `least` on that leave `residue` on division by `modulus`.
struct amount_class {
  std::uint64_t residue;
  std::uint64_t modulus;
  std::uint64_t least;
  bool is_whole = false;  ///< Whether the set has them all.
};

/// Whether the set can say in which classes its members lie, as `infinite_subtraction` can.
template <class Amounts>
concept has_residues = requires(const Amounts& amounts) { amounts.has_no_period(); };

/// The largest amount that a rule may name. It leaves room to add two of them.
inline constexpr std::uint64_t largest_amount = (std::uint64_t{1} << 63) - 1;

template <heap_type H>
constexpr std::uint64_t checked_amount(const H& amount) {
  if (!(amount > 0)) {
    raise(input_error(joined({"an amount must be at least 1, but it is ", short_decimal(amount)})));
  }
  return static_cast<std::uint64_t>(checked_cast<std::int64_t>(amount, "an amount"));
}

template <heap_type A, heap_type B>
constexpr amount_run checked_run(const A& least, const B& most) {
  const amount_run run{checked_amount(least), checked_amount(most)};
  if (run.least > run.most) raise(input_error(joined({"the range ", run.text(), " is empty"})));
  return run;
}

/// Sorts in O(n log n), and a sorted list in one pass. It runs slower than `std::sort`, but
/// compiles in a small part of the time.
template <class List, class Less>
void lean_sort(List& list, Less less) {
  if (std::is_sorted(list.begin(), list.end(), less)) return;
  std::partial_sort(list.begin(), list.end(), list.end(), less);
}

}  // namespace detail
}  // namespace takeaway
