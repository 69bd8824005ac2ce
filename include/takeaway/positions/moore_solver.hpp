#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/move.hpp"

namespace takeaway::detail {

/// Finds the winning moves of Moore's Nim by choosing the new heaps' bits, from the top column
/// down. A heap whose 1 becomes a 0 is lowered, and is free in all later columns. A bit is chosen
/// only if its column can still reach its sum, and Moore's proof shows that the later columns then
/// can too, so the search hardly ever turns back in vain.
template <heap_type N>
class moore_solver {
 public:
  moore_solver(const std::vector<N>& heaps, std::uint64_t most_heaps, bool last_loses,
               budget& meter)
      : heaps_(heaps),
        most_(static_cast<std::size_t>(std::min<std::uint64_t>(most_heaps, heaps.size() + 1))),
        misere_(last_loses),
        meter_(meter),
        columns_(heaps.empty() ? 0 : bit_length(*std::max_element(heaps.begin(), heaps.end()))),
        lowered_at_(heaps.size(), never) {}

  template <class Visit>
  bool for_each_move(Visit& visit) {
    if (columns_ == 0) return true;
    const std::uint64_t cells = saturating_product(columns_, heaps_.size());
    if (!meter_.can_hold(cells / 4)) return false;
    start_column();
    for (bool forward = true; meter_.charge(price_of_cell);) {
      if (forward && chosen_.size() == cells) {
        if (!meter_.charge(heaps_.size() + std::uint64_t{lowered_} * columns_)) return false;
        if (lowered_ != 0 && !visit(current_move())) return false;
        forward = false;
      } else if (forward) {
        forward = choose(false) || choose(true);
      } else if (chosen_.empty()) {
        return true;
      } else {
        forward = !undo() && choose(true);
      }
    }
    return false;
  }

 private:
  static constexpr std::uint64_t price_of_cell = 10;
  static constexpr std::size_t never = ~std::size_t{0};

  std::size_t heap() const { return chosen_.size() % heaps_.size(); }
  std::size_t column() const { return columns_ - 1 - chosen_.size() / heaps_.size(); }
  bool is_free(std::size_t i) const { return lowered_at_[i] != never && lowered_at_[i] > column(); }

  /// The count that the next cell belongs to, if its bit can be 1.
  std::size_t* pool() {
    if (is_free(heap())) return &free_left_;
    return has_bit(heaps_[heap()], column()) ? &ones_left_ : nullptr;
  }

  void start_column() {
    sum_ = free_left_ = ones_left_ = 0;
    for (std::size_t i = 0; i < heaps_.size(); ++i) {
      if (is_free(i)) {
        ++free_left_;
      } else if (has_bit(heaps_[i], column())) {
        ++ones_left_;
      }
    }
  }

  bool column_can_balance() const {
    const std::size_t wanted = misere_ && column() == 0 && ones_ == sum_ ? 1 : 0;
    const std::size_t least = sum_ + ones_left_ - (std::min)(ones_left_, most_ - lowered_);
    const std::size_t shortfall = (wanted + most_ + 1 - least % (most_ + 1)) % (most_ + 1);
    return least + shortfall <= sum_ + ones_left_ + free_left_;
  }

  /// Sets the next cell, if that leaves its column a way to balance.
  bool choose(bool bit) {
    std::size_t* from = pool();
    const bool lowers = from == &ones_left_ && !bit;
    if ((bit && from == nullptr) || (lowers && lowered_ == most_)) return false;
    if (from != nullptr) --*from;
    if (lowers) lowered_at_[heap()] = column();
    lowered_ += lowers ? 1 : 0;
    sum_ += bit ? 1 : 0;
    ones_ += bit ? 1 : 0;
    if (!column_can_balance()) {
      take_back(bit);
      return false;
    }
    chosen_.push_back(bit);
    if (heap() == 0 && chosen_.size() < columns_ * heaps_.size()) start_column();
    return true;
  }

  void take_back(bool bit) {
    if (lowered_at_[heap()] == column()) {
      lowered_at_[heap()] = never;
      --lowered_;
    }
    if (std::size_t* from = pool()) ++*from;
    sum_ -= bit ? 1 : 0;
    ones_ -= bit ? 1 : 0;
  }

  /// Unsets the last cell, and returns its bit.
  bool undo() {
    if (heap() == 0) {  // back into a finished column
      const auto first = chosen_.end() - static_cast<std::ptrdiff_t>(heaps_.size());
      sum_ = static_cast<std::size_t>(std::count(first, chosen_.end(), true));
      free_left_ = ones_left_ = 0;
    }
    const bool bit = chosen_.back();
    chosen_.pop_back();
    take_back(bit);
    return bit;
  }

  heap_move<N> current_move() const {
    heap_move<N> move;
    for (std::size_t i = 0; i < heaps_.size(); ++i) {
      if (lowered_at_[i] == never) continue;
      N left = 0;
      for (std::size_t cell = i; cell < chosen_.size();) {
        std::uint64_t word = 0;
        std::size_t count = 0;
        for (; count < 32 && cell < chosen_.size(); ++count, cell += heaps_.size()) {
          word = 2 * word + (chosen_[cell] ? 1 : 0);
        }
        left = N(left << count) | word;
      }
      if (move.take == 0) {
        move = {i, N(heaps_[i] - left)};
      } else {
        move.also.push_back({i, N(heaps_[i] - left)});
      }
    }
    return move;
  }

  const std::vector<N>& heaps_;
  std::size_t most_;  // k, cut to where a larger one makes no difference
  bool misere_;
  budget& meter_;
  std::size_t columns_;
  std::vector<bool> chosen_;             // the new bits, column by column
  std::vector<std::size_t> lowered_at_;  // for each heap, the column that lowered it
  std::size_t lowered_ = 0;
  std::size_t ones_ = 0;       // chosen in all columns
  std::size_t sum_ = 0;        // chosen in this column
  std::size_t free_left_ = 0;  // its open cells in lowered heaps
  std::size_t ones_left_ = 0;  // its open cells that are 1 in other heaps
};

}  // namespace takeaway::detail
