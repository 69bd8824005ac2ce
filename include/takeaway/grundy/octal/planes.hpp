// Which common values a run of heaps can reach, a vector of heaps at a time.
//
// Every move to a common value has the form "go back d heaps and xor with x": a shrink has x = 0,
// and a split has the value of its rare part. Write a heap as a set with one member, the index of
// its value, and cut those sets into planes: plane p has one byte a heap, for indexes 8p..8p+7.
// For a run of heaps no longer than d, the move's options are then the same bytes d places back.
// The high bits of x say which plane they land in, and its low three bits permute each byte.
// That permutation commutes with or, so it is done once for all moves with the same x.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

/// An index's bit within its plane, which is plane index / 8.
constexpr std::uint8_t bit_for(std::size_t index) noexcept {
  return static_cast<std::uint8_t>(1U << index % 8);
}

/// Moves (d, x), sorted by x.
TAKEAWAY_LAZY
class move_set {
 public:
  struct group {
    std::size_t high = 0;                                 ///< x / 8
    std::array<std::vector<std::uint32_t>, 8> distances;  ///< by x % 8
    bool permutes = false;                                ///< whether any x % 8 is not 0
  };

  void add(std::size_t distance, std::size_t x) {
    auto found = std::find_if(groups_.begin(), groups_.end(),
                              [x](const group& each) { return each.high == x / 8; });
    if (found == groups_.end()) found = groups_.insert(found, {x / 8, {}, false});
    auto& distances = found->distances[x % 8];
    const auto place = std::lower_bound(distances.begin(), distances.end(), distance);
    if (place != distances.end() && *place == distance) return;
    distances.insert(place, static_cast<std::uint32_t>(distance));
    found->permutes |= x % 8 != 0;
    longest_ = std::max(longest_, distance);
    ++size_;
  }

  const std::vector<group>& groups() const noexcept { return groups_; }
  std::size_t size() const noexcept { return size_; }
  std::size_t longest() const noexcept { return longest_; }

 private:
  std::vector<group> groups_;
  std::size_t size_ = 0;
  std::size_t longest_ = 0;
};

/// Where options are collected: planes `first` to `end`, from one heap on.
struct target_planes {
  std::uint8_t* data;
  std::size_t stride;
  std::size_t first;
  std::size_t end;
};

/// Adds the options that `moves` find in one source plane, for `length` heaps, a multiple of
/// `Run`. The first of those heaps is at `source[at]`.
template <std::size_t Run>
struct collect_options {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const move_set<>& moves, std::size_t plane,
                                       const std::uint8_t* source, std::size_t at,
                                       std::size_t length, const target_planes& targets) {
    using tile = lanes<Width, std::min(Run, 8 * Width)>;
    for (std::size_t done = 0; done < length; done += sizeof(tile)) {
      const std::uint8_t* here = source + at + done;
      for (const move_set<>::group& moved : moves.groups()) {
        const std::size_t target = plane ^ moved.high;
        if (target < targets.first || target >= targets.end) continue;
        tile sum{};
        if (moved.permutes) {
          // In Gray-code order, one swap takes the sum from each x % 8 to the next.
          gather<1>(sum, here, moved.distances[4]);
          gather<2>(sum, here, moved.distances[5]);
          gather<1>(sum, here, moved.distances[7]);
          gather<4>(sum, here, moved.distances[6]);
          gather<1>(sum, here, moved.distances[2]);
          gather<2>(sum, here, moved.distances[3]);
          gather<1>(sum, here, moved.distances[1]);
        }
        gather<0>(sum, here, moved.distances[0]);
        std::uint8_t* out = targets.data + target * targets.stride + done;
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < tile::count; ++i) {
          or_into(sum.part[i], out + i * tile::width);
          store(out + i * tile::width, sum.part[i]);
        }
      }
    }
  }

  /// Adds the bytes at each distance, then moves bit b of every byte to bit b xor `Swap`.
  template <unsigned Swap, class Tile>
  TAKEAWAY_VECTOR_BODY static void gather(Tile& sum, const std::uint8_t* here,
                                          const std::vector<std::uint32_t>& distances) {
    for (const std::uint32_t distance : distances) or_into(sum, here - distance);
    if constexpr (Swap != 0) {
      constexpr std::uint64_t low = each_byte(Swap == 1 ? 0x55 : Swap == 2 ? 0x33 : 0x0f);
      TAKEAWAY_UNROLL(8)
      for (auto& part : sum.part) part = ((part >> Swap) & low) | ((part << Swap) & ~low);
    }
  }
};

/// Turns `length` indexes, a multiple of 64, into plane numbers and bits.
struct split_indexes {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint8_t* indexes, std::size_t length,
                                       std::uint8_t* numbers, std::uint8_t* bits) {
    for (std::size_t at = 0; at < length; at += Width) {
      typename lanes<Width>::vector index;
      load(index, indexes + at);
      // Each of the low three bits, spread over its byte, decides one shift.
      auto bit = (index & each_byte(1)) + each_byte(1);
      for (const unsigned place : {1U, 2U}) {
        const auto set = (index >> place) & each_byte(1);
        bit ^= (bit ^ (bit << (2 * place))) & ((set << 8) - set);
      }
      store(bits + at, bit);
      index = (index >> 3) & each_byte(0x1f);
      store(numbers + at, index);
    }
  }
};

/// Rebuilds one plane from each heap's plane number and bit, for `length` heaps rounded up to 64.
struct select_plane {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint8_t* numbers, const std::uint8_t* bits,
                                       std::size_t plane, std::size_t length, std::uint8_t* out) {
    for (std::size_t at = 0; at < length; at += Width) {
      typename lanes<Width>::vector number;
      typename lanes<Width>::vector bit;
      load(number, numbers + at);
      load(bit, bits + at);
      keep_where(bit, number, static_cast<std::uint8_t>(plane));
      store(out + at, bit);
    }
  }
};

}  // namespace takeaway::detail
