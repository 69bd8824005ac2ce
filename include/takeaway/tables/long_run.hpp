// A Grundy sequence of any length in bounded memory.
//
// One cursor goes forward, and leaves landmarks behind it (landmarks.hpp). Any earlier heap is
// found again by a second cursor, from the landmark before it. If a heap cannot be proved inside
// the window, which a late rare heap never can, the run starts again from heap 0 with a window
// eight times as long. It ends with all of its past in memory, or else at the memory limit.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/tables/sequence_cursor.hpp"

namespace takeaway::detail {

/// When a run forgets, and how much.
struct window_policy {
  std::size_t least_window = 32768;  ///< A power of two, from 256 up.
  std::size_t piece = 1 << 20;       ///< Heaps solved between two looks at them. The same.
  bool allows_for_proofs = true;     ///< Whether the window is fitted to the proofs so far.
  bool prefers_table = true;         ///< Whether a table is kept where it fits.
};

/// All that a run knows once it has begun to forget. A checkpoint holds this.
TAKEAWAY_LAZY
struct windowed_state {
  window_shape shape;
  landmarks<Lazy> marks;
  std::optional<repeat> found = {};
};

TAKEAWAY_LAZY
class long_run {
 public:
  /// Goes on from `values`, the first of the sequence. `rule` must outlive this.
  long_run(const any_heap_rule& rule, value_store values, kernel chosen, window_policy policy = {})
      : rule_(&rule), kernel_(chosen), policy_(policy), ahead_(rule, std::move(values), chosen) {}

  const window_policy& policy() const noexcept { return policy_; }
  const sequence_cursor<Lazy>& ahead() const noexcept { return ahead_; }
  const std::optional<windowed_state<Lazy>>& windowed() const noexcept { return windowed_; }

  /// The least period, if the values proved it while they were all at hand.
  const std::optional<period>& table_period() const noexcept { return table_period_; }
  bool has_repeated() const noexcept { return table_period_ || (windowed_ && windowed_->found); }

  bool resume(windowed_state<Lazy> state, const landmark& latest, budget& meter) {
    if (!ahead_.go_to(state.shape, latest, meter)) return false;
    piece_ = (std::min)(piece_for(state.shape.window, meter), state.marks.spacing());
    windowed_ = std::move(state);
    return true;
  }

  /// Looks for a period in values that were given, not computed.
  void prove_table_period() {
    if (!windowed_) table_period_ = generator_of<Lazy>(*rule_)->prove_period(ahead_.values());
  }

  /// Takes the forward cursor some way towards `end`, or back to heap 0 for a longer window.
  /// It begins to forget only once the sequence is `windows_kept` windows long.
  /// False if the meter stopped.
  bool advance(std::uint64_t end, std::uint64_t windows_kept, bool seeks_period, budget& meter) {
    const held_beside held(meter, bytes_beside(ahead_));
    if (!windowed_ && !consider_window(windows_kept, meter)) return false;
    const std::uint64_t from = ahead_.end();
    const bool in_one_go = !windowed_ && !seeks_period && windows_kept == unlimited;
    const bool filled = ahead_.extend(in_one_go ? end : (std::min)(end, next_stop(from)), meter);
    if (!filled && !meter.stopped()) {
      policy_.least_window = 8 * windowed_->shape.window;
      windowed_.reset();
      behind_.reset();
      ahead_ = sequence_cursor<Lazy>(*rule_, {}, kernel_);
      return true;
    }
    if (windowed_) {
      look_at_piece(from, seeks_period, meter);
    } else if (seeks_period && ahead_.end() > from && (filled || meter.stopped_by())) {
      prove_table_period();
      if (table_period_) return filled || meter.resume_after(*meter.stopped_by());
    }
    const std::uint64_t scanned = windowed_ || !seeks_period ? ahead_.end() - from : ahead_.end();
    return meter.charge(scanned / values_scanned_a_step);
  }

