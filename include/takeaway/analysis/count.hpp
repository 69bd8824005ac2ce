// How many positions of k heaps in a range are lost, or won.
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
#include <limits>
#include <numeric>
#include <optional>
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

/// From the number of heaps with each value. There is a power of two of those, at least 2.
TAKEAWAY_LAZY
spectrum spectrum_of(counted_array<std::int64_t> counts, budget& meter) {
  if (meter.stopped()) return {};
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

}  // namespace detail

/// The positions of `heaps` heaps, each from `least` to `most`.
struct position_range {
  std::uint64_t heaps = 1;
  std::uint64_t least = 1;
  std::uint64_t most = 1;
  bool ordered = true;  ///< If false, positions that differ only in order count once.
};

namespace detail {

template <class Ring>
class position_counter {
 public:
  using number = typename Ring::number;

  position_counter(const Ring& ring, const position_range& range)
      : ring_(ring), range_(range), meter_(*ring.meter) {
    if (range.least > range.most || range.most > largest_amount - 1) {
      raise(input_error("the range of heaps " + std::to_string(range.least) + ".." +
                        std::to_string(range.most) +
                        (range.least > range.most ? " is empty" : " does not fit in 63 bits")));
    }
  }

  template <class Rule, class Play>
  number count(const game<Rule, Play>& played, outcome wanted) {
    static_assert(!state_rule<Rule>,
                  "takeaway: count_positions needs a game on heaps, not on states");
    number lost = ring_.from(0);
    if constexpr (!state_rule<Rule>) lost = count_lost(played);
    return wanted == outcome::loss ? lost : ring_.minus(signed_count(ring_, sizes(), 0), lost);
  }

 private:
  std::uint64_t sizes() const noexcept { return range_.most - range_.least + 1; }

  template <class Rule, class Play>
  number count_lost(const game<Rule, Play>& played) {
    const std::array most{range_.most};
    const bool last_loses = played.play().is_misere();
    if (!is_sum_of_heaps(played.rule())) return count_one_by_one(played);
    if (!last_loses || played.obeys_bouton(most)) {
      played.heap_values(most);  // computes the table, and its period if it has one
      const std::optional<period> cycle = played.known_period();
      if (cycle == period{0, 1, 1}) {
        // Each value is one more than the last, as in Nim.
        return count_by_nim_sum(spectrum_of_nim(range_.least, range_.most + 1, meter_), last_loses);
      }
      const auto values = [&](const std::vector<std::uint64_t>& heaps) {
        return played.heap_values(heaps);
      };
      return count_by_nim_sum(spectrum_of(tally(values, cycle), meter_), last_loses);
    }
    if constexpr (!std::same_as<Play, normal_play> && !states_amounts<Rule> &&
                  (heap_rule<Rule> || holds_heap_rule<Rule>)) {
      // A few small heaps are quicker to search than their quotient is to build.
      if (range_.heaps > 8 || saturating_product(range_.most, range_.heaps) > 40) {
        const misere_quotient quotient = build_quotient(played.rule(), range_.most, meter_);
        return meter_.stopped() ? ring_.from(0) : count_by_quotient(quotient);
      }
    }
    return count_one_by_one(played);
  }

  /// How many heaps of the range have each label. `labels(heaps)` gives those of a batch.
  template <class Labels>
  counted_array<std::int64_t> tally(Labels labels, std::optional<period> cycle) {
    constexpr std::uint64_t batch_size = 4096;
    if (cycle && cycle->saltus != 0) cycle.reset();
    const std::uint64_t repeats_from = cycle ? (std::max)(cycle->start, range_.least) : unlimited;
    const std::uint64_t last =
        cycle && cycle->length <= range_.most - (std::min)(range_.most, repeats_from)
            ? repeats_from + cycle->length - 1
            : range_.most;
    counted_array<std::int64_t> counts;
    if (!counts.resize(2, meter_)) return counts;
    std::vector<std::uint64_t> batch;
    std::uint64_t heap = range_.least;
    while (heap <= last && meter_.can_afford(saturating_product(last - heap, price::heap_read))) {
      batch.resize(static_cast<std::size_t>((std::min)(batch_size, last - heap + 1)));
      std::iota(batch.begin(), batch.end(), heap);
      for (const std::uint64_t found : labels(batch)) {
        if (found >= counts.size() &&
            !counts.resize(saturating_product(std::bit_floor(found), 2), meter_)) {
          return counts;
        }
        const std::uint64_t later = heap < repeats_from ? 0 : (range_.most - heap) / cycle->length;
        counts[static_cast<std::size_t>(found)] += static_cast<std::int64_t>(later + 1);
        ++heap;
      }
    }
    return counts;
  }

