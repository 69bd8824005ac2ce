// A misère sum of atoms as one word, for a search to add, hash and compare.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/misere/form_store.hpp"

namespace takeaway::detail {

/// A misère sum in one word, which is never 0. Its terms are atoms, which are games known by their
/// numbers, and at most one Nim heap of 1, as two of those cancel. No other pair does.
///
/// The lowest bit is that heap. The first atoms each have a prime, and the other bits are the
/// product of those. So a key is exact, and adding two sums is one multiplication. Any other sum,
/// and one whose product is too large, is a list. The key holds its atoms if they fit, and else its
/// number.
using sum_key = std::uint64_t;

inline constexpr sum_key empty_sum = 2;
inline constexpr sum_key star_bit = 1;

/// Once the meter has stopped, the keys that it returns are valid, but mean nothing.
TAKEAWAY_LAZY
class sum_keys {
 public:
  static sum_key of_atom(std::uint32_t atom) noexcept {
    return atom < primes.size() ? 2 * primes[atom].value : holding({&atom, 1});
  }

  /// Puts them in `atoms`, in increasing order.
  number_span atoms_of(sum_key sum, std::vector<std::uint32_t>& atoms) const {
    atoms.clear();
    add_atoms_of(sum, atoms);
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
      add_atoms_of(term, atoms_);
      star ^= term & star_bit;
    }
    return key_of(atoms_, meter) | star;
  }

  /// Takes out one such atom, which the sum must have.
  sum_key without(sum_key sum, std::uint32_t atom, budget& meter) {
    if (sum < listed) return sum / 2 / primes[atom].value * 2 + sum % 2;
    atoms_of(sum, atoms_);
    atoms_.erase(std::find(atoms_.begin(), atoms_.end(), atom));
    return key_of(atoms_, meter) + sum % 2;
  }

 private:
  static constexpr sum_key listed = sum_key{1} << 62;

  /// A list's key has, from this bit on, its atoms plus 1. Below it is their width, or else 0.
  static constexpr unsigned first_field = 7;

  /// Modulo 2^64, `inverse` takes the multiples of an odd prime to their quotients, and so all
  /// other numbers beyond `most`.
  struct prime {
    std::uint64_t value;
    std::uint64_t inverse;
    std::uint64_t most;
  };

  /// With more, a product would take longer to factor than a list to read.
  static constexpr std::array<prime, 256> primes = [] {
    std::array<prime, 256> found{{{2, 0, 0}}};
    for (std::uint64_t next = 3, count = 1; count < found.size(); next += 2) {
      std::uint64_t divisor = 3;
      while (divisor * divisor <= next && next % divisor != 0) divisor += 2;
      if (divisor * divisor <= next) continue;
      std::uint64_t inverse = next;
      while (inverse * next != 1) inverse *= 2 - inverse * next;  // Newton's method
      found[static_cast<std::size_t>(count++)] = {next, inverse, unlimited / next};
    }
    return found;
  }();

  /// The key that holds these atoms, which rise. 0 if they do not fit.
  static sum_key holding(number_span atoms) noexcept {
    const std::uint64_t width = bit_length(atoms.back() + 1);
    if (first_field + width * atoms.size() >= bit_length(listed)) return 0;
    sum_key fields = 0;
    for (std::size_t i = atoms.size(); i-- > 0;) fields = fields << width | (atoms[i] + 1);
    return listed | fields << first_field | width << 1;
  }

  TAKEAWAY_NOINLINE void add_atoms_of(sum_key sum, std::vector<std::uint32_t>& atoms) const {
    if (sum >= listed) {
      std::uint64_t fields = (sum - listed) >> first_field;
      const std::uint64_t width = sum % (1 << first_field) / 2;
      if (width == 0) {
        for (const std::uint32_t atom : lists_[static_cast<std::size_t>(fields)])
          atoms.push_back(atom);
      }
      for (; width != 0 && fields != 0; fields >>= width) {
        atoms.push_back(static_cast<std::uint32_t>(fields % (std::uint64_t{1} << width) - 1));
      }
      return;
    }
    std::uint64_t product = sum / 2;
    for (; product % 2 == 0; product /= 2) atoms.push_back(0);
    for (std::uint32_t atom = 1; product != 1; ++atom) {
      const prime& next = primes[atom];
      for (; product * next.inverse <= next.most; product *= next.inverse) atoms.push_back(atom);
      if (product != 1 && product < next.value * next.value) {
        const auto is_below = [&](const prime& each) { return each.value < product; };
        const auto last = std::partition_point(primes.begin(), primes.end(), is_below);
        return atoms.push_back(static_cast<std::uint32_t>(last - primes.begin()));
      }
    }
  }

  TAKEAWAY_NOINLINE sum_key key_of(std::vector<std::uint32_t>& atoms, budget& meter) {
    static_cast<void>(meter.charge(8 * std::uint64_t{atoms.size()}));
    sum_key product = empty_sum;
    for (const std::uint32_t atom : atoms) {
      product = atom < primes.size() ? saturating_product(product, primes[atom].value) : unlimited;
    }
    if (product < listed) return product;
    sort_numbers(atoms);
    if (const sum_key key = holding(atoms); key != 0) return key;
    static_cast<void>(meter.charge(price::allocation + 8 * std::uint64_t{atoms.size()}));
    const std::uint64_t number = lists_.number_of(atoms, meter);
    return number < lists_.size() ? listed | number << first_field : empty_sum;
  }

  distinct_lists<Lazy> lists_;
  std::vector<std::uint32_t> atoms_;  // kept only to spare each call an allocation
};

}  // namespace takeaway::detail