  /// A cursor that has `heap` at hand, and the following ones towards `end` if that is no trouble.
  /// The forward cursor must have passed `heap`. Null if the meter stopped.
  const sequence_cursor<Lazy>* revisit(std::uint64_t heap, std::uint64_t end, budget& meter) {
    if (heap >= ahead_.oldest() && heap < ahead_.end()) return &ahead_;
    if (!behind_) behind_.emplace(*rule_, value_store{}, kernel_);
    return bring(*behind_, heap, end, meter) ? &*behind_ : nullptr;
  }

  /// The least period, once a window has come again. Empty if the meter stopped.
  std::optional<period> least_period(budget& meter) {
    if (table_period_) return table_period_;
    const std::uint64_t base = windowed_->found->at;
    // Every period is a multiple of the least, so it is enough to try dividing by each prime.
    std::uint64_t length = windowed_->found->length;
    for (std::uint64_t rest = length, factor = 2; rest > 1; ++factor) {
      if (factor > rest / factor) factor = rest;
      for (bool divides = true; rest % factor == 0; rest /= factor) {
        divides = divides && last_difference(base - window(), base, length / factor, meter) == 0;
        if (meter.stopped()) return std::nullopt;
        if (divides) length /= factor;
      }
    }
    windowed_->found->length = length;
    for (std::uint64_t end = base;;) {
      const landmark* mark = windowed_->marks.before(end - 1);
      const std::uint64_t first = mark == nullptr ? 0 : mark->end;
      const std::uint64_t start = last_difference(first, end, length, meter);
      if (meter.stopped()) return std::nullopt;
      if (start != 0 || first == 0) return period{start, length, 0};
      end = first;
    }
  }

 private:
  static constexpr std::uint64_t values_scanned_a_step = 4;

  /// The most that landmarks may take, so that a checkpoint stays small.
  static constexpr std::uint64_t room_for_landmarks = 8 << 20;

  /// Counts some bytes against the memory limit for as long as it lives.
  struct held_beside {
    budget& meter;
    std::uint64_t before = meter.held_elsewhere();

    held_beside(budget& shared, std::uint64_t bytes) : meter(shared) {
      meter.set_held_elsewhere(before + bytes);
    }
    ~held_beside() { meter.set_held_elsewhere(before); }
  };

  /// How far a call of `last_difference` got, so that it can go on after a limit.
  struct comparison {
    std::uint64_t first;
    std::uint64_t end;
    std::uint64_t shift;
    std::uint64_t next;
    std::uint64_t after_last = 0;
  };

  std::size_t window() const noexcept { return windowed_->shape.window; }

  std::uint64_t bytes_beside(const sequence_cursor<Lazy>& cursor) const {
    return (windowed_ ? windowed_->marks.bytes() + windowed_->shape.front.bytes() : 0) +
           ahead_.bytes() + (behind_ ? behind_->bytes() : 0) + (later_ ? later_->bytes() : 0) -
           cursor.bytes();
  }

  std::uint64_t piece_for(std::size_t window, const budget& meter) const noexcept {
    const std::uint64_t affordable = std::bit_floor(meter.settings().max_bytes / 16);
    return (std::max)(std::min<std::uint64_t>(policy_.piece, affordable),
                      2 * std::uint64_t{window});
  }

  /// Each look for a period in a table costs a pass over it, so the looks grow further apart.
  std::uint64_t next_stop(std::uint64_t from) const noexcept {
    if (!windowed_ && from < 4096) return from + 3 * from / 4 + 64;
    const std::uint64_t unit =
        windowed_ ? piece_ : std::max<std::uint64_t>(std::bit_floor(from / 16), 1024);
    return saturating_sum(from - from % unit, unit);
  }

  /// Begins to forget, if a window would be short beside the sequence. False if the meter stopped.
  bool consider_window(std::uint64_t windows_kept, budget& meter) {
    const std::uint64_t end = ahead_.end();
    const auto longest = ahead_.needed_window(policy_.allows_for_proofs);
    if (!longest || *longest > end / 4) return true;
    const std::size_t heaps =
        (std::max)(policy_.least_window, std::bit_ceil(static_cast<std::size_t>(*longest) + 1));
    const std::uint64_t piece = piece_for(heaps, meter);
    if (end < 2 * piece || end / heaps < windows_kept ||
        end % landmarks<Lazy>::stride_for(heaps) != 0)
      return true;
    windowed_state<Lazy> state{{}, landmarks<Lazy>(heaps, piece)};
    if (!ahead_.start_forgetting(heaps, state.shape, meter)) return false;
    state.marks.add(ahead_.save(), room_for_landmarks);
    piece_ = piece;
    windowed_ = std::move(state);
    return true;
  }

