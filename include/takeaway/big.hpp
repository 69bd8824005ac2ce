// Heaps, counts and odds of any size. This is the only header that includes Boost.
#pragma once

#include <boost/config.hpp>

// Boost 1.74 uses std::unary_function, which libc++ has removed.
#if defined(_LIBCPP_VERSION) && !defined(BOOST_NO_CXX98_FUNCTION_BASE)
#define BOOST_NO_CXX98_FUNCTION_BASE
#endif

#include <boost/multiprecision/cpp_int.hpp>

#include "takeaway/takeaway.hpp"

namespace takeaway {

/// `cpp_int` without expression templates, so that `auto x = a ^ b` is safe. Read it from text with
/// `parse_heap<big>`: its own constructor takes "010" for octal.
using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

using rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

}  // namespace takeaway
