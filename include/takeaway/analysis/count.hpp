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
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/analysis/count_rings.hpp"
#include "takeaway/analysis/find_quotient.hpp"
#include "takeaway/analysis/losing_positions.hpp"
#include "takeaway/search/state_rule.hpp"

namespace takeaway {

namespace detail {

/// For each bit mask, the transform of the values of a range of heaps has a sum: the heaps whose
/// value has an even number of the mask's bits, less those with an odd number. Counting needs only
/// which sums occur, and for how many masks.
struct spectrum {
  std::size_t bits = 0;  ///< The masks are those below 2^bits.
  /// Each sum, with the number of masks that give it.
  counted_array<std::pair<std::int64_t, std::uint64_t>> sums = {};
  std::uint64_t zeros = 0;  ///< Heaps of value 0.
  std::uint64_t ones = 0;   ///< Heaps of value 1.
};

/// How many sizes have each Grundy value, or each element of a quotient.
using label_counts = counted_array<std::int64_t>;

/// The length of `counts` is 0 or a power of two.
TAKEAWAY_LAZY
spectrum spectrum_of(label_counts counts, budget& meter) {
  if (meter.stopped() || (counts.size() < 2 && !counts.resize(2, meter))) return {};
  spectrum found{.bits = bit_length(counts.size()) - 1,
                 .zeros = static_cast<std::uint64_t>(counts[0]),
                 .ones = static_cast<std::uint64_t>(counts[1])};
  if (!meter.charge(6 * found.bits * counts.size())) return found;
  walsh_hadamard(counts);
  std::sort(counts.begin(), counts.end());
  for (const std::int64_t total : counts) {
    const bool is_new = found.sums.empty() || found.sums.back().first != total;
    if (is_new && !found.sums.push_back({total, 0}, meter)) break;
    ++found.sums.back().second;
  }
  return found;
}

/// For the Nim heaps from `first` up to `end`, which is below 2^63.
///
/// For a mask whose lowest bit is j, whole rounds of 2^(j+1) numbers cancel. So the sum over the
/// numbers below x is the distance from x to a multiple of 2^(j+1), with the sign that the mask's
/// higher bits give x. Those signs are independent for the two ends, unless their higher bits are
/// 0 or the same.
TAKEAWAY_LAZY
spectrum spectrum_of_nim(std::uint64_t first, std::uint64_t end, budget& meter) {
  spectrum found{bit_length(end), {}, first == 0 ? 1U : 0U, first <= 1 && end > 1 ? 1U : 0U};
  if (!found.sums.push_back({end - first, 1}, meter)) return found;
  for (std::size_t lowest = 0; lowest < found.bits; ++lowest) {
    const std::uint64_t round = std::uint64_t{2} << lowest;
    const auto distance = [round](std::uint64_t x) {
      return static_cast<std::int64_t>((std::min)(x % round, round - x % round));
    };
    std::vector<std::int64_t> sums{distance(end) - distance(first)};
    const bool same_round = first / round == end / round;
    if (end >= round) sums.push_back(same_round ? -sums[0] : -distance(end) - distance(first));
    if (first >= round && !same_round) sums.insert(sums.end(), {-sums[0], -sums[1]});
    const std::uint64_t masks = std::uint64_t{1} << (found.bits - lowest - 1);
    for (const std::int64_t total : sums) {
      if (!found.sums.push_back({total, masks / sums.size()}, meter)) return found;
    }
  }
  return found;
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

/// Lists of numbers, one for each element of a quotient, which multiply as the elements do.
template <class Ring>
struct quotient_ring {
  using number = std::vector<typename Ring::number>;
  using element = misere_quotient::element;

  const Ring& ring;
  const misere_quotient& quotient;

  number from(std::uint64_t count) const {
    number identity(quotient.order());
    identity[0] = ring.from(count);
    return identity;
  }
  number plus(number a, const number& b) const {
    add(a, b, 0, ring.from(1));
    return a;
  }
  number times(const number& a, const number& b) const {
    number product = from(0);
    for (element y = 0; y < b.size(); ++y) add(product, a, y, b[y]);
    return product;
  }

  /// Adds `more` times `factor` times the element `shift`.
  void add(number& to, const number& more, element shift,
           const typename Ring::number& factor) const {
    if (!ring.meter->charge(more.size())) return;
    for (element x = 0; x < more.size() && factor != 0; ++x) {
      auto& total = to[quotient.product(x, shift)];
      if (more[x] != 0) total = ring.plus(total, ring.times(more[x], factor));
    }
  }
};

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

template <class Ring>
class position_counter {
 public:
  using number = typename Ring::number;

  position_counter(const Ring& ring, const position_range& range)
      : ring_(ring), range_(range), meter_(*ring.meter) {
    const int ways = (range.most != 1 ? 1 : 0) + (range.bits ? 1 : 0) + (range.sizes ? 1 : 0) +
                     (range.per_value ? 1 : 0);
    insist(ways < 2 && (range.least == 1 || !(range.sizes || range.per_value)),
           "give the sizes in one way: by least and most, least and bits, sizes or per_value");
    insist(range.heaps <= most_heaps_, "most_heaps is less than heaps");
    if (range.sizes) {
      listed_ = *range.sizes;
      std::sort(listed_.begin(), listed_.end());
      listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
      kinds_ = listed_.size();
      most_ = listed_.empty() ? 0 : listed_.back();
    } else if (range.per_value) {
      for (const std::uint64_t count : *range.per_value) kinds_ = saturating_sum(kinds_, count);
      insist(kinds_ <= largest_amount, "the sum of per_value does not fit in 63 bits");
    } else {
      if (!is_wide()) most_ = range.bits ? (std::uint64_t{1} << *range.bits) - 1 : range.most;
      insist(range.least <= most_ && most_ < largest_amount,
             joined({"the range of heaps ", decimal(range.least), "..", decimal(most_),
                     range.least > most_ ? " is empty" : " does not fit in 63 bits"}));
      kinds_ = most_ - range.least + 1;
    }
    if (range.distinct) most_heaps_ = (std::min)(most_heaps_, kinds_);
  }

  template <class Rule, class Play>
  number count(const game<Rule, Play>& played, outcome wanted) {
    static_assert(!state_rule<Rule>,
                  "takeaway: count_positions needs a game on heaps, not on states");
    number lost = ring_.from(0);
    if (range_.heaps > most_heaps_) return lost;
    if constexpr (!state_rule<Rule>) lost = count_lost(played);
    if (wanted == outcome::loss) return lost;
    if (!is_wide()) return ring_.minus(signed_count(ring_, kinds_, 0), lost);
    const number kinds = ring_.minus(wide_end(), ring_.from(range_.least));
    return ring_.minus(ordered_count(ring_, kinds, kinds), lost);
  }

 private:
  static void insist(bool holds, const std::string& fault) {
    if (!holds) raise(input_error(fault));
  }

  bool is_wide() const noexcept { return range_.bits > 62U; }
  number wide_end() const {
    return sum_of_powers(ring_, ring_.from(2), *range_.bits, *range_.bits);
  }

  template <class Rule, class Play>
  number count_lost(const game<Rule, Play>& played) {
    const std::array most{most_};
    const bool last_loses = played.play().is_misere();
    const bool is_sum = is_sum_of_heaps(played.rule());
    const bool is_tame = is_sum && (!last_loses || played.obeys_bouton(most));
    if (range_.per_value) {
      insist(is_tame || meter_.stopped(), "per_value needs a game that Grundy values decide");
      label_counts counts;
      for (std::size_t value = 0; value < range_.per_value->size(); ++value)
        add(counts, value, (*range_.per_value)[value]);
      return count_by_nim_sum(spectrum_of(std::move(counts), meter_), last_loses);
    }
    if (is_tame) played.heap_values(most);  // computes the table, and its period if it has one
    const std::optional<period> cycle = is_tame ? played.known_period() : std::nullopt;
    const bool is_nim = cycle == period{0, 1, 1};  // each value is one more than the last
    if (meter_.stopped()) return ring_.from(0);
    if (is_wide()) {
      insist(is_nim && range_.ordered && range_.least <= 1,
             "past 62 bits, only ordered positions of Nim with heaps from 0 or 1 are counted");
      return count_wide_nim(last_loses);
    }
    if (is_nim && !range_.sizes)
      return count_by_nim_sum(spectrum_of_nim(range_.least, most_ + 1, meter_), last_loses);
    if (is_tame) {
      const auto values = [&](const std::vector<std::uint64_t>& heaps) {
        return range_.sizes ? in_own_basis(played.heap_values(heaps)) : played.heap_values(heaps);
      };
      // Many large values that have no bearing on each other make more masks than positions.
      const auto positions = power(std::uint64_t{1}, kinds_, most_heaps_, saturating_product);
      for (const std::uint64_t value : values(listed_)) {
        if (value > positions) return count_one_by_one(played);
      }
      return count_by_nim_sum(spectrum_of(count_labels(values, cycle), meter_), last_loses);
    }
    if constexpr (!std::same_as<Play, normal_play> && !states_amounts<Rule> &&
                  (heap_rule<Rule> || holds_heap_rule<Rule>)) {
      // A few small heaps are quicker to search than their quotient is to build.
      if (is_sum && (most_heaps_ > 8 || saturating_product(most_, most_heaps_) > 40)) {
        const misere_quotient quotient = build_quotient(played.rule(), most_, meter_);
        return meter_.stopped() ? ring_.from(0) : count_by_quotient(quotient);
      }
    }
    return count_one_by_one(played);
  }

  bool add(label_counts& counts, std::uint64_t label, std::uint64_t sizes) const {
    if (label >= counts.size() &&
        !counts.resize(saturating_product(std::bit_floor(label | 1), 2), meter_))
      return false;
    counts[static_cast<std::size_t>(label)] += static_cast<std::int64_t>(sizes);
    return true;
  }

  /// `labels(heaps)` gives those of a batch.
  template <class Labels>
  label_counts count_labels(Labels labels, std::optional<period> cycle) {
    label_counts counts;
    if (range_.sizes) {
      for (const std::uint64_t found : labels(listed_)) add(counts, found, 1);
      return counts;
    }
    constexpr std::uint64_t batch_size = 4096;
    if (cycle && cycle->saltus != 0) cycle.reset();
    const std::uint64_t repeats_from = cycle ? (std::max)(cycle->start, range_.least) : unlimited;
    const std::uint64_t last = cycle && cycle->length <= most_ - (std::min)(most_, repeats_from)
                                   ? repeats_from + cycle->length - 1
                                   : most_;
    std::vector<std::uint64_t> batch;
    std::uint64_t heap = range_.least;
    while (heap <= last && meter_.can_afford(saturating_product(last - heap, price::heap_read))) {
      batch.resize(static_cast<std::size_t>((std::min)(batch_size, last - heap + 1)));
      std::iota(batch.begin(), batch.end(), heap);
      for (const std::uint64_t found : labels(batch)) {
        const std::uint64_t later = heap < repeats_from ? 0 : (most_ - heap) / cycle->length;
        if (!add(counts, found, later + 1)) return counts;
        ++heap;
      }
    }
    return counts;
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
    number total = ring.from(0);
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
    number total = ring.from(0);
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

  number count_by_nim_sum(const spectrum& values, bool last_loses) {
    const auto over_masks = [&](const Ring& wide, const number& /*masks*/) {
      number total = wide.from(0);
      for (const auto& [excess, masks] : values.sums) {
        const std::uint64_t plus = (kinds_ + static_cast<std::uint64_t>(excess)) / 2;
        total =
            wide.plus(total, wide.times(wide.from(masks), signed_count(wide, plus, kinds_ - plus)));
      }
      return total;
    };
    const number lost = ring_.divided(std::uint64_t{1} << values.bits, over_masks);
    // Bouton's rule swaps the outcomes of the positions with no value above 1.
    return last_loses ? ring_.minus(lost, signed_count(ring_, values.zeros, values.ones)) : lost;
  }

  /// Every mask but 0 splits the numbers below 2^bits evenly. The count is then a polynomial in
  /// 2^bits with whole coefficients, so any number with the same remainder may stand for that.
  number count_wide_nim(bool last_loses) {
    const number lost = ring_.divided(wide_end(), [&](const Ring& wide, const number& masks) {
      const number kinds = wide.minus(masks, wide.from(range_.least));
      const number split = ordered_count(wide, kinds, wide.minus(kinds, masks));
      return wide.plus(ordered_count(wide, kinds, kinds),
                       wide.times(wide.minus(masks, wide.from(1)), split));
    });
    return last_loses ? ring_.minus(lost, signed_count(ring_, 1 - range_.least, 1)) : lost;
  }

  number count_by_quotient(const misere_quotient& quotient) {
    using element = misere_quotient::element;
    const auto images = [&](std::vector<std::uint64_t> heaps) {
      for (std::uint64_t& heap : heaps) heap = quotient.image(heap);
      return heaps;
    };
    label_counts counts = count_labels(images, quotient.period());
    if (!counts.resize(quotient.order(), meter_)) return ring_.from(0);
    const quotient_ring<Ring> lists{ring_, quotient};
    auto all = lists.from(0);
    if (range_.ordered && !range_.distinct) {
      for (element x = 0; x < all.size(); ++x)
        all[x] = ring_.from(static_cast<std::uint64_t>(counts[x]));
      all = sum_of_powers(lists, all, range_.heaps, most_heaps_);
    } else {
      claim held;
      if (!held.add(saturating_product(most_heaps_, 64 * counts.size()), meter_))
        return ring_.from(0);
      const auto heaps = static_cast<std::size_t>(most_heaps_);
      std::vector by_size(heaps + 1, all);
      by_size[0] = lists.from(1);
      for (element kind = 0; kind < counts.size(); ++kind) {
        const auto ways =
            ring_.choices(static_cast<std::uint64_t>(counts[kind]), heaps, range_.distinct);
        for (std::size_t size = heaps; size > 0 && counts[kind] != 0 && !meter_.stopped(); --size) {
          element shift = kind;
          for (std::size_t taken = 1; taken <= size;
               ++taken, shift = quotient.product(shift, kind)) {
            lists.add(by_size[size], by_size[size - taken], shift, ways[taken]);
          }
        }
      }
      number orders = ring_.from(1);
      for (std::size_t size = 0; size <= heaps; ++size) {
        if (size >= range_.heaps) lists.add(all, by_size[size], 0, orders);
        if (range_.ordered) orders = ring_.times(orders, ring_.from(size + 1));
      }
    }
    number lost = ring_.from(0);
    for (const element x : quotient.p_portion()) lost = ring_.plus(lost, all[x]);
    return lost;
  }

  /// For games with no such structure. It counts through the places of the sizes.
  template <class Game>
  number count_one_by_one(const Game& played) {
    std::uint64_t lost = 0;
    claim held;  // for the places, and the copies of a position
    for (std::uint64_t heaps = range_.heaps;
         heaps <= most_heaps_ && (kinds_ != 0 || heaps == 0) && !meter_.stopped() &&
         held.set_to(saturating_product(heaps, 10 * sizeof most_), meter_);
         ++heaps) {
      std::vector<std::uint64_t> at(static_cast<std::size_t>(heaps), most_);
      std::vector<std::uint64_t> last(at.size(), kinds_ - 1);
      std::vector<std::uint64_t> places = last;
      outcome_grid grid(played, at, start_count(places, last, !range_.ordered), meter_);
      for (bool more = true; more && !meter_.stopped();
           more = count_up(places, last, !range_.ordered)) {
        bool counts = true;
        for (std::size_t i = 0; counts && i < at.size(); ++i) {
          at[i] = range_.sizes ? listed_[static_cast<std::size_t>(places[i])]
                               : range_.least + places[i];
          if (range_.distinct)
            counts = meter_.charge(i + 1) && std::count(&at[0], &at[i], at[i]) == 0;
        }
        if (counts && grid.is_lost(at)) ++lost;
      }
    }
    return ring_.from(lost);
  }

  Ring ring_;
  const position_range& range_;
  budget& meter_;
  std::uint64_t most_heaps_ = range_.most_heaps.value_or(range_.heaps);
  std::vector<std::uint64_t> listed_;            // the `sizes`, sorted and each once
  std::uint64_t most_ = std::uint64_t{1} << 62;  // the largest size, or a huge one for any
  std::uint64_t kinds_ = 0;                      // how many sizes there are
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
