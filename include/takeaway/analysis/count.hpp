// How many positions are lost, or won, among those that some sizes of heap can make.
//
// Where the nim-sum decides, a position is lost when the xor of its values is 0. Averaging
// (-1)^(bits of mask & xor) over all masks is 1 for those and 0 for the rest. For one mask, the
// sum over all positions depends only on how many heaps have each sign, which the Walsh-Hadamard
// transform gives for all masks at once. Where a misère quotient decides, the counts are multiplied
// out in its monoid. A period makes either independent of the length of the range.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/analysis/count_rings.hpp"
#include "takeaway/analysis/find_quotient.hpp"
#include "takeaway/analysis/losing_positions.hpp"
#include "takeaway/base/reading.hpp"

namespace takeaway {
namespace detail {

/// Integers of any type, in braces or in a range. By default there is no list, not an empty one.
struct optional_list : std::optional<std::vector<std::uint64_t>> {
  optional_list() = default;

  template <heap_type H>
  optional_list(std::initializer_list<H> numbers) : optional_list(std::span<const H>(numbers)) {}

  template <heap_range Numbers>
  optional_list(const Numbers& numbers) : optional(std::in_place) {
    for (const auto& each : numbers)
      (*this)->push_back(checked_cast<std::uint64_t>(each, "a size or a count"));
  }
};

}  // namespace detail

/// The positions of `heaps` heaps, each from `least` to `most`.
struct position_range {
  std::uint64_t heaps = 1;
  std::uint64_t least = 1;
  std::uint64_t most = 1;
  bool ordered = true;    ///< If false, positions that differ only in order count once.
  bool distinct = false;  ///< If true, no two heaps have the same size.
  std::optional<std::uint64_t> most_heaps = {};  ///< Any number of heaps from `heaps` to this.

  // One of these may say in another way which sizes there are.
  std::optional<std::uint64_t> bits = {};  ///< From `least` to 2^bits - 1.
  detail::optional_list sizes = {};        ///< Just these.
  detail::optional_list per_value = {};    ///< So many have the Grundy value 0, 1, 2, ...
};

namespace detail {

/// Is given a sum of the transform, and how many masks have it. For one mask, that is the sizes
/// whose value has an even number of its bits, less those with an odd number.
using sum_visitor = function_ref<void(std::int64_t, std::uint64_t)>;

/// Gives those of the Nim heaps from `first` up to `end`, for all masks as long as `end`.
///
/// For a mask whose lowest bit is j, whole rounds of 2^(j+1) numbers cancel. So the sum over the
/// numbers below x is the distance from x to a multiple of 2^(j+1), with the sign that the mask's
/// higher bits give x. Those signs are independent for the two ends, unless their higher bits are
/// 0 or the same.
TAKEAWAY_LAZY
void for_each_sum_of_nim(std::uint64_t first, std::uint64_t end, sum_visitor visit) {
  visit(static_cast<std::int64_t>(end - first), 1);
  for (std::uint64_t round = 2, masks = std::bit_floor(end); masks != 0; round *= 2, masks /= 2) {
    const auto a = static_cast<std::int64_t>((std::min)(first % round, round - first % round));
    const auto b = static_cast<std::int64_t>((std::min)(end % round, round - end % round));
    const bool same_round = first / round == end / round;
    const std::array sums{b - a, same_round ? a - b : -b - a, a - b, a + b};
    const std::size_t count = end < round ? 1 : same_round || first < round ? 2 : 4;
    for (std::size_t i = 0; i < count; ++i) visit(sums[i], masks / count);
  }
}

/// Renames the values by their coordinates in a basis of their nim-sums, so that a few large values
/// become small ones. 0 and 1 keep their names.
TAKEAWAY_LAZY
std::vector<std::uint64_t> in_own_basis(std::vector<std::uint64_t> values) {
  std::vector<std::uint64_t> basis{1};
  for (std::uint64_t& value : values) {
    std::uint64_t rest = std::exchange(value, 0);
    for (std::size_t i = 0; rest != 0; ++i) {
      if (i == basis.size()) basis.push_back(rest);
      if ((rest ^ basis[i]) > rest) continue;
      rest ^= basis[i];
      value |= std::uint64_t{1} << i;
    }
  }
  return values;
}

template <class Ring>
class position_counter {
 public:
  using number = typename Ring::number;

