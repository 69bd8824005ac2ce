// Tasks that users bring, each solved in a few lines. The tests check them and bench/ times them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/big.hpp"

namespace tasks {

namespace ta = takeaway;

inline bool nim_is_won(const std::vector<int>& heaps) {
  return ta::game{ta::nim{}}.outcome(heaps) == ta::outcome::win;
}

inline bool take_range_is_won(int least, int most, const std::vector<int>& heaps) {
  return ta::game{ta::take_range{least, most}}.outcome(heaps) == ta::outcome::win;
}

inline std::string wins_and_losses(const std::vector<int>& amounts, int last) {
  const ta::outcome_table table{ta::subtraction{amounts}, last};
  std::string letters;
  for (int heap = 1; heap <= last; ++heap) letters += table[heap] == ta::outcome::win ? 'W' : 'L';
  return letters;
}

inline ta::grundy_table grundys_game_to(int last) { return {ta::grundys_game{}, last}; }

/// Remove `least` to `most` adjacent cards from a row. The parts left say where.
inline std::optional<ta::heap_move<int>> cards_to_remove(std::size_t least, std::size_t most,
                                                         int row) {
  const ta::octal code{"0." + std::string(least - 1, '0') + std::string(most - least + 1, '7')};
  return ta::game{ta::any_heap_rule(code)}.winning_move({row});
}

inline bool staircase_is_won(const std::vector<int>& stairs) {
  return ta::game{ta::staircase{}}.outcome(stairs) == ta::outcome::win;
}

inline ta::big count(const ta::any_heap_rule& rule, ta::outcome wanted,
                     const ta::position_range& range) {
  return ta::count_positions<ta::big>(ta::game{rule}, wanted, range);
}

inline ta::big won_single_heaps_of_dawsons_kayles(std::uint64_t most) {
  return count(ta::octal{"0.07"}, ta::outcome::win, {.heaps = 1, .least = 1, .most = most});
}

inline ta::big lost_sorted_triples_of_squares(std::uint64_t most) {
  return count(ta::infinite_subtraction::squares(), ta::outcome::loss,
               {.heaps = 3, .least = 0, .most = most, .ordered = false});
}

struct take_divisor {
  void for_each_move(std::size_t heap, auto take) const {
    for (std::size_t d = 1; d < heap; ++d) {
      if (heap % d == 0) take(d);
    }
  }
};

inline ta::big won_ordered_triples_of_divisors(std::uint64_t most) {
  return count(take_divisor{}, ta::outcome::win, {.heaps = 3, .least = 1, .most = most});
}

inline ta::big lost_multisets(std::uint64_t heaps, std::uint64_t most) {
  return count(ta::octal{"4.330300003"}, ta::outcome::loss,
               {.heaps = heaps, .least = 1, .most = most, .ordered = false});
}

/// Take one coin from each of any chosen heaps.
struct one_from_each {
  using state = std::array<int, 4>;

  void for_each_option(const state& heaps, auto visit) const {
    for (unsigned chosen = 1; chosen < 16; ++chosen) {
      state next = heaps;
      for (unsigned i = 0; i < 4; ++i) next[i] -= static_cast<int>(chosen >> i & 1U);
      if (*std::min_element(next.begin(), next.end()) >= 0) visit(next);
    }
  }
};

inline bool one_from_each_is_won(const one_from_each::state& heaps) {
  return ta::game{one_from_each{}}.outcome(heaps) == ta::outcome::win;
}

inline std::vector<int> random_numbers(std::size_t count, std::uint64_t most) {
  ta::rng source{count};
  std::vector<int> numbers(count);
  for (int& number : numbers) number = static_cast<int>(1 + source.below(most));
  return numbers;
}

}  // namespace tasks