  void look_at_piece(std::uint64_t from, bool seeks_period, const budget& meter) {
    windowed_state<Lazy>& state = *windowed_;
    const std::uint64_t end = ahead_.end();
    ahead_.update(state.shape);
    if (seeks_period && !state.found) {
      state.found = ahead_.values().visit([&](const auto* value) {
        return state.marks.find_repeat(std::span(value, ahead_.place_of(end)), from, end, kernel_);
      });
    }
    if (end > from && end % state.marks.spacing() == 0) {
      state.marks.add(ahead_.save(),
                      (std::min)(room_for_landmarks, meter.settings().max_bytes / 8));
    }
  }

  /// Makes `cursor` have `heap` at hand. It goes no further than `end`.
  bool bring(sequence_cursor<Lazy>& cursor, std::uint64_t heap, std::uint64_t end, budget& meter) {
    const held_beside held(meter, bytes_beside(cursor));
    const landmark* mark = windowed_->marks.before(heap + window());
    if (heap < cursor.oldest() || (mark != nullptr && mark->end > cursor.end()) ||
        (mark != nullptr && !cursor.is_windowed())) {
      if (mark == nullptr) cursor = sequence_cursor<Lazy>(*rule_, {}, kernel_);
      if (mark != nullptr && !cursor.go_to(windowed_->shape, *mark, meter)) return false;
    }
    if (mark == nullptr) end = (std::min)(end, windowed_->marks.all().front().end);
    while (cursor.end() <= heap) {
      if (cursor.extend((std::min)(end, cursor.end() + piece_), meter)) continue;
      if (meter.stopped()) return false;
      raise(checkpoint_error("the checkpoint is damaged: its windows do not lead to each other"));
    }
    return true;
  }

  /// One more than the last heap in first..end-1 whose value differs from that of the heap `shift`
  /// later, or 0. Meaningless if the meter stops.
  std::uint64_t last_difference(std::uint64_t first, std::uint64_t end, std::uint64_t shift,
                                budget& meter) {
    if (!behind_) behind_.emplace(*rule_, value_store{}, kernel_);
    if (!later_) later_.emplace(*rule_, value_store{}, kernel_);
    const auto known =
        std::find_if(comparisons_.begin(), comparisons_.end(), [&](const comparison& each) {
          return each.first == first && each.end == end && each.shift == shift;
        });
    comparison& so_far = known != comparisons_.end()
                             ? *known
                             : comparisons_.emplace_back(comparison{first, end, shift, first});
    const bool is_past_table = first >= windowed_->marks.all().front().end;
    for (std::uint64_t& heap = so_far.next; heap < end;) {
      // From equal windows on, the values stay equal.
      if (is_past_table && heap - (std::max)(first, so_far.after_last) >= window()) break;
      if (!bring(*behind_, heap, end, meter) || !bring(*later_, heap + shift, end + shift, meter))
        break;
      const std::uint64_t stop = (std::min)({end, behind_->end(), later_->end() - shift});
      const std::size_t here = behind_->place_of(heap);
      const std::size_t there = later_->place_of(heap + shift);
      auto count = static_cast<std::size_t>(stop - heap);
      while (count > 0 &&
             behind_->values()[here + count - 1] == later_->values()[there + count - 1])
        --count;
      if (count > 0) so_far.after_last = heap + count;
      heap = stop;
    }
    return so_far.after_last;
  }

  const any_heap_rule* rule_;
  kernel kernel_;
  window_policy policy_;
  std::uint64_t piece_ = 0;
  sequence_cursor<Lazy> ahead_;
  std::optional<sequence_cursor<Lazy>> behind_;
  std::optional<sequence_cursor<Lazy>> later_;  // a period on from `behind_`
  std::vector<comparison> comparisons_;
  std::optional<period> table_period_;
  std::optional<windowed_state<Lazy>> windowed_;
};

}  // namespace takeaway::detail
