// Finds a layer: the heaps from which no amount leads to an earlier heap of the layer, among those
// that are not blocked from the start. With none blocked, these are the lost heaps.
//
// It works on a section of tiles, with one bit a heap for "blocked". An amount blocks heaps in one
// of three ways, by its length:
// - Distant, as long as the section: it leads to earlier sections, and is applied before all else.
// - Recent, as long as a tile: it leads to earlier tiles, and is applied to each tile in its turn.
// - Short: it is applied by each member as that is found.
//
// The blocked heaps are the sums of a member and an amount. So shifting the members' bitmap by each
// amount gives the same as shifting the amounts' bitmap by each member, and the fewer shifts win.
// If the distant amounts are all odd, as primes are, the members tend to keep to one parity. Then
// the few others are shifted, and the amounts are needed only until every second heap is blocked.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "takeaway/base/ledger.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

/// Sets of heaps are bitmaps, handled a tile at a time. Heap 8i + j is bit j of byte i.
inline constexpr std::size_t tile_heaps = 1024;
inline constexpr std::size_t tile_bytes = tile_heaps / 8;

/// The most tiles in a section. Their bitmap fills half of a first-level cache.
inline constexpr std::size_t section_tiles = 128;
inline constexpr std::size_t section_heaps = section_tiles * tile_heaps;

/// As much of a tile as stays in registers.
template <std::size_t Width>
using tile_part = lanes<Width, Width == 8 ? tile_bytes / 2 : tile_bytes>;

/// Where else the members of a tile are noted, unless these are null.
struct member_marks {
  std::uint8_t* bits = nullptr;     ///< A bitmap that gains them.
  std::uint16_t* labels = nullptr;  ///< An entry for each heap. A member's is set to `label`.
  std::uint16_t label = 0;
};

/// The serial part of a sieve: the amounts shorter than a tile.
///
/// The first heap that is not blocked joins the layer. It then blocks all that these amounts reach,
/// by one mask for its own word and one for the words after, so their number costs nothing.
TAKEAWAY_LAZY
class settle_tile {
 public:
  /// `amounts` are all below `tile_heaps`.
  bool assign(std::span<const std::uint64_t> amounts, budget& meter) {
    if (!masks_.assign(margin + 64 * stride, meter)) return false;
    std::array<std::uint64_t, tile_heaps / 64 + 1> words{};
    for (const std::uint64_t amount : amounts) {
      words[static_cast<std::size_t>(amount / 64)] |= std::uint64_t{1} << amount % 64;
    }
    in_word_ = words[0] | 1U;
    for (std::size_t place = 0; place < 64; ++place) {
      std::uint8_t* const mask = masks_.data() + margin + place * stride;
      for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        store(mask + 8 * i, (words[i + 1] << place) | (words[i] >> 1 >> (63 - place)));
      }
    }
    return true;
  }

  /// Writes a tile's members over `members`, which is empty, and returns their number. `blocked`
  /// has this tile and two more.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const settle_tile& amounts, std::uint8_t* blocked,
                                              std::uint8_t* members, const member_marks marks) {
    const std::uint64_t in_word = amounts.in_word_;
    const std::uint8_t* const masks = amounts.masks_.data() + margin;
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

  std::uint64_t in_word_ = 0;          // the amounts below 64, and 0
  counted_array<std::uint8_t> masks_;  // for each place in a word, what it blocks after that word
};

/// The heaps from which one of some distances leads back into a given set: the or of that set's
/// bitmap, shifted by each distance.
///
/// A shift by whole bytes is free, as it only changes the address. So the distances are grouped by
/// their remainder modulo 8, and each group needs one true shift, after its bytes are ored.
TAKEAWAY_LAZY
class shift_band {
 public:
  std::size_t size() const noexcept { return ends_.back(); }
  bool reserve(std::size_t distances, budget& meter) { return offsets_.resize(distances, meter); }

