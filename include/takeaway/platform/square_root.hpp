// The square root of a double, without the compile time of <cmath> where that can be avoided.
#pragma once

#include "takeaway/platform/config.hpp"

#if defined(TAKEAWAY_ISO_CPP)
#include <cmath>
#endif

namespace takeaway::detail {

inline double square_root(double number) noexcept {
#if defined(TAKEAWAY_ISO_CPP)
  return std::sqrt(number);
#else
  return __builtin_sqrt(number);
#endif
}

}  // namespace takeaway::detail
