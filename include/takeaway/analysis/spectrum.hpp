// The Walsh-Hadamard spectrum of the Grundy values of a range of heaps. For each bit mask it has a
// sum: the heaps whose value has an even number of the mask's bits, less those with an odd number.
// Counting needs only which sums occur, and for how many masks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/sequence/octal/colouring.hpp"

namespace takeaway::detail {

struct spectrum {
  std::size_t bits = 0;  ///< The masks are those below 2^bits.
  /// Each sum, with the number of masks that give it.
  std::vector<std::pair<std::int64_t, std::uint64_t>> sums = {};
  std::uint64_t zeros = 0;  ///< Heaps of value 0.
  std::uint64_t ones = 0;   ///< Heaps of value 1.
};

/// From the number of heaps with each value. There is a power of two of those, at least 2.
TAKEAWAY_LAZY
spectrum spectrum_of(std::vector<std::int64_t> counts, budget& meter) {
  spectrum found{bit_length(counts.size()) - 1,
                 {},
                 static_cast<std::uint64_t>(counts[0]),
                 static_cast<std::uint64_t>(counts[1])};
  constexpr std::uint64_t price_a_sum = 6;
  if (!meter.charge(price_a_sum * found.bits * counts.size())) return found;
  walsh_hadamard(counts);
  std::sort(counts.begin(), counts.end());
  for (const std::int64_t total : counts) {
    if (found.sums.empty() || found.sums.back().first != total) found.sums.emplace_back(total, 0);
    ++found.sums.back().second;
  }
  return found;
}

/// For the Nim heaps from `first` up to `end`, which is below 2^63.
///
/// For a mask whose lowest bit is j, whole rounds of 2^(j+1) numbers cancel. So the sum over the
/// numbers below x is the distance from x to a multiple of 2^(j+1), with the sign that the mask's
/// higher bits give x. Those signs are independent for the two ends, unless their higher bits are
/// 0 or the same.
TAKEAWAY_LAZY
spectrum spectrum_of_nim(std::uint64_t first, std::uint64_t end) {
  spectrum found{
      bit_length(end), {{end - first, 1}}, first == 0 ? 1U : 0U, first <= 1 && end > 1 ? 1U : 0U};
  for (std::size_t lowest = 0; lowest < found.bits; ++lowest) {
    const std::uint64_t round = std::uint64_t{2} << lowest;
    const auto distance = [round](std::uint64_t x) {
      return static_cast<std::int64_t>((std::min)(x % round, round - x % round));
    };
    std::vector<std::int64_t> sums{distance(end) - distance(first)};
    const bool same_round = first / round == end / round;
    if (end >= round) sums.push_back(same_round ? -sums[0] : -distance(end) - distance(first));
    if (first >= round && !same_round) sums.insert(sums.end(), {-sums[0], -sums[1]});
    const std::uint64_t masks = std::uint64_t{1} << (found.bits - lowest - 1);
    for (const std::int64_t total : sums) found.sums.emplace_back(total, masks / sums.size());
  }
  return found;
}

}  // namespace takeaway::detail