  /// The positions with an even number of `minus` heaps, less those with an odd number, where a
  /// heap has one of `plus` + `minus` sizes.
  number signed_count(const Ring& ring, std::uint64_t plus, std::uint64_t minus) const {
    if (range_.ordered) {
      return power(ring.from(1), ring.minus(ring.from(plus), ring.from(minus)), range_.heaps,
                   [&](const number& a, const number& b) { return ring.times(a, b); });
    }
    const auto positive = ring.multisets(plus, range_.heaps);
    const auto negative = ring.multisets(minus, range_.heaps);
    number total = ring.from(0);
    for (std::size_t odd = 0; odd < negative.size() && !meter_.stopped(); ++odd) {
      const number term = ring.times(negative[odd], positive[positive.size() - 1 - odd]);
      total = odd % 2 == 0 ? ring.plus(total, term) : ring.minus(total, term);
    }
    return total;
  }

  number count_by_nim_sum(const spectrum& values, bool last_loses) {
    const number lost = ring_.divided(values.bits, [&](const Ring& wide) {
      number total = wide.from(0);
      for (const auto& [excess, masks] : values.sums) {
        const std::uint64_t plus = (sizes() + static_cast<std::uint64_t>(excess)) / 2;
        total = wide.plus(total,
                          wide.times(wide.from(masks), signed_count(wide, plus, sizes() - plus)));
      }
      return total;
    });
    // Bouton's rule swaps the outcomes of the positions with no value above 1.
    return last_loses ? ring_.minus(lost, signed_count(ring_, values.zeros, values.ones)) : lost;
  }

  number count_by_quotient(const misere_quotient& quotient) {
    using element = misere_quotient::element;
    using by_element = std::vector<number>;
    const auto images = [&](std::vector<std::uint64_t> heaps) {
      for (std::uint64_t& heap : heaps) heap = quotient.image(heap);
      return heaps;
    };
    auto counts = tally(images, quotient.period());
    if (!counts.resize(quotient.order(), meter_)) return ring_.from(0);
    const auto add = [&](by_element& to, const by_element& from, element shift,
                         const number& factor) {
      if (!meter_.charge(from.size())) return;
      for (element x = 0; x < from.size() && factor != 0; ++x) {
        number& total = to[quotient.product(x, shift)];
        if (from[x] != 0) total = ring_.plus(total, ring_.times(from[x], factor));
      }
    };
    by_element one(counts.size());
    one[0] = ring_.from(1);
    by_element result;
    if (range_.ordered) {
      by_element single;
      for (const std::int64_t count : counts) {
        single.push_back(ring_.from(static_cast<std::uint64_t>(count)));
      }
      result = power(one, single, range_.heaps, [&](const by_element& a, const by_element& b) {
        by_element product(a.size());
        for (element y = 0; y < b.size(); ++y) add(product, a, y, b[y]);
        return product;
      });
    } else {
      claim held;
      if (!held.add(saturating_product(range_.heaps, 64 * counts.size()), meter_))
        return ring_.from(0);
      const auto heaps = static_cast<std::size_t>(range_.heaps);
      std::vector<by_element> by_size(heaps + 1, by_element(counts.size()));
      by_size[0] = one;
      for (element kind = 0; kind < counts.size(); ++kind) {
        const auto ways = ring_.multisets(static_cast<std::uint64_t>(counts[kind]), range_.heaps);
        for (std::size_t size = heaps; size > 0 && counts[kind] != 0 && !meter_.stopped(); --size) {
          element shift = kind;
          for (std::size_t taken = 1; taken <= size;
               ++taken, shift = quotient.product(shift, kind)) {
            add(by_size[size], by_size[size - taken], shift, ways[taken]);
          }
        }
      }
      result = by_size.back();
    }
    number lost = ring_.from(0);
    for (const element x : quotient.p_portion()) lost = ring_.plus(lost, result[x]);
    return lost;
  }

  /// For games with no such structure.
  template <class Game>
  number count_one_by_one(const Game& played) {
    std::uint64_t lost = 0;
    claim held;  // for the odometer, and the game's copy of a position
    if (held.add(saturating_product(range_.heaps, 6 * sizeof range_.most), meter_)) {
      std::vector<std::uint64_t> bound(static_cast<std::size_t>(range_.heaps), range_.most);
      odometer(std::move(bound), !range_.ordered, range_.least)
          .for_each_lost(played, meter_, [&](const auto& /*at*/) { ++lost; });
    }
    return ring_.from(lost);
  }

  Ring ring_;
  position_range range_;
  budget& meter_;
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
