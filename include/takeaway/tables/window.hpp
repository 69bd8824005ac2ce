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
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/owned.hpp"
#include "takeaway/tables/grundy_table.hpp"

namespace takeaway::detail {

/// Gaps and saved tails start at multiples of this, which keeps parities and chunks in place.
inline constexpr std::size_t gap_alignment = 256;

/// B, for windows of this many heaps.
constexpr std::size_t stride_for(std::size_t window) noexcept {
  return std::min<std::size_t>(window / 4, 1024);
}

struct window_shape {
  std::size_t window =
      0;  ///< No move that matters goes back further. A power of two, or 0 for none.
  colouring colours = {};
  std::uint64_t ceiling = 1;  ///< Above every value so far.

  /// How many of the first values are kept. They hold the rare heaps.
  std::size_t front = 0;
};

/// A place from which a run can go on.
struct landmark {
  std::uint64_t end = 0;       ///< The first heap that is not solved.
  std::uint64_t checksum = 0;  ///< Of all heaps before it.
  value_store tail;            ///< The last of them: a window and a stride at least.
};

/// The window of heap `at` comes again `length` heaps later.
struct repeat {
  std::uint64_t at = 0;
  std::uint64_t length = 0;
};

/// A place in a sequence, with as much of the past as is needed to go on from there.
TAKEAWAY_LAZY
class sequence_cursor {
 public:
  /// At the end of `values`, the first of the sequence, or else just past heap 0.
  sequence_cursor(any_heap_rule rule, kernel chosen, value_store values = {})
      : rule_(std::move(rule)), kernel_(chosen), held_{std::move(values), {}} {
    const settings boundless{.max_bytes = unlimited};
    budget meter(boundless);
    if (held_.values.size() == 0 && held_.values.reserve(1, meter))
      held_.values.push_back(0, meter);
    take_in();
  }

  /// The first heap that is not solved, and the checksum of those before it.
  std::uint64_t end() const noexcept { return end_; }
  std::uint64_t checksum() const noexcept { return checksum_; }

  /// The heaps from here to the end are at hand.
  std::uint64_t oldest() const noexcept { return dropped_ == 0 ? 0 : dropped_ + shape_.front; }

  /// The heaps from here on are enough to go on from.
  std::uint64_t tail_start(std::size_t window) const noexcept {
    return (end_ - window - stride_for(window)) / gap_alignment * gap_alignment;
  }

  std::size_t window() const noexcept { return shape_.window; }
  const value_store& values() const noexcept { return held_.values; }
  std::size_t place_of(std::uint64_t heap) const noexcept {
    return static_cast<std::size_t>(heap - dropped_);
  }

  /// The least period, if the values proved it while they were all at hand.
  const std::optional<period>& cycle() const noexcept { return held_.cycle; }
  void look_for_period(budget& meter) {
    if (window() == 0 && !held_.cycle) held_.cycle = source().prove_period(values(), meter);
  }

  std::optional<std::uint64_t> reach(bool with_proofs) { return source().reach(with_proofs); }

  /// Gives up the generator's working memory, until it is needed again.
  void rest() noexcept { source_.reset(); }

  /// Where the next look at the values of a table is due.
  std::uint64_t next_look() const noexcept { return held_.next_look(); }

  // The rest return false if the meter stopped.

  /// Saves this place, for windows of this length.
  bool mark(landmark& saved, std::size_t window, budget& meter) const {
    saved = {end_, checksum_, {}};
    return saved.tail.append(values(), place_of(tail_start(window)), place_of(end_), meter);
  }

  /// From now on keeps only a window. `here` is this place, four windows or more from the start.
  bool start_forgetting(std::size_t window, const landmark& here, budget& meter) {
    const colouring* colours = source().colours();
    const window_shape shape{window, colours != nullptr ? *colours : colouring{},
                             values().ceiling(), colours != nullptr ? window + gap_alignment : 0};
    if (colours == nullptr) rest();
    return stand_at(here, shape, values(), meter);
  }

  /// Goes to a landmark of another cursor's run.
  bool go_to(const landmark& saved, const sequence_cursor& leader, budget& meter) {
    rest();
    return stand_at(saved, leader.shape_, leader.values(), meter);
  }

