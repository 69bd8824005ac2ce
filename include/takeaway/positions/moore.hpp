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

template <heap_type N>
heap_move<N> as_move(const std::vector<heap_take<N>>& takes) {
  heap_move<N> move{takes[0].heap, takes[0].take};
  for (std::size_t i = 1; i < takes.size(); ++i)
    move.also.push_back({takes[i].heap, takes[i].take});
  return move;
}

/// Finds the winning moves of Moore's Nim by choosing the new heaps' bits, from the top column
/// down. A heap whose 1 becomes a 0 is lowered, and is free in all later columns. A bit is chosen
/// only if its column can still reach its sum, and Moore's proof shows that the later columns then
/// can too, so the search hardly ever turns back in vain.
template <heap_type N>
class moore_solver {
 public:
  moore_solver(const std::vector<N>& heaps, std::uint64_t most_heaps, bool last_loses)
      : heaps_(heaps),
        most_(static_cast<std::size_t>(std::min<std::uint64_t>(most_heaps, heaps.size() + 1))),
        misere_(last_loses),
        left_(heaps),
        lowered_at_(heaps.size()) {}

  template <class Visit>
  bool for_each_move(budget& meter, Visit& visit) {
    constexpr std::uint64_t price_of_cell = 10;
    const std::size_t columns =
        heaps_.empty() ? 0 : bit_length(*std::max_element(heaps_.begin(), heaps_.end()));
    if (!meter.can_hold(saturating_product(columns, heaps_.size()) / 4)) return false;
    bool is_new = true;
    for (column_ = columns - 1; column_ < columns;) {
      if (!meter.charge(price_of_cell * heaps_.size())) return false;
      is_new = advance(is_new);
      if (!is_new) {
        ++column_;
      } else if (column_ != 0) {
        --column_;
      } else {
        std::vector<heap_take<N>> takes;
        for (std::size_t i = 0; i < heaps_.size(); ++i) {
          if (lowered_at_[i] != 0) takes.push_back({i, N(heaps_[i] - left_[i])});
        }
        if (!takes.empty() && !visit(as_move(takes))) return false;
        is_new = false;
      }
    }
    return true;
  }

 private:
  /// A column, part way through.
  struct tally {
    std::size_t lowered = 0;  // heaps, in it and above it
    std::size_t sum = 0;      // of the bits chosen in it
    std::size_t free = 0;     // its open cells in heaps that were lowered above it
    std::size_t ones = 0;     // its open cells that are 1 in other heaps
  };

  bool is_free(std::size_t i) const { return lowered_at_[i] > column_ + 1; }

  tally after(tally now, std::size_t i, bool bit) const {
    now.sum += bit ? 1 : 0;
    if (is_free(i)) {
      --now.free;
    } else if (has_bit(heaps_[i], column_)) {
      --now.ones;
      now.lowered += bit ? 0 : 1;
    } else if (bit) {
      now.lowered = most_ + 1;  // no move raises a heap
    }
    return now;
  }

  bool can_balance(const tally& now) const {
    if (now.lowered > most_) return false;
    const std::size_t wanted = misere_ && column_ == 0 && top_one_ == 0 ? 1 : 0;
    const std::size_t least = now.sum + now.ones - (std::min)(now.ones, most_ - now.lowered);
    const std::size_t shortfall = (wanted + most_ + 1 - least % (most_ + 1)) % (most_ + 1);
    return least + shortfall <= now.sum + now.ones + now.free;
  }

  /// Gives the column the first bits that balance it, or else the next after those that it has:
  /// the last 0 that may be a 1 becomes one, and the later cells start again. False if none do.
  bool advance(bool is_new) {
    tally start;
    for (std::size_t i = 0; i < heaps_.size(); ++i) {
      start.free += is_free(i) ? 1U : 0U;
      start.ones += !is_free(i) && has_bit(heaps_[i], column_) ? 1U : 0U;
    }
    start.lowered = start.free;
    std::size_t settled = 0;
    tally now = start;
    for (std::size_t i = 0; !is_new && i < heaps_.size(); ++i) {
      const bool bit = has_bit(left_[i], column_);
      if (!bit && can_balance(after(now, i, true))) settled = i + 1;
      now = after(now, i, bit);
    }
    if (is_new ? !can_balance(start) : settled == 0) return false;
    now = start;
    for (std::size_t i = 0; i < heaps_.size(); ++i) {
      const bool had = has_bit(left_[i], column_);
      const bool bit =
          i + 1 < settled ? had : i + 1 == settled || !can_balance(after(now, i, false));
      if constexpr (multiprecision_integer<N>) {
        if (bit != had) bit_flip(left_[i], static_cast<unsigned>(column_));
      } else {
        left_[i] ^= N(bit != had) << column_;
      }
      now = after(now, i, bit);
      if (!is_free(i)) lowered_at_[i] = bit != has_bit(heaps_[i], column_) ? column_ + 1 : 0;
    }
    if (top_one_ <= column_) top_one_ = now.sum != 0 ? column_ : 0;
    return true;
  }

  const std::vector<N>& heaps_;
  std::size_t most_;  // k, cut to where a larger one makes no difference
  bool misere_;
  std::size_t column_ = 0;
  std::size_t top_one_ = 0;              // the highest column in which a 1 is chosen, or 0
  std::vector<N> left_;                  // the new heaps, which are chosen down to `column_`
  std::vector<std::size_t> lowered_at_;  // 1 + the column that lowered each heap, or 0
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
    for (std::size_t next = 0;;) {  // the first heap that may join the list
      while (next < heaps.size() && heaps[next] == 0) ++next;
      if (next < heaps.size() && takes.size() < most_) takes.push_back({next, 0});
      if (takes.empty()) return true;
      next = takes.back().heap + 1;
      if (takes.back().take == heaps[takes.back().heap]) {
        takes.pop_back();
      } else {
        ++takes.back().take;
        if (!visit(detail::as_move(takes))) return false;
      }
    }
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
        return detail::as_move(takes);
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
    return detail::moore_solver<N>(heaps, most_, last_loses).for_each_move(meter, visit);
  }

 private:
  static constexpr std::uint64_t price_of_draw = 60;
  static constexpr std::uint64_t price_of_odds = 10;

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