  TAKEAWAY_NOINLINE void assign(std::span<const std::uint64_t> distances) noexcept {
    ends_ = {};
    for (const std::uint64_t distance : distances) ++ends_[distance % 8];
    for (std::size_t start = 0; std::size_t& count : ends_) start += std::exchange(count, start);
    for (const std::uint64_t distance : distances) offsets_[ends_[distance % 8]++] = distance / 8;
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
  counted_array<std::uint64_t> offsets_;  // in bytes, one group after another
  std::array<std::size_t, 8> ends_{};
};

/// A section takes `start`, and then `settle` for each of its tiles in turn.
TAKEAWAY_LAZY
class layer_sieve {
 public:
  TAKEAWAY_COLD ~layer_sieve() = default;

  /// `amounts` is in rising order, and must outlive this. False if the meter stopped.
  TAKEAWAY_COLD bool set_up(std::span<const std::uint64_t> amounts, budget& meter) {
    amounts_ = amounts;
    kernel_ = resolve(meter.settings().kernel);
    if (!short_.assign(amounts_between(0, tile_heaps), meter) ||
        !recent_.reserve(amounts_between(tile_heaps, section_heaps).size(), meter) ||
        !band_.reserve((std::min)(amounts.size(), section_heaps), meter) ||
        !blocked_.assign((section_tiles + 3) * tile_bytes, meter)) {
      return false;
    }
    if (amounts.size() < dense || amounts.back() / amounts.size() > dense) return true;
    const std::uint64_t tiles = amounts.back() / tile_heaps + section_tiles + 3;
    if (!amount_bits_.assign(tiles * tile_bytes, meter)) return false;
    for (const std::uint64_t amount : amounts) {
      amount_bits_[static_cast<std::size_t>(tile_bytes + amount / 8)] |= bit_for(amount);
      if (amount % 2 == 0) largest_even_ = amount;
    }
    return members_before_.assign(amounts.size() / 2, meter);
  }

  /// Those from `least` up to but not including `end`.
  TAKEAWAY_NOINLINE std::span<const std::uint64_t> amounts_between(std::uint64_t least,
                                                                   std::uint64_t end) const {
    const std::uint64_t* const last = amounts_.data() + amounts_.size();
    const std::uint64_t* const first = std::lower_bound(amounts_.data(), last, least);
    return {first, std::lower_bound(first, last, end)};
  }

  /// The best length of section for a layer that has about one heap in `spacing`. Members can stand
  /// in only for the distant amounts, so if they are much the fewer, most amounts should be
  /// distant.
  std::size_t best_section(std::uint64_t spacing) const noexcept {
    const bool few = !members_before_.empty() && amounts_.back() / spacing < amounts_.size() / 4 &&
                     amounts_.back() > 8 * tile_heaps;
    return few ? 4 : section_tiles;
  }

  /// The steps taken since this was last called.
  std::uint64_t take_steps() noexcept { return std::exchange(steps_, 0); }

  /// Turns to a section of `tiles` tiles, of which `blocked` has the heaps that may not join.
  /// `members` is its place in the layer's bitmap, where no member is more than `age` heaps before
  /// it. That bitmap must reach back two tiles more than any amount below `age` plus the section.
  void start(std::uint8_t* members, std::uint64_t age, const std::uint8_t* blocked,
             std::size_t tiles) {
    members_ = members;
    tiles_ = tiles;
    const std::size_t bytes = tiles * tile_bytes;
    std::memset(blocked_.data(), 0xff, tile_bytes);
    std::memcpy(this->blocked(), blocked, bytes);
    std::memset(members, 0, bytes);

    const std::uint64_t length = tiles * tile_heaps;
    const auto recent = amounts_between(tile_heaps, length);
    if (recent.size() != recent_.size()) recent_.assign(recent);
    const auto distant = amounts_between(length, age + length);
    if (block_by_members(unlimited, age, distant.size())) return;
    std::uint64_t finished = 0;  // the places in each word that need no more distant amounts
    for (const std::uint64_t parity : {each_byte(0x55), each_byte(0xaa)}) {
      if (largest_even_ < length && block_by_members(parity, age, distant.size()))
        finished |= ~parity;
    }
    block(distant, members, age, finished);
    apply(recent_, members, 0, 1);
    band_.assign(amounts_between(0, tile_heaps));
    apply(band_, members, 0, 2);
  }

  /// The section's heaps that are blocked so far. A caller may block more.
  std::uint8_t* blocked() noexcept { return blocked_.data() + tile_bytes; }

