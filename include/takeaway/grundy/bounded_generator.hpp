#pragma once

#include <optional>

#include "takeaway/grundy/listing_generator.hpp"
#include "takeaway/grundy/period_proof.hpp"

namespace takeaway::detail {

/// Lists moves, and proves a period from the bounds that the rule states.
template <states_bounds Rule>
class bounded_generator : public listing_generator<Rule> {
 public:
  using listing_generator<Rule>::listing_generator;

  bool has_period_theorem() const { return bounds_of(this->rule()).has_value(); }

  std::optional<period> prove_period(const value_store& values) const {
    const std::optional<move_bounds> bounds = bounds_of(this->rule());
    return bounds ? prove_bounded_period(*bounds, values) : std::nullopt;
  }
};

}  // namespace takeaway::detail
