#pragma once

#include <cstdint>
#include <string>

#include "takeaway/core/heap_rule.hpp"
#include "takeaway/core/powers.hpp"
#include "takeaway/platform/wide.hpp"

namespace takeaway {
namespace detail {

/// Miller-Rabin. The first twelve primes as bases decide every 64-bit number.
constexpr bool is_prime(std::uint64_t number) {
  const auto bases = {2U, 3U, 5U, 7U, 11U, 13U, 17U, 19U, 23U, 29U, 31U, 37U};
  for (const std::uint64_t base : bases) {
    if (number % base == 0) return number == base;
  }
  if (number < std::uint64_t{41} * 41) return number > 1;
  const auto times = [number](std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(uint128{a} * b % number);
  };
  const int twos = std::countr_zero(number - 1);
  for (const std::uint64_t base : bases) {
    std::uint64_t residue = power(std::uint64_t{1}, base, (number - 1) >> twos, times);
    if (residue == 1) continue;
    for (int i = 1; i < twos && residue != number - 1; ++i) residue = times(residue, residue);
    if (residue != number - 1) return false;
  }
  return true;
}

}  // namespace detail

/// Take a member of an infinite set from one heap. No theorem gives these games a period.
class infinite_subtraction : public moves_from_amounts<infinite_subtraction> {
 public:
  using trusted_rule = infinite_subtraction;

  static infinite_subtraction squares() { return {family::squares}; }
  static infinite_subtraction primes() { return {family::primes}; }
  static infinite_subtraction fibonacci() { return {family::fibonacci}; }
  static infinite_subtraction triangles() { return {family::triangles}; }
  static infinite_subtraction factorials() { return {family::factorials}; }

  /// 1, base, base^2, ...
  template <heap_type H>
  static infinite_subtraction powers(const H& base) {
    if (base < 2)
      detail::raise(
          input_error("powers need a base of 2 or more, not " + detail::short_decimal(base)));
    return {family::powers, detail::checked_amount(base)};
  }

  std::string name() const {
    switch (family_) {
      case family::squares: return "sub:squares";
      case family::primes: return "sub:primes";
      case family::fibonacci: return "sub:fibonacci";
      case family::triangles: return "sub:triangles";
      case family::factorials: return "sub:factorials";
      default: return detail::joined({"sub:powers:", detail::decimal(base_)});
    }
  }

  /// The rule is its own `amount_source`.
  const infinite_subtraction& amounts() const noexcept { return *this; }

  template <heap_type N>
  bool contains(const N& amount) const {
    if (amount == 0) return false;
    if (family_ != family::primes) {
      return at(N(count_up_to(amount) - 1)) == amount;
    }
    const auto number = detail::checked_cast<std::uint64_t>(amount, "an amount to be proved prime");
    return detail::is_prime(number);
  }

  template <heap_type N>
  N count_up_to(const N& heap) const {
    if (family_ == family::primes) return heap;
    if (family_ == family::squares) return detail::floor_sqrt(heap);
    if (family_ == family::triangles) {
      N count = heap < 2 ? N(0) : N(2 * detail::floor_sqrt(N(heap / 2)) - 1);  // at most 3 short
      while (count < heap - triangle(count)) ++count;
      return count;
    }
    std::uint64_t count = 0;
    for (growing_member<N> member{*this}; heap != 0 && (++count, member.advance_within(heap));) {
    }
    return N(count);
  }

  template <heap_type N>
  N at(const N& index) const {
    if (family_ == family::primes) return index + 1;
    if (family_ == family::squares) return (index + 1) * (index + 1);
    if (family_ == family::triangles) return triangle(N(index + 1));
    growing_member<N> member{*this};
    while (member.index < index) member.advance();
    return member.value;
  }

 private:
  enum class family { squares, primes, fibonacci, triangles, factorials, powers };

  infinite_subtraction(family chosen, std::uint64_t base = 0) : family_(chosen), base_(base) {}

  template <heap_type N>
  static N triangle(const N& side) {
    return detail::has_bit(side, 0) ? N((side + 1) / 2 * side) : N(side / 2 * (side + 1));
  }

  /// Walks a set that grows exponentially, and so has few members below any heap.
  template <heap_type N>
  struct growing_member {
    const infinite_subtraction& set;
    std::uint64_t index = 0;
    N value = 1;
    N previous = 1;

    std::uint64_t factor() const { return set.family_ == family::powers ? set.base_ : index + 2; }

    void advance() {
      if (set.family_ == family::fibonacci) {
        previous += value;
        std::swap(previous, value);
      } else {
        value *= factor();
      }
      ++index;
    }

    bool advance_within(const N& heap) {
      const bool fits =
          set.family_ == family::fibonacci ? previous <= heap - value : value <= heap / factor();
      if (fits) advance();
      return fits;
    }
  };

  family family_;
  std::uint64_t base_;
};

}  // namespace takeaway
