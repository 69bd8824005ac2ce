// How the planes are laid out: in the way that would have been the quickest for the latest heaps.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/sequence/octal/nibble_moves.hpp"
#include "takeaway/sequence/octal/plane_moves.hpp"

namespace takeaway::detail {

/// An outlier lists its own options, and with planes as the source also offers one to each later
/// heap that reaches it. In a plane of cells, it slows the other heaps of its group too.
TAKEAWAY_LAZY
std::uint64_t price_of_outlier(const plane_layout& layout,
                               const sparse_space<Lazy>& space) noexcept {
  return 100 + (layout.is_pushed ? 1000 / layout.cell : 0) +
         (layout.by_nibbles ? 1 : 4) * std::uint64_t{space.move_count()};
}

/// The steps for 16 heaps, none of them an outlier.
TAKEAWAY_LAZY
std::uint64_t price_of_planes(const plane_layout& layout,
                              const sparse_space<Lazy>& space) noexcept {
  const std::uint64_t in_turn = layout.is_pushed ? 24 + 6 * layout.cell : 200 + 10 * layout.planes;
  return in_turn + (layout.by_nibbles ? nibble_moves<Lazy>::price(space, layout)
                                      : plane_moves<Lazy>::price(space, layout));
}

/// A chunk that takes in rare heaps `must_pull`, as only near_pull.hpp stops at any heap.
TAKEAWAY_LAZY
plane_layout choose_layout(const sparse_space<Lazy>& space, const value_store& values,
                           std::size_t ceiling, kernel chosen, bool must_pull) {
  const std::size_t end = values.size();
  const std::size_t sample = std::min<std::size_t>(end / 2, 4096);
  const std::size_t index_ceiling = space.colours().index_ceiling(ceiling);
  std::vector<std::size_t> heaps_in(index_ceiling / 8 + 9);  // by the byte that their index is in
  values.visit_narrow([&](const auto* value) {
    for (std::size_t heap = end - sample; heap < end; ++heap)
      ++heaps_in[space.colours().index_of(value[heap]) / 8];
  });
  // Each group of distant moves has its planes made anew, at the price of about ten moves.
  const std::uint64_t distant = (std::min)(between(space.rare_heaps(), most_chunk, SIZE_MAX).size(),
                                           space.last_rare() / most_chunk);

  plane_layout best;
  std::uint64_t least_price = unlimited;
  std::size_t outliers = sample;
  const auto consider = [&](const plane_layout& layout) {
    const std::uint64_t making =
        layout.by_nibbles ? 0 : distant * (layout.cell == 1 ? 10 * layout.planes / 7 : 32);
    const std::uint64_t price = sample * (price_of_planes(layout, space) + making) / 16 +
                                outliers * price_of_outlier(layout, space);
    if (price >= least_price) return;
    best = layout;
    least_price = price;
  };
  for (std::size_t bytes = 1; bytes <= 8 || outliers != 0; ++bytes) {
    outliers -= heaps_in[bytes - 1];
    if (!must_pull && bytes <= 8 && std::has_single_bit(bytes))
      consider({.cell = bytes, .planes = 1, .is_pushed = true});
    consider({.cell = 1, .planes = bytes});
    if (chosen == kernel::avx512 && index_ceiling <= nibble_moves<Lazy>::most_indexes)
      consider({.cell = 1, .planes = bytes, .by_nibbles = true});
  }
  return best;
}

}  // namespace takeaway::detail
