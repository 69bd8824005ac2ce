// Grundy values. They add by exclusive or; nimber_field.hpp multiplies them.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/core/heap.hpp"

namespace takeaway {

template <heap_type N>
class basic_nimber {
 public:
  constexpr basic_nimber() = default;

  template <heap_type H>
  constexpr explicit basic_nimber(const H& value) : value_(detail::exactly<N>(value, "a nimber")) {}

  constexpr const N& value() const noexcept { return value_; }

  /// The value of the sum of two games.
  friend constexpr basic_nimber operator+(const basic_nimber& a, const basic_nimber& b) {
    return basic_nimber(N(a.value_ ^ b.value_));
  }
  constexpr basic_nimber& operator+=(const basic_nimber& other) { return *this = *this + other; }

  template <heap_type M>
  constexpr bool operator==(const basic_nimber<M>& other) const {
    return value_ == other.value();
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const basic_nimber& number) {
    return out << '*' << detail::decimal(number.value_).c_str();
  }

 private:
  N value_ = 0;
};

using nimber = basic_nimber<std::uint64_t>;

/// The Grundy value of heaps of type H: `nimber`, unless H is wider than 64 bits.
template <heap_type H>
using nimber_for = basic_nimber<detail::natural<H>>;

namespace detail {

template <class Range>
using element_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>;

template <class Range>
concept heap_range = heap_type<element_of<Range>>;

template <class N>
struct nim_totals {
  N sum;       ///< The exclusive or of the heaps.
  bool small;  ///< Whether no heap is larger than 1.
};

/// One pass with no branch: the inclusive or of the heaps shows both a sign bit and a heap above 1.
template <heap_range Heaps>
constexpr auto total_nim_heaps(const Heaps& heaps) {
  using heap = element_of<Heaps>;
  heap sum = 0;
  heap any = 0;
  const auto add = [&](const heap& size) {
    sum = static_cast<heap>(sum ^ size);
    any = static_cast<heap>(any | size);
  };
  if constexpr (requires { std::data(heaps) + std::size(heaps); }) {
    // Compilers vectorise a loop of fixed length even at -O2.
    constexpr std::size_t stride = 256;
    const heap* next = std::data(heaps);
    std::size_t left = std::size(heaps);
    for (; left >= stride; left -= stride, next += stride) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < stride; ++i) add(next[i]);
    }
    for (std::size_t i = 0; i < left; ++i) add(next[i]);
  } else {
    for (const heap& size : heaps) add(size);
  }
  if (is_negative(any)) {
    for (const heap& size : heaps) exactly<heap>(size);
  }
  return nim_totals<natural<heap>>{static_cast<natural<heap>>(sum), any <= 1};
}

}  // namespace detail

/// The exclusive or of a range of heaps. Throws `input_error` for a negative heap.
template <detail::heap_range Heaps>
constexpr nimber_for<detail::element_of<Heaps>> nim_sum(const Heaps& heaps) {
  return nimber_for<detail::element_of<Heaps>>(detail::total_nim_heaps(heaps).sum);
}

}  // namespace takeaway
