// The search for a repeat in a Grundy sequence, and the theorems that make it a period for all
// heaps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// The least shift up to `longest` at which the last `window` of `size` items repeat, as a period
/// that starts as early as it can. `match(shift, matched, longest)` is how many of the last items
/// equal those `shift` before them, given that `matched` do. It may first move `shift` on, past
/// hopeless ones.
///
/// This is Galil and Seiferas's string matching, read backwards, in linear time and logarithmic
/// space. After a partial match of length m, the next shift that can match is more than m / 3 away,
/// unless the matched part repeats itself three times. There are only logarithmically many such
/// self-repeating ends, the search meets each before it needs it, and its period is then the step
/// to take.
template <class Match>
std::optional<period> least_repeat(std::size_t size, std::uint64_t window, std::size_t longest,
                                   const Match& match) {
  struct repeating_end {
    std::size_t period;
    std::size_t length;
  };
  std::array<repeating_end, 128> known;  // each period is over twice the last
  std::size_t known_count = 0;
  if (window >= size) return std::nullopt;
  longest = (std::min)(longest, size - static_cast<std::size_t>(window));
  std::size_t matched = 0;
  for (std::size_t shift = 1; shift <= longest;) {
    matched = match(shift, matched, longest);
    if (matched >= window) return period{size - shift - matched, shift, 0};
    std::size_t end = 0;
    while (end < known_count && (2 * known[end].period > matched || matched > known[end].length))
      ++end;
    if (end < known_count) {
      shift += known[end].period;
      matched -= known[end].period;
    } else {
      if (matched >= 2 * shift && known_count < known.size())
        known[known_count++] = {shift, shift + matched};
      shift += matched / 3 + 1;
      matched = 0;
    }
  }
  return std::nullopt;
}

/// The same for the items that `item(index)` gives.
template <std::invocable<std::size_t> Item>
std::optional<period> find_repeat(const Item& item, std::size_t size, std::uint64_t window,
                                  std::size_t longest = SIZE_MAX) {
  return least_repeat(size, window, longest, [&](std::size_t shift, std::size_t matched, auto) {
    std::size_t end = size - matched;
    while (end > shift && item(end - 1) == item(end - 1 - shift)) --end;
    return size - end;
  });
}

/// Stored values are compared as bytes, a word at a time.
TAKEAWAY_LAZY
std::optional<period> find_repeat(const value_store& values, std::uint64_t window,
                                  std::size_t longest = SIZE_MAX) {
  const std::uint8_t* const bytes = values.as<std::uint8_t>();
  const std::size_t width = values.width();
  const std::size_t size = values.size() * width;
  const auto same_word = [bytes](std::size_t end, std::size_t gap) {
    return word_at(bytes + end - 8) == word_at(bytes + end - 8 - gap);
  };
  const auto match = [&](std::size_t& shift, std::size_t matched, std::size_t last) {
    // Shifts below a word's length are left to the main loop, which must learn their repeats.
    if (matched == 0 && window * width >= 8 && shift * width >= 8) {
      while (shift < last && !same_word(size, shift * width)) ++shift;
    }
    const std::size_t gap = shift * width;
    std::size_t end = size - matched * width;
    while (end >= gap + 8 && same_word(end, gap)) end -= 8;
    while (end > gap && bytes[end - 1] == bytes[end - 1 - gap]) --end;
    return (size - end) >> std::countr_zero(width);
  };
  return least_repeat(values.size(), window, longest, match);
}

/// A repeat in the differences of the values is a period with a saltus.
TAKEAWAY_LAZY
std::optional<period> find_rising_repeat(const value_store& values, std::uint64_t window,
                                         std::size_t longest = SIZE_MAX) {
  const auto rise = [&](std::size_t i) { return values[i + 1] - values[i]; };
  if (window >= values.size()) return std::nullopt;
  auto found = find_repeat(rise, values.size() - 1, window, longest);
  if (!found) return std::nullopt;
  const std::uint64_t first = values[static_cast<std::size_t>(found->start)];
  const std::uint64_t next = values[static_cast<std::size_t>(found->start + found->length)];
  if (next < first) return std::nullopt;
  found->saltus = next - first;
  return found;
}

// Each of these gives the least period, if the values prove it.

/// Let every amount above a be allowed. Values first appear in rising order, and never again after
/// a more heaps. So the heaps more than a back offer exactly the values below some bound, and the
/// last 2a + 1 values decide both that bound and the next value, up to a constant added to all.
TAKEAWAY_LAZY
std::optional<period> prove_rising_period(std::uint64_t largest_barred, const value_store& values) {
  return find_rising_repeat(values, saturating_sum(largest_barred, largest_barred + 1));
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
