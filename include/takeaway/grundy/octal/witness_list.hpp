// Moves that show, for many heaps at once, that they reach one rare value v.
//
// Take a small heap a, and an amount k that splits. Heap n reaches v by the split (a, n - k - a)
// if the heap k + a before it has the value v xor G(a). So that value's bitmap, shifted by k + a,
// is a set of heaps that reach v. Such a shifted bitmap is a witness, named by its address in
// bitmaps.hpp. One that starts on a whole byte costs a single load for each vector of heaps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "takeaway/grundy/octal/bitmaps.hpp"

namespace takeaway::detail {

struct witness_list {
  std::vector<std::uint32_t> aligned;  ///< Addresses that are multiples of 8.
  std::vector<std::uint32_t> shifted;  ///< The others.

  /// The steps that searches have taken lately, beyond what the list's length makes fair.
  std::uint64_t wasted = 0;
  std::uint64_t price_of_search = 30;  ///< A running mean.

  void add(std::uint32_t witness) { (witness % 8 == 0 ? aligned : shifted).push_back(witness); }

  static constexpr std::size_t loads_for(std::uint32_t witness) noexcept {
    return witness % 8 == 0 ? 1 : 3;
  }
  std::size_t loads() const noexcept { return aligned.size() + 3 * shifted.size(); }
};

/// A vector of a witness's heaps. Two loads a byte apart agree where their shifted bits overlap.
template <class Vector>
TAKEAWAY_VECTOR_BODY void or_shifted(Vector& sum, const std::uint8_t* from, std::uint64_t shift) {
  Vector low;
  Vector high;
  load(low, from);
  load(high, from + 1);
  sum |= (low >> shift) | (high << (8 - shift));
}

template <std::size_t Width>
TAKEAWAY_VECTOR_BODY bool is_blank(const std::uint8_t* tile) noexcept {
  typename lanes<Width>::vector any{};
  TAKEAWAY_UNROLL(8)
  for (std::size_t at = 0; at < bitmap_tile; at += Width) or_into(any, tile + at);
  return !any_bit(any);
}

/// Writes to `open` those heaps of `needy` that stand at the places `pattern` has in each byte, and
/// that no witness covers. `length` is in bytes. Returns how many bytes had to be witnessed.
struct apply_witnesses {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const witness_list& list, const std::uint8_t* data,
                                              const std::uint8_t* needy, std::uint8_t pattern,
                                              std::size_t length, std::uint8_t* open) {
    using piece = lanes<Width, (std::min)(bitmap_tile, 8 * Width)>;
    std::size_t witnessed = 0;
    for (std::size_t tile = 0; tile < length; tile += bitmap_tile) {
      if (is_blank<Width>(needy + tile)) {
        std::fill_n(open + tile, bitmap_tile, std::uint8_t{0});
        continue;
      }
      witnessed += bitmap_tile;
      for (std::size_t at = tile; at < tile + bitmap_tile; at += sizeof(piece)) {
        piece covered{};
        for (const std::uint32_t witness : list.aligned) or_into(covered, data + at + witness / 8);
        for (const std::uint32_t witness : list.shifted) {
          TAKEAWAY_UNROLL(8)
          for (std::size_t i = 0; i < piece::count; ++i) {
            or_shifted(covered.part[i], data + at + witness / 8 + i * piece::width, witness % 8);
          }
        }
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < piece::count; ++i) {
          typename piece::vector heaps;
          load(heaps, needy + at + i * piece::width);
          store(open + at + i * piece::width, heaps & ~covered.part[i] & each_byte(pattern));
        }
      }
    }
    return witnessed;
  }
};

/// How many heaps of `open` one witness covers. With `strike`, they are also taken out of it.
struct count_covered {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(std::uint32_t witness, const std::uint8_t* data,
                                              std::uint8_t* open, std::size_t length, bool strike) {
    using vector = typename lanes<Width>::vector;
    std::size_t count = 0;
    for (std::size_t tile = 0; tile < length; tile += bitmap_tile) {
      vector sums{};  // four in each word
      for (std::size_t at = tile; at < tile + bitmap_tile; at += Width) {
        vector bits{};
        vector heaps;
        or_shifted(bits, data + witness / 8 + at, witness % 8);
        load(heaps, open + at);
        bits &= heaps;
        if (strike) store(open + at, heaps ^ bits);
        bits -= bits >> 1 & each_byte(0x55);
        bits = (bits & each_byte(0x33)) + (bits >> 2 & each_byte(0x33));
        bits = (bits + (bits >> 4)) & each_byte(0x0f);
        sums += (bits + (bits >> 8)) & 0x00ff00ff00ff00ff;
      }
      std::array<std::uint64_t, Width / 8> words{};
      std::memcpy(words.data(), &sums, Width);
      for (const std::uint64_t word : words) {
        count += static_cast<std::size_t>(word * 0x0001000100010001 >> 48);
      }
    }
    return count;
  }
};

/// Writes the places of the heaps in a bitmap of `length` bytes, and returns their number.
struct list_places {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const std::uint8_t* bitmap, std::size_t length,
                                              std::uint16_t* places) {
    // Branches on single words would be guessed wrongly, so the words with a heap are noted first.
    std::size_t count = 0;
    for (std::size_t tile = 0; tile < length; tile += bitmap_tile) {
      if (is_blank<Width>(bitmap + tile)) continue;
      std::uint32_t occupied = 0;
      TAKEAWAY_UNROLL(32)
      for (std::size_t i = 0; i < bitmap_tile / 8; ++i) {
        std::uint64_t word = 0;
        load(word, bitmap + tile + 8 * i);
        occupied |= (word != 0 ? 1U : 0U) << i;
      }
      for (; occupied != 0; occupied &= occupied - 1) {
        const std::size_t at = tile + 8 * static_cast<std::size_t>(std::countr_zero(occupied));
        std::uint64_t word = 0;
        for (load(word, bitmap + at); word != 0; word &= word - 1) {
          places[count++] =
              static_cast<std::uint16_t>(8 * at + static_cast<std::size_t>(std::countr_zero(word)));
        }
      }
    }
    return count;
  }
};

}  // namespace takeaway::detail
