// The values of single heaps from a table, unless the rule turns out to have a closed form. The
// table's generator comes from the strongest fact that the rule states.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/base/owned.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/heaps/single_heaps.hpp"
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
  bool must_repeat() const override {
    const std::optional<move_bounds> bounds = bounds_of(rule_);
    return bounds && bounds->most_parts <= 1;
  }

  std::optional<period> prove_period([[maybe_unused]] const value_store& values,
                                     budget&) const override {
    if constexpr (states_bounds<Rule>) {
      if (const auto bounds = bounds_of(rule_)) return prove_bounded_period(*bounds, values);
    }
    return std::nullopt;
  }

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    const auto note = [&](std::uint64_t /*amount*/, std::span<const std::uint64_t> parts) {
      std::uint64_t value = 0;
      for (const std::uint64_t part : parts) value ^= values[static_cast<std::size_t>(part)];
      if (value >= listed_in_.size() && !listed_in_.resize(2 * value + 2, meter)) return false;
      listed_in_[static_cast<std::size_t>(value)] = listing_;
      return meter.charge(price::listed_move);
    };
    const auto is_option = [&](std::size_t value) {
      return value < listed_in_.size() && listed_in_[value] == listing_;
    };
    while (values.size() < size) {
      meter.report_heap(values.size());
      ++listing_;
      const bool solved = meter.charge(price::listed_heap) &&
                          list_moves(rule_, values.size(), note) &&
                          values.push_back(mex(is_option), meter);
      if (!solved) return false;
    }
    return true;
  }

 private:
  Rule rule_;
  // For each value, the last listing that had an option with it, so that nothing need be cleared.
  counted_array<std::uint64_t> listed_in_;
  std::uint64_t listing_ = 0;
};

/// None for a closed form, which needs no table.
template <heap_rule Rule>
owned<generator> make_generator(const Rule& rule) {
  using made = owned<generator>;
  if constexpr (states_closed_form<Rule>) {
    return {};
  } else if constexpr (states_amounts<Rule>) {
    return made::make<subtraction_generator<amounts_of<Rule>>>(rule.amounts());
  } else if constexpr (states_code<Rule>) {
    return made::make<code_generator<deferred<void, Rule>>>(rule.code());
  } else {
    return made::make<listing_generator<Rule>>(rule);
  }
}

/// Stands for the closed form of a rule that can have none.
struct no_formula {
  void for_each_move(std::size_t /*heap*/, auto /*take*/) const {}
};

/// `Formula` is the rule with a closed form that this one may be.
template <class Formula>
class tabled_values {
 public:
  template <class Rule>
  explicit tabled_values(const Rule& rule)
      : formula_(formula_of(rule)),
        table_(visit_heap_rule(rule, [](const auto& form) { return make_generator(form); })) {}

  bool cover(std::uint64_t heap, budget& meter) {
    if (covers(heap)) return true;
    const bool is_covered = table_.cover(heap, meter);
    for (; small_count_ < small_.size() && table_.covers(small_count_); ++small_count_) {
      const std::uint64_t value = table_[small_count_];
      if (value > UINT8_MAX) break;
      small_[static_cast<std::size_t>(small_count_)] = static_cast<std::uint8_t>(value);
    }
    return is_covered;
  }

  bool covers(std::uint64_t heap) const noexcept {
    return heap < small_count_ || formula_ || table_.covers(heap);
  }

  /// The values of the first heaps, which most questions are about, with no period to work through.
  std::span<const std::uint8_t> small_values() const noexcept {
    return {small_.data(), static_cast<std::size_t>(small_count_)};
  }

  std::optional<period> cycle() const { return formula_ ? formula_->cycle() : table_.cycle(); }

  template <heap_type N>
  N operator[](const N& heap) const {
    if (heap < small_count_) return small_[static_cast<std::size_t>(heap)];
    return formula_ ? (*formula_)[heap] : table_[heap];
  }

  template <heap_type N>
  std::optional<bool> for_each_move_to(const N& heap, const N& target, budget& meter,
                                       parts_visitor<N> visit) const {
    return formula_ ? formula_->for_each_move_to(heap, target, meter, visit) : std::nullopt;
  }

 private:
  template <class Rule>
  static std::optional<Formula> formula_of([[maybe_unused]] const Rule& rule) {
    if constexpr (holds_heap_rule<Rule>) {
      if (rule.visit([]<class Form>(const Form&) { return states_closed_form<Form>; })) return rule;
    } else if constexpr (std::same_as<Formula, lasker>) {
      if (rule.code() == Formula::code()) return Formula{};
    } else if constexpr (has_listed_amounts<Rule>) {
      const auto& set = amount_set(rule.amounts());
      if (set.runs().size() == 1 && !set.is_endless())
        return Formula(set.runs()[0].least, set.largest());
    }
    return std::nullopt;
  }

  std::optional<formula_values<Formula>> formula_;
  table_values table_;
  std::uint64_t small_count_ = 0;
  std::array<std::uint8_t, 1024> small_{};
};

}  // namespace takeaway::detail
