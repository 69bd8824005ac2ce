// A growing sequence that may forget its past, and the saved windows that prove its period.
//
// In a finite subtraction game a value depends only on the last few, and in an octal game whose
// rare heaps have ended, only on the first few and the last few. The generator can then work on
// those two runs with the gap between them closed, as if that were the whole sequence. A heap that
// cannot be proved from them is never guessed: the cursor stops there.
//
// The proof of a period. Call the W values before heap n its window. Suppose that every rare heap
// lies so early that the splits with a rare part go back at most W, and that the heaps from m up to
// m + p are all common, each shown to reach the rare values below its own by moves that go back at
// most W. Suppose too that m and m + p have the same window. If the heap's parity counts towards
// its colour, p is then even, as no value is common on both parities. Now let n >= m + p, and let
// all heaps from m + p - W up to n have the value of the heap p before them, and so be common.
// Then n has the window of n - p. The moves that reach common values lie inside it, so n has the
// same candidate; so do the moves that proved that candidate for n - p, so it is the value of n.
// By induction p is a period from m - W on. That takes m + p values, where the theorem of Guy and
// Smith takes twice as many. In a subtraction game, W need only be the largest amount.
//
// The search. A landmark holds B windows in a row, and the run looks up the hash of every B-th
// window. So whatever p is, a landmark that lies in the cycle is met again within p + B heaps.
// Hashes only suggest a repeat: the windows themselves are compared. When there are too many
// landmarks, every other one goes, so they stay evenly spread over the run. The first is never
// looked for, as its heaps were proved before there was a window.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/handles.hpp"
#include "takeaway/tables/grundy_table.hpp"

namespace takeaway::detail {

/// Gaps and saved tails start at multiples of this, which keeps parities and chunks in place.
inline constexpr std::size_t gap_alignment = 256;

/// B, for windows of this many heaps.
constexpr std::size_t stride_for(std::size_t window) noexcept {
  return std::min<std::size_t>(window / 4, 1024);
}

/// A place from which a run can go on.
struct landmark {
  std::uint64_t end = 0;       ///< The first heap that is not solved.
  std::uint64_t checksum = 0;  ///< Of all heaps before it.
  value_store tail;            ///< The last of them: a window and a stride at least.
};

struct window_shape {
  /// No move that matters goes back further. A power of two, or 0 for none.
  std::size_t window = 0;
  colouring colours = {};
  std::uint64_t ceiling = 1;  ///< Above every value so far.
  std::size_t front = 0;      ///< How many of the first values are kept. They hold the rare heaps.
};

/// A place in a sequence, with as much of the past as is needed to go on from there.
TAKEAWAY_LAZY
struct sequence_cursor {
  any_heap_rule rule;
  grundy_sequence held = {};  ///< With the gap closed. Only with no gap can it prove a period.
  window_shape shape = {};
  std::uint64_t end = 0;       ///< The first heap that is not solved.
  std::uint64_t checksum = 0;  ///< Of all heaps before it.
  std::uint64_t dropped = 0;   ///< How many heaps the gap stands for.

  owned<generator> working = {};  ///< It may be given up for its memory at any time.
  bool is_stalled = true;

  std::size_t place_of(std::uint64_t heap) const noexcept {
    return static_cast<std::size_t>(heap - dropped);
  }

  /// The heaps from here to the end are at hand.
  std::uint64_t oldest() const noexcept { return dropped == 0 ? 0 : dropped + shape.front; }

  /// The heaps from here on are enough to go on from.
  std::uint64_t tail_start(std::size_t window) const noexcept {
    return (end - window - stride_for(window)) / gap_alignment * gap_alignment;
  }

  generator& source() {
    if (working) return *working;
    working = generator_of<Lazy>(rule);
    if (shape.window != 0) working->keep_to_window(shape.window, shape.colours);
    return *working;
  }

  void look_for_period(budget& meter) {
    if (shape.window == 0 && !held.cycle) held.cycle = source().prove_period(held.values, meter);
  }

  /// Moves the end past the values that were appended. The colouring and the ceiling both change
  /// when a value has a new top bit.
  void take_in(const budget& meter) {
    held.values.visit([&](const auto* value) {
      const std::span fresh(value + place_of(end), value + held.values.size());
      checksum = add_to_checksum(checksum, fresh, resolve(meter.settings().kernel));
      end += fresh.size();
    });
    if (working && working->colours() != nullptr) shape.colours = *working->colours();
    shape.ceiling = held.values.ceiling();
  }

  // The rest return false if the meter stopped.

  /// Saves this place, for windows of this length.
  bool mark(landmark& saved, std::size_t window, budget& meter) const {
    saved = {end, checksum, {}};
    return saved.tail.append(held.values, place_of(tail_start(window)), place_of(end), meter);
  }

  /// Goes to a landmark, with the front of `leader`, and from then on keeps only a window. It may
  /// be its own leader if the landmark is this place, four windows or more from the start.
  bool go_to(const landmark& saved, window_shape chosen, const sequence_cursor& leader,
             budget& meter) {
    value_store joined;
    if (&leader != this || chosen.front == 0) working.reset();
    if (!joined.admit(chosen.ceiling - 1, meter) ||
        !joined.append(leader.held.values, 0, chosen.front, meter) ||
        !joined.append(saved.tail, 0, saved.tail.size(), meter))
      return false;
    held.values = std::move(joined);
    shape = chosen;
    end = saved.end;
    checksum = saved.checksum;
    dropped = end - held.values.size();
    if (working) working->keep_to_window(shape.window, shape.colours);
    return true;
  }

