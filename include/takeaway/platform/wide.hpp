// Include this to compute with `uint128`: it is `double_word` where the compiler has no such type.
#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <utility>

#include "takeaway/platform/int128.hpp"

namespace takeaway::detail {

/// An unsigned integer of 128 bits in ISO C++. It wraps and converts as a built-in one does, except
/// that narrowing needs a cast.
class double_word {
 public:
  constexpr double_word() = default;

  template <std::integral T>
  constexpr double_word(T value) noexcept
      : high_(std::cmp_less(+value, 0) ? ~word{0} : 0), low_(static_cast<word>(+value)) {}

  template <std::integral T>
    requires(!std::same_as<T, bool>)
  constexpr explicit operator T() const noexcept {
    return static_cast<T>(low_);
  }

  friend constexpr bool operator==(const double_word&, const double_word&) = default;
  friend constexpr std::strong_ordering operator<=>(const double_word&,
                                                    const double_word&) = default;

  friend constexpr double_word operator~(double_word a) noexcept { return {~a.high_, ~a.low_}; }
  friend constexpr double_word operator&(double_word a, double_word b) noexcept {
    return {a.high_ & b.high_, a.low_ & b.low_};
  }
  friend constexpr double_word operator|(double_word a, double_word b) noexcept {
    return {a.high_ | b.high_, a.low_ | b.low_};
  }
  friend constexpr double_word operator^(double_word a, double_word b) noexcept {
    return {a.high_ ^ b.high_, a.low_ ^ b.low_};
  }

  template <std::integral Count>
  friend constexpr double_word operator<<(double_word a, Count bits) noexcept {
    if (bits >= 64) return {a.low_ << (bits - 64), 0};
    return bits == 0 ? a : double_word{a.high_ << bits | a.low_ >> (64 - bits), a.low_ << bits};
  }
  template <std::integral Count>
  friend constexpr double_word operator>>(double_word a, Count bits) noexcept {
    if (bits >= 64) return {0, a.high_ >> (bits - 64)};
    return bits == 0 ? a : double_word{a.high_ >> bits, a.low_ >> bits | a.high_ << (64 - bits)};
  }

  friend constexpr double_word operator+(double_word a, double_word b) noexcept {
    const word low = a.low_ + b.low_;
    return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
  }
  friend constexpr double_word operator-(double_word a, double_word b) noexcept {
    return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
  }
  friend constexpr double_word operator*(double_word a, double_word b) noexcept {
    return {high_product(a.low_, b.low_) + a.high_ * b.low_ + a.low_ * b.high_, a.low_ * b.low_};
  }
  friend constexpr double_word operator/(double_word a, double_word b) noexcept {
    return a.take_multiples_of(b);
  }
  friend constexpr double_word operator%(double_word a, double_word b) noexcept {
    a.take_multiples_of(b);
    return a;
  }

  constexpr double_word& operator+=(double_word other) noexcept { return *this = *this + other; }
  constexpr double_word& operator-=(double_word other) noexcept { return *this = *this - other; }
  constexpr double_word& operator*=(double_word other) noexcept { return *this = *this * other; }
  constexpr double_word& operator/=(double_word other) noexcept { return *this = *this / other; }
  constexpr double_word& operator%=(double_word other) noexcept { return *this = *this % other; }

 private:
  using word = std::uint64_t;

  constexpr double_word(word high, word low) noexcept : high_(high), low_(low) {}

  constexpr int leading_zeros() const noexcept {
    return high_ != 0 ? std::countl_zero(high_) : 64 + std::countl_zero(low_);
  }

  /// Long division in base 2. Returns the quotient, and leaves the remainder.
  constexpr double_word take_multiples_of(double_word divisor) noexcept {
    if (high_ == 0 && divisor.high_ == 0) {
      return std::exchange(low_, low_ % divisor.low_) / divisor.low_;
    }
    double_word quotient;
    for (int place = divisor.leading_zeros() - leading_zeros(); place >= 0; --place) {
      const double_word multiple = divisor << place;
      quotient += quotient;
      if (multiple > *this) continue;
      *this -= multiple;
      quotient.low_ |= 1;
    }
    return quotient;
  }

  word high_ = 0;  ///< First, for the order of the comparisons.
  word low_ = 0;
};

}  // namespace takeaway::detail