  position_counter(const Ring& ring, const position_range& range) : ring_(ring), range_(range) {
    const int ways = (range.most != 1 ? 1 : 0) + (range.bits ? 1 : 0) + (range.sizes ? 1 : 0) +
                     (range.per_value ? 1 : 0);
    insist(ways < 2 && (range.least == 1 || !(range.sizes || range.per_value)),
           "give the sizes in one way: by least and most, least and bits, sizes or per_value");
    insist(range.heaps <= most_heaps_, "most_heaps is less than heaps");
    if (range.sizes) {
      listed_ = *range.sizes;
      make_distinct(listed_);
      kinds_ = listed_.size();
      most_ = listed_.empty() ? 0 : listed_.back();
    } else if (range.per_value) {
      for (const std::uint64_t count : *range.per_value) kinds_ = saturating_sum(kinds_, count);
      insist(kinds_ <= largest_amount, "the sum of per_value does not fit in 63 bits");
    } else {
      if (!is_wide_) most_ = range.bits ? (std::uint64_t{1} << *range.bits) - 1 : range.most;
      insist(range.least <= most_ && most_ < largest_amount, "the range of heaps {}..{} {}",
             {range.least, most_, range.least > most_ ? "is empty" : "does not fit in 63 bits"});
      kinds_ = most_ - range.least + 1;
    }
    if (range.distinct) most_heaps_ = (std::min)(most_heaps_, kinds_);
  }

  template <class Rule, class Play>
  number count(const game<Rule, Play>& played, outcome wanted) {
    static_assert(!state_rule<Rule>,
                  "takeaway: count_positions needs a game on heaps, not on states");
    number lost = 0;
    if (range_.heaps > most_heaps_) return lost;
    if constexpr (!state_rule<Rule>) lost = count_lost(played);
    if (wanted == outcome::loss) return lost;
    if (!is_wide_) return ring_.minus(signed_count(ring_, kinds_, 0), lost);
    const number kinds = ring_.minus(wide_end(), ring_.from(range_.least));
    return ring_.minus(ordered_count(ring_, kinds, kinds), lost);
  }

 private:
  using size_list = std::vector<std::uint64_t>;

  static void insist(bool holds, const char* fault, phrase_parts parts = {}) {
    if (!holds) reject(fault, parts);
  }

  number wide_end() const {
    return sum_of_powers(ring_, ring_.from(2), *range_.bits, *range_.bits);
  }

  template <class Rule, class Play>
  number count_lost(const game<Rule, Play>& played) {
    const std::array most{most_};
    last_loses_ = played.play().is_misere();
    const bool is_sum = is_sum_of_heaps(played.rule());
    const bool is_tame = is_sum && (!last_loses_ || played.obeys_bouton(most));
    if (range_.per_value) {
      insist(is_tame || meter_.stopped(), "per_value needs a game that Grundy values decide");
      for (std::size_t value = 0; value < range_.per_value->size(); ++value)
        tally(value, (*range_.per_value)[value]);
      return count_by_values();
    }
    if (is_tame) played.heap_values(most);  // computes the table, and its period if it has one
    const std::optional<period> cycle = is_tame ? played.known_period() : std::nullopt;
    const bool is_nim = cycle == period{0, 1, 1};  // each value is one more than the last
    if (meter_.stopped()) return 0;
    insist(!is_wide_ || (is_nim && range_.ordered && range_.least <= 1),
           "past 62 bits, only ordered positions of Nim with heaps from 0 or 1 are counted");
    if (is_nim && !range_.sizes) return count_nim();
    if (is_tame) {
      const auto values = [&](const size_list& heaps) {
        return range_.sizes ? in_own_basis(played.heap_values(heaps)) : played.heap_values(heaps);
      };
      // Many large values that have no bearing on each other make more masks than positions.
      const auto positions = power(std::uint64_t{1}, kinds_, most_heaps_, saturating_product);
      for (const std::uint64_t value : values(listed_)) {
        if (value > positions) return count_one_by_one(played);
      }
      tally_sizes(values, cycle);
      return count_by_values();
    }
    if constexpr (!std::same_as<Play, normal_play> && !states_amounts<Rule> &&
                  (heap_rule<Rule> || holds_heap_rule<Rule>)) {
      // A few small heaps are quicker to search than their quotient is to build.
      if (is_sum && (most_heaps_ > 8 || saturating_product(most_, most_heaps_) > 40))
        return count_by_quotient(build_quotient(played.rule(), most_, meter_));
    }
    return count_one_by_one(played);
  }

