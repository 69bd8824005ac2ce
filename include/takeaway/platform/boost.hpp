// Boost's integers, for big.hpp alone.
#pragma once

#include <boost/config.hpp>

// Boost 1.74 uses std::unary_function, which libc++ has removed.
#if defined(_LIBCPP_VERSION) && !defined(BOOST_NO_CXX98_FUNCTION_BASE)
#define BOOST_NO_CXX98_FUNCTION_BASE
#endif

#include <boost/multiprecision/cpp_int.hpp>
