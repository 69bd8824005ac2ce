// Testing one number for being prime, and listing many.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "takeaway/base/heap.hpp"
#include "takeaway/platform/config.hpp"
#include "takeaway/platform/wide.hpp"

namespace takeaway::detail {

/// Miller and Rabin's test of an odd number. `times` multiplies modulo the number.
template <class Times>
constexpr bool is_probable_prime(std::uint64_t number, std::initializer_list<unsigned> bases,
                                 Times times) {
  const int twos = std::countr_zero(number - 1);
  for (const std::uint64_t base : bases) {
    std::uint64_t residue = power(std::uint64_t{1}, base, (number - 1) >> twos, times);
    if (residue == 1) continue;
    for (int i = 1; i < twos && residue != number - 1; ++i) residue = times(residue, residue);
    if (residue != number - 1) return false;
  }
  return true;
}

/// The bases 2, 7 and 61 decide every 32-bit number, and the first twelve primes every 64-bit one.
constexpr bool is_prime(std::uint64_t number) {
  const auto bases = {2U, 3U, 5U, 7U, 11U, 13U, 17U, 19U, 23U, 29U, 31U, 37U};
  for (const std::uint64_t base : bases) {
    if (number % base == 0) return number == base;
  }
  if (number < std::uint64_t{41} * 41) return number > 1;
  if (bit_length(number) <= 32) {
    const auto times = [number](std::uint64_t a, std::uint64_t b) { return a * b % number; };
    return is_probable_prime(number, {2, 7, 61}, times);
  }
  const auto times = [number](std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(uint128{a} * b % number);
  };
  return is_probable_prime(number, bases, times);
}

/// Whether it is a prime, or the square, cube or any higher power of one.
constexpr bool is_prime_power(std::uint64_t number) {
  if (is_prime(number)) return true;
  for (std::size_t exponent = 2; exponent < bit_length(number); ++exponent) {
    std::uint64_t root = 0;
    for (auto bit = std::uint64_t{1} << bit_length(number) / exponent; bit != 0; bit /= 2) {
      const std::uint64_t raised =
          power(std::uint64_t{1}, root + bit, exponent, saturating_product);
      if (raised == number && number != ~std::uint64_t{0}) return is_prime_power(root + bit);
      if (raised < number) root += bit;
    }
  }
  return false;
}

/// Calls `visit(prime)` for each prime up to `last`, while it returns true. Eratosthenes' sieve
/// runs over the odd numbers, one stretch at a time, and keeps only the primes up to the root of
/// `last`.
template <class Visit>
void for_each_prime(std::uint64_t last, Visit visit) {
  constexpr std::uint64_t longest_stretch = 32'768;
  if (last < 2 || !visit(std::uint64_t{2})) return;
  const std::uint64_t root = floor_root(last);
  const std::uint64_t end = last / 2 + last % 2;  // place k stands for 2k + 1
  std::vector<std::uint64_t> primes;
  std::vector<std::uint64_t> multiples;  // the place of the next of each
  for (std::uint64_t first = 1; first < end; first += longest_stretch) {
    std::vector<std::uint8_t> struck(
        static_cast<std::size_t>((std::min)(end - first, longest_stretch)));
    const auto strike = [&, flags = struck.data(), size = struck.size()](std::size_t i) {
      std::uint64_t place = multiples[i] - first;
      for (const std::uint64_t step = primes[i]; place < size; place += step) flags[place] = 1;
      multiples[i] = first + place;
    };
    for (std::size_t i = 0; i < primes.size(); ++i) strike(i);
    for (std::size_t place = 0; place < struck.size(); ++place) {
      if (struck[place] != 0) continue;
      const std::uint64_t prime = 2 * (first + place) + 1;
      if (!visit(prime)) return;
      if (prime > root) continue;
      primes.push_back(prime);
      multiples.push_back(prime * prime / 2);
      strike(primes.size() - 1);
    }
  }
}

}  // namespace takeaway::detail
