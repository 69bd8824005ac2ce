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
#include <optional>
#include <utility>

#include "takeaway/base/owned.hpp"
#include "takeaway/sequence/amount_runs.hpp"
#include "takeaway/sequence/sequence.hpp"
#include "takeaway/sequence/subtraction/layer_sieve.hpp"

namespace takeaway::detail {

/// One bit for each heap from 0 up to `size()`, which is a whole number of tiles.
class lost_heaps {
 public:
  std::uint64_t size() const noexcept { return size_; }

  /// Whether the heap is lost.
  bool operator[](std::uint64_t heap) const noexcept {
    return ((bits_[static_cast<std::size_t>(margin_ + heap / 8)] >> heap % 8) & 1) != 0;
  }

  /// The byte of a heap that is a multiple of 8. Before heap 0 there is as much empty room as
  /// a section may read.
  std::uint8_t* byte_of(std::uint64_t heap) noexcept {
    return &bits_[static_cast<std::size_t>(margin_ + heap / 8)];
  }

  /// Makes room for `tiles` tiles in all.
  [[nodiscard]] TAKEAWAY_COLD bool reserve(std::uint64_t tiles, budget& meter) {
    const auto margin =
        static_cast<std::size_t>(std::min<std::uint64_t>(tiles, section_tiles) + 2) * tile_bytes;
    if (!bits_.reserve(margin + tiles * tile_bytes, meter)) return false;
    if (margin <= margin_) return true;
    if (!bits_.resize(margin + size_ / 8, meter)) return false;
    std::memmove(bits_.data() + margin, bits_.data() + margin_,
                 static_cast<std::size_t>(size_ / 8));
    std::memset(bits_.data(), 0, margin);
    margin_ = margin;
    return true;
  }

  [[nodiscard]] bool add_tiles(std::size_t tiles, budget& meter) {
    if (!bits_.resize(bits_.size() + tiles * tile_bytes, meter)) return false;
    size_ += tiles * tile_heaps;
    return true;
  }

 private:
  counted_array<std::uint8_t> bits_;
  std::size_t margin_ = 0;  // in bytes
  std::uint64_t size_ = 0;
};

TAKEAWAY_LAZY
class outcome_sieve {
 public:
  TAKEAWAY_COLD ~outcome_sieve() = default;

  /// Takes in the game, once. False if the meter stopped, and then it is of no more use.
  [[nodiscard]] bool set_up(run_span runs, bool last_loses, budget& meter);

  const lost_heaps& lost() const& noexcept { return lost_; }
  lost_heaps lost() && noexcept { return std::move(lost_); }

  /// About the most steps that the heaps up to `last` take.
  static std::uint64_t most_steps(run_span runs, std::uint64_t last) noexcept {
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

  std::uint64_t won_until_ = 0;           // the undecided heaps below this are won
  counted_array<amount_run> long_runs_;   // as far as they lie beyond a tile
  counted_array<std::uint64_t> amounts_;  // all others
  layer_sieve<Lazy> sieve_;
  lost_heaps lost_;
};

template <class Lazy>
bool outcome_sieve<Lazy>::set_up(run_span runs, bool last_loses, budget& meter) {
  if (last_loses) won_until_ = runs.empty() ? unlimited : runs[0].least;
  for (const amount_run run : runs) {
    const std::uint64_t least = std::max<std::uint64_t>(run.least, tile_heaps);
    const bool is_long = run.most >= least + 63;
    if (is_long && !long_runs_.push_back({least, run.most}, meter)) return false;
    if (!list_amounts(run, is_long ? least : unlimited, amounts_, meter)) return false;
  }
  return sieve_.set_up(amounts_, meter);
}

template <class Lazy>
bool outcome_sieve<Lazy>::extend_to(std::uint64_t last, budget& meter) {
  if (last < lost_.size()) return true;
  const std::uint64_t end = last / tile_heaps + 1;
  if (!lost_.reserve(end, meter)) return false;
  const kernel chosen =
      resolve(is_supported(meter.settings().kernel) ? meter.settings().kernel : kernel::automatic);
  for (std::uint64_t done = lost_.size() / tile_heaps; done < end;) {
    // The meter is read once a section, so the first few are short.
    const auto tiles =
        static_cast<std::size_t>(std::min<std::uint64_t>({section_tiles, done + 1, end - done}));
    const std::uint64_t first = lost_.size();
    if (!lost_.add_tiles(tiles, meter)) return false;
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

TAKEAWAY_COMPILED_ONCE(bool outcome_sieve<>::set_up(run_span, bool, budget&));
TAKEAWAY_COMPILED_ONCE(bool outcome_sieve<>::extend_to(std::uint64_t, budget&));

/// `Labels` for single_heaps.hpp: a lost heap has the label 1, which is wanted.
struct lost_labels {
  const lost_heaps& lost;

  bool contains(std::uint64_t heap) const noexcept { return lost[heap]; }
  std::uint64_t of(std::uint64_t heap) const noexcept { return contains(heap) ? 1 : 0; }
  static bool wanted(std::uint64_t label) noexcept { return label == 1; }
  static std::optional<period> cycle() noexcept { return std::nullopt; }
};

/// The heaps of a game that stand alone, from a sieve that grows on demand.
TAKEAWAY_LAZY
class lone_heaps {
 public:
  bool covers(std::uint64_t heap) const noexcept { return heap <= listed_to_ && heap < size(); }
  std::uint64_t size() const noexcept { return sieve_ ? sieve_->lost().size() : 0; }
  lost_labels labels() const noexcept { return {sieve_->lost()}; }
  void clear() noexcept { sieve_.reset(); }

  /// False if the meter stopped. `amounts` and `last_loses` are the same in each call.
  template <amount_source Amounts>
  TAKEAWAY_COLD bool cover(const Amounts& amounts, std::uint64_t heap, bool last_loses,
                           budget& meter) {
    if (!sieve_ || heap > listed_to_) {
      check_hardware(meter.settings());
      // More amounts need a new sieve, so each listing goes at least twice as far as the last.
      const std::uint64_t last = (std::max)(heap, sieve_ ? 2 * listed_to_ : 0);
      const auto runs = runs_up_to(amounts, last, meter);
      if (meter.stopped()) return false;
      clear();
      auto fresh = owned<outcome_sieve<Lazy>>::make();
      if (!fresh->set_up(runs, last_loses, meter)) return false;
      sieve_ = std::move(fresh);
      listed_to_ = has_runs<Amounts> ? unlimited : last;
    }
    // Short sections are slow, so it sieves a little further than asked.
    const std::uint64_t ahead = std::min<std::uint64_t>(size() / 16, section_heaps);
    if (sieve_->extend_to(std::clamp(size() + ahead, heap, listed_to_), meter)) return true;
    const std::optional<resource> limit = meter.stopped_by();
    return limit && covers(heap) && meter.resume_after(*limit);
  }

 private:
  owned<outcome_sieve<Lazy>> sieve_;
  std::uint64_t listed_to_ = 0;  // the sieve knows the amounts up to here
};

}  // namespace takeaway::detail
