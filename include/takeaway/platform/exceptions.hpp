// The only throw and the only catch in the library, for builds that have exceptions.
#pragma once

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TAKEAWAY_EXCEPTIONS
#endif

namespace takeaway::detail {

#if defined(TAKEAWAY_EXCEPTIONS)

inline constexpr bool has_exceptions = true;

template <class Thrown>
[[noreturn]] void throw_if_possible(const Thrown& thrown) {
  throw thrown;
}

template <class Thrown, class Body>
void run_until_thrown(const Body& body) {
  try {
    body();
  } catch (const Thrown&) {
    return;
  }
}

#else

inline constexpr bool has_exceptions = false;

template <class Thrown>
void throw_if_possible(const Thrown& /*thrown*/) {}

template <class Thrown, class Body>
void run_until_thrown(const Body& body) {
  body();
}

#endif

}  // namespace takeaway::detail
