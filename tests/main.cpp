#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#if defined(DOCTEST_CONFIG_NO_EXCEPTIONS)
#include <boost/throw_exception.hpp>
#include <cstdio>
#include <cstdlib>

// Without exceptions, Boost leaves these two to the program.
void boost::throw_exception(const std::exception& fault) {
  std::fprintf(stderr, "boost: %s\n", fault.what());
  std::abort();
}

void boost::throw_exception(const std::exception& fault, const source_location& /*where*/) {
  throw_exception(fault);
}
#endif
