// Subtraction sets that are dense in some residue classes and nearly miss the multiples of the
// modulus, as the primes do modulo 2.
//
// The heaps of each value are listed by their residue. A word of heaps is solved value by value:
// each heap of a list, from the newest on, blocks those that lie an amount after it, and the walk
// ends once all are blocked that a dense class of amounts leads to. In a long list that happens
// soon. And the heaps of one value keep to classes that no dense class joins, so the lists that are
// walked to their end are short. The few amounts of the other classes are applied one by one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/amount_runs.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class residue_lists {
 public:
  static bool is_dense(run_span runs) noexcept {
    const std::uint64_t largest = runs.size() < least_runs ? 0 : runs.back().most;
    return largest >= least_reach && largest <= INT32_MAX && largest / runs.size() <= widest_gap;
  }

  /// Takes in a set that `is_dense`, once. False if it does not suit, or the meter stopped.
  bool set_up(run_span runs, budget& meter);

  /// Appends values until there are `size` or the meter stops. False if it gives up before, as the
  /// values are too many or the walks too long.
  bool extend(value_store& values, std::size_t size, budget& meter);

 private:
  // A set is dense if it has this many runs and goes this far, with no wider gaps on average.
  static constexpr std::size_t least_runs = 512;
  static constexpr std::uint32_t least_reach = 8192;
  static constexpr std::uint32_t widest_gap = 256;

  static constexpr std::uint32_t most_modulus = 32;
  static constexpr std::size_t few = 8;  // amounts in a class that is not dense
  static constexpr std::size_t most_values = 64;

  /// One load gives so many bits from any place of a bitmap.
  static constexpr std::size_t word_heaps = 56;

  static constexpr std::uint64_t heap_price = 6;
  static constexpr std::uint64_t try_price = 2;

  bool has_few_multiples(run_span runs) const noexcept {
    std::uint64_t multiples = 0;
    for (auto run = runs.begin(); run != runs.end() && multiples <= few; ++run)
      multiples += run->most / modulus_ - (run->least - 1) / modulus_;
    return multiples <= few;
  }

  /// Which of the numbers from `first` on are amounts.
  std::uint64_t amounts_from(std::size_t first) const noexcept {
    return word_at(&amount_bits_[first / 8]) >> first % 8;
  }

  /// Writes the values of the `count` heaps from `first` on. False if one has too large a value.
  bool solve_word(std::uint8_t* value, std::size_t first, std::size_t count,
                  std::uint64_t& tries) const noexcept {
    std::array<std::uint64_t, most_values> blocked{};
    for (const std::size_t amount : scattered_) {
      for (std::size_t i = amount - (std::min)(amount, first); i < count; ++i, ++tries)
        blocked[value[first + i - amount]] |= std::uint64_t{1} << i;
    }
    const std::uint64_t in_word = amounts_from(0) | 1U;
    std::uint64_t open = (std::uint64_t{1} << count) - 1;
    for (std::size_t next = 0; next < most_values && open != 0; ++next) {
      std::uint64_t left = open & ~blocked[next];
      for (std::size_t residue = 0, gap = first % modulus_; residue < modulus_; ++residue) {
        const std::uint64_t in_reach = dense_bits_[gap];
        gap = (gap == 0 ? modulus_ : gap) - 1;
        const counted_array<std::uint32_t>& list = lists_[next * modulus_ + residue];
        const std::uint32_t* heap = list.end();
        for (; heap != list.begin(); --heap) {
          const std::size_t back = first - *(heap - 1);
          if (back > largest_ || ((left & in_reach) == 0 && back >= word_heaps)) break;
          left &= ~amounts_from(back);
        }
        tries += static_cast<std::uint64_t>(list.end() - heap);
      }
      while (left != 0) {
        const auto place = static_cast<std::size_t>(std::countr_zero(left));
        value[first + place] = static_cast<std::uint8_t>(next);
        open ^= std::uint64_t{1} << place;
        left &= ~(in_word << place);
      }
    }
    return open == 0;
  }

  /// Lists the heaps up to `end`. False if the meter stopped.
  bool enter(const std::uint8_t* value, std::size_t end, budget& meter) {
    for (std::size_t residue = listed_ % modulus_; listed_ < end; ++listed_) {
      if (!lists_[value[listed_] * modulus_ + residue].push_back(listed_, meter)) return false;
      residue = residue + 1 == modulus_ ? 0 : residue + 1;
    }
    return true;
  }

  std::size_t modulus_ = 0;
  std::size_t largest_ = 0;
  std::uint64_t amount_count_ = 0;
  counted_array<std::uint8_t> amount_bits_;
  std::array<std::uint64_t, most_modulus>
      dense_bits_{};                      // which numbers from each on are of dense classes
  counted_array<std::size_t> scattered_;  // the amounts of the other classes that pass over a word

  counted_array<counted_array<std::uint32_t>> lists_;  // by value and residue
  std::uint32_t listed_ = 0;                           // the first heap that is in none
  std::uint64_t excess_ = 0;  // the tries that have lately been made beyond the price of the layers
};

