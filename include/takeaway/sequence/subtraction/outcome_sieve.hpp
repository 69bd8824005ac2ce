// Who wins each single heap of a subtraction game, at one bit a heap and with no Grundy values.
//
// A heap is lost when no amount leads from it to a lost heap, so the lost heaps are one layer
// (layer_sieve.hpp). In misère play, the heaps with no move are won from the start.
//
// A long run L..R is not taken amount by amount. It bridges the gaps between the lost heaps of a
// word, so those from a to b win one interval, a+L..b+R.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/budget.hpp"
#include "takeaway/sequence/subtraction/layer_sieve.hpp"

namespace takeaway::detail {

/// One bit for each heap from 0 up to `size()`, which is a whole number of tiles.
TAKEAWAY_LAZY
class lost_heaps {
 public:
  std::uint64_t size() const noexcept { return size_; }
  std::uint64_t bytes() const noexcept { return bits_.capacity(); }

  /// Whether the heap is lost.
  bool operator[](std::uint64_t heap) const noexcept {
    return ((bits_[static_cast<std::size_t>(margin_ + heap / 8)] >> heap % 8) & 1) != 0;
  }

  /// The byte of a heap that is a multiple of 8. Before heap 0 there is as much empty room as
  /// a section may read.
  std::uint8_t* byte_of(std::uint64_t heap) noexcept {
    return &bits_[static_cast<std::size_t>(margin_ + heap / 8)];
  }

  /// Makes room for `tiles` tiles in all, for a caller that holds `others` bytes besides.
  [[nodiscard]] bool reserve(std::uint64_t tiles, std::uint64_t others, budget& meter) {
    if (tiles <= capacity_) return true;
    // A little more than asked keeps a run of ever larger questions linear.
    const std::uint64_t ample = capacity_ + capacity_ / 8;
    if (ample > tiles && others + bytes_for(ample) <= meter.bytes_allowed()) tiles = ample;
    if (!meter.can_hold(others + bytes_for(tiles))) return false;
    bits_.reserve(static_cast<std::size_t>(bytes_for(tiles)));
    const std::size_t old_margin = std::exchange(margin_, margin_for(tiles));
    if (margin_ != old_margin) {
      add_tiles(0);
      std::memmove(bits_.data() + margin_, bits_.data() + old_margin,
                   static_cast<std::size_t>(size_ / 8));
      std::memset(bits_.data(), 0, margin_);
    }
    capacity_ = tiles;
    return true;
  }

  void add_tiles(std::size_t tiles) {
    size_ += tiles * tile_heaps;
    bits_.resize(static_cast<std::size_t>(margin_ + size_ / 8));
  }

 private:
  static std::size_t margin_for(std::uint64_t tiles) noexcept {
    return static_cast<std::size_t>(std::min<std::uint64_t>(tiles, section_tiles) + 2) * tile_bytes;
  }
  static std::uint64_t bytes_for(std::uint64_t tiles) noexcept {
    return margin_for(tiles) + tiles * tile_bytes;
  }

  std::vector<std::uint8_t> bits_;
  std::size_t margin_ = 0;      // in bytes
  std::uint64_t capacity_ = 0;  // in tiles
  std::uint64_t size_ = 0;
};

TAKEAWAY_LAZY
class outcome_sieve {
 public:
  /// `runs` is in rising order, with gaps.
  outcome_sieve(std::vector<amount_run> runs, bool last_loses)
      : won_until_(!last_loses    ? 0
                   : runs.empty() ? unlimited
                                  : runs[0].least),
        long_runs_(std::move(runs)),
        sieve_(take_out_amounts(long_runs_)) {}

  const lost_heaps<Lazy>& lost() const& noexcept { return lost_; }
  lost_heaps<Lazy> lost() && noexcept { return std::move(lost_); }

  std::uint64_t bytes() const noexcept {
    return long_runs_.capacity() * sizeof(amount_run) + sieve_.bytes() + lost_.bytes();
  }

  /// About the most steps that the heaps up to `last` take.
  static std::uint64_t most_steps(const std::vector<amount_run>& runs,
                                  std::uint64_t last) noexcept {
    // Half of the heaps may be lost, at a step each. An amount beyond a tile costs half a step a
    // tile, and a run is taken as a whole before it has 64.
    std::uint64_t tile_steps = tile_heaps * 5 / 8;
    for (const amount_run& run : runs) {
      if (run.most >= tile_heaps)
        tile_steps += std::min<std::uint64_t>((run.count_up_to(last) + 1) / 2, 32);
    }
    return saturating_product(last / tile_heaps + 1, tile_steps);
  }

