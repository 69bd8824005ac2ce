// The lengths, in heaps, that the block method works in. Each divides the next. A move that goes
// back d heaps is applied to the longest of these runs that is no longer than d.
#pragma once

#include <cstddef>

namespace takeaway::detail {

/// Solved one by one, as they depend on each other.
inline constexpr std::size_t step_size = 32;
inline constexpr std::size_t stride_size = 128;
/// Has its rare values witnessed at once.
inline constexpr std::size_t block_size = 512;
/// How much of the past is kept as planes and bitmaps.
inline constexpr std::size_t stretch_size = 32768;

/// A plane's number must fit in a byte.
inline constexpr std::size_t most_planes = 256;

}  // namespace takeaway::detail
