// `compound`, the sum of any games. Include it beside the headers of its terms.
#pragma once

#include "takeaway/platform/enter.hpp"

#include <string>
#include <tuple>
#include <utility>

#include "takeaway/game/compound_terms.hpp"
#include "takeaway/game/game.hpp"
#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {

/// Any games played side by side: a move is made in one of them. A position is a `std::tuple` of
/// the terms' positions, and a move is a `std::variant` of their moves, whose `index()` is the
/// term.
template <class... Rules>
class compound {
  static_assert(sizeof...(Rules) > 0, "takeaway: a compound needs at least one rule");

 public:
  template <bool MayBeMisere>
  using engine = detail::game_sum<detail::compound_terms<Rules...>, MayBeMisere>;

  explicit compound(Rules... rules) : terms_(std::move(rules)...) {}

  const std::tuple<Rules...>& terms() const noexcept { return terms_; }

  std::string name() const
    requires(states_name<Rules> && ...)
  {
    const auto join = [](const auto& first, const auto&... others) {
      return (std::string(first.name()) + ... + (" + " + std::string(others.name())));
    };
    return std::apply(join, terms_);
  }

 private:
  std::tuple<Rules...> terms_;
};

}  // namespace takeaway

#include "takeaway/platform/leave.hpp"
