// Solves a batch of heaps, however many are rare. Nothing is guessed.
//
// *Marking* a split sets the flag of its value. A *scan* (split_scan.hpp) is over ten times as
// quick, but sees only a few values. So each heap first marks the splits that are likely to tell,
// and then scans round and round the others for the lowest values that are still open. One that
// stays open for a whole round is no option, and the least of those is the heap's value.
//
// The splits to mark are learnt. A part that gave one heap a value which marking had missed tends
// to do so for the next few hundred.
//
// Only a split with a rare part has a common value (sparse_space.hpp). So where rare heaps thin
// out, those beyond a *prefix* are marked, and a common value is sought in the prefix alone.
//
// The *near* parts, whose partners lie in the batch itself, are marked last and heap by heap. If
// that reaches the value that a heap was to have, its scan goes on.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "takeaway/sequence/octal/sparse_space.hpp"
#include "takeaway/sequence/octal/split_scan.hpp"
#include "takeaway/sequence/octal/split_sets.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class dense_method {
 public:
  /// `space` must outlive this.
  dense_method(sparse_space& space, kernel chosen) noexcept
      : space_(space), kernel_(chosen), rows_(chosen) {}
  TAKEAWAY_COLD ~dense_method() = default;

  /// Plans for the heaps that follow `values`, and returns the steps that a common one takes.
  TAKEAWAY_NOINLINE std::uint64_t plan(const value_store& values) noexcept {
    const std::size_t heap = values.size();
    const std::size_t takes = space_.splits.size();
    if (heap >= next_plan_) {
      next_plan_ = (heap + heap / 16) / batch * batch;
      prefix_ = cheapest_prefix(heap, rows_.can_scan() ? price_of_mark : 1).first;
      const auto [prefix, splits] = cheapest_prefix(heap, price_of_mark);
      price_of_splits_ = takes * (batch / 2 + splits / scanned_a_step);
      price_of_rest_ =
          std::uint64_t{takes} * (heap / 2 - (std::min)(prefix, heap / 2)) / scanned_a_step;
    }
    // The more values there are, the more parts are learnt.
    const std::uint64_t learnt = takes == 0 ? 0 : 3 * values.ceiling() / 2;
    return price_of_heap + space_.shrinks.size() + price_of_splits_ + learnt;
  }

  /// To be called when values are dropped, and when the space gets a window.
  void forget_values() noexcept {
    next_plan_ = 0;
    learnt_.cut_to(0);
    rows_.forget();
  }

  /// Appends proved values, for a sequence that is to grow to `size`. False if the meter stopped,
  /// or if a heap needs more than the window.
  bool solve(value_store& values, std::size_t size, chunk_method& team, budget& meter) {
    const std::size_t count = (std::min)(batch - values.size() % batch, size - values.size());
    const std::uint64_t price = plan(values);
    if (!prepare(values, team.threads(), meter)) return false;
    const std::size_t share = std::max<std::size_t>(batch / group / team.threads(), 1) * group;
    const auto task = [&](std::size_t turn, std::size_t thread) {
      const std::size_t end = (std::min)(share * (turn + 1), count);
      mark(share * turn, end, thread);
      // With no prefix, the near parts decide too much for scans to go ahead of them.
      if (prefix_ > batch) settle(share * turn, end);
    };
    team.run((count + share - 1) / share, task, price > least_price_to_share);
    forget_oldest(count);
    for (std::size_t i = 0; i < count && values.ceiling() == ceiling_; ++i) {
      mark_near(i);
      settle(i, i + 1);
      if (!append(heaps_[i], values, meter)) return false;
      space_.steps += price;
    }
    return true;
  }

 private:
  /// The parts below this are the near ones.
  static constexpr std::size_t batch = 64;

  /// So many totals are marked together, as their partners lie side by side.
  static constexpr std::size_t group = 8;

  // A tile is short at first, as most hits come then. The longest fits a first-level cache.
  static constexpr std::size_t least_tile = 256;
  static constexpr std::size_t most_tile = 4096;

  static constexpr std::size_t price_of_mark = 10;  // in scanned splits
  static constexpr std::size_t marks_to_start_scans = 500;
  static constexpr std::size_t scanned_a_step = 14;
  static constexpr std::uint64_t price_of_heap = 40;
  static constexpr std::uint64_t least_price_to_share = 500;

  struct open_heap {
    sought_values sought;  // its two counts are for the prefix and for the rest
    std::size_t least;     // of the open values
    std::array<std::size_t, 2> next_part;
  };

  /// The least place from `part` on at which a scan can start or end.
  static constexpr std::size_t border(std::size_t part) noexcept {
    return (part + scan_unit - batch - 1) / scan_unit * scan_unit + batch;
  }

  std::uint8_t* flags(std::size_t row) const noexcept { return &flags_[row * stride_]; }

  /// With its price in scanned splits, for each amount that splits.
  TAKEAWAY_NOINLINE std::pair<std::size_t, std::uint64_t> cheapest_prefix(
      std::size_t heap, std::size_t mark_price) const noexcept {
    // Rare values have to be sought beyond the prefix too, so one that saves little is no use.
    std::pair<std::size_t, std::uint64_t> best{SIZE_MAX, heap / 2 - heap / 16};
    const move_span rare = space_.rare_heaps;
    for (std::size_t i = 0; i <= rare.size(); ++i) {
      const std::size_t prefix = border(i == 0 ? 0 : rare[i - 1].distance + 1);
      const std::uint64_t marks = rare.size() - i + (prefix > batch ? marks_to_start_scans : 0);
      const std::uint64_t price = prefix + mark_price * marks;
      if (price < best.second) best = {prefix, price};
    }
    return best;
  }

  TAKEAWAY_NOINLINE bool prepare(const value_store& values, std::size_t threads, budget& meter) {
    values_ = &values;
    first_ = values.size();
    ceiling_ = static_cast<std::size_t>(values.ceiling());
    stride_ = row_stride(ceiling_);
    const std::size_t allowed = space_.window - space_.most_taken;
    end_ = border((std::min)(first_ / 2 + batch, (std::max)(allowed, scan_unit) - scan_unit));
    if (space_.has_window() && prefix_ > end_) prefix_ = batch;
    // Only a rare heap scans far beyond the prefix. Once those have ended, short rows will do.
    const std::size_t reach =
        space_.last_rare() > first_ / 2 ? end_ : (std::max)({prefix_, furthest_, most_tile});
    return (space_.splits.empty() ||
            rows_.update(values, border((std::min)(end_, reach)), space_.most_taken, meter)) &&
           sets_.reserve(threads * group * set_stride(values.width()), meter) &&
           flags_.resize(batch * stride_, meter) && heaps_.resize(batch, meter);
  }

  /// Starts the heaps from `from` up to `end` of the batch. The splits of a total are marked once,
  /// for all amounts that leave it.
  TAKEAWAY_NOINLINE void mark(std::size_t from, std::size_t end, std::size_t thread) noexcept {
    const std::size_t stride = set_stride(values_->width());
    const std::size_t length = std::max<std::size_t>(ceiling_, 64);
    std::uint8_t* const sets = sets_.data() + thread * group * stride;
    std::memset(flags(from), 0, (end - from) * stride_);
    std::size_t total = SIZE_MAX;  // the least that is done
    const std::span<const std::size_t> takes = space_.splits;
    for (auto take = takes.begin(); take != takes.end(); ++take) {
      for (total = (std::min)(total, first_ + end - *take); total > first_ + from - *take;) {
        total -= group;
        for (std::size_t j = 0; j < group; ++j) std::memset(sets + j * stride, 0, length);
        values_->visit_narrow([&](const auto* value) {
          mark_parts(value + total, between(space_.rare_heaps, prefix_, total), sets);
          mark_parts(value + total, learnt_, sets);
        });
        for (auto other = take; other != takes.end() && total + *other < first_ + end; ++other) {
          for (std::size_t j = 0, i = total + *other - first_; j < group; ++j, ++i) {
            if (i >= from && i < end)
              dispatch<or_bytes>(kernel_, sets + j * stride, length, flags(i));
          }
        }
      }
    }
    for (std::size_t i = from; i < end; ++i) {
      // Barred halves may have marked 0. That value is then rare, so a scan will decide it.
      for (const std::size_t take : space_.splits) {
        if (space_.bars_halves(first_ + i, take)) flags(i)[0] = 0;
      }
      open_heap& heap = heaps_[i];
      heap.sought.reached = flags(i);
      heap.sought.scanned = {};
      heap.sought.hits = heap.least = 0;
      heap.next_part = {batch, prefix_};
    }
  }

  /// From one row of a group to the next. A constant spares the inner loop seven registers.
  static constexpr std::size_t set_stride(std::size_t width) noexcept {
    return row_stride(std::size_t{1} << 8 * width);
  }

  /// `whole` is the first of a group of totals, and each has a row from `sets` on. The partners of
  /// a part are read before the flags of the last are set, so that the loads wait for no store.
  template <class Value>
  TAKEAWAY_NOINLINE static void mark_parts(const Value* whole, move_span parts,
                                           std::uint8_t* sets) noexcept {
    constexpr std::uint64_t ones = ~std::uint64_t{0} / static_cast<Value>(~Value{0});
    constexpr std::size_t per_word = 8 / sizeof(Value);
    constexpr std::size_t flip = std::endian::native == std::endian::big ? per_word - 1 : 0;
    const auto word_of = [whole](const xor_move& part, std::size_t first) {
      std::uint64_t word = 0;
      if (first < group) std::memcpy(&word, whole - part.distance + first, sizeof word);
      return word ^ part.x * ones;
    };
    const auto set_flags = [sets](std::uint64_t word, std::size_t first) {
      if (first == group) return;  // one word holds a whole group of bytes
      TAKEAWAY_UNROLL(8)
      for (std::size_t j = 0; j < per_word; ++j, word >>= 8 * sizeof(Value))
        sets[(first + (j ^ flip)) * set_stride(sizeof(Value)) + static_cast<Value>(word)] = 1;
    };
    if (parts.empty()) return;
    std::uint64_t low = word_of(parts[0], 0);
    std::uint64_t high = word_of(parts[0], per_word);
    for (const xor_move& part : parts.subspan(1)) {
      const std::uint64_t next_low = word_of(part, 0);
      const std::uint64_t next_high = word_of(part, per_word);
      set_flags(std::exchange(low, next_low), 0);
      set_flags(std::exchange(high, next_high), per_word);
    }
    set_flags(low, 0);
    set_flags(high, per_word);
  }

  void mark_near(std::size_t i) noexcept {
    const std::size_t heap = first_ + i;
    for (const std::size_t take : space_.shrinks) flags(i)[values_->narrow_at(heap - take)] = 1;
    for (const std::size_t take : space_.splits)
      mark_split_values<Lazy>(*values_, heap - take, 1, batch, 0, flags(i));
  }

  /// The heaps take turns, so that all of them scan a tile of parts while it is in the cache.
  TAKEAWAY_NOINLINE void settle(std::size_t from, std::size_t end) noexcept {
    for (bool is_busy = true; std::exchange(is_busy, false);) {
      for (std::size_t i = from; i < end; ++i) is_busy |= advance(heaps_[i], first_ + i);
    }
  }

  /// Scans the next tile for a heap. False if its least open value is ruled out instead.
  bool advance(open_heap& open, std::size_t heap) noexcept {
    sought_values& sought = open.sought;
    open.least = next_open(sought.reached, open.least);
    const bool is_common = space_.colours.is_common(open.least, heap);
    if (open.least == ceiling_ || (is_common && prefix_ == batch)) return false;

    std::array<std::size_t, 2> since{};  // marking seeks all values from the start
    if (rows_.can_scan()) {
      if (sought.scanned[0] + sought.scanned[1] == 0) start_scans(open, heap);
      if (sought.values[sought.bucket_of(open.least)] != open.least) sought.seek(open.least);
      since = sought.since[sought.bucket_of(open.least)];
    }
    const std::array<std::size_t, 3> borders{batch, (std::min)(prefix_, end_), end_};
    std::size_t range = 0;
    while (sought.scanned[range] - since[range] >= borders[range + 1] - borders[range]) {
      if (++range == (is_common ? 1 : 2)) return false;
    }
    const std::size_t first = open.next_part[range];
    const std::size_t end = (std::min)(
        first + std::clamp(sought.scanned[range], least_tile, most_tile), borders[range + 1]);
    open.next_part[range] = end == borders[range + 1] ? borders[range] : end;
    sought.scanned[range] += end - first;  // so a value counts as sought from the next tile on
    for (const std::size_t take : space_.splits) {
      const std::size_t total = heap - take;
      const std::size_t last = (std::min)(end, space_.largest_part(heap, take) + 1);
      if (last <= first) continue;
      if (end > rows_.reach()) {
        mark_split_values<Lazy>(*values_, total, first, last, 0, sought.reached);
      } else {
        const std::size_t barred = space_.bars_halves(heap, take) ? total / 2 : 0;
        rows_.scan({total, first, border(last), barred}, sought);
      }
    }
    return true;
  }

  /// With no prefix the candidate is known by now, and no value above it is worth seeking.
  TAKEAWAY_NOINLINE void start_scans(open_heap& open, std::size_t heap) noexcept {
    std::uint8_t* const reached = open.sought.reached;
    std::size_t last = prefix_ == batch ? open.least : ceiling_;
    while (last < ceiling_ && !space_.colours.is_common(last, heap))
      last = next_open(reached, last + 1);
    if (last < ceiling_) std::memset(reached + last + 1, 1, ceiling_ - last - 1);
    rows_.start(open.sought, open.least);
  }

  static std::size_t next_open(const std::uint8_t* reached, std::size_t value) noexcept {
    std::uint64_t open = 0;
    while ((open = word_at(reached + value) ^ each_byte(1)) == 0) value += 8;
    return value + static_cast<std::size_t>(std::countr_zero(open)) / 8;
  }

  /// A learnt part is kept for more heaps where a value that it misses makes a longer scan.
  void forget_oldest(std::size_t heaps) noexcept {
    const std::size_t life = batch + (std::min)(prefix_, end_) / 256;
    const std::size_t oldest = (learnt_.size() * heaps + life - 1) / life;
    if (oldest != 0) std::copy(learnt_.begin() + oldest, learnt_.end(), learnt_.begin());
    learnt_.cut_to(learnt_.size() - oldest);
  }

  bool append(const open_heap& open, value_store& values, budget& meter) {
    const std::size_t heap = values.size();
    const bool is_rare = open.least < ceiling_ && !space_.colours.is_common(open.least, heap);
    // The window may hide the move that was not found.
    if (is_rare && space_.has_window()) return false;
    const std::size_t usable = (std::min)(first_ - group, space_.window) - space_.most_taken;
    const sought_values& sought = open.sought;
    for (std::size_t i = 0; i < (std::min)(sought.hits, sought.witnesses.size()); ++i) {
      const std::size_t part = sought.witnesses[i];
      if (part < usable && !learnt_.push_back({part, values.narrow_at(part)}, meter)) return false;
    }
    if (!values.admit(open.least, meter)) return false;
    if (is_rare) {
      if (!space_.rare_heaps.push_back({heap, open.least}, meter)) return false;
      space_.steps += price_of_rest_;
    } else if (sought.scanned[1] != 0) {
      furthest_ = (std::max)(furthest_, (std::min)(prefix_ + sought.scanned[1], end_));
    }
    space_.note_proof(furthest_ + space_.most_taken);
    // A new top bit that joins the mask makes this heap common, and changes no other.
    if (open.least == ceiling_ && !space_.colours.is_common(ceiling_, heap))
      space_.colours.mask |= ceiling_;
    return values.push_back(open.least, meter);
  }

  sparse_space& space_;
  kernel kernel_;
  digit_rows<Lazy> rows_;
  counted_array<xor_move> learnt_;  // parts and their values, the oldest first
  std::size_t furthest_ = batch;    // no common heap has scanned further

  std::size_t next_plan_ = 0;  // the heap at which the next three are chosen anew
  std::size_t prefix_ = 0;
  std::uint64_t price_of_splits_ = 0;
  std::uint64_t price_of_rest_ = 0;  // beside that, for a rare heap

  // The batch in hand.
  const value_store* values_ = nullptr;
  std::size_t first_ = 0;
  std::size_t ceiling_ = 0;
  std::size_t end_ = 0;  // of the smaller parts
  counted_array<open_heap> heaps_;
  counted_array<std::uint8_t> sets_;   // the flags of a group of totals, for each thread
  counted_array<std::uint8_t> flags_;  // a row for each heap
  std::size_t stride_ = 0;
};

}  // namespace takeaway::detail