  /// Solves the heaps up to `end`, or with `seeks_period` up to the next look for one. Also false
  /// if the window is too short.
  bool extend(std::uint64_t end, bool seeks_period, budget& meter) {
    if (window() != 0 && tail_start(window()) >= oldest() + window()) {
      held_.values.erase(shape_.front, place_of(tail_start(window())) - shape_.front);
      dropped_ = tail_start(window()) - shape_.front;
      if (!bears_gaps_) rest();
    }
    meter.count_heaps_from(dropped_);
    const std::uint64_t had = end_;
    const auto fill = [&](std::uint64_t size) {
      return prepare(meter) && held_.fill(source(), size, meter);
    };
    // A new generator has to catch up with the values, which may cost more than a call can spend.
    // So that every call gets somewhere, one that follows no progress has its first heap free.
    const bool filled =
        (!is_stalled_ || meter.free_of_charge([&] { return fill(values().size() + 1); })) &&
        (seeks_period ? held_.step(source(), end, meter) : fill(end - dropped_));
    take_in();
    is_stalled_ = end_ == had;
    return filled;
  }

 private:
  friend struct stored_work;

  generator& source() {
    if (!source_) source_ = generator_of<Lazy>(rule_);
    return *source_;
  }

  /// Tells the generator of the window.
  bool prepare(budget& meter) {
    if (window() != 0)
      bears_gaps_ = source().keep_to_window(window(), shape_.colours, values(), meter);
    return !meter.stopped();
  }

  bool stand_at(const landmark& saved, window_shape shape, const value_store& first_values,
                budget& meter) {
    value_store joined;
    if (!joined.admit(shape.ceiling - 1, meter) ||
        !joined.append(first_values, 0, shape.front, meter) ||
        !joined.append(saved.tail, 0, saved.tail.size(), meter)) {
      return false;
    }
    held_.values = std::move(joined);
    shape_ = shape;
    end_ = saved.end;
    checksum_ = saved.checksum;
    dropped_ = end_ - values().size();
    return true;
  }

  /// Moves the end past the values that were appended. The colouring and the ceiling both change
  /// when a value has a new top bit.
  void take_in() {
    values().visit([this](const auto* value) {
      const std::span fresh(value + place_of(end_), value + values().size());
      checksum_ = add_to_checksum(checksum_, fresh, kernel_);
      end_ += fresh.size();
    });
    if (source_ && source_->colours() != nullptr) shape_.colours = *source_->colours();
    shape_.ceiling = values().ceiling();
  }

  any_heap_rule rule_;
  kernel kernel_;
  owned<generator> source_;
  grundy_sequence held_;  // with the gap closed
  window_shape shape_;
  std::uint64_t end_ = 0;
  std::uint64_t checksum_ = 0;
  std::uint64_t dropped_ = 0;  // how many heaps the gap stands for
  bool bears_gaps_ = false;
  bool is_stalled_ = true;
};

TAKEAWAY_LAZY
class landmarks {
 public:
  landmarks() = default;

  /// `window` is a power of two, and `spacing` a multiple of its stride.
  landmarks(std::size_t window, std::uint64_t spacing, std::vector<landmark> marks = {}) noexcept
      : window_(window), stride_(stride_for(window)), spacing_(spacing), all_(std::move(marks)) {}

  const std::vector<landmark>& all() const noexcept { return all_; }
  std::uint64_t spacing() const noexcept { return spacing_; }

  /// The last one that ends at `heap` or before.
  const landmark* before(std::uint64_t heap) const noexcept {
    const auto after = std::partition_point(
        all_.begin(), all_.end(), [heap](const landmark& each) { return each.end <= heap; });
    return after == all_.begin() ? nullptr : &*(after - 1);
  }

  /// Adds the latest. The others are thinned first if all would take more than about `room` bytes.
  void add(landmark latest, std::uint64_t room) {
    const std::uint64_t each_takes = latest.tail.size() * latest.tail.width() + 32 * stride_;
    if (all_.size() >= std::clamp<std::uint64_t>(room / each_takes, 4, most)) {
      spacing_ *= 2;
      const std::uint64_t first = all_.front().end;
      std::erase_if(all_, [&](const landmark& each) {
        return each.end != first && each.end % spacing_ != 0;
      });
      indexed_ = 0;
    }
    all_.push_back(std::move(latest));
  }