template <class Lazy>
bool residue_lists<Lazy>::set_up(run_span runs, budget& meter) {
  largest_ = static_cast<std::size_t>(runs.back().most);
  for (modulus_ = 2; !has_few_multiples(runs); ++modulus_) {
    if (modulus_ == most_modulus) return false;
  }
  if (!amount_bits_.assign(largest_ / 8 + 8, meter)) return false;
  std::array<std::size_t, most_modulus> counts{};
  std::array<std::array<std::uint32_t, few>, most_modulus> firsts{};
  for (const amount_run& run : runs) {
    for (auto amount = static_cast<std::uint32_t>(run.least); amount <= run.most; ++amount) {
      amount_bits_[amount / 8] |= bit_for(amount);
      const std::uint32_t residue = amount % static_cast<std::uint32_t>(modulus_);
      if (counts[residue] < few) firsts[residue][counts[residue]] = amount;
      ++counts[residue];
    }
  }
  for (std::size_t residue = 0; residue < modulus_; ++residue) {
    amount_count_ += counts[residue];
    for (std::size_t i = 0; i < word_heaps; ++i)
      dense_bits_[residue] |= std::uint64_t{counts[(residue + i) % modulus_] > few} << i;
    for (const std::uint32_t amount : firsts[residue]) {
      if (counts[residue] <= few && amount >= word_heaps && !scattered_.push_back(amount, meter))
        return false;
    }
  }
  return lists_.assign(most_values * modulus_, meter) && meter.charge(4 * amount_count_);
}

template <class Lazy>
bool residue_lists<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  if (values.ceiling() > most_values || size > UINT32_MAX) return false;
  auto* const value = values.writable<std::uint8_t>();
  while (values.size() < size) {
    const std::size_t first = values.size();
    const std::size_t count = (std::min)(word_heaps, size - first);
    const std::uint64_t steps = heap_price * (first - listed_);
    std::uint64_t tries = 0;
    if (!enter(value, first, meter)) return true;
    if (!solve_word(value, first, count, tries)) return false;
    values.admit(*std::max_element(value + first, value + first + count), meter);  // in one byte
    values.commit(count);
    meter.report_heap(values.size());
    if (!meter.charge(steps + try_price * tries)) return true;
    // The layers take about this long. A few long walks are no reason to give up.
    excess_ += tries;
    excess_ -= (std::min)(excess_, count * (32 + amount_count_ * values.ceiling() / 8192));
    if (excess_ > 64 * amount_count_) return false;
  }
  return true;
}

TAKEAWAY_COMPILED_ONCE(bool residue_lists<>::set_up(run_span, budget&));
TAKEAWAY_COMPILED_ONCE(bool residue_lists<>::extend(value_store&, std::size_t, budget&));

}  // namespace takeaway::detail
