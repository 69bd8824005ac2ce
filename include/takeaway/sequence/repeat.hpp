// Finds where the end of a sequence occurs earlier in it, in linear time and logarithmic space.
//
// This is Galil and Seiferas's string matching, read backwards. After a partial match of length m,
// the next shift that can match is more than m / 3 away, unless the matched part repeats itself
// three times. There are only logarithmically many such self-repeating ends, the search meets each
// before it needs it, and its period is then the step to take.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>
#include <vector>

#include "takeaway/base/period.hpp"

namespace takeaway::detail {

/// `Sequence` is a pointer, or anything else with `[]`.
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

}  // namespace takeaway::detail