  /// Decides the heaps up to `last`. False if the meter stopped; a later call goes on.
  [[nodiscard]] bool extend_to(std::uint64_t last, budget& meter);

 private:
  static constexpr std::uint64_t long_run_price = tile_heaps / 64;  // for each tile

  /// Leaves in `runs` what is long and lies beyond a tile, and returns the other amounts.
  static std::vector<std::uint64_t> take_out_amounts(std::vector<amount_run>& runs) {
    std::vector<std::uint64_t> amounts;
    auto kept = runs.begin();
    for (const amount_run run : runs) {
      const std::uint64_t least = std::max<std::uint64_t>(run.least, tile_heaps);
      const bool is_long = run.most >= least + 63;
      if (is_long) *kept++ = {least, run.most};
      const std::uint64_t end = is_long ? least : run.most + 1;
      for (std::uint64_t amount = run.least; amount < end; ++amount) amounts.push_back(amount);
    }
    runs.erase(kept, runs.end());
    return amounts;
  }

  /// The heaps below `end` in the word that starts at `first`.
  static std::uint64_t heaps_below(std::uint64_t end, std::uint64_t first) noexcept {
    if (end <= first) return 0;
    return end - first >= 64 ? unlimited : (std::uint64_t{1} << (end - first)) - 1;
  }

  /// Marks in `won` the heaps of a tile that are won by a long run, or for want of a move.
  void apply_long_runs(std::uint64_t first, std::uint8_t* won) noexcept {
    for (std::size_t at = 0; at < tile_bytes && won_until_ > first; at += 8) {
      store(won + at, word_at(won + at) | heaps_below(won_until_, first + 8 * at));
    }
    for (const amount_run& run : long_runs_) {
      if (run.least >= first + tile_heaps) break;
      const std::uint8_t* const from = lost_.byte_of(first) - (run.least + 7) / 8;
      std::uint64_t any = 0;
      for (std::size_t at = 0; at <= tile_bytes; at += 8) any |= word_at(from + at);
      if (any == 0) continue;
      const std::uint64_t shift = (0 - run.least) % 8;
      std::uint64_t until = 0;
      for (std::size_t at = 0; at < tile_bytes; at += 8) {
        const std::uint64_t heap = first + 8 * at;
        const std::uint64_t reached =
            (word_at(from + at) >> shift) | (word_at(from + at + 8) << 1 << (63 - shift));
        const std::uint64_t from_lowest_on = reached | (0 - reached);
        store(won + at, word_at(won + at) | heaps_below(until, heap) | from_lowest_on);
        if (reached != 0) until = heap + bit_length(reached) + (run.most - run.least);
      }
      won_until_ = (std::max)(won_until_, until);
    }
  }

  std::uint64_t won_until_;  // the undecided heaps below this are won
  std::vector<amount_run> long_runs_;
  layer_sieve<Lazy> sieve_;
  lost_heaps<Lazy> lost_;
};

template <class Lazy>
bool outcome_sieve<Lazy>::extend_to(std::uint64_t last, budget& meter) {
  if (last < lost_.size()) return true;
  const std::uint64_t end = last / tile_heaps + 1;
  if (!lost_.reserve(end, bytes() - lost_.bytes(), meter)) return false;
  const kernel chosen =
      resolve(is_supported(meter.settings().kernel) ? meter.settings().kernel : kernel::automatic);
  for (std::uint64_t done = lost_.size() / tile_heaps; done < end;) {
    // The meter is read once a section, so the first few are short.
    const auto tiles =
        static_cast<std::size_t>(std::min<std::uint64_t>({section_tiles, done + 1, end - done}));
    const std::uint64_t first = lost_.size();
    lost_.add_tiles(tiles);
    // The new bytes first serve to hand over the heaps that are known to be won.
    std::uint8_t* const section = lost_.byte_of(first);
    const std::uint64_t known = std::clamp(won_until_, first, lost_.size()) - first;
    std::memset(section, 0xff, static_cast<std::size_t>(known / 8));
    sieve_.start(section, first, section, tiles, chosen);
    for (std::size_t tile = 0; tile < tiles; ++tile) {
      apply_long_runs(first + tile * tile_heaps, sieve_.blocked() + tile * tile_bytes);
      sieve_.settle(tile, {});
    }
    done += tiles;
    meter.report_heap(lost_.size());
    if (!meter.charge(sieve_.take_steps() + tiles * long_runs_.size() * long_run_price))
      return false;
  }
  return true;
}

TAKEAWAY_COMPILED_ONCE(bool outcome_sieve<>::extend_to(std::uint64_t, budget&));

}  // namespace takeaway::detail
