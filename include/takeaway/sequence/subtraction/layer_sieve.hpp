// Finds a layer: the heaps from which no amount leads to an earlier heap of the layer, among those
// that are not blocked from the start. With none blocked, these are the lost heaps.
//
// It works on a section of tiles, with one bit a heap for "blocked". An amount blocks heaps in one
// of three ways, by its length:
// - Distant, as long as the section: it leads to earlier sections, and is applied before all else.
// - Recent, as long as a tile: it leads to earlier tiles, and is applied to each tile in its turn.
// - Short: see settle_tile.hpp.
//
// The blocked heaps are the sums of a member and an amount. So shifting the members' bitmap by each
// amount gives the same as shifting the amounts' bitmap by each member, and the fewer shifts win.
// If the distant amounts are all odd, as primes are, the members tend to keep to one parity. Then
// the few others are shifted, and the amounts are needed only until every second heap is blocked.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/settings.hpp"
#include "takeaway/sequence/subtraction/settle_tile.hpp"
#include "takeaway/sequence/subtraction/shift_band.hpp"

namespace takeaway::detail {

/// The most tiles in a section. Their bitmap fills half of a first-level cache.
inline constexpr std::size_t section_tiles = 128;
inline constexpr std::size_t section_heaps = section_tiles * tile_heaps;

/// A section takes `start`, and then `settle` for each of its tiles in turn.
TAKEAWAY_LAZY
class layer_sieve {
 public:
  /// `amounts` is in rising order.
  explicit layer_sieve(std::vector<std::uint64_t> amounts)
      : amounts_(std::move(amounts)), short_(amounts_between(0, tile_heaps)) {
    if (amounts_.size() < dense || amounts_.back() / amounts_.size() > dense) return;
    const auto last_tile = static_cast<std::size_t>(amounts_.back() / tile_heaps);
    amount_bits_ = byte_rows(1, (last_tile + section_tiles + 3) * tile_bytes);
    for (const std::uint64_t amount : amounts_) {
      amount_bits_[0][tile_bytes + amount / 8] |= static_cast<std::uint8_t>(1U << amount % 8);
      if (amount % 2 == 0) largest_even_ = amount;
    }
    members_before_ = std::vector<std::uint64_t>(amounts_.size() / 2);
  }

  /// Those from `least` up to but not including `end`.
  TAKEAWAY_NOINLINE std::span<const std::uint64_t> amounts_between(std::uint64_t least,
                                                                   std::uint64_t end) const {
    const auto first = std::lower_bound(amounts_.begin(), amounts_.end(), least);
    const auto count =
        static_cast<std::size_t>(std::lower_bound(first, amounts_.end(), end) - first);
    return {amounts_.data() + (first - amounts_.begin()), count};
  }

  /// The best length of section for a layer that has about one heap in `spacing`. Members can stand
  /// in only for the distant amounts, so if they are much the fewer, most amounts should be
  /// distant.
  std::size_t best_section(std::uint64_t spacing) const noexcept {
    const bool few = !members_before_.empty() && amounts_.back() / spacing < amounts_.size() / 4 &&
                     amounts_.back() > 8 * tile_heaps;
    return few ? 4 : section_tiles;
  }

  TAKEAWAY_NOINLINE std::uint64_t bytes() const noexcept {
    return (amounts_.size() + members_before_.size()) * sizeof(std::uint64_t) + short_.bytes() +
           amount_bits_.stride() + blocked_.stride() + recent_.bytes() + band_.bytes();
  }

  /// The steps taken since this was last called.
  std::uint64_t take_steps() noexcept { return std::exchange(steps_, 0); }

  /// Turns to a section of `tiles` tiles, of which `blocked` has the heaps that may not join.
  /// `members` is its place in the layer's bitmap, where no member is more than `age` heaps before
  /// it. That bitmap must reach back two tiles more than any amount below `age` plus the section.
  void start(std::uint8_t* members, std::uint64_t age, const std::uint8_t* blocked,
             std::size_t tiles, kernel chosen) {
    members_ = members;
    tiles_ = tiles;
    kernel_ = chosen;
    const std::size_t bytes = tiles * tile_bytes;
    if (blocked_.stride() < bytes + 3 * tile_bytes) blocked_ = byte_rows(1, bytes + 3 * tile_bytes);
    std::memset(blocked_[0], 0xff, tile_bytes);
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
  std::uint8_t* blocked() noexcept { return blocked_[0] + tile_bytes; }

  /// Finds the members in a tile of the section, and returns their number.
  std::size_t settle(std::size_t tile, const member_marks& marks) {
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
  bool block_by_members(std::uint64_t places, std::uint64_t age, std::size_t amounts) {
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
    block({members_before_.data(), count}, amount_bits_[0] + tile_bytes + back, unlimited, 0);
    return true;
  }

  /// Blocks each heap from which one of `distances`, which rise, leads into a set. `source` is the
  /// section's place in that set's bitmap, and `age` is as for `start`.
  void block(std::span<const std::uint64_t> distances, const std::uint8_t* source,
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
      std::uint8_t* const out = blocked_[0] + at;
      std::size_t full = 0;
      while (full < tile_bytes && ~(word_at(out + full) | finished) == 0) full += 8;
      if (full == tile_bytes && ((out[full] | finished) & 0xff) == 0xff) continue;
      dispatch<shift_band<Lazy>>(kernel_, band, source - tile_bytes + at, out);
      steps_ += band_price + band.size() / shifts_a_step;
    }
  }

  std::vector<std::uint64_t> amounts_;
  settle_tile<Lazy> short_;
  shift_band<Lazy> recent_;
  shift_band<Lazy> band_;

  // Only for a dense set.
  byte_rows amount_bits_{0, 0};  // after a spare tile
  std::uint64_t largest_even_ = 0;
  std::vector<std::uint64_t> members_before_;

  std::uint8_t* members_ = nullptr;
  std::size_t tiles_ = 0;
  kernel kernel_ = kernel::scalar;
  byte_rows blocked_{0, 0};  // with spare tiles at each end
  std::uint64_t steps_ = 0;
};

}  // namespace takeaway::detail
