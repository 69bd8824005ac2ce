// Every built-in rule, with its name in the notation. The run-time layer is made from this list.
#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>

#include "takeaway/base/type_set.hpp"
#include "takeaway/heaps/all_but.hpp"
#include "takeaway/heaps/infinite_subtraction.hpp"
#include "takeaway/heaps/lasker.hpp"
#include "takeaway/heaps/nim.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/subtraction.hpp"
#include "takeaway/heaps/take_range.hpp"
#include "takeaway/positions/fibonacci_nim.hpp"
#include "takeaway/positions/moore.hpp"
#include "takeaway/positions/position_rule.hpp"
#include "takeaway/positions/staircase.hpp"
#include "takeaway/positions/wythoff.hpp"

namespace takeaway::detail {

/// A rule with no parameter is read by this name. For the others it is an example, which
/// notation.hpp knows how to read.
template <class Rule>
struct written {
  std::string_view name;
};

template <class... Rules>
struct rule_list : written<Rules>... {
  using heap_rules = type_set_of<std::conditional_t<position_rule<Rules>, void, Rules>...>;
  using position_rules = type_set_of<std::conditional_t<position_rule<Rules>, Rules, void>...>;

  constexpr rule_list(written<Rules>... lines) : written<Rules>(lines)... {}

  /// Calls `visit(written<Rule>)` for each.
  template <class Visit>
  constexpr void for_each(Visit visit) const {
    (visit(static_cast<const written<Rules>&>(*this)), ...);
  }
};

inline constexpr rule_list built_in_rules{
    written<nim>{"nim"},
    written<take_range>{"upto:3"},
    written<subtraction>{"sub:1,3,4"},
    written<all_but>{"allbut:2,3,7"},
    written<infinite_subtraction>{"sub:squares"},
    written<octal>{"0.77"},
    written<lasker>{"lasker"},
    written<wythoff>{"wythoff"},
    written<fibonacci_nim>{"fibonacci-nim"},
    written<moore>{"moore:2"},
    written<staircase>{"staircase"},
};

using built_in_heap_rules = decltype(built_in_rules)::heap_rules;
using built_in_position_rules = decltype(built_in_rules)::position_rules;

}  // namespace takeaway::detail
