// The heaps from which one of some distances leads back into a given set: the or of that set's
// bitmap, shifted by each distance.
//
// A shift by whole bytes is free, as it only changes the address. So the distances are grouped by
// their remainder modulo 8, and each group needs one true shift, after its bytes are ored.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/platform/lazy.hpp"
#include "takeaway/sequence/subtraction/tile.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class shift_band {
 public:
  std::size_t size() const noexcept { return ends_.back(); }
  std::uint64_t bytes() const noexcept { return offsets_.capacity() * sizeof(std::uint64_t); }

  void assign(std::span<const std::uint64_t> distances) {
    if (offsets_.size() < distances.size()) offsets_ = std::vector<std::uint64_t>(distances.size());
    std::array<std::size_t, 8> counts{};
    for (const std::uint64_t distance : distances) ++counts[distance % 8];
    ends_[0] = 0;
    for (std::size_t shift = 1; shift < 8; ++shift) {
      ends_[shift] = ends_[shift - 1] + counts[shift - 1];
    }
    for (const std::uint64_t distance : distances) {
      offsets_[ends_[distance % 8]++] = distance / 8;
    }
  }

  /// Ors into the tile at `out` what the distances find before `source`, that tile's place in the
  /// set's bitmap. The shifts carry into the next word, so a tile also needs the one before it
  /// done.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const shift_band& band, const std::uint8_t* source,
                                       std::uint8_t* out) {
    using part = tile_part<Width>;
    for (std::size_t at = 0; at < tile_bytes; at += sizeof(part)) {
      part shifted{};
      part carried{};
      const std::uint64_t* offset = band.offsets_.data();
      for (unsigned shift = 0; shift < 8; ++shift) {
        const std::uint64_t* const end = band.offsets_.data() + band.ends_[shift];
        if (offset == end) continue;
        part sum{};
        for (; offset != end; ++offset) or_into(sum, source + at - *offset);
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < part::count; ++i) {
          shifted.part[i] |= sum.part[i] << shift;
          carried.part[i] |= sum.part[i] >> 1 >> (63 - shift);
        }
      }
      or_onto(out + at, shifted);
      or_onto(out + at + 8, carried);
    }
  }

 private:
  std::vector<std::uint64_t> offsets_;  // in bytes, one group after another
  std::array<std::size_t, 8> ends_{};
};

}  // namespace takeaway::detail
