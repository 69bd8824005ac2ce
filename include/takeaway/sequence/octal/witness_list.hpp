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

#include "takeaway/sequence/octal/bitmaps.hpp"

namespace takeaway::detail {

struct witness_list {
  std::vector<std::uint32_t> aligned;  ///< Addresses that are multiples of 8.
  std::vector<std::uint32_t> shifted;  ///< The others.

  std::uint64_t price_of_search = 30;  ///< A running mean.
  std::uint64_t credit = 0;            ///< The steps that may go on trying out witnesses.
  std::size_t next_rank = 0;           ///< The next of the stock to be tried: its large part,
  std::size_t next_distance = 0;       ///< and which of the witnesses with that part.

  /// In rising order, the witnesses that read one bitmap follow each other.
  void add(std::uint32_t witness) {
    std::vector<std::uint32_t>& list = witness % 8 == 0 ? aligned : shifted;
    list.insert(std::lower_bound(list.begin(), list.end(), witness), witness);
  }

  static constexpr std::size_t loads_for(std::uint32_t witness) noexcept {
    return witness % 8 == 0 ? 1 : 3;
  }
  std::size_t loads() const noexcept { return aligned.size() + 3 * shifted.size(); }
};

/// The heaps on which `value` is rare, as a byte of a bitmap that starts at heap `first`.
inline std::uint8_t rare_places(const colouring& colours, std::size_t value,
                                std::size_t first) noexcept {
  return static_cast<std::uint8_t>((colours.is_common(value, first) ? 0 : 0x55) |
                                   (colours.is_common(value, first + 1) ? 0 : 0xaa));
}

/// Adds the heaps that a witness covers. Two loads a byte apart agree where their shifted bits
/// overlap.
template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY void or_shifted(lanes<Width, Bytes>& sum, const std::uint8_t* data,
                                     std::size_t witness) {
  const std::uint64_t shift = witness % 8;
  TAKEAWAY_UNROLL(8)
  for (std::size_t i = 0; i < sum.count; ++i) {
    typename lanes<Width, Bytes>::vector low;
    typename lanes<Width, Bytes>::vector high;
    load(low, data + witness / 8 + i * sum.width);
    load(high, data + witness / 8 + i * sum.width + 1);
    sum.part[i] |= (low >> shift) | (high << (8 - shift));
  }
}

/// Takes the heaps that are `covered` out of `open`. False if none of them was in it.
template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY bool strike(lanes<Width, Bytes>& open, lanes<Width, Bytes>& covered) {
  TAKEAWAY_UNROLL(8)
  for (std::size_t i = 0; i < open.count; ++i) open.part[i] ^= covered.part[i] &= open.part[i];
  return any_bit(covered);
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
    for (std::size_t at = 0; at < length; at += sizeof(piece)) {
      piece heaps{};
      or_into(heaps, needy + at);
      TAKEAWAY_UNROLL(8)
      for (auto& part : heaps.part) part &= each_byte(pattern);
      store(open + at, heaps);
      if (!any_bit(heaps)) continue;
      witnessed += sizeof(piece);
      piece covered{};
      for (const std::uint32_t witness : list.aligned) or_into(covered, data + at + witness / 8);
      for (const std::uint32_t witness : list.shifted) or_shifted(covered, data + at, witness);
      strike(heaps, covered);
      store(open + at, heaps);
    }
    return witnessed;
  }
};

/// How many heaps of `open` one witness covers. If it `strikes`, they are also taken out of it.
struct cover_bitmap {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(std::uint32_t witness, const std::uint8_t* data,
                                              std::uint8_t* open, std::size_t length,
                                              bool strikes) {
    using vector = typename lanes<Width>::vector;
    std::size_t count = 0;
    for (std::size_t tile = 0; tile < length; tile += bitmap_tile) {
      vector sums{};  // four in each word
      for (std::size_t at = tile; at < tile + bitmap_tile; at += Width) {
        lanes<Width> covered{};
        or_shifted(covered, data + at, witness);
        vector heaps;
        load(heaps, open + at);
        vector bits = covered.part[0] & heaps;
        if (strikes) store(open + at, heaps ^ bits);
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
    using vector = typename lanes<Width>::vector;
    std::size_t count = 0;
    for (std::size_t tile = 0; tile < length; tile += bitmap_tile) {
      std::uint64_t occupied = 0;
      TAKEAWAY_UNROLL(8)
      for (std::size_t at = 0; at < bitmap_tile; at += Width) {
        vector words;
        load(words, bitmap + tile + at);
        occupied |= nonzero_words(words) << at / 8;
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