  /// The length of the tallies is a power of two.
  void tally(std::uint64_t label, std::uint64_t sizes) {
    if (label < tallies_.size() ||
        tallies_.resize(saturating_product(std::bit_floor(label | 1), 2), meter_))
      tallies_[static_cast<std::size_t>(label)] += static_cast<std::int64_t>(sizes);
  }

  /// `labels(heaps)` gives those of a batch.
  void tally_sizes(function_ref<size_list(const size_list&)> labels, std::optional<period> cycle) {
    constexpr std::uint64_t batch_size = 4096;
    for (const std::uint64_t label : labels(listed_)) tally(label, 1);
    if (range_.sizes) return;
    const bool repeats = cycle && cycle->saltus == 0;
    const std::uint64_t repeats_from = repeats ? (std::max)(cycle->start, range_.least) : unlimited;
    const std::uint64_t last =
        repeats ? (std::min)(most_, repeats_from + cycle->length - 1) : most_;
    std::uint64_t heap = range_.least;
    while (heap <= last && meter_.can_afford(saturating_product(last - heap, price::heap_read))) {
      size_list batch(static_cast<std::size_t>((std::min)(batch_size, last - heap + 1)));
      std::iota(batch.begin(), batch.end(), heap);
      for (const std::uint64_t label : labels(batch)) {
        tally(label, heap < repeats_from ? 1 : 1 + (most_ - heap) / cycle->length);
        ++heap;
      }
    }
  }

  /// The positions with an even number of `minus` heaps, less those with an odd number, where a
  /// heap has one of `plus` + `minus` sizes.
  number signed_count(const Ring& ring, std::uint64_t plus, std::uint64_t minus) const {
    if (range_.ordered) {
      return ordered_count(ring, ring.from(plus + minus),
                           ring.minus(ring.from(plus), ring.from(minus)));
    }
    const auto positive = ring.choices(plus, most_heaps_, range_.distinct);
    const auto negative = ring.choices(minus, most_heaps_, range_.distinct);
    number total = 0;
    number others = total;  // the ways to fill up with plus heaps
    for (std::size_t room = 0; room < negative.size() && !meter_.stopped(); ++room) {
      const std::size_t odd = negative.size() - 1 - room;
      others = ring.plus(others, positive[room]);
      if (range_.heaps > odd)
        others = ring.minus(others, positive[static_cast<std::size_t>(range_.heaps - odd - 1)]);
      const number term = ring.times(negative[odd], others);
      total = odd % 2 == 0 ? ring.plus(total, term) : ring.minus(total, term);
    }
    return total;
  }

