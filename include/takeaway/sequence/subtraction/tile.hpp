// Sets of heaps are bitmaps, handled a tile at a time. Heap 8i + j of a tile is bit j of its byte
// i.
#pragma once

#include <cstddef>
#include <cstdint>

#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

inline constexpr std::size_t tile_heaps = 1024;
inline constexpr std::size_t tile_bytes = tile_heaps / 8;

/// As much of a tile as stays in registers.
template <std::size_t Width>
using tile_part = lanes<Width, Width == 8 ? tile_bytes / 2 : tile_bytes>;

/// The 64 heaps from the byte `at` on.
inline std::uint64_t word_at(const std::uint8_t* at) noexcept {
  std::uint64_t word = 0;
  load(word, at);
  return word;
}

template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY void or_onto(std::uint8_t* to, lanes<Width, Bytes>& bits) noexcept {
  TAKEAWAY_UNROLL(16)
  for (std::size_t i = 0; i < Bytes / Width; ++i) {
    or_into(bits.part[i], to + i * Width);
    store(to + i * Width, bits.part[i]);
  }
}

}  // namespace takeaway::detail
