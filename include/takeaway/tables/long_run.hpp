// A Grundy sequence of any length in bounded memory.
//
// One cursor goes forward, and leaves landmarks behind it (window.hpp). Any earlier heap is found
// again by a second cursor, from the landmark before it. Whatever a limit interrupts goes on from
// the public members, so a checkpoint holds them all.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/tables/window.hpp"

namespace takeaway::detail {

/// When a run forgets, and how much.
struct window_policy {
  std::size_t least_window = 32768;  ///< A power of two, from 256 up.
  std::size_t piece = 1 << 20;       ///< Heaps solved between two looks at them. The same.
  bool allows_for_proofs = true;     ///< Whether the window is fitted to the proofs so far.
  bool prefers_table = true;         ///< Whether a table is kept where it fits.
};

TAKEAWAY_LAZY
class long_run {
 public:
  using cursor = sequence_cursor<Lazy>;

  /// How far a call of `last_difference` got, so that it can go on after a limit.
  struct comparison {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
    std::uint64_t shift = 0;
    std::uint64_t next = 0;
    std::uint64_t after_last = 0;
  };

  window_policy policy;
  cursor ahead;
  landmarks<Lazy> marks;
  cursor behind{ahead.rule};
  cursor later{ahead.rule};  // a period on from `behind`
  period found{0, 0};        // of length 0 until a window has come again
  grundy_sequence round;
  std::vector<comparison> comparisons;

  long_run(const any_heap_rule& rule, window_policy chosen) : policy(chosen), ahead{rule} {}

  std::size_t window() const noexcept { return ahead.shape.window; }
  bool has_repeated() const noexcept { return ahead.held.cycle || found.length != 0; }

  /// Takes the forward cursor some way towards `end`. It begins to forget only once the sequence is
  /// `windows_kept` windows long. False if the meter stopped, or else if the window is too short.
  bool advance(std::uint64_t end, std::uint64_t windows_kept, bool seeks_period, budget& meter) {
    if (window() == 0 && !consider_window(windows_kept, meter)) return false;
    if (window() == 0 && seeks_period) return ahead.extend(end, true, meter);
    const std::uint64_t from = ahead.end;
    if (window() != 0) {
      const std::uint64_t piece = (std::min)(piece_for(window(), meter), marks.spacing);
      end = (std::min)(end, saturating_sum(from - from % piece, piece));
    } else if (windows_kept != unlimited) {
      end = (std::min)(end, ahead.held.next_look());
    }
    if (!ahead.extend(end, false, meter) && !meter.stopped()) return false;
    if (window() != 0 && seeks_period && !has_repeated()) {
      found = ahead.held.values.visit([&](const auto* value) {
        const std::span at_hand(value, ahead.place_of(ahead.end));
        return marks.find_repeat(at_hand, from, ahead.end, window(), meter).value_or(found);
      });
    }
    landmark latest;
    const bool is_due = window() != 0 && ahead.end > from && ahead.end % marks.spacing == 0;
    if (is_due && ahead.mark(latest, window(), meter))
      marks.add(std::move(latest), window(),
                (std::min)(room_for_landmarks, meter.settings().max_bytes / 8));
    return meter.charge((ahead.end - from) / grundy_sequence::values_scanned_a_step);
  }

  /// As `read_span`, but 0 if the meter stopped. `first` must be solved, or else the rule must have
  /// a formula or the run have repeated.
  template <class Visit>
  std::size_t read(std::uint64_t first, std::uint64_t last, budget& meter, Visit& visit) {
    const std::uint64_t more = (std::min)(last - first, longest_round - 1);
    const auto read_from = [&](const grundy_sequence& held, std::uint64_t place) {
      return read_span(ahead.rule, held, place, place + more, visit);
    };
    if (window() == 0) return read_from(ahead.held, first);
    if (first >= ahead.end) {
      if (found.length <= (std::min)(longest_round, meter.settings().max_bytes / 16))
        return store_round(meter) ? read_from(round, first - found.start) : 0;
      first = found.fold(first);
    }
    const cursor* at = revisit(first, first + more + 1, meter);
    return at != nullptr ? read_from(at->held, at->place_of(first)) : 0;
  }

  /// The least period, once a window has come again. Empty if the meter stopped.
  std::optional<period> least_period(budget& meter) {
    if (ahead.held.cycle) return ahead.held.cycle;
    const std::uint64_t base = found.start;
    // Every period is a multiple of the least, so it is enough to try dividing by each prime.
    std::uint64_t length = found.length;
    for (std::uint64_t rest = length, factor = 2; rest > 1; ++factor) {
      if (factor > rest / factor) factor = rest;
      for (bool divides = true; rest % factor == 0; rest /= factor) {
        divides = divides && last_difference(base - window(), base, length / factor, meter) == 0;
        if (meter.stopped()) return std::nullopt;
        if (divides) length /= factor;
      }
    }
    found.length = length;
    std::uint64_t start = 0;
    for (std::uint64_t end = base, first = 0; start == 0 && end != 0; end = first) {
      const landmark* mark = marks.before(end - 1);
      first = mark == nullptr ? 0 : mark->end;
      start = last_difference(first, end, length, meter);
      if (meter.stopped()) return std::nullopt;
    }
    behind = {ahead.rule};
    later = {ahead.rule};
    return period{start, length, 0};
  }