  /// Finds the members in a tile of the section, and returns their number.
  TAKEAWAY_NOINLINE std::size_t settle(std::size_t tile, const member_marks& marks) {
    const std::size_t at = tile * tile_bytes;
    apply(recent_, members_, tile + 1, tile + 2);
    const std::size_t count =
        dispatch<settle_tile<Lazy>>(kernel_, short_, blocked() + at, members_ + at, marks);
    steps_ += tile_price + count;
    return count;
  }

 private:
  /// A set is dense with this many amounts, no further apart than this on average.
  static constexpr std::size_t dense = 256;
  static constexpr std::size_t least_band = 32;

  static constexpr std::uint64_t tile_price = 40;
  static constexpr std::uint64_t band_price = 8;  // for each tile
  static constexpr std::uint64_t shifts_a_step = 2;

  /// Blocks all that the earlier members in these `places` of each word reach, if they are fewer
  /// than half of `amounts`.
  TAKEAWAY_NOINLINE bool block_by_members(std::uint64_t places, std::uint64_t age,
                                          std::size_t amounts) {
    if (members_before_.empty() || amounts < dense) return false;
    const auto back = static_cast<std::size_t>((std::min)(age, amounts_.back()) / 64 + 1) * 8;
    std::size_t count = 0;
    steps_ += back / 16;
    for (std::size_t at = 0; at < back; at += 8) {
      for (std::uint64_t word = word_at(members_ - back + at) & places; word != 0;
           word &= word - 1) {
        if (count == amounts / 2) return false;
        members_before_[count++] =
            8 * std::uint64_t{at} + static_cast<unsigned>(std::countr_zero(word));
      }
    }
    block({members_before_.data(), count}, amount_bits_.data() + tile_bytes + back, unlimited, 0);
    return true;
  }

  /// Blocks each heap from which one of `distances`, which rise, leads into a set. `source` is the
  /// section's place in that set's bitmap, and `age` is as for `start`.
  TAKEAWAY_NOINLINE void block(std::span<const std::uint64_t> distances, const std::uint8_t* source,
                               std::uint64_t age, std::uint64_t finished) {
    while (!distances.empty()) {
      // What a band reads should stay in the cache, but a band of few distances is slower still.
      std::size_t count = (std::min)(least_band, distances.size());
      while (count < distances.size() && distances[count] - distances[0] < section_heaps) ++count;
      band_.assign(distances.first(count));
      steps_ += count;
      const std::uint64_t too_early = (distances[0] - (std::min)(distances[0], age)) / tile_heaps;
      apply(band_, source, static_cast<std::size_t>(too_early), tiles_ + 1, finished);
      distances = distances.subspan(count);
    }
  }

  /// Applies a band to the tiles from `first` up to `end`, where tile 0 is the one before the
  /// section: that is needed for what it carries into the next.
  TAKEAWAY_NOINLINE void apply(const shift_band<Lazy>& band, const std::uint8_t* source,
                               std::size_t first, std::size_t end, std::uint64_t finished = 0) {
    if (band.size() == 0) return;
    for (std::size_t at = first * tile_bytes; at < end * tile_bytes; at += tile_bytes) {
      std::uint8_t* const out = blocked_.data() + at;
      std::size_t full = 0;
      while (full < tile_bytes && ~(word_at(out + full) | finished) == 0) full += 8;
      if (full == tile_bytes && ((out[full] | finished) & 0xff) == 0xff) continue;
      dispatch<shift_band<Lazy>>(kernel_, band, source - tile_bytes + at, out);
      steps_ += band_price + band.size() / shifts_a_step;
    }
  }

  std::span<const std::uint64_t> amounts_;
  settle_tile<Lazy> short_;
  shift_band<Lazy> recent_;
  shift_band<Lazy> band_;

  // Only for a dense set.
  counted_array<std::uint8_t> amount_bits_;  // after a spare tile
  std::uint64_t largest_even_ = 0;
  counted_array<std::uint64_t> members_before_;

  std::uint8_t* members_ = nullptr;
  std::size_t tiles_ = 0;
  kernel kernel_ = kernel::scalar;
  counted_array<std::uint8_t> blocked_;  // with spare tiles at each end
  std::uint64_t steps_ = 0;
};

}  // namespace takeaway::detail
