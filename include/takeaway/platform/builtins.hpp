// What a compiler offers with no large header to read. <atomic>, <cmath> and <functional> would
// each add a tenth to the time that a program about Nim takes to compile.
#pragma once

#include <cstddef>

#include "takeaway/platform/config.hpp"

#if defined(TAKEAWAY_ISO_CPP)
#include <atomic>
#include <cmath>
#endif

// For `std::function` and `std::less`.
#if defined(__GLIBCXX__) && !defined(TAKEAWAY_ISO_CPP)
#include <bits/std_function.h>
#else
#include <functional>
#endif

namespace takeaway::detail {

// `prefetch` starts to bring what is at an address into the cache. Threads may share a
// `shared_count`, whose `add` wraps round and returns the new count.

#if defined(TAKEAWAY_ISO_CPP)

inline void prefetch(const void* /*address*/) noexcept {}
inline double square_root(double number) noexcept { return std::sqrt(number); }

struct shared_count {
  std::atomic<std::size_t> value;

  std::size_t read() const noexcept { return value; }
  std::size_t add(std::size_t more) noexcept { return value += more; }
};

#else

TAKEAWAY_ALWAYS_INLINE inline void prefetch(const void* address) noexcept {
  __builtin_prefetch(address);
}
inline double square_root(double number) noexcept { return __builtin_sqrt(number); }

struct shared_count {
  std::size_t value;

  std::size_t read() const noexcept { return __atomic_load_n(&value, __ATOMIC_RELAXED); }
  std::size_t add(std::size_t more) noexcept {
    return __atomic_add_fetch(&value, more, __ATOMIC_ACQ_REL);
  }
};

#endif

}  // namespace takeaway::detail
