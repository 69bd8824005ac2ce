// Products of polynomials over GF(2), a bit for each coefficient, modulo one of degree 64.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "takeaway/platform/wide.hpp"

#if defined(__x86_64__) && !defined(TAKEAWAY_ISO_CPP)
#define TAKEAWAY_CARRYLESS_INSTRUCTION
#endif

namespace takeaway::detail {

/// Barrett's reduction: the upper half of a product, times x^128 div P, gives its quotient by P.
class polynomial_modulus {
 public:
  polynomial_modulus() = default;

  /// P is x^64 plus `lower_terms`.
  explicit polynomial_modulus(std::uint64_t lower_terms) noexcept : lower_terms_(lower_terms) {
    for (std::uint64_t rest = lower_terms, bit = 0; bit < 64; ++bit) {
      reciprocal_ = reciprocal_ << 1 | rest >> 63;
      rest = rest << 1 ^ (rest >> 63) * lower_terms;
    }
#if defined(TAKEAWAY_CARRYLESS_INSTRUCTION)
    __builtin_cpu_init();
    has_instruction_ = __builtin_cpu_supports("pclmul");
#endif
  }

  TAKEAWAY_ALWAYS_INLINE std::uint64_t product(std::uint64_t a, std::uint64_t b) const noexcept {
#if defined(TAKEAWAY_CARRYLESS_INSTRUCTION)
    if (has_instruction_) [[likely]] {
      // Assembly can be inlined into code built for any x86-64, where the intrinsic cannot. It is
      // given in both dialects, and the immediates pick a half of each operand.
      using words = std::uint64_t __attribute__((vector_size(16)));
      const words constants{lower_terms_, reciprocal_};
      words whole{a};
      __asm__("pclmulqdq {$0x00, %1, %0|%0, %1, 0x00}" : "+x"(whole) : "x"(words{b}));
      words quotient = whole;
      __asm__("pclmulqdq {$0x11, %1, %0|%0, %1, 0x11}" : "+x"(quotient) : "x"(constants));
      quotient ^= whole;
      __asm__("pclmulqdq {$0x01, %1, %0|%0, %1, 0x01}" : "+x"(quotient) : "x"(constants));
      return (whole ^ quotient)[0];
    }
#endif
    return portable_product(a, b);
  }

  TAKEAWAY_NOINLINE std::uint64_t portable_product(std::uint64_t a,
                                                   std::uint64_t b) const noexcept {
    const uint128 whole = unreduced_product(a, b);
    const auto high = static_cast<std::uint64_t>(whole >> 64);
    const auto quotient =
        high ^ static_cast<std::uint64_t>(unreduced_product(high, reciprocal_) >> 64);
    return static_cast<std::uint64_t>(whole ^ unreduced_product(quotient, lower_terms_));
  }

 private:
  static uint128 unreduced_product(std::uint64_t a, std::uint64_t b) noexcept {
    std::array<uint128, 16> multiples{0, a};
    for (std::size_t i = 2; i < 16; ++i) multiples[i] = multiples[i / 2] << 1 ^ multiples[i % 2];
    uint128 whole = 0;
    for (int shift = 60; shift >= 0; shift -= 4) {
      whole = whole << 4 ^ multiples[static_cast<std::size_t>(b >> shift) % 16];
    }
    return whole;
  }

  std::uint64_t lower_terms_ = 0;
  std::uint64_t reciprocal_ = 0;  ///< x^128 div P, without its x^64.
#if defined(TAKEAWAY_CARRYLESS_INSTRUCTION)
  bool has_instruction_ = false;
#endif
};

}  // namespace takeaway::detail
