// The moves of one heap that leave a wanted label: a Grundy value, or an element of a quotient.
//
// When the labels have a period, a huge heap has the same moves as a 62-bit heap in the same place
// of the period, but for the size of the largest part. And once a whole period of smaller parts
// has given no move, no larger one can, so the scan is short even where the heap is not.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/move.hpp"
#include "takeaway/core/period.hpp"
#include "takeaway/runtime/any_heap_rule.hpp"

namespace takeaway::detail {

/// A heap of at most 63 bits that stands where `heap` does in the period.
template <heap_type N>
std::uint64_t folded_heap(const N& heap, const std::optional<period>& cycle) {
  constexpr std::uint64_t base = std::uint64_t{1} << 62;
  return !cycle || heap < base ? clamped(heap) : base + remainder(N(heap - base), cycle->length);
}

/// A user's rule's moves in the fixed order, each once: the amount, then the parts.
TAKEAWAY_LAZY
std::vector<std::vector<std::uint64_t>> sorted_moves(const user_rule<>& rule, std::uint64_t heap,
                                                     budget& meter) {
  std::vector<std::vector<std::uint64_t>> moves;
  rule.send_moves(heap, [&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
    meter.spend(100);
    meter.hold(80 * moves.size());
    auto& move = moves.emplace_back(1 + parts.size(), amount);
    std::copy(parts.begin(), parts.end(), move.begin() + 1);
  });
  std::sort(moves.begin(), moves.end(), [](const auto& a, const auto& b) {
    return a[0] != b[0] ? a[0] < b[0] : a.size() != b.size() ? a.size() < b.size() : a < b;
  });
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  return moves;
}

/// `Labels` has `of(heap)`, `join(a, b)` with identity 0, `wanted(label)` and `cycle()`.
template <class Labels>
class option_scan {
 public:
  option_scan(const Labels& labels, budget& meter, option_visitor<std::uint64_t> visit)
      : labels_(labels), cycle_(labels.cycle()), meter_(meter), visit_(visit) {}

  bool run(const user_rule<>& rule, std::uint64_t heap) {
    for (const auto& move : sorted_moves(rule, heap, meter_)) {
      std::uint64_t label = 0;
      const auto parts = std::span(move).subspan(1);
      for (const std::uint64_t part : parts) label = labels_.join(label, labels_.of(part));
      if (labels_.wanted(label) && !visit_(move[0], parts)) return false;
    }
    return true;
  }

  template <coded_rule Rule>
  bool run(const Rule& rule, std::uint64_t heap) {
    const std::uint64_t count = rule.amounts_up_to(heap);
    for (std::uint64_t index = 0; index < count && going_; ++index) {
      meter_.spend(20);
      const std::uint64_t take = rule.amount_at(index);
      offer_amount(take, rule.digit(take), heap - take);
    }
    return going_;
  }

 private:
  void offer_amount(std::uint64_t take, unsigned digit, std::uint64_t rest) {
    take_ = take;
    if (rest == 0) {
      if ((digit & leaves_none) != 0) offer(0, 0);
      return;
    }
    parts_[0] = rest;
    if ((digit & leaves_one) != 0) offer(labels_.of(rest), 1);
    if ((digit & leaves_two) != 0) split(rest, 1, (digit & unequal_parts) != 0 ? 1 : 0, 0, 0);
    if ((digit & leaves_three) == 0) return;
    scan(1, rest / 3, [&](std::uint64_t first) {
      parts_[0] = first;
      return split(rest - first, first, 0, labels_.of(first), 1);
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
    std::uint64_t give_up = cycle_ ? std::max(first, cycle_->start) + cycle_->length : unlimited;
    for (std::uint64_t size = first; size <= last && size < give_up && going_; ++size) {
      meter_.spend(6);
      if (!found(size)) continue;
      any = true;
      if (cycle_) give_up = std::max(give_up, size + 1 + cycle_->length);
    }
    return any;
  }

  bool offer(std::uint64_t label, std::size_t count) {
    if (!going_ || !labels_.wanted(label)) return false;
    going_ = visit_(take_, std::span(parts_.data(), count));
    return true;
  }

  const Labels& labels_;
  std::optional<period> cycle_;
  budget& meter_;
  option_visitor<std::uint64_t> visit_;
  bool going_ = true;
  std::uint64_t take_ = 0;
  std::array<std::uint64_t, 3> parts_{};
};

template <heap_type N, class Labels>
bool for_each_move_by_label(const any_heap_rule& rule, const N& heap, const Labels& labels,
                            budget& meter, option_visitor<N> visit) {
  const std::uint64_t small = folded_heap(heap, labels.cycle());
  const auto restore = [&](std::uint64_t take, std::span<const std::uint64_t> parts) {
    std::vector<N> left(parts.begin(), parts.end());
    if (!left.empty()) left.back() += heap - small;
    return visit(N(take), left);
  };
  option_scan<Labels> scan(labels, meter, restore);
  return rule.visit([&](const auto& form) { return scan.run(form, small); });
}

}  // namespace takeaway::detail
