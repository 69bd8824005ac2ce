// The published methods in plain scalar code, for the library to be measured against.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/sequence/octal/sparse_space.hpp"

namespace baseline {

using values = std::vector<std::uint16_t>;

/// The amounts of a rule, each list in rising order.
struct move_table {
  std::vector<std::size_t> shrinks;  ///< Those that may leave one heap.
  std::vector<std::size_t> splits;   ///< Those that may leave two.
  bool unequal = false;              ///< Whether the two must differ.
  std::size_t least_heap = 0;        ///< The least heap that a shrink may leave.

  std::size_t largest_part(std::size_t heap, std::size_t take) const noexcept {
    return (heap - take - (unequal ? 1 : 0)) / 2;
  }
};

/// The mex of every option. `clears` lists the heaps that can be taken whole.
inline values textbook(const move_table& moves, const std::vector<std::size_t>& clears,
                       std::size_t last) {
  values g(last + 1);
  std::vector<std::uint32_t> seen_by(4);
  for (std::uint32_t n = 1; n <= last; ++n) {
    if (std::binary_search(clears.begin(), clears.end(), n)) seen_by[0] = n;
    for (const std::size_t take : moves.shrinks) {
      if (take + moves.least_heap > n) break;
      seen_by[g[n - take]] = n;
    }
    for (const std::size_t take : moves.splits) {
      const std::size_t most = take < n ? moves.largest_part(n, take) : 0;
      for (std::size_t a = 1; a <= most; ++a) seen_by[g[a] ^ g[n - take - a]] = n;
    }
    std::size_t mex = 0;
    while (seen_by[mex] == n) ++mex;
    g[n] = static_cast<std::uint16_t>(mex);
    if (2 * mex >= seen_by.size()) seen_by.resize(2 * seen_by.size());
  }
  return g;
}

/// The sparse-space method, one heap at a time: the splits with a rare part give the least common
/// value, and the others are read until no smaller value is missing.
inline values sparse_space(const move_table& moves, const std::vector<std::size_t>& clears,
                           std::size_t last) {
  constexpr std::size_t first = 512;
  values g = textbook(moves, clears, std::min(last, first - 1));
  g.resize(last + 1);
  std::vector<std::int64_t> counts;
  takeaway::detail::colouring colours;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> rare;  // heap and value
  std::vector<std::uint8_t> flags(
      2 * std::bit_ceil(*std::max_element(g.begin(), g.end()) + std::size_t{1}));
  for (std::size_t n = first; n <= last; ++n) {
    if (std::has_single_bit(n)) {
      counts.resize(flags.size());
      for (std::size_t heap = n == first ? 1 : n / 2; heap < n; ++heap)
        ++counts[2 * std::size_t{g[heap]} + heap % 2];
      auto scores = counts;
      colours = takeaway::detail::best_colouring(scores, moves.splits).first;
      rare.clear();
      for (std::size_t heap = 1; heap < n; ++heap) {
        if (!colours.is_common(g[heap], heap)) rare.emplace_back(heap, g[heap]);
      }
    }
    std::fill(flags.begin(), flags.end(), std::uint8_t{0});
    std::uint8_t* __restrict seen = flags.data();
    for (const std::size_t take : moves.splits) {
      const std::uint16_t* rest = g.data() + n - take;
      std::size_t usable = rare.size();
      while (usable > 0 && rare[usable - 1].first + take >= n) --usable;
      for (const auto *each = rare.data(), *end = each + usable; each != end; ++each) {
        seen[each->second ^ *(rest - each->first)] = 1;
      }
    }
    if (moves.unequal) seen[0] = 0;  // equal halves may have set it
    for (const std::size_t take : moves.shrinks) seen[g[n - take]] = 1;
    std::size_t common = 0;
    while (common < flags.size() / 2 && (seen[common] != 0 || !colours.is_common(common, n))) {
      ++common;
    }
    std::size_t mex = 0;
    while (seen[mex] != 0) ++mex;
    for (const std::size_t take : moves.splits) {
      const std::uint16_t* small = g.data();
      const std::uint16_t* rest = small + n - take;
      for (std::size_t a = 1, most = moves.largest_part(n, take); a <= most && mex < common;) {
        for (const std::size_t end = std::min(a + 63, most); a <= end; ++a) {
          seen[small[a] ^ *(rest - a)] = 1;
        }
        while (seen[mex] != 0) ++mex;
      }
    }
    g[n] = static_cast<std::uint16_t>(mex);
    if (2 * mex >= flags.size()) flags.resize(2 * flags.size());
    if (!colours.is_common(mex, n)) rare.emplace_back(n, mex);
  }
  return g;
}

/// A heap is won as soon as one amount leads to a lost heap. `amounts` is in rising order.
inline std::vector<char> wins(const std::vector<int>& amounts, int last) {
  std::vector<char> won(static_cast<std::size_t>(last) + 1);
  for (int heap = 1; heap <= last; ++heap) {
    char* here = won.data() + heap;
    for (auto amount = amounts.begin(); amount != amounts.end() && *amount <= heap; ++amount) {
      if (*(here - *amount) == 0) {
        *here = 1;
        break;
      }
    }
  }
  return won;
}

}  // namespace baseline
