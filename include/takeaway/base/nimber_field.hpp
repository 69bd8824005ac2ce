// Conway's field on the 64-bit nimbers. Everything here also works in constant expressions.
//
// The definition is a tower: for F = 2^(2^k), F * F = F + F / 2, and F times a smaller nimber is
// their ordinary product. Constant expressions follow it. At run time, a nimber is rewritten as a
// polynomial in 2^32, which lies in no subfield and so generates the field. Polynomials multiply
// with one carry-less product and are reduced with two more, and tables change the basis.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "takeaway/base/heap.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/platform/carryless.hpp"

namespace takeaway {
namespace detail {

/// a * 2^(Bits - 1), for a below 2^Bits.
template <unsigned Bits>
constexpr std::uint64_t times_top_bit(std::uint64_t a) noexcept {
  if constexpr (Bits == 1) {
    return a;
  } else {
    constexpr unsigned half = Bits / 2;
    if (a == 0) return 0;
    const std::uint64_t high = a >> half;
    const std::uint64_t low = a ^ (high << half);
    return times_top_bit<half>(high ^ low) << half | times_top_bit<half>(times_top_bit<half>(high));
  }
}

/// Karatsuba's three products, for a and b below 2^Bits.
/// `nibbles` gives those of 4 bits, unless it is null.
template <unsigned Bits>
constexpr std::uint64_t tower_product(std::uint64_t a, std::uint64_t b,
                                      const std::uint8_t* nibbles) noexcept {
  if constexpr (Bits == 1) {
    return a & b;
  } else {
    if (Bits == 4 && nibbles != nullptr) return nibbles[16 * a + b];
    constexpr unsigned half = Bits / 2;
    constexpr std::uint64_t mask = (std::uint64_t{1} << half) - 1;
    const std::uint64_t low = tower_product<half>(a & mask, b & mask, nibbles);
    const std::uint64_t high = tower_product<half>(a >> half, b >> half, nibbles);
    const std::uint64_t both =
        tower_product<half>((a ^ a >> half) & mask, (b ^ b >> half) & mask, nibbles);
    return (both ^ low) << half | (low ^ times_top_bit<half>(high));
  }
}

inline constexpr auto small_products = [] {
  std::array<std::uint8_t, 256> products{};
  for (unsigned i = 0; i < 256; ++i) {
    products[i] = static_cast<std::uint8_t>(tower_product<4>(i / 16, i % 16, nullptr));
  }
  return products;
}();

constexpr std::uint64_t tower_product(std::uint64_t a, std::uint64_t b) noexcept {
  return tower_product<64>(a, b, small_products.data());
}

/// A linear map on 64 bits, applied a byte at a time.
class linear_map {
 public:
  linear_map() = default;

  /// `images[i]` is where bit i goes.
  explicit linear_map(const std::uint64_t* images) noexcept {
    for (std::size_t place = 0; place < 8; ++place) {
      for (unsigned byte = 1; byte < 256; ++byte) {
        const auto lowest = static_cast<std::size_t>(std::countr_zero(byte));
        table_[place][byte] = table_[place][byte & (byte - 1)] ^ images[8 * place + lowest];
      }
    }
  }

  TAKEAWAY_ALWAYS_INLINE std::uint64_t operator()(std::uint64_t bits) const noexcept {
    std::uint64_t image = 0;
    TAKEAWAY_UNROLL(8)
    for (std::size_t place = 0; place < 8; ++place) {
      image ^= table_[place][static_cast<std::uint8_t>(bits >> 8 * place)];
    }
    return image;
  }

 private:
  std::array<std::array<std::uint64_t, 256>, 8> table_{};
};

TAKEAWAY_LAZY
class polynomial_basis {
 public:
  static const polynomial_basis& get() noexcept {
    static const polynomial_basis tables;
    return tables;
  }

  std::uint64_t product(std::uint64_t a, std::uint64_t b) const noexcept {
    return from_polynomial_(modulus_.product(to_polynomial_(a), to_polynomial_(b)));
  }

  /// Changes the basis only at the start and at the end.
  std::uint64_t power(std::uint64_t base, std::uint64_t exponent) const noexcept {
    const auto times = [this](std::uint64_t a, std::uint64_t b) { return modulus_.product(a, b); };
    return from_polynomial_(detail::power(std::uint64_t{1}, to_polynomial_(base), exponent, times));
  }

 private:
  polynomial_basis() noexcept {
    std::array<std::uint64_t, 65> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
      powers[i] = tower_product(powers[i - 1], std::uint64_t{1} << 32);
    }
    from_polynomial_ = linear_map(powers.data());
    // Gauss-Jordan elimination turns the powers into single bits, and so finds their polynomials.
    std::array<std::uint64_t, 64> polynomials{};
    for (std::size_t i = 0; i < 64; ++i) polynomials[i] = std::uint64_t{1} << i;
    for (std::size_t bit = 0; bit < 64; ++bit) {
      std::size_t pivot = bit;
      while (!has_bit(powers[pivot], bit)) ++pivot;
      std::swap(powers[bit], powers[pivot]);
      std::swap(polynomials[bit], polynomials[pivot]);
      for (std::size_t row = 0; row < 64; ++row) {
        if (row == bit || !has_bit(powers[row], bit)) continue;
        powers[row] ^= powers[bit];
        polynomials[row] ^= polynomials[bit];
      }
    }
    to_polynomial_ = linear_map(polynomials.data());
    modulus_ = polynomial_modulus(to_polynomial_(powers[64]));
  }

  polynomial_modulus modulus_;  ///< The generator's polynomial.
  linear_map to_polynomial_;
  linear_map from_polynomial_;
};

}  // namespace detail

constexpr nimber operator*(nimber a, nimber b) noexcept {
  if (std::is_constant_evaluated()) return nimber{detail::tower_product(a.value(), b.value())};
  return nimber{detail::polynomial_basis<>::get().product(a.value(), b.value())};
}

constexpr nimber pow(nimber base, std::uint64_t exponent) noexcept {
  if (std::is_constant_evaluated()) {
    return detail::power(nimber{1}, base, exponent, [](nimber a, nimber b) { return a * b; });
  }
  return nimber{detail::polynomial_basis<>::get().power(base.value(), exponent)};
}

/// Raises `input_error` for 0.
constexpr nimber inverse(nimber a) {
  if (a == nimber{}) detail::raise(input_error("the nimber 0 has no inverse"));
  return pow(a, ~std::uint64_t{1});  // the other nimbers form a group of order 2^64 - 1
}

/// For an exponent of any size and sign. Raises `input_error` for a negative power of 0.
template <heap_type H>
constexpr nimber pow(nimber base, const H& exponent) {
  using number = detail::working_type<H>;
  const bool negative = detail::is_negative(exponent);
  const number size = negative ? number(0 - number(exponent)) : number(exponent);
  // Only the exponent modulo the order of the group matters, but 0 to a positive power is 0.
  const std::uint64_t reduced =
      size == 0 ? 0 : 1 + detail::remainder(number(size - 1), ~std::uint64_t{0});
  return pow(negative ? inverse(base) : base, reduced);
}

constexpr nimber operator/(nimber a, nimber b) { return a * inverse(b); }

/// Every nimber has exactly one, as squaring 64 times brings it back.
constexpr nimber sqrt(nimber a) noexcept { return pow(a, std::uint64_t{1} << 63); }

}  // namespace takeaway
