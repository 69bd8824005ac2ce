// Saved windows of a long sequence, and the search for one that comes again.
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

#include "takeaway/sequence/checksum.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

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

TAKEAWAY_LAZY
class landmarks {
 public:
  /// B, for windows of this many heaps.
  static std::size_t stride_for(std::size_t window) noexcept {
    return std::min<std::size_t>(window / 4, 1024);
  }

  /// `window` is a power of two, and `spacing` a multiple of its stride.
  landmarks(std::size_t window, std::uint64_t spacing, std::vector<landmark> marks = {}) noexcept
      : window_(window), stride_(stride_for(window)), spacing_(spacing), all_(std::move(marks)) {}

  const std::vector<landmark>& all() const noexcept { return all_; }
  std::uint64_t spacing() const noexcept { return spacing_; }

  std::uint64_t bytes() const noexcept {
    std::uint64_t total = 8 * std::uint64_t{hashes_.size()};
    for (const landmark& each : all_) total += each.tail.bytes();
    return total;
  }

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
                                    std::uint64_t end, kernel chosen) {
    update_index();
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

  void update_index() {
    if (indexed_ == 0 || hashes_.size() < 2 * stride_ * all_.size()) {
      hashes_.assign(std::bit_ceil(2 * stride_ * all_.size()), 0);
      indexed_ = 1;
    }
    for (; indexed_ < all_.size(); ++indexed_) {
      for_each_window(all_[indexed_],
                      [this](std::uint64_t hash, std::size_t) { slot_for(hash) = hash | 1; });
    }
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

  std::size_t window_;
  std::size_t stride_;
  std::uint64_t spacing_;  // a landmark is due at each multiple of this
  std::vector<landmark> all_;
  std::vector<std::uint64_t> hashes_;  // of the windows of the landmarks before `indexed_`
  std::size_t indexed_ = 0;
};

}  // namespace takeaway::detail
