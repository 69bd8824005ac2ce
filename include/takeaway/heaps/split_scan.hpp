// The moves of one heap under a code that leave a wanted label (see single_heaps.hpp).
//
// When the labels have a period, and a whole period of smaller parts has given no move, no larger
// one can. So the scan is short even where the heap is not.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "takeaway/base/budget.hpp"
#include "takeaway/heaps/code_facts.hpp"

namespace takeaway::detail {

template <class Labels, class Visit>
class split_scan {
 public:
  split_scan(const Labels& labels, budget& meter, Visit& visit)
      : labels_(labels), cycle_(labels.cycle()), meter_(meter), visit_(visit) {}

  bool run(const octal_code& code, std::uint64_t heap) {
    if (heap == 0) return true;
    const std::uint64_t last = last_partial_take(code, heap);
    for (take_ = 0; take_ <= last && pay(price::tried_amount); ++take_) {
      offer_rest(code.digit(take_), heap - take_);
    }
    take_ = heap;
    if ((code.digit(heap) & leaves_none) != 0) offer(0, 0);
    return going_;
  }

 private:
  bool pay(std::uint64_t steps) { return going_ = going_ && meter_.charge(steps); }

  void offer_rest(unsigned digit, std::uint64_t rest) {
    parts_[0] = rest;
    if ((digit & leaves_one) != 0) offer(labels_.of(rest), 1);
    const std::uint64_t gap = (digit & unequal_parts) != 0 ? 1 : 0;
    if ((digit & leaves_two) != 0) split(rest, 1, gap, 0, 0);
    if ((digit & leaves_three) == 0) return;
    scan(1, rest / 3, [&](std::uint64_t first) {
      parts_[0] = first;
      return split(rest - first, first + gap, gap, labels_.of(first), 1);
    });
  }

  /// Splits `rest` in two parts of at least `least` that differ by at least `gap`, after `fixed`
  /// parts with the label `label`. True if any split was a move.
  bool split(std::uint64_t rest, std::uint64_t least, std::uint64_t gap, std::uint64_t label,
             std::size_t fixed) {
    return scan(least, (rest - gap) / 2, [&](std::uint64_t part) {
      parts_[fixed] = part;
      parts_[fixed + 1] = rest - part;
      return offer(labels_.join(label, labels_.join(labels_.of(part), labels_.of(rest - part))),
                   fixed + 2);
    });
  }

  /// Calls `found(size)` from `first` to `last`, unless a whole period passes with no find.
  template <class Found>
  bool scan(std::uint64_t first, std::uint64_t last, Found found) {
    bool any = false;
    std::uint64_t give_up = cycle_ ? (std::max)(first, cycle_->start) + cycle_->length : unlimited;
    for (std::uint64_t size = first; size <= last && size < give_up && pay(price::tried_split);
         ++size) {
      if (!found(size)) continue;
      any = true;
      if (cycle_) give_up = (std::max)(give_up, size + 1 + cycle_->length);
    }
    return any;
  }

  bool offer(std::uint64_t label, std::size_t count) {
    if (!going_ || !labels_.wanted(label)) return false;
    going_ = visit_(take_, std::span<const std::uint64_t>(parts_.data(), count));
    return true;
  }

  const Labels& labels_;
  std::optional<period> cycle_;
  budget& meter_;
  Visit& visit_;
  bool going_ = true;
  std::uint64_t take_ = 0;
  std::array<std::uint64_t, 3> parts_{};
};

}  // namespace takeaway::detail
