// Lets a standard generator, such as `std::mt19937`, stand for a `random_source`.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "takeaway/base/rng.hpp"
#include "takeaway/base/settings.hpp"

namespace takeaway {

/// What `std::uniform_random_bit_generator` asks, without the compile time of <random>.
template <class T>
concept standard_generator = requires(T& generator) {
  { generator() } -> std::unsigned_integral;
  requires((T::min)() < (T::max)());
};

/// What the built-in strategies draw from.
template <class T>
concept source_or_generator = random_source<T> || standard_generator<T>;

/// Draws from a generator that it does not own. Unlike the standard distributions, it gives the
/// same numbers with every standard library.
template <standard_generator Generator>
class generator_source {
 public:
  explicit generator_source(Generator& generator) noexcept : generator_(&generator) {}

  std::uint64_t below(std::uint64_t bound) {
    if (bound == 0) detail::raise(input_error("cannot draw a number below 0"));
    for (;;) {
      const std::uint64_t number = bits(detail::bit_length(bound - 1));
      if (number < bound) return number;
    }
  }

  bool chance(std::uint64_t times, std::uint64_t out_of) { return below(out_of) < times; }

 private:
  static constexpr auto span = static_cast<std::uint64_t>((Generator::max)() - (Generator::min)());

  /// The whole bits in one call. A result beyond them is drawn again.
  static constexpr std::size_t width = span == unlimited ? 64 : detail::bit_length(span + 1) - 1;

  /// The high bits of a call are used first, as they are the better ones in a weak generator.
  std::uint64_t bits(std::size_t count) {
    std::uint64_t number = 0;
    while (count > 0) {
      const auto drawn = static_cast<std::uint64_t>((*generator_)() - (Generator::min)());
      if (detail::bit_length(drawn) > width) continue;
      const std::size_t used = count < width ? count : width;
      count -= used;
      number |= drawn >> (width - used) << count;
    }
    return number;
  }

  Generator* generator_;
};

namespace detail {

template <source_or_generator Generator>
decltype(auto) source_of(Generator& generator) {
  if constexpr (random_source<Generator>) {
    return generator;
  } else {
    return generator_source<Generator>(generator);
  }
}

}  // namespace detail
}  // namespace takeaway
