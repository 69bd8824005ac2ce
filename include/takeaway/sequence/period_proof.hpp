// The search for a repeat in a Grundy sequence, and the theorems that make it a period for all
// heaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// Finds where the end of a sequence occurs earlier in it, in linear time and logarithmic space.
/// `Sequence` is a pointer, or anything else with `[]`.
///
/// This is Galil and Seiferas's string matching, read backwards. After a partial match of length m,
/// the next shift that can match is more than m / 3 away, unless the matched part repeats itself
/// three times. There are only logarithmically many such self-repeating ends, the search meets each
/// before it needs it, and its period is then the step to take.
template <class Sequence>
class repeat_finder {
 public:
  repeat_finder(Sequence items, std::size_t size) : items_(items), size_(size) {}

  /// The least shift up to `longest` at which the last `window` items repeat, as a period that
  /// starts as early as it can.
  std::optional<period> find(std::size_t window, std::size_t longest) const {
    struct repeating_end {
      std::size_t period;
      std::size_t length;
    };
    std::vector<repeating_end> known;
    longest = (std::min)(longest, size_ - (std::min)(size_, window));
    std::size_t matched = 0;
    for (std::size_t shift = 1; shift <= longest;) {
      if (matched == 0 && window >= per_word) shift = skip_hopeless(shift, longest);
      matched = match(shift, matched);
      if (matched >= window) return period{size_ - shift - matched, shift, 0};
      const auto end = std::find_if(known.begin(), known.end(), [&](const repeating_end& each) {
        return 2 * each.period <= matched && matched <= each.length;
      });
      if (end != known.end()) {
        shift += end->period;
        matched -= end->period;
      } else {
        if (matched >= 2 * shift) known.push_back({shift, shift + matched});
        shift += matched / 3 + 1;
        matched = 0;
      }
    }
    return std::nullopt;
  }

 private:
  // Plain arrays are compared a word at a time.
  static constexpr std::size_t per_word = 8 / sizeof(std::declval<Sequence>()[0]);

  bool same_word(std::size_t end, std::size_t shift) const noexcept {
    return std::memcmp(items_ + end - per_word, items_ + end - per_word - shift, 8) == 0;
  }

  /// Shifts below a word's length are left to the main loop, which must learn their repeats.
  std::size_t skip_hopeless(std::size_t shift, std::size_t longest) const noexcept {
    if constexpr (std::is_pointer_v<Sequence>) {
      while (shift >= per_word && shift < longest && !same_word(size_, shift)) ++shift;
    }
    return shift;
  }

  /// How many of the last items equal those `shift` before them, given that `matched` do.
  std::size_t match(std::size_t shift, std::size_t matched) const noexcept {
    std::size_t end = size_ - matched;
    if constexpr (std::is_pointer_v<Sequence>) {
      while (end >= shift + per_word && same_word(end, shift)) end -= per_word;
    }
    while (end > shift && items_[end - 1] == items_[end - 1 - shift]) --end;
    return size_ - end;
  }

  Sequence items_;
  std::size_t size_;
};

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