  /// Looks up the windows of the heaps in (from, end] that are multiples of the stride. `values`
  /// ends at heap `end`, and starts a window and a stride or more before `from`.
  template <class Value>
  std::optional<repeat> find_repeat(std::span<const Value> values, std::uint64_t from,
                                    std::uint64_t end, kernel chosen, budget& meter) {
    if (!update_index(meter)) return std::nullopt;
    const std::uint64_t weight = checksum_weight(window_);
    const std::uint64_t origin = from / stride_ * stride_ + stride_ - window_;
    values = values.last(static_cast<std::size_t>(end - origin));
    std::vector<std::uint64_t> sums{0};  // from `origin` up to each multiple of the stride
    for (std::size_t at = stride_; at <= values.size(); at += stride_) {
      sums.push_back(add_to_checksum(sums.back(), values.subspan(at - stride_, stride_), chosen));
      if (at < window_) continue;
      if (slot_for(sums.back() - sums[(at - window_) / stride_] * weight) == 0) continue;
      const auto found = match(values.subspan(at - window_, window_), origin + at, chosen);
      if (found) return found;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint64_t most = 128;

  /// Calls `visit(hash, back)` for each window that ends `back` heaps before the landmark does.
  template <class Visit>
  void for_each_window(const landmark& mark, Visit visit) const {
    const std::uint64_t weight = checksum_weight(window_);
    const std::size_t end = mark.tail.size();
    std::uint64_t hash = 0;
    for (std::size_t i = end - stride_ - window_; i < end; ++i) {
      hash = hash * checksum_base + mark.tail[i];
      if (i + stride_ >= end) visit(hash -= mark.tail[i - window_] * weight, end - 1 - i);
    }
  }

  /// The slot that holds this hash, or else the empty one where it belongs.
  std::uint64_t& slot_for(std::uint64_t hash) noexcept {
    hash |= 1;  // 0 marks an empty slot
    auto place = static_cast<std::size_t>(hash * 0x9e3779b97f4a7c15 >> 40) & (hashes_.size() - 1);
    while (hashes_[place] != 0 && hashes_[place] != hash)
      place = (place + 1) & (hashes_.size() - 1);
    return hashes_[place];
  }

  bool update_index(budget& meter) {
    if (indexed_ == 0 || hashes_.size() < 2 * stride_ * all_.size()) {
      if (!hashes_.assign(std::bit_ceil(2 * stride_ * all_.size()), meter)) return false;
      indexed_ = 1;
    }
    for (; indexed_ < all_.size(); ++indexed_) {
      for_each_window(all_[indexed_],
                      [this](std::uint64_t hash, std::size_t) { slot_for(hash) = hash | 1; });
    }
    return true;
  }

  /// Compares the window of `heap` with each saved one that has its hash.
  template <class Value>
  std::optional<repeat> match(std::span<const Value> window, std::uint64_t heap,
                              kernel chosen) const {
    const std::uint64_t wanted = add_to_checksum(0, window, chosen);
    std::optional<repeat> found;
    for (auto mark = all_.begin() + 1; mark != all_.end() && mark->end < heap && !found; ++mark) {
      for_each_window(*mark, [&](std::uint64_t hash, std::size_t back) {
        if (found || hash != wanted) return;
        const std::size_t first = mark->tail.size() - back - window_;
        for (std::size_t i = 0; i < window_; ++i) {
          if (mark->tail[first + i] != window[i]) return;
        }
        found = repeat{mark->end, heap + back - mark->end};
      });
    }
    return found;
  }

  std::size_t window_ = 0;
  std::size_t stride_ = 0;
  std::uint64_t spacing_ = 0;  // a landmark is due at each multiple of this
  std::vector<landmark> all_;
  counted_array<std::uint64_t> hashes_;  // of the windows of the landmarks before `indexed_`
  std::size_t indexed_ = 0;
};

}  // namespace takeaway::detail
