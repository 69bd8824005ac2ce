// The serial part of a sieve: the amounts shorter than a tile.
//
// The first heap that is not blocked joins the layer. It then blocks all that these amounts reach,
// by one mask for its own word and one for the words after, so their number costs nothing.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "takeaway/platform/lazy.hpp"
#include "takeaway/sequence/subtraction/tile.hpp"

namespace takeaway::detail {

/// Where else the members of a tile are noted, unless these are null.
struct member_marks {
  std::uint8_t* bits = nullptr;     ///< A bitmap that gains them.
  std::uint16_t* labels = nullptr;  ///< An entry for each heap. A member's is set to `label`.
  std::uint16_t label = 0;
};

TAKEAWAY_LAZY
class settle_tile {
 public:
  /// `amounts` are all below `tile_heaps`.
  explicit settle_tile(std::span<const std::uint64_t> amounts) : masks_(1, 64 * stride) {
    std::array<std::uint64_t, tile_heaps / 64 + 1> words{};
    for (const std::uint64_t amount : amounts) {
      words[static_cast<std::size_t>(amount / 64)] |= std::uint64_t{1} << amount % 64;
    }
    in_word_ = words[0] | 1U;
    for (std::size_t place = 0; place < 64; ++place) {
      std::uint8_t* const mask = masks_[0] + margin + place * stride;
      for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        store(mask + 8 * i, (words[i + 1] << place) | (words[i] >> 1 >> (63 - place)));
      }
    }
  }

  std::uint64_t bytes() const noexcept { return masks_.stride(); }

  /// Writes a tile's members over `members`, which is empty, and returns their number. `blocked`
  /// has this tile and two more.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const settle_tile& amounts, std::uint8_t* blocked,
                                              std::uint8_t* members, const member_marks marks) {
    const std::uint64_t in_word = amounts.in_word_;
    const std::uint8_t* const masks = amounts.masks_[0] + margin;
    std::size_t count = 0;
    std::uint64_t next = word_at(blocked);
    for (std::size_t at = 0; at < tile_bytes; at += 8) {
      std::uint64_t open = ~next;
      next = word_at(blocked + at + 8);  // kept apart, so as not to wait for the vectors below
      if (open == 0) continue;
      // Whole vectors are updated, as a load that straddles two recent stores has to wait.
      const std::size_t skew = (at + 8) % Width;
      lanes<Width, tile_bytes + (Width == 8 ? 0 : Width)> reached{};
      std::uint64_t found = 0;
      for (; open != 0; ++count) {
        const auto place = static_cast<std::size_t>(std::countr_zero(open));
        open &= ~(in_word << place);
        found |= std::uint64_t{1} << place;
        if (marks.labels != nullptr) marks.labels[8 * at + place] = marks.label;
        next |= word_at(masks + place * stride);
        or_into(reached, masks + place * stride - skew);
      }
      or_onto(blocked + at + 8 - skew, reached);
      store(members + at, found);
      if (marks.bits != nullptr) store(marks.bits + at, word_at(marks.bits + at) | found);
    }
    return count;
  }

 private:
  // A mask is a tile long, with the widest vector of zeros on each side.
  static constexpr std::size_t margin = 64;
  static constexpr std::size_t stride = tile_bytes + margin;

  std::uint64_t in_word_;  // the amounts below 64, and 0
  byte_rows masks_;        // for each place in a word, what a member there blocks after that word
};

}  // namespace takeaway::detail
