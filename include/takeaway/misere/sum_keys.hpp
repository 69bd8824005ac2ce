// A misère sum in one word. Its terms are atoms, which are games known by their numbers, and at
// most one Nim heap of 1, as two of those cancel. No other pair does.
//
// The lowest bit is that heap. Each atom has a prime, and the other bits are the product of those.
// So a key is exact, and adding two sums is one multiplication. A sum whose product is too large
// is kept as a list, and its key has the number of that list.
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
    std::uint64_t prime = primes_.empty() ? 2 : primes_.back() + 1;
    while (least_factor(prime, 0, meter) != primes_.size()) ++prime;
    return primes_.push_back(prime, meter);
  }

  sum_key of_atom(std::size_t atom) const noexcept { return 2 * primes_[atom]; }

  /// Puts them in `atoms`, in increasing order.
  number_span atoms_of(sum_key sum, std::vector<std::uint32_t>& atoms, budget& meter) const {
    atoms.clear();
    add_atoms_of(sum, atoms, meter);
    return atoms;
  }

  TAKEAWAY_ALWAYS_INLINE sum_key plus(sum_key a, sum_key b, budget& meter) {
    if (std::bit_width(a) + std::bit_width(b) < 64) return a / 2 * (b / 2) * 2 + (a ^ b) % 2;
    const std::array<sum_key, 2> both{a, b};
    return total(both, meter);
  }

  TAKEAWAY_NOINLINE sum_key total(std::span<const sum_key> terms, budget& meter) {
    std::vector<std::uint32_t> atoms;
    sum_key star = 0;
    for (const sum_key term : terms) {
      add_atoms_of(term, atoms, meter);
      star ^= term & star_bit;
    }
    return key_of(atoms, meter) | star;
  }

  /// Takes out one such atom, which the sum must have.
  sum_key without(sum_key sum, std::uint32_t atom, budget& meter) {
    if (sum < listed) return sum / 2 / primes_[atom] * 2 + sum % 2;
    std::vector<std::uint32_t> atoms;
    add_atoms_of(sum, atoms, meter);
    *std::find(atoms.begin(), atoms.end(), atom) = atoms.back();
    atoms.pop_back();
    return key_of(atoms, meter) + sum % 2;
  }

 private:
  static constexpr sum_key listed = sum_key{1} << 62;

  TAKEAWAY_NOINLINE void add_atoms_of(sum_key sum, std::vector<std::uint32_t>& atoms,
                                      budget& meter) const {
    if (sum >= listed) {
      const number_span kept = lists_[static_cast<std::size_t>((sum - listed) / 2)];
      for (const std::uint32_t atom : kept) atoms.push_back(atom);
      return;
    }
    std::size_t atom = 0;
    for (std::uint64_t product = sum / 2; product != 1; product /= primes_[atom]) {
      atom = least_factor(product, atom, meter);
      atoms.push_back(static_cast<std::uint32_t>(atom));
    }
  }

  TAKEAWAY_NOINLINE sum_key key_of(std::vector<std::uint32_t>& atoms, budget& meter) {
    static_cast<void>(meter.charge(price::allocation + 16 * std::uint64_t{atoms.size()}));
    sum_key product = empty_sum;
    for (const std::uint32_t atom : atoms) product = saturating_product(product, primes_[atom]);
    if (product < listed) return product;
    sort_numbers<Lazy>(atoms);
    const std::uint64_t number = lists_.number_of(atoms, meter);
    return number < lists_.size() ? listed + 2 * number : empty_sum;
  }

  /// The first atom from `atom` on whose prime divides `number`, or else the number of atoms.
  std::size_t least_factor(std::uint64_t number, std::size_t atom, budget& meter) const {
    const std::size_t first = atom;
    while (atom < primes_.size() && number % primes_[atom] != 0 &&
           primes_[atom] * primes_[atom] < number) {
      ++atom;
    }
    static_cast<void>(meter.charge(3 * std::uint64_t{atom - first}));
    if (atom < primes_.size() && number % primes_[atom] == 0) return atom;
    return static_cast<std::size_t>(std::lower_bound(primes_.begin(), primes_.end(), number) -
                                    primes_.begin());
  }

  counted_array<std::uint64_t> primes_;
  distinct_lists<Lazy> lists_;
};

}  // namespace takeaway::detail