 private:
  /// The most that landmarks may take, so that a checkpoint stays small.
  static constexpr std::uint64_t room_for_landmarks = 8 << 20;

  /// A *round* is the values of one period. One of up to this many is stored, to be read
  /// repeatedly. A longer one is computed again each time.
  static constexpr std::uint64_t longest_round = 1 << 22;

  std::uint64_t piece_for(std::size_t window, const budget& meter) const noexcept {
    const std::uint64_t affordable = std::bit_floor(meter.settings().max_bytes / 16);
    return (std::max)(std::min<std::uint64_t>(policy.piece, affordable), 2 * std::uint64_t{window});
  }

  /// Begins to forget, if a window would be short beside the sequence. False if the meter stopped.
  bool consider_window(std::uint64_t windows_kept, budget& meter) {
    const std::uint64_t end = ahead.end;
    const auto longest = ahead.source().reach(policy.allows_for_proofs);
    if (!longest || *longest > end / 4) return true;
    const std::size_t heaps =
        (std::max)(policy.least_window, std::bit_ceil(static_cast<std::size_t>(*longest) + 1));
    const std::uint64_t piece = piece_for(heaps, meter);
    if (end < 2 * piece || end / heaps < windows_kept || end % stride_for(heaps) != 0) return true;
    window_shape shape{heaps, ahead.shape.colours, ahead.shape.ceiling};
    if (ahead.source().colours() != nullptr) shape.front = heaps + gap_alignment;
    landmark first;
    if (!ahead.mark(first, heaps, meter) || !ahead.go_to(first, shape, ahead, meter)) return false;
    marks.spacing = piece;
    marks.all.push_back(std::move(first));
    return true;
  }

  /// A cursor that has the solved `heap` at hand, and the following ones towards `end` if that is
  /// no trouble. Null if the meter stopped.
  const cursor* revisit(std::uint64_t heap, std::uint64_t end, budget& meter) {
    if (heap >= ahead.oldest() && heap < ahead.end) return &ahead;
    return bring(behind, heap, end, meter) ? &behind : nullptr;
  }

  /// Makes `other` have `heap` at hand. It goes no further than `end`.
  bool bring(cursor& other, std::uint64_t heap, std::uint64_t end, budget& meter) {
    const landmark* mark = marks.before(heap + window());
    if (mark == nullptr) {
      if (heap < other.oldest()) other = {ahead.rule};
      end = (std::min)(end, marks.all.front().end);
    } else if (heap < other.oldest() || mark->end > other.end || other.shape.window == 0) {
      if (!other.go_to(*mark, ahead.shape, ahead, meter)) return false;
    }
    while (other.end <= heap) {
      if (other.extend((std::min)(end, other.end + piece_for(window(), meter)), false, meter))
        continue;
      if (meter.stopped()) return false;
      raise(checkpoint_error("the checkpoint is damaged: its windows do not lead to each other"));
    }
    return true;
  }

  /// Stores the values of one round of the period that a repeated window has proved.
  bool store_round(budget& meter) {
    const std::uint64_t end = found.start + found.length;
    round.cycle = period{0, found.length};
    while (round.values.size() < found.length) {
      const std::uint64_t heap = found.start + round.values.size();
      const cursor* at = revisit(heap, end, meter);
      if (at == nullptr || !round.values.append(at->held.values, at->place_of(heap),
                                                at->place_of((std::min)(at->end, end)), meter))
        return false;
    }
    return true;
  }

  /// One more than the last heap in first..end-1 whose value differs from that of the heap `shift`
  /// later, or 0. Meaningless if the meter stops.
  std::uint64_t last_difference(std::uint64_t first, std::uint64_t end, std::uint64_t shift,
                                budget& meter) {
    const auto known =
        std::find_if(comparisons.begin(), comparisons.end(), [&](const comparison& each) {
          return each.first == first && each.end == end && each.shift == shift;
        });
    comparison& so_far = known != comparisons.end()
                             ? *known
                             : comparisons.emplace_back(comparison{first, end, shift, first});
    const bool is_past_table = first >= marks.all.front().end;
    for (std::uint64_t& heap = so_far.next; heap < end;) {
      // From equal windows on, the values stay equal.
      if (is_past_table && heap - (std::max)(first, so_far.after_last) >= window()) break;
      if (!bring(behind, heap, end, meter) || !bring(later, heap + shift, end + shift, meter))
        break;
      const std::uint64_t stop = (std::min)({end, behind.end, later.end - shift});
      const std::size_t here = behind.place_of(heap);
      const std::size_t there = later.place_of(heap + shift);
      auto count = static_cast<std::size_t>(stop - heap);
      while (count > 0 &&
             behind.held.values[here + count - 1] == later.held.values[there + count - 1])
        --count;
      if (count > 0) so_far.after_last = heap + count;
      heap = stop;
    }
    return so_far.after_last;
  }
};

}  // namespace takeaway::detail
