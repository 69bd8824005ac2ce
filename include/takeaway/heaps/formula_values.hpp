#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/base/budget.hpp"
#include "takeaway/heaps/read_facts.hpp"

namespace takeaway::detail {

/// The values of single heaps by the rule's closed form. No table is built.
template <class Rule>
class formula_values {
 public:
  explicit formula_values(Rule rule) : rule_(std::move(rule)) {}

  static bool cover(std::uint64_t /*heap*/, budget& /*meter*/) { return true; }
  static std::uint64_t bytes() noexcept { return 0; }
  std::optional<period> cycle() const { return stated_period(rule_); }

  template <heap_type N>
  N operator[](const N& heap) const {
    return closed_form(rule_, heap);
  }

  /// Calls `visit(amount, parts)` in the order in which the rule lists them.
  template <heap_type N, class Visit>
    requires states_moves_to_value<Rule>
  bool for_each_move_to(const N& heap, const N& target, budget& /*meter*/, Visit visit) const {
    const auto list = [&](auto& take) { rule_.for_each_move_to(heap, target, take); };
    return receive_moves<!is_trusted<Rule>>(heap, list, visit);
  }

 protected:
  const Rule& rule() const noexcept { return rule_; }

 private:
  Rule rule_;
};

}  // namespace takeaway::detail
