#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/core/read_facts.hpp"
#include "takeaway/grundy/sequence.hpp"

namespace takeaway::detail {

/// Writes out a closed form, for those who ask for the table all the same.
template <states_closed_form Rule>
class formula_generator {
 public:
  explicit formula_generator(Rule rule) : rule_(std::move(rule)) {}

  static bool has_period_theorem() noexcept { return false; }
  static std::optional<period> prove_period(const value_store& /*values*/) { return {}; }
  static std::uint64_t bytes() noexcept { return 0; }

  bool extend(value_store& values, std::size_t size, budget& meter) const {
    while (values.size() < size && meter.charge(price::table_entry)) {
      if (!values.push_back(closed_form(rule_, std::uint64_t{values.size()}), meter)) return false;
    }
    return values.size() == size;
  }

 private:
  Rule rule_;
};

}  // namespace takeaway::detail
