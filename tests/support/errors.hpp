// Checks on errors. A build without exceptions cannot come back from one, and leaves them out.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "takeaway/platform/exceptions.hpp"

/// For a test that rests on an error having been raised: TEST_CASE("name" * needs_exceptions()).
inline doctest::skip needs_exceptions() { return {!takeaway::detail::has_exceptions}; }

/// The message of the `Error` that `attempt` throws.
template <class Error, class Attempt>
std::string message_of(Attempt attempt) {
#if defined(TAKEAWAY_EXCEPTIONS)
  try {
    attempt();
  } catch (const Error& fault) {
    return fault.what();
  }
#else
  attempt();
#endif
  return "(nothing was thrown)";
}

/// Checks that the expression throws `Error`, with `words` in its message.
#define CHECK_ERROR(Error, words, ...)                                                         \
  do {                                                                                         \
    if (takeaway::detail::has_exceptions) {                                                    \
      const std::string said = message_of<Error>([&] { (void)(__VA_ARGS__); });                \
      CHECK_MESSAGE((said != "(nothing was thrown)" && said.find(words) != std::string::npos), \
                    said);                                                                     \
    }                                                                                          \
  } while (false)
