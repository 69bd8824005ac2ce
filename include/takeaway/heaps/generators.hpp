// The generator of a rule's Grundy values, from the strongest fact that it states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "takeaway/base/mex.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/sequence/period_proof.hpp"
#include "takeaway/sequence/sequence.hpp"

namespace takeaway::detail {

// The front header of a rule that needs one of these includes it.
template <amount_source Amounts>
class subtraction_generator;
template <class Lazy>
class code_generator;

/// The definition: G(n) is the least value that no option of n has. It serves any rule on heaps, at
/// the cost of its moves, and proves a period from the bounds that the rule states.
template <heap_rule Rule>
class listing_generator final : public generator {
 public:
  explicit listing_generator(Rule rule) : rule_(std::move(rule)) {}

  bool has_period_theorem() const override { return bounds_of(rule_).has_value(); }

  std::optional<period> prove_period([[maybe_unused]] const value_store& values) const override {
    if constexpr (states_bounds<Rule>) {
      if (const auto bounds = bounds_of(rule_)) return prove_bounded_period(*bounds, values);
    }
    return std::nullopt;
  }

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    const auto note = [&](std::uint64_t /*amount*/, std::span<const std::uint64_t> parts) {
      std::uint64_t value = 0;
      for (const std::uint64_t part : parts) value ^= values[static_cast<std::size_t>(part)];
      options_.insert(static_cast<std::size_t>(value));
      return meter.charge(price::listed_move);
    };
    options_.take_mex();  // an error may have left a heap half done
    while (values.size() < size) {
      meter.report_heap(values.size());
      const bool solved = meter.charge(price::listed_heap) && make_room(values.ceiling(), meter) &&
                          list_moves(rule_, values.size(), note) &&
                          values.push_back(options_.take_mex(), meter);
      if (!solved) return false;
    }
    return true;
  }

 private:
  /// The options take up to two words for each value below the ceiling.
  bool make_room(std::uint64_t ceiling, budget& meter) {
    const std::uint64_t bytes = saturating_product(ceiling, 16);
    return bytes <= room_.bytes() || room_.add(bytes - room_.bytes(), meter);
  }

  Rule rule_;
  option_values options_;
  claim room_;
};

/// Writes out a closed form, for those who ask for the table all the same.
template <states_closed_form Rule>
class formula_generator final : public generator {
 public:
  explicit formula_generator(Rule rule) : rule_(std::move(rule)) {}

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    while (values.size() < size && meter.charge(price::table_entry)) {
      if (!values.push_back(closed_form(rule_, std::uint64_t{values.size()}), meter)) return false;
    }
    return values.size() == size;
  }

 private:
  Rule rule_;
};

template <heap_rule Rule>
std::unique_ptr<generator> make_generator(const Rule& rule) {
  using made = std::unique_ptr<generator>;
  if constexpr (states_closed_form<Rule>) {
    return made(new formula_generator<Rule>(rule));
  } else if constexpr (states_amounts<Rule>) {
    return made(new subtraction_generator<amounts_of<Rule>>(rule.amounts()));
  } else if constexpr (states_code<Rule>) {
    return made(new code_generator<deferred<void, Rule>>(rule.code()));
  } else {
    return made(new listing_generator<Rule>(rule));
  }
}

}  // namespace takeaway::detail
