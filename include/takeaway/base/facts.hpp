// Whose facts are believed, and what becomes of one that is wrong.
#pragma once

#include <concepts>
#include <string_view>

#include "takeaway/base/errors.hpp"

namespace takeaway {

/// `using trusted_rule = Rule;` says that the facts are proved, so they are not checked. A derived
/// class is not trusted.
template <class Rule>
concept is_trusted = std::same_as<typename Rule::trusted_rule, Rule>;

namespace detail {

/// `where` is such as "heap 33".
[[noreturn]] TAKEAWAY_COLD inline void reject_fact(std::string_view fact, std::string_view where) {
  raise(input_error(joined({"the rule's ", fact, " disagrees with its moves at ", where})));
}

}  // namespace detail
}  // namespace takeaway
