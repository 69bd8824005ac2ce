// Whether the nimber search should prune, or find every option's value as the plain mex rule does.
//
// A pruned search may list a part of value n as many as n + 1 times. That pays only where values
// are small, and most of the options that it skips are never needed. So the search begins plainly,
// prunes once it has seen that values are small, and goes back for a while if it finds that it
// visits the skipped options anyway.
#pragma once

#include <cstdint>
#include <vector>

#include "takeaway/base/checked.hpp"

namespace takeaway::detail {

template <class State>
class pruning_choice {
 public:
  bool prunes() const noexcept { return prunes_; }

  void note_value(std::uint64_t value) noexcept {
    ++values_;
    large_values_ += value >= large_value ? 1 : 0;
  }

  /// The sample comes from the start of a stretch, so that it has time to be visited.
  void note_skipped(const State& part) {
    if (prunes_ && skipped_.size() < sample_size && finished_ % 4 == 0) skipped_.push_back({part});
  }

  /// For each state that the search is done with. True if pruning begins now. The search then
  /// starts again from the top, so pruning waits while a long way down would be lost.
  template <class WasVisited>
  bool review(std::uint64_t depth, WasVisited was_visited) {
    if (++finished_ < next_review_) return false;
    std::uint64_t visited = 0;
    for (const sampled& each : skipped_) visited += was_visited(each.part) ? 1U : 0U;
    const bool pruned = prunes_;
    prunes_ =
        large_values_ <= values_ / 4 && (pruned ? visited < nearly_all : depth <= finished_ / 8);
    if (prunes_) {
      next_review_ = finished_ + finished_ / 8 + 2 * first_review;
    } else {
      if (pruned) plain_stretch_ = saturating_product(plain_stretch_, 3);
      next_review_ = saturating_product(finished_, plain_stretch_);
    }
    skipped_.clear();
    return prunes_ && !pruned;
  }

 private:
  static constexpr std::uint64_t large_value = 8;
  static constexpr std::uint64_t first_review = 512;
  static constexpr std::uint64_t sample_size = 64;
  static constexpr std::uint64_t nearly_all = 60;

  struct sampled {
    State part;
  };

  std::vector<sampled> skipped_;
  std::uint64_t values_ = 0;
  std::uint64_t large_values_ = 0;
  std::uint64_t finished_ = 0;
  std::uint64_t next_review_ = first_review;
  std::uint64_t plain_stretch_ = 2;  ///< It grows each time that pruning is given up.
  bool prunes_ = false;
};

}  // namespace takeaway::detail
