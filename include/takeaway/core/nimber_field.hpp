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

#include "takeaway/core/nimber.hpp"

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
/// `small` gives those of 4 bits, unless it is null.
template <unsigned Bits>
constexpr std::uint64_t tower_product(std::uint64_t a, std::uint64_t b,
                                      const std::uint8_t* small) noexcept {
  if constexpr (Bits == 1) {
    return a & b;
  } else {
    if (Bits == 4 && small != nullptr) return small[16 * a + b];
    constexpr unsigned half = Bits / 2;
    constexpr std::uint64_t mask = (std::uint64_t{1} << half) - 1;
    const std::uint64_t low = tower_product<half>(a & mask, b & mask, small);
    const std::uint64_t high = tower_product<half>(a >> half, b >> half, small);
    const std::uint64_t both =
        tower_product<half>((a ^ a >> half) & mask, (b ^ b >> half) & mask, small);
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
      image ^= table_[place][(bits >> 8 * place) % 256];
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
#if defined(__x86_64__)
    if (has_instruction_) [[likely]] {
      // Barrett's reduction, as in `portable_product`. The immediates pick a half of each operand.
      words whole{to_polynomial_(a)};
      asm("pclmulqdq $0x00, %1, %0" : "+x"(whole) : "x"(words{to_polynomial_(b)}));
      words quotient = whole;
      asm("pclmulqdq $0x11, %1, %0" : "+x"(quotient) : "x"(modulus_));
      quotient ^= whole;
      asm("pclmulqdq $0x01, %1, %0" : "+x"(quotient) : "x"(modulus_));
      return from_polynomial_((whole ^ quotient)[0]);
    }
#endif
    return portable_product(a, b);
  }

  TAKEAWAY_NOINLINE std::uint64_t portable_product(std::uint64_t a,
                                                   std::uint64_t b) const noexcept {
    const uint128 whole = carryless_product(to_polynomial_(a), to_polynomial_(b));
    const auto high = static_cast<std::uint64_t>(whole >> 64);
    const auto quotient =
        high ^ static_cast<std::uint64_t>(carryless_product(high, modulus_[1]) >> 64);
    return from_polynomial_(
        static_cast<std::uint64_t>(whole ^ carryless_product(quotient, modulus_[0])));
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
    const std::uint64_t modulus = to_polynomial_(powers[64]);
    std::uint64_t reciprocal = 0;
    for (std::uint64_t rest = modulus, bit = 0; bit < 64; ++bit) {
      reciprocal = reciprocal << 1 | rest >> 63;
      rest = rest << 1 ^ (rest >> 63) * modulus;
    }
    modulus_ = words{modulus, reciprocal};
#if defined(__x86_64__)
    __builtin_cpu_init();
    has_instruction_ = __builtin_cpu_supports("pclmul");
#endif
  }

  static uint128 carryless_product(std::uint64_t a, std::uint64_t b) noexcept {
    std::array<uint128, 16> multiples{0, a};
    for (std::size_t i = 2; i < 16; ++i) multiples[i] = multiples[i / 2] << 1 ^ multiples[i % 2];
    uint128 whole = 0;
    for (int shift = 60; shift >= 0; shift -= 4) whole = whole << 4 ^ multiples[(b >> shift) % 16];
    return whole;
  }

  using words = std::uint64_t __attribute__((vector_size(16)));

  words modulus_{};  // the generator's polynomial P, and x^128 div P, each without its x^64
  [[maybe_unused]] bool has_instruction_ = false;
  linear_map to_polynomial_;
  linear_map from_polynomial_;
};

}  // namespace detail

constexpr nimber operator*(nimber a, nimber b) noexcept {
  if (std::is_constant_evaluated()) return nimber{detail::tower_product(a.value(), b.value())};
  return nimber{detail::polynomial_basis<>::get().product(a.value(), b.value())};
}

constexpr nimber pow(nimber base, std::uint64_t exponent) noexcept {
  nimber power{1};
  for (; exponent != 0; exponent /= 2, base = base * base) {
    if (exponent % 2 == 1) power = power * base;
  }
  return power;
}

/// Throws `input_error` for 0.
constexpr nimber inverse(nimber a) {
  if (a == nimber{}) detail::raise(input_error("the nimber 0 has no inverse"));
  return pow(a, ~std::uint64_t{1});  // the other nimbers form a group of order 2^64 - 1
}

constexpr nimber operator/(nimber a, nimber b) { return a * inverse(b); }

/// Every nimber has exactly one, as squaring 64 times brings it back.
constexpr nimber sqrt(nimber a) noexcept { return pow(a, std::uint64_t{1} << 63); }

}  // namespace takeaway
