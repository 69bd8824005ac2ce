// Moore's Nim, and the solver that lists its winning moves.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/base/rng.hpp"
#include "takeaway/positions/position_rule.hpp"

namespace takeaway {
namespace detail {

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

}  // namespace detail

/// Moore's Nim: take any amounts from up to k heaps at once.
///
/// A position is lost when each binary column adds up to a multiple of k + 1. In misère play with
/// no heap above 1, it is lost when the heaps number one more than such a multiple.
class moore {
 public:
  using trusted_rule = moore;

  template <heap_type H>
  explicit moore(const H& most_heaps)
      : most_(detail::checked_cast<std::uint32_t>(most_heaps, "the k of Moore's Nim")) {
    if (most_ == 0) {
      detail::raise(input_error("the k of Moore's Nim must be at least 1, but it is 0"));
    }
  }

  std::string name() const { return detail::joined({"moore:", detail::decimal(most_)}); }
  std::uint64_t most_heaps() const noexcept { return most_; }
  static constexpr bool has_closed_form(bool /*last_loses*/) { return true; }

  /// In the order of their lists of (heap, take), like words in a dictionary.
  template <heap_type N, class Visit>
  bool for_each_move(const std::vector<N>& heaps, Visit visit) const {
    std::vector<heap_take<N>> takes;
    const auto start_from = [&](std::size_t heap) {
      while (heap < heaps.size() && heaps[heap] == 0) ++heap;
      if (heap < heaps.size()) takes.push_back({heap, 1});
      return heap < heaps.size();
    };
    for (start_from(0); !takes.empty();) {
      if (!visit(as_move(takes))) return false;
      if (takes.size() < most_ && start_from(takes.back().heap + 1)) continue;
      for (bool advanced = false; !advanced && !takes.empty();) {
        const std::size_t heap = takes.back().heap;
        if (takes.back().take < heaps[heap]) {
          ++takes.back().take;
          break;
        }
        takes.pop_back();
        advanced = start_from(heap + 1);
      }
    }
    return true;
  }

  template <heap_type N>
  std::string why_illegal(const std::vector<N>& /*heaps*/, const heap_move<N>& move) const {
    return detail::why_not_plain(move, most_);
  }

  template <heap_type N>
  static void apply(std::vector<N>& heaps, const heap_move<N>& move) {
    detail::take_from_heaps(heaps, move);
  }

  template <heap_type N>
  static void simplify(std::vector<N>& heaps) {
    std::sort(heaps.begin(), heaps.end());
  }

  /// Each heap may fall to any size. So the n-th heap multiplies the positions by its size + 1, and
  /// sorting makes at most n of those the same.
  static std::uint64_t fewest_positions(const std::vector<std::uint64_t>& heaps) {
    std::uint64_t count = 1;
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      count =
          std::max<std::uint64_t>(count, detail::saturating_product(count, heaps[i] + 1) / (i + 1));
    }
    return count;
  }

  /// By rejection. Each heap draws one of its takes, or else "take nothing", which has the weight
  /// 2^skip_bits so that about k heaps are touched. A draw that touches more than k is rejected.
  /// One that touches j fewer is 2^(j * skip_bits) times too likely, and is kept that much less
  /// often.
  template <heap_type N, random_source Source>
  heap_move<N> random_move(const std::vector<N>& heaps, Source& source, budget& meter) const {
    const auto filled =
        std::count_if(heaps.begin(), heaps.end(), [](const N& n) { return n != 0; });
    const auto most =
        static_cast<std::size_t>((std::min)(most_, static_cast<std::uint64_t>(filled)));
    const std::size_t skip_bits = choose_skip_bits(heaps, most, meter);
    for (;;) {
      std::vector<heap_take<N>> takes;
      for (std::size_t heap = 0; heap < heaps.size() && takes.size() <= most; ++heap) {
        if (!meter.charge(price_of_draw * detail::words_in(heaps[heap]))) return {};
        const N take = draw_take(heaps[heap], skip_bits, source);
        if (take != 0) takes.push_back({heap, take});
      }
      if (!takes.empty() && takes.size() <= most &&
          detail::draws_all_zeros(skip_bits * (most - takes.size()), source)) {
        return as_move(takes);
      }
    }
  }

  template <heap_type N>
  bool is_loss(const std::vector<N>& heaps, bool last_loses, budget& meter) const {
    std::vector<std::size_t> sums(1);
    for (const N& heap : heaps) {
      const std::size_t bits = detail::bit_length(heap);
      if (!meter.charge(bits)) return false;
      sums.resize((std::max)(sums.size(), bits));
      for (std::size_t bit = 0; bit < bits; ++bit) {
        sums[bit] += detail::has_bit(heap, bit) ? 1U : 0U;
      }
    }
    if (last_loses && sums.size() == 1) return sums[0] % (most_ + 1) == 1;
    return std::all_of(sums.begin(), sums.end(),
                       [&](std::size_t n) { return n % (most_ + 1) == 0; });
  }

  /// In the order of the new heaps' bits, read column by column from the top.
  template <heap_type N, class Visit>
  bool for_each_winning_move(const std::vector<N>& heaps, bool last_loses, budget& meter,
                             Visit visit) const {
    return detail::moore_solver<N>(heaps, most_, last_loses, meter).for_each_move(visit);
  }

 private:
  static constexpr std::uint64_t price_of_draw = 60;
  static constexpr std::uint64_t price_of_odds = 10;

  template <heap_type N>
  static heap_move<N> as_move(const std::vector<heap_take<N>>& takes) {
    return {takes[0].heap, takes[0].take, {}, {takes.begin() + 1, takes.end()}};
  }

  /// The least skip_bits at which a draw touches no more than about `most` heaps on average. The
  /// chances are in fixed point, where `one` is 1, so that every platform draws alike.
  template <heap_type N>
  static std::size_t choose_skip_bits(const std::vector<N>& heaps, std::size_t most,
                                      budget& meter) {
    constexpr std::uint64_t one = 1 << 24;
    for (std::size_t skip_bits = 0;; ++skip_bits) {
      if (!meter.charge(price_of_odds * heaps.size())) return skip_bits;
      std::uint64_t expected = 0;
      for (const N& heap : heaps) {
        const std::size_t bits = detail::bit_length(heap);
        if (bits == 0 || skip_bits > bits + 24) continue;
        const std::uint64_t odds = bits > skip_bits + 12 ? one << 12
                                   : bits > skip_bits    ? one << (bits - skip_bits)
                                                         : one >> (skip_bits - bits);
        expected += odds * one / (odds + one + one / 2);  // a heap is about two thirds of 2^bits
      }
      if (expected <= most * one + one / 2) return skip_bits;
    }
  }

  /// One of the takes 1..heap, each of weight 1, or 0, of weight 2^skip_bits.
  template <heap_type N, random_source Source>
  static N draw_take(const N& heap, std::size_t skip_bits, Source& source) {
    const std::size_t bits = detail::bit_length(heap);
    for (;;) {
      if (source.chance(1, 2)) {
        if (detail::draws_all_zeros((std::max)(bits, skip_bits) - skip_bits, source)) return 0;
      } else if (detail::draws_all_zeros((std::max)(bits, skip_bits) - bits, source)) {
        if (const N less = detail::random_bits<N>(bits, source); less < heap) return less + 1;
      }
    }
  }

  std::uint64_t most_;
};

}  // namespace takeaway
