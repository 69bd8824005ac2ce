// The published sparse-space method in its plainest form, for sequences too long for the
// definition.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/brute.hpp"

namespace brute {

/// G(0)..G(last) of a finite octal code whose values stay below 1,024.
///
/// Call a heap common if its value has an odd number of bits in a mask, with or without the heap's
/// parity added. Two common parts never give a common value. So once the splits with a rare part
/// are read, the others matter only while the least missing value is rare.
inline std::vector<std::uint64_t> sparse_space_values(const std::string& code, std::size_t last) {
  constexpr std::size_t first = 1000;
  const auto digit_of = digits_of(code);
  std::vector<std::uint64_t> g = grundy_values(digit_of, code.size(), first);
  std::vector<std::size_t> shrinks;
  std::vector<std::size_t> splits;
  bool one_parity = true;
  for (std::size_t take = 0; take < code.size(); ++take) {
    if ((digit_of(static_cast<int>(take)) & 2) != 0) shrinks.push_back(take);
    if ((digit_of(static_cast<int>(take)) & 4) == 0) continue;
    splits.push_back(take);
    one_parity = one_parity && (take + splits[0]) % 2 == 0;
  }
  // The lowest bit of a mask stands for the heap's parity.
  const auto is_rare = [&](std::uint64_t mask, std::uint64_t value, std::size_t heap) {
    return std::popcount(mask & (2 * value + (heap + splits[0]) % 2)) % 2 == 0;
  };
  std::uint64_t mask = 0;
  std::vector<std::size_t> rare(first + 1);
  for (std::uint64_t tried = 2; tried < 256; tried += one_parity ? 1 : 2) {
    std::vector<std::size_t> found;
    for (std::size_t heap = 1; heap <= first; ++heap) {
      if (is_rare(tried, g[heap], heap)) found.push_back(heap);
    }
    if (found.size() >= rare.size()) continue;
    rare = found;
    mask = tried;
  }

  std::vector<std::size_t> reached_by(1024);
  g.resize(last + 1);
  for (std::size_t n = first + 1; n <= last; ++n) {
    const std::uint64_t* value = g.data();
    std::size_t* reached = reached_by.data();
    for (const std::size_t take : shrinks) reached[value[n - take]] = n;
    for (const std::size_t take : splits) {
      for (const std::size_t part : rare) {
        if (part + take < n) reached[value[part] ^ value[n - take - part]] = n;
      }
    }
    std::uint64_t mex = 0;
    for (std::size_t part = 1;; part += 8) {
      while (reached[mex] == n) ++mex;
      if (!is_rare(mask, mex, n) || 2 * part > n) break;
      for (const std::size_t take : splits) {
        for (std::size_t a = part; a < part + 8; ++a) reached[value[a] ^ value[n - take - a]] = n;
      }
    }
    g[n] = mex;
    if (is_rare(mask, mex, n)) rare.push_back(n);
  }
  return g;
}

}  // namespace brute
