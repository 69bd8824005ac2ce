// Heaps, counts and odds of any size. This is the only front header that needs Boost.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/platform/boost.hpp"
#include "takeaway/takeaway.hpp"

namespace takeaway {

/// `cpp_int` without expression templates, so that `auto x = a ^ b` is safe. Read it from text with
/// `parse_heap<big>`: its own constructor takes "010" for octal.
using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

using rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

}  // namespace takeaway

#include "takeaway/platform/leave.hpp"
