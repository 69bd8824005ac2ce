#pragma once

#include <cstdint>

#include "takeaway/base/nimber.hpp"
#include "takeaway/positions/wythoff_values.hpp"

namespace takeaway {

/// The Grundy values of Wythoff's game. Immutable, and so safe to share between threads.
class wythoff_table {
 public:
  /// The positions (a, b) with a up to `last_a` and b up to `last_b`.
  template <heap_type A, heap_type B>
  wythoff_table(const A& last_a, const B& last_b, const settings& chosen = {})
      : last_a_(detail::clamped(detail::checked_cast<A>(last_a))),
        last_b_(detail::clamped(detail::checked_cast<B>(last_b))) {
    budget meter(chosen);
    if (!values_.cover(last_a_, last_b_, meter)) meter.raise_if_stopped();
  }

  bool covers(std::uint64_t a, std::uint64_t b) const noexcept {
    return a <= last_a_ && b <= last_b_;
  }

  nimber operator()(std::uint64_t a, std::uint64_t b) const {
    if (!covers(a, b)) {
      detail::raise(input_error(detail::joined(
          {"(", detail::decimal(a), ", ", detail::decimal(b), ") is past the table"})));
    }
    return nimber{values_.at(a, b)};
  }

 private:
  std::uint64_t last_a_;
  std::uint64_t last_b_;
  detail::wythoff_values<> values_;
};

}  // namespace takeaway
