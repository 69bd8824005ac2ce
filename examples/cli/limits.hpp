// Counting the command's own work and memory against --max-work and --max-memory.
#pragma once

#include <cstdint>

#include "takeaway/base/budget.hpp"

namespace cli {

/// Throws `limit_error` if `steps` more are too many.
inline void charge(takeaway::budget& meter, std::uint64_t steps) {
  if (!meter.charge(steps)) meter.raise_if_stopped();
}

/// Throws `limit_error` if `bytes` in all are too many.
inline void hold(takeaway::budget& meter, std::uint64_t bytes) {
  if (!meter.can_hold(bytes)) meter.raise_if_stopped();
}

/// The length of a number in 64-bit words, which its prices go by.
template <takeaway::heap_type H>
std::uint64_t words_of(const H& number) {
  if constexpr (sizeof(H) <= sizeof(std::uint64_t)) {
    return 1;
  } else {
    return number == 0 ? 1 : 1 + msb(number) / 64;
  }
}

}  // namespace cli
