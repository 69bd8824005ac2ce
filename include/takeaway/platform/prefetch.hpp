#pragma once

#include "takeaway/platform/config.hpp"

namespace takeaway::detail {

/// Starts to fetch what is at `address` into the cache, where the compiler has a way to say so.
TAKEAWAY_ALWAYS_INLINE inline void prefetch([[maybe_unused]] const void* address) noexcept {
#if !defined(TAKEAWAY_ISO_CPP)
  __builtin_prefetch(address);
#endif
}

}  // namespace takeaway::detail