  /// Solves the heaps up to `goal`, or with `seeks_period` up to the next look for one. Also false
  /// if the window is too short.
  bool extend(std::uint64_t goal, bool seeks_period, budget& meter) {
    if (shape.window != 0 && tail_start(shape.window) >= oldest() + shape.window) {
      held.values.erase(shape.front, place_of(tail_start(shape.window)) - shape.front);
      dropped = tail_start(shape.window) - shape.front;
      source().keep_to_window(shape.window, shape.colours);
    }
    meter.count_heaps_from(dropped);
    const std::uint64_t had = end;
    // A new generator has to catch up with the values, which may cost more than a call can spend.
    // So that every call gets somewhere, one that follows no progress has its first heap free.
    const auto add_one = [&] { return held.fill(source(), held.values.size() + 1, meter); };
    const bool filled = (!is_stalled || meter.free_of_charge(add_one)) &&
                        (seeks_period ? held.step(source(), goal, meter)
                                      : held.fill(source(), goal - dropped, meter));
    take_in(meter);
    is_stalled = end == had;
    return filled;
  }
};

TAKEAWAY_LAZY
class landmarks {
 public:
  std::vector<landmark> all;
  std::uint64_t spacing = 0;  ///< One is due at each multiple of this, a multiple of the stride.

  /// The last one that ends at `heap` or before.
  const landmark* before(std::uint64_t heap) const noexcept {
    const auto after = std::partition_point(
        all.begin(), all.end(), [heap](const landmark& each) { return each.end <= heap; });
    return after == all.begin() ? nullptr : &*(after - 1);
  }

  /// Adds the latest. The others are thinned first if all would take more than about `room` bytes.
  void add(landmark latest, std::size_t window, std::uint64_t room) {
    const std::uint64_t bytes = latest.tail.size() * latest.tail.width() + 32 * stride_for(window);
    if (all.size() >= std::clamp<std::uint64_t>(room / bytes, 4, 128)) {
      spacing *= 2;
      std::erase_if(all, [this, first = all.front().end](const landmark& each) {
        return each.end != first && each.end % spacing != 0;
      });
      indexed_ = 0;
    }
    all.push_back(std::move(latest));
  }

  /// Looks up the windows of the heaps in (from, end] that are multiples of the stride. `values`
  /// ends at heap `end`, and starts a window and a stride or more before `from`. A period
  /// that it finds need not be the least, and starts at a landmark.
  template <class Value>
  std::optional<period> find_repeat(std::span<const Value> values, std::uint64_t from,
                                    std::uint64_t end, std::size_t window, budget& meter) {
    if (!update_index(window, meter)) return {};
    const kernel chosen = resolve(meter.settings().kernel);
    const std::size_t stride = stride_for(window);
    const std::uint64_t weight = checksum_weight(window);
    const std::uint64_t origin = from / stride * stride + stride - window;
    values = values.last(static_cast<std::size_t>(end - origin));
    std::vector<std::uint64_t> sums{0};  // from `origin` up to each multiple of the stride
    for (std::size_t at = stride; at <= values.size(); at += stride) {
      sums.push_back(add_to_checksum(sums.back(), values.subspan(at - stride, stride), chosen));
      if (at < window) continue;
      const slot saved = slot_for(sums.back() - sums[(at - window) / stride] * weight);
      const landmark& mark = all[saved.mark];
      if (saved.mark == 0 || mark.end >= origin + at) continue;
      std::size_t same = 0;
      const std::size_t first = mark.tail.size() - saved.back - window;
      while (same < window && mark.tail[first + same] == values[at - window + same]) ++same;
      if (same == window) return period{mark.end, origin + at + saved.back - mark.end};
    }
    return {};
  }

 private:
  /// The earliest window with some hash. It ends `back` heaps before a landmark does.
  struct slot {
    std::uint32_t hash;
    std::uint16_t mark;  ///< 0 if the slot is empty.
    std::uint16_t back;
  };

  /// The slot that holds this hash, or else the empty one where it belongs.
  slot& slot_for(std::uint64_t hash) noexcept {
    hash *= 0x9e3779b97f4a7c15;
    const auto kept = static_cast<std::uint32_t>(hash >> 12);
    for (auto place = static_cast<std::size_t>(hash >> 44);; ++place) {
      slot& found = slots_[place & (slots_.size() - 1)];
      if (found.mark == 0) found.hash = kept;
      if (found.hash == kept) return found;
    }
  }

  bool update_index(std::size_t window, budget& meter) {
    const std::size_t stride = stride_for(window);
    if (indexed_ == 0 || slots_.size() < 2 * stride * all.size()) {
      if (!slots_.assign(std::bit_ceil(2 * stride * all.size()), meter)) return false;
      indexed_ = 1;
    }
    for (const std::uint64_t weight = checksum_weight(window); indexed_ < all.size(); ++indexed_) {
      const value_store& tail = all[indexed_].tail;
      std::uint64_t hash = 0;
      for (std::size_t back = stride + window, i = tail.size() - back; back-- > 0; ++i) {
        hash = hash * checksum_base + tail[i];
        if (back >= stride) continue;
        slot& place = slot_for(hash -= tail[i - window] * weight);
        if (place.mark == 0)
          place = {place.hash, static_cast<std::uint16_t>(indexed_),
                   static_cast<std::uint16_t>(back)};
      }
    }
    return true;
  }

  counted_array<slot> slots_;  // for the windows of the landmarks before `indexed_`
  std::size_t indexed_ = 0;
};

}  // namespace takeaway::detail
