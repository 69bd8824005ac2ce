// Finds the period of a quotient's images that has the most evidence, in linear time.
//
// A period needs about most_parts * (start + length) + most_taken heaps for its proof, so the one
// to try is the one with the least start + length. If the images do have a period that can be
// proved, it is that one. Read backwards, the images from `start` on are a prefix with a border of
// all but `length` terms. So the longest border of any prefix gives the answer, and the failure
// function of Knuth, Morris and Pratt lists those borders.
#pragma once

#include <cstddef>
#include <vector>

#include "takeaway/base/period.hpp"
#include "takeaway/misere/quotient/types.hpp"

namespace takeaway::detail {

/// The period that `images` show with the least start + length, and then the least length.
/// It is only observed, not proved.
TAKEAWAY_LAZY
period likeliest_period(const std::vector<bipartite_monoid::element>& images) {
  const std::size_t count = images.size();
  const auto backwards = [&](std::size_t i) { return images[count - 1 - i]; };
  std::vector<std::size_t> border(count + 1);  // The longest of each prefix.
  std::size_t best = 1;
  for (std::size_t prefix = 2; prefix <= count; ++prefix) {
    const auto last = backwards(prefix - 1);
    std::size_t matched = border[prefix - 1];
    while (matched > 0 && backwards(matched) != last) matched = border[matched];
    border[prefix] = backwards(matched) == last ? matched + 1 : 0;
    if (border[prefix] > border[best]) best = prefix;
  }
  return {count - best, best - border[best], 0};
}

}  // namespace takeaway::detail
