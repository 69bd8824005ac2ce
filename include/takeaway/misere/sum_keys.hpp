// A misère sum in one word. Its terms are atoms, which are games known by their numbers, and at
// most one Nim heap of 1, as two of those cancel. No other pair does.
//
// The lowest bit is that heap. The first atoms each have a prime, and the other bits are the
// product of those. So a key is exact, and adding two sums is one multiplication. Any other sum,
// and one whose product is too large, is kept as a list, and its key has the number of that list.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/misere/number_lists.hpp"

namespace takeaway::detail {

/// Never 0, and below 2^63.
using sum_key = std::uint64_t;

inline constexpr sum_key empty_sum = 2;
inline constexpr sum_key star_bit = 1;

/// Once the meter has stopped, the keys that it returns are valid, but mean nothing.
TAKEAWAY_LAZY
class sum_keys {
 public:
  /// False if there is no room.
  [[nodiscard]] bool add_atom(budget& meter) {
    if (primes_.size() < most_primes) {
      std::uint64_t next = primes_.empty() ? 2 : primes_.back() + 1;
      const auto divides = [&](std::uint64_t prime) { return next % prime == 0; };
      while (std::any_of(primes_.begin(), primes_.end(), divides)) ++next;
      if (!primes_.push_back(next, meter)) return false;
    }
    std::vector<std::uint32_t> atoms(1, static_cast<std::uint32_t>(alone_.size()));
    const sum_key key = key_of(atoms, meter);
    return key != empty_sum && alone_.push_back(key, meter);
  }

  sum_key of_atom(std::size_t atom) const noexcept { return alone_[atom]; }

  /// Puts them in `atoms`, in increasing order.
  number_span atoms_of(sum_key sum, std::vector<std::uint32_t>& atoms, budget& meter) const {
    atoms.clear();
    add_atoms_of(sum, atoms, meter);
    return atoms;
  }

  TAKEAWAY_ALWAYS_INLINE sum_key plus(sum_key a, sum_key b, budget& meter) {
    if (std::bit_width(a) + std::bit_width(b) < 64) return a / 2 * (b / 2) * 2 + (a ^ b) % 2;
    if (a / 2 == 1 || b / 2 == 1) return (std::max)(a, b) ^ (std::min)(a, b) % 2;
    const std::array<sum_key, 2> both{a, b};
    return total(both, meter);
  }

  TAKEAWAY_NOINLINE sum_key total(std::span<const sum_key> terms, budget& meter) {
    atoms_.clear();
    sum_key star = 0;
    for (const sum_key term : terms) {
      add_atoms_of(term, atoms_, meter);
      star ^= term & star_bit;
    }
    return key_of(atoms_, meter) | star;
  }

  /// Takes out one such atom, which the sum must have.
  sum_key without(sum_key sum, std::uint32_t atom, budget& meter) {
    if (sum < listed) return sum / 2 / primes_[atom] * 2 + sum % 2;
    atoms_of(sum, atoms_, meter);
    *std::find(atoms_.begin(), atoms_.end(), atom) = atoms_.back();
    atoms_.pop_back();
    return key_of(atoms_, meter) + sum % 2;
  }

 private:
  static constexpr sum_key listed = sum_key{1} << 62;

  /// With more, a product would take longer to factor than a list to look up.
  static constexpr std::size_t most_primes = 256;

  TAKEAWAY_NOINLINE void add_atoms_of(sum_key sum, std::vector<std::uint32_t>& atoms,
                                      budget& meter) const {
    if (sum >= listed) {
      const number_span kept = lists_[static_cast<std::size_t>((sum - listed) / 2)];
      for (const std::uint32_t atom : kept) atoms.push_back(atom);
      return;
    }
    std::uint64_t product = sum / 2;
    std::uint32_t atom = 0;
    for (; product != 1 && primes_[atom] * primes_[atom] <= product; ++atom) {
      for (; product % primes_[atom] == 0; product /= primes_[atom]) atoms.push_back(atom);
    }
    const std::uint64_t* last = std::lower_bound(primes_.begin(), primes_.end(), product);
    if (product != 1) atoms.push_back(static_cast<std::uint32_t>(last - primes_.begin()));
    static_cast<void>(meter.charge(3 * std::uint64_t{atom}));
  }

  TAKEAWAY_NOINLINE sum_key key_of(std::vector<std::uint32_t>& atoms, budget& meter) {
    static_cast<void>(meter.charge(price::allocation + 16 * std::uint64_t{atoms.size()}));
    sum_key product = empty_sum;
    for (const std::uint32_t atom : atoms) {
      product = atom < most_primes ? saturating_product(product, primes_[atom]) : unlimited;
    }
    if (product < listed) return product;
    sort_numbers<Lazy>(atoms);
    const std::uint64_t number = lists_.number_of(atoms, meter);
    return number < lists_.size() ? listed + 2 * number : empty_sum;
  }

  counted_array<std::uint64_t> primes_;
  counted_array<sum_key> alone_;
  distinct_lists<Lazy> lists_;
  std::vector<std::uint32_t> atoms_;  // kept only to spare each call an allocation
};

}  // namespace takeaway::detail
