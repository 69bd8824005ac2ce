// Puts moves that a rule lists in any order into the fixed one: smallest amount, fewest parts,
// smallest first part.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/sort.hpp"

namespace takeaway::detail {

template <heap_type N>
struct listed_move {
  N amount;
  std::vector<N> parts;

  /// Negative if this one comes before the other, and 0 if they are the same.
  int compare(const N& other_amount, std::span<const N> other_parts) const {
    if (amount != other_amount) return amount < other_amount ? -1 : 1;
    if (parts.size() != other_parts.size()) return parts.size() < other_parts.size() ? -1 : 1;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] != other_parts[i]) return parts[i] < other_parts[i] ? -1 : 1;
    }
    return 0;
  }
};

/// Of the moves that it is offered, keeps the first few after those of the last batch. So the first
/// of a billion moves take little memory, and all of them only a few passes.
template <heap_type N>
class move_batch {
 public:
  /// False if the meter stopped.
  bool offer(const N& amount, std::span<const N> parts, budget& meter) {
    if (done_ && done_->compare(amount, parts) >= 0) return true;
    if (has_more_ && kept_[size_ - 1].compare(amount, parts) <= 0) return true;
    kept_.push_back({amount, {parts.begin(), parts.end()}});
    if (kept_.size() == 2 * size_) trim();
    return meter.charge(price::sorted_move) && meter.can_hold(bytes_a_move * kept_.size());
  }

  /// In order, each once.
  const std::vector<listed_move<N>>& moves() {
    trim();
    return kept_;
  }

  /// False if no move was left out.
  bool start_next() {
    if (!has_more_) return false;
    done_ = std::move(kept_.back());
    kept_.clear();
    has_more_ = false;
    size_ = static_cast<std::size_t>(std::min<std::uint64_t>(std::uint64_t{size_} * 64, 1 << 30));
    return true;
  }

 private:
  static constexpr std::uint64_t bytes_a_move = 80;

  void trim() {
    using move = listed_move<N>;
    lean_sort(kept_, [](const move& a, const move& b) { return a.compare(b.amount, b.parts) < 0; });
    const auto same = [](const move& a, const move& b) {
      return a.compare(b.amount, b.parts) == 0;
    };
    auto end = std::unique(kept_.begin(), kept_.end(), same);
    if (static_cast<std::size_t>(end - kept_.begin()) > size_) {
      end = kept_.begin() + static_cast<std::ptrdiff_t>(size_);
      has_more_ = true;
    }
    kept_.erase(end, kept_.end());
  }

  std::size_t size_ = 4096;
  std::vector<listed_move<N>> kept_;
  std::optional<listed_move<N>> done_;  // the last move of the batch before
  bool has_more_ = false;
};

/// `list(offer)` calls `offer(amount, parts)` for each move while that returns true, and may be run
/// several times. `visit` gets them in the fixed order.
template <heap_type N, class List, class Visit>
bool in_fixed_order(const List& list, budget& meter, Visit& visit) {
  move_batch<N> batch;
  do {
    list([&](const N& amount, std::span<const N> parts) {
      return batch.offer(amount, parts, meter);
    });
    if (meter.stopped()) return false;
    for (const listed_move<N>& move : batch.moves()) {
      if (!visit(move.amount, std::span<const N>(move.parts))) return false;
    }
  } while (batch.start_next());
  return true;
}

}  // namespace takeaway::detail
