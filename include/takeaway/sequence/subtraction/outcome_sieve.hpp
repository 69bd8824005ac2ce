// Who wins each single heap of a subtraction game, at one bit a heap and with no Grundy values.
//
// A heap is lost when no amount leads from it to a lost heap, so the lost heaps are one layer
// (layer_sieve.hpp). In misère play, the heaps with no move are won from the start.
//
// A long run L..R is not taken amount by amount. It bridges the gaps between the lost heaps of a
// word, so those from a to b win one interval, a+L..b+R.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "takeaway/base/handles.hpp"
#include "takeaway/sequence/amount_runs.hpp"
#include "takeaway/sequence/sequence.hpp"
#include "takeaway/sequence/subtraction/layer_sieve.hpp"

namespace takeaway::detail {

/// It grows on demand, by whole tiles.
TAKEAWAY_LAZY
class outcome_sieve {
 public:
  std::uint64_t size() const noexcept { return size_; }
  bool covers(std::uint64_t heap) const noexcept { return heap <= listed_to_ && heap < size_; }
  bool is_lost(std::uint64_t heap) const noexcept { return (*byte_of(heap) & bit_for(heap)) != 0; }

  /// Gives up the working memory, and keeps the heaps that are decided.
  void rest() noexcept { method_.reset(); }

  TAKEAWAY_COLD void clear() noexcept {
    bits_ = {};
    method_.reset();
    size_ = 0;
  }

  /// Decides the heaps up to `heap`. False if the meter stopped; a later call goes on. `amounts`
  /// and `last_loses` are the same in each call.
  template <amount_source Amounts>
  TAKEAWAY_ENTRY bool cover(const Amounts& amounts, std::uint64_t heap, bool last_loses,
                            budget& meter) {
    if (!method_ || heap > listed_to_) {
      check_hardware(meter.settings());
      // More amounts need a new start, so each listing goes at least twice as far as the last.
      const std::uint64_t last = (std::max)(heap, method_ ? 2 * listed_to_ : 0);
      const auto runs = runs_up_to(amounts, last, meter);
      if (meter.stopped() || !start(runs, last_loses, meter)) return false;
      listed_to_ = has_runs<Amounts> ? unlimited : last;
    }
    // Short sections are slow, so it sieves a little further than asked.
    const std::uint64_t ahead = std::min<std::uint64_t>(size_ / 16, section_heaps);
    if (covers(heap) || extend_to(std::clamp(size_ + ahead, heap, listed_to_), meter)) return true;
    return covers(heap) && meter.resume();
  }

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

 private:
  /// The empty bytes before heap 0, as many as a section may read.
  static constexpr std::size_t margin = (section_tiles + 2) * tile_bytes;

  static constexpr std::uint64_t long_run_price = tile_heaps / 64;  // for each tile

  struct method {
    counted_array<amount_run> long_runs;   // as far as they lie beyond a tile
    counted_array<std::uint64_t> amounts;  // all others
    layer_sieve<Lazy> sieve;
  };

  bool start(run_span runs, bool last_loses, budget& meter);
  bool extend_to(std::uint64_t last, budget& meter);

  std::uint8_t* byte_of(std::uint64_t heap) const noexcept {
    return &bits_[static_cast<std::size_t>(margin + heap / 8)];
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
    for (const amount_run& run : method_->long_runs) {
      if (run.least >= first + tile_heaps) break;
      const std::uint8_t* const from = byte_of(first) - (run.least + 7) / 8;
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

  owned<method> method_;
  std::uint64_t listed_to_ = 0;  // it knows the amounts up to here
  std::uint64_t won_until_ = 0;  // the undecided heaps below this are won
  std::uint64_t size_ = 0;
  counted_array<std::uint8_t> bits_;
};

template <class Lazy>
TAKEAWAY_COLD bool outcome_sieve<Lazy>::start(run_span runs, bool last_loses, budget& meter) {
  clear();
  won_until_ = 0;
  if (last_loses) won_until_ = runs.empty() ? unlimited : runs[0].least;
  auto fresh = owned<method>::make();
  for (const amount_run run : runs) {
    const std::uint64_t least = std::max<std::uint64_t>(run.least, tile_heaps);
    const bool is_long = run.most >= least + 63;
    if (is_long && !fresh->long_runs.push_back({least, run.most}, meter)) return false;
    if (!list_amounts(run, is_long ? least : unlimited, fresh->amounts, meter)) return false;
  }
  if (!fresh->sieve.set_up(fresh->amounts, meter)) return false;
  method_ = std::move(fresh);
  return true;
}

template <class Lazy>
bool outcome_sieve<Lazy>::extend_to(std::uint64_t last, budget& meter) {
  const std::uint64_t end = last / tile_heaps + 1;
  if (!bits_.reserve(margin + end * tile_bytes, meter)) return false;
  layer_sieve<Lazy>& sieve = method_->sieve;
  for (std::uint64_t done = size_ / tile_heaps; done < end; done = size_ / tile_heaps) {
    // The meter is read once a section, so the first few are short.
    const auto tiles =
        static_cast<std::size_t>(std::min<std::uint64_t>({section_tiles, done + 1, end - done}));
    if (!bits_.resize(margin + (done + tiles) * tile_bytes, meter)) return false;
    const std::uint64_t first = std::exchange(size_, size_ + tiles * tile_heaps);
    // The new bytes first serve to hand over the heaps that are known to be won.
    const std::uint64_t known = std::clamp(won_until_, first, size_) - first;
    std::memset(byte_of(first), 0xff, static_cast<std::size_t>(known / 8));
    sieve.start(byte_of(first), first, byte_of(first), tiles);
    for (std::size_t tile = 0; tile < tiles; ++tile) {
      apply_long_runs(first + tile * tile_heaps, sieve.blocked() + tile * tile_bytes);
      sieve.settle(tile, {});
    }
    meter.report_heap(size_);
    if (!meter.charge(sieve.take_steps() + tiles * method_->long_runs.size() * long_run_price))
      return false;
  }
  return true;
}

TAKEAWAY_COMPILED_ONCE(bool outcome_sieve<>::start(run_span, bool, budget&));
TAKEAWAY_COMPILED_ONCE(bool outcome_sieve<>::extend_to(std::uint64_t, budget&));

}  // namespace takeaway::detail