  /// The same if order matters, from the number of sizes and the `excess` of plus over minus.
  ///
  /// Let D(k) be the count for k distinct heaps. Adding any heap gives excess * D(k). If it repeats
  /// one of the k, their signs cancel, and that pair can have any size that the other k - 1 leave.
  /// So D(k + 1) = excess * D(k) - k (kinds - k + 1) D(k - 1).
  number ordered_count(const Ring& ring, const number& kinds, const number& excess) const {
    if (!range_.distinct) return sum_of_powers(ring, excess, range_.heaps, most_heaps_);
    const number two = ring.from(2);
    number total = 0;
    number before = total;
    number now = ring.from(1);
    number pairs = total;  // k (kinds - k + 1)
    number more_pairs = kinds;
    if (!meter_.can_afford(saturating_product(most_heaps_, 2 * Ring::product_price))) return total;
    for (std::uint64_t k = 0; k <= most_heaps_ && !meter_.stopped(); ++k) {
      if (k >= range_.heaps) total = ring.plus(total, now);
      before = ring.minus(ring.times(excess, now), ring.times(pairs, before));
      std::swap(before, now);
      pairs = ring.plus(pairs, more_pairs);
      more_pairs = ring.minus(more_pairs, two);
    }
    return total;
  }

  /// The mean of `signed_count` over all masks: the count of lost positions in normal play.
  number mean_over(std::uint64_t all_masks, function_ref<void(sum_visitor)> for_each_sum) const {
    return ring_.divided(all_masks, [&](const Ring& wide, const number& /*masks*/) {
      number total = 0;
      for_each_sum([&](std::int64_t excess, std::uint64_t masks) {
        const std::uint64_t plus = (kinds_ + static_cast<std::uint64_t>(excess)) / 2;
        total =
            wide.plus(total, wide.times(wide.from(masks), signed_count(wide, plus, kinds_ - plus)));
      });
      return total;
    });
  }

  /// Bouton's rule swaps the outcomes of the positions with no value above 1.
  number by_convention(const number& lost, std::uint64_t zeros, std::uint64_t ones) const {
    return last_loses_ ? ring_.minus(lost, signed_count(ring_, zeros, ones)) : lost;
  }

  number count_by_values() {
    tally(1, 0);
    const std::size_t masks = tallies_.size();
    if (!meter_.charge(std::uint64_t{6} * masks * bit_length(masks / 2))) return 0;
    const auto zeros = static_cast<std::uint64_t>(tallies_[0]);
    const auto ones = static_cast<std::uint64_t>(tallies_[1]);
    walsh_hadamard(tallies_);
    std::sort(tallies_.begin(), tallies_.end());
    const auto for_each_sum = [&](sum_visitor visit) {
      for (std::size_t first = 0, end = 0; first < masks && !meter_.stopped(); first = end) {
        while (end < masks && tallies_[end] == tallies_[first]) ++end;
        visit(tallies_[first], end - first);
      }
    };
    return by_convention(mean_over(masks, for_each_sum), zeros, ones);
  }

  /// Past 62 bits: every mask but 0 splits the numbers below 2^bits evenly. The count is then a
  /// polynomial in 2^bits with whole coefficients, so any number with the same remainder may stand
  /// for that.
  number count_nim() const {
    const std::uint64_t least = range_.least;
    const auto by_two_sums = [&](const Ring& wide, const number& masks) {
      const number kinds = wide.minus(masks, wide.from(least));
      const number split = ordered_count(wide, kinds, wide.minus(kinds, masks));
      return wide.plus(ordered_count(wide, kinds, kinds),
                       wide.times(wide.minus(masks, wide.from(1)), split));
    };
    const auto for_each_sum = [&](sum_visitor visit) {
      for_each_sum_of_nim(least, most_ + 1, visit);
    };
    const number lost = is_wide_ ? ring_.divided(wide_end(), by_two_sums)
                                 : mean_over(2 * std::bit_floor(most_ + 1), for_each_sum);
    return by_convention(lost, least == 0 ? 1 : 0, least <= 1 && most_ >= 1 ? 1 : 0);
  }

