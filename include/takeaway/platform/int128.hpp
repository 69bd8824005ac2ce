// The compiler's 128-bit integers, where it has them. Elsewhere wide.hpp defines `uint128`.
#pragma once

#include <concepts>
#include <cstdint>

#include "takeaway/platform/config.hpp"

namespace takeaway::detail {

#if defined(__SIZEOF_INT128__) && !defined(TAKEAWAY_ISO_CPP)
#define TAKEAWAY_INT128

__extension__ using int128 = __int128;
__extension__ using uint128 = unsigned __int128;

template <class T>
concept wide_integer = std::same_as<T, int128> || std::same_as<T, uint128>;

/// The upper 64 bits of a * b.
constexpr std::uint64_t high_product(std::uint64_t a, std::uint64_t b) noexcept {
  return static_cast<std::uint64_t>(uint128{a} * b >> 64);
}

#else

class double_word;
using uint128 = double_word;

template <class T>
concept wide_integer = std::same_as<T, uint128>;

constexpr std::uint64_t high_product(std::uint64_t a, std::uint64_t b) noexcept {
  constexpr std::uint64_t low = 0xffffffff;
  const std::uint64_t middle = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  return (a >> 32) * (b >> 32) + (middle >> 32) + (((a & low) * (b >> 32) + (middle & low)) >> 32);
}

#endif

}  // namespace takeaway::detail
