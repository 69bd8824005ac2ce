// The theorems that turn a repeat in a Grundy sequence into a period for all heaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "takeaway/base/move_bounds.hpp"
#include "takeaway/sequence/repeat.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
std::optional<period> find_repeat(const value_store& values, std::size_t window,
                                  std::size_t longest) {
  return values.visit(
      [&](const auto* value) { return repeat_finder(value, values.size()).find(window, longest); });
}

/// A repeat in the differences of the values is a period with a saltus.
TAKEAWAY_LAZY
std::optional<period> find_rising_repeat(const value_store& values, std::size_t window,
                                         std::size_t longest) {
  struct differences {
    const value_store* values;
    std::uint64_t operator[](std::size_t i) const { return (*values)[i + 1] - (*values)[i]; }
  };
  if (values.size() < 2) return std::nullopt;
  auto found = repeat_finder(differences{&values}, values.size() - 1).find(window, longest);
  if (!found) return std::nullopt;
  const std::uint64_t first = values[static_cast<std::size_t>(found->start)];
  const std::uint64_t next = values[static_cast<std::size_t>(found->start + found->length)];
  if (next < first) return std::nullopt;
  found->saltus = next - first;
  return found;
}

// Each of these gives the least period, if the values prove it.

/// In a subtraction game with a finite set, the last `largest` values decide the next one.
TAKEAWAY_LAZY
std::optional<period> prove_subtraction_period(std::uint64_t largest, const value_store& values) {
  if (largest >= values.size()) return std::nullopt;
  return find_repeat(values, static_cast<std::size_t>(largest), values.size());
}

/// Let every amount above a be allowed. Values first appear in rising order, and never again after
/// a more heaps. So the heaps more than a back offer exactly the values below some bound, and the
/// last 2a + 1 values decide both that bound and the next value, up to a constant added to all.
TAKEAWAY_LAZY
std::optional<period> prove_rising_period(std::uint64_t largest_barred, const value_store& values) {
  if (largest_barred >= values.size() / 2) return std::nullopt;
  return find_rising_repeat(values, static_cast<std::size_t>(2 * largest_barred + 1),
                            values.size());
}

/// Guy and Smith. Let moves take at most k and leave at most t heaps, and let period p hold from
/// n0 >= 1 up to t(n0 + p) + k. In any option of a later heap the largest part is at least n0 + p,
/// and can lose or gain p.
TAKEAWAY_LAZY
std::optional<period> prove_bounded_period(const move_bounds& bounds, const value_store& values) {
  const std::size_t parts = std::max<std::size_t>(bounds.most_parts, 1);
  const std::uint64_t most_taken = std::max<std::uint64_t>(bounds.most_taken, 1);
  if (values.size() < saturating_sum(most_taken, 2 * parts)) return std::nullopt;
  const auto first_repeat = static_cast<std::size_t>(values.size() - most_taken) / parts;  // n0 + p
  return find_repeat(values, values.size() - first_repeat, first_repeat - 1);
}

}  // namespace takeaway::detail