  number count_by_quotient(const misere_quotient& quotient) {
    const auto images = [&](size_list heaps) {
      for (std::uint64_t& heap : heaps) heap = quotient.image(heap);
      return heaps;
    };
    if (!meter_.stopped()) tally_sizes(images, quotient.period());
    if (meter_.stopped() || !tallies_.resize(quotient.order(), meter_)) return 0;
    const quotient_ring<Ring> lists{ring_, quotient};
    auto all = lists.from(0);
    if (range_.ordered && !range_.distinct) {
      for (std::size_t x = 0; x < all.size(); ++x)
        all[x] = ring_.from(static_cast<std::uint64_t>(tallies_[x]));
      all = sum_of_powers(lists, all, range_.heaps, most_heaps_);
    } else if (claim held; held.add(saturating_product(most_heaps_, 64 * all.size()), meter_)) {
      const auto by_size =
          lists.choices(tallies_, static_cast<std::size_t>(most_heaps_), range_.distinct);
      number orders = ring_.from(1);
      for (std::size_t size = 0; size < by_size.size(); ++size) {
        if (size >= range_.heaps) lists.add(all, by_size[size], 0, orders);
        if (range_.ordered) orders = ring_.times(orders, ring_.from(size + 1));
      }
    }
    number lost = 0;
    for (const auto element : quotient.p_portion()) lost = ring_.plus(lost, all[element]);
    return lost;
  }

  /// For games with no such structure. It counts through the places of the sizes.
  number count_one_by_one(const auto& played) {
    std::uint64_t lost = 0;
    constexpr std::uint64_t heap_bytes = 80;  // for the places, and the copies of a position
    claim held;
    for (std::uint64_t heaps = range_.heaps; heaps <= most_heaps_ && !meter_.stopped(); ++heaps) {
      if ((kinds_ == 0 && heaps != 0) ||
          !held.set_to(saturating_product(heaps, heap_bytes), meter_))
        break;
      size_list at(static_cast<std::size_t>(heaps), most_);
      odometer places(size_list(at.size(), kinds_ - 1), !range_.ordered);
      outcome_grid grid(played, at, places.count, meter_);
      do {
        bool counts = true;
        for (std::size_t i = 0; counts && i < at.size(); ++i) {
          const std::uint64_t place = places.at[i];
          at[i] = range_.sizes ? listed_[static_cast<std::size_t>(place)] : range_.least + place;
          counts =
              !range_.distinct || (meter_.charge(i + 1) && std::count(&at[0], &at[i], at[i]) == 0);
        }
        if (counts && grid.is_lost(at)) ++lost;
      } while (!meter_.stopped() && places.advance());
    }
    return ring_.from(lost);
  }

  Ring ring_;
  const position_range& range_;
  budget& meter_ = *ring_.meter;
  bool is_wide_ = range_.bits > 62U;
  bool last_loses_ = false;
  std::uint64_t most_heaps_ = range_.most_heaps.value_or(range_.heaps);
  size_list listed_;                             // the `sizes`, sorted and each once
  std::uint64_t most_ = std::uint64_t{1} << 62;  // the largest size, or a huge one for any
  std::uint64_t kinds_ = 0;                      // how many sizes there are
  counted_array<std::int64_t> tallies_;          // of the sizes, by Grundy value or by image
};

}  // namespace detail

/// The exact number of positions with the outcome `wanted`. `Number` is `big`, or another
/// unbounded Boost integer.
template <detail::multiprecision_integer Number, class Rule, class Play>
  requires(!std::numeric_limits<Number>::is_bounded)
Number count_positions(const game<Rule, Play>& played, outcome wanted,
                       const position_range& range) {
  return played.as_one_question([&](budget& meter) {
    return detail::position_counter(detail::exact_ring<Number>{&meter}, range)
        .count(played, wanted);
  });
}

/// The same modulo any number from 1 up, prime or not. It needs no Boost.
template <class Rule, class Play>
std::uint64_t count_positions(const game<Rule, Play>& played, outcome wanted,
                              const position_range& range, std::uint64_t modulus) {
  if (modulus == 0) detail::raise(input_error("a modulus must be at least 1, but it is 0"));
  return played.as_one_question([&](budget& meter) {
    detail::position_counter counter(detail::modular_ring<>{&meter, modulus}, range);
    return static_cast<std::uint64_t>(counter.count(played, wanted));
  });
}

}  // namespace takeaway
