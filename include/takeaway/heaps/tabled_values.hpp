// The values of single heaps from a table, unless the rule turns out to have a closed form. The
// table's generator comes from the strongest fact that the rule states.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/heaps/single_heaps.hpp"
#include "takeaway/sequence/sequence.hpp"

namespace takeaway::detail {

// The front header of a rule that needs one of these includes it.
template <amount_source Amounts>
class subtraction_generator;
template <class Lazy>
class code_generator;
template <heap_rule Rule>
class listing_generator;
struct user_rule;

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
  } else if constexpr (std::same_as<Rule, user_rule>) {
    return rule.make_generator();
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
  const std::uint8_t* small_values() const noexcept { return small_.data(); }
  std::uint64_t small_count() const noexcept { return small_count_; }

  std::optional<period> cycle() const { return formula_ ? formula_->cycle() : table_.cycle; }

  template <heap_type N>
  N operator[](const N& heap) const {
    if (heap < small_count_) [[likely]]
      return small_[static_cast<std::size_t>(heap)];
    return formula_ ? by_formula(heap) : table_[heap];
  }

  template <heap_type N>
  std::optional<bool> stated_moves(const N& heap, const N& target, budget& meter,
                                   parts_visitor<N> visit) const {
    return formula_ ? formula_->stated_moves(heap, target, meter, visit) : std::nullopt;
  }

 private:
  template <heap_type N>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the caller's heap stays in its register
  TAKEAWAY_NOINLINE N by_formula(N heap) const {
    return (*formula_)[heap];
  }

  template <class Rule>
  static std::optional<formula_values<Formula>> formula_of([[maybe_unused]] const Rule& rule) {
    if constexpr (holds_heap_rule<Rule>) {
      if (rule.visit([]<class Form>(const Form&) { return states_closed_form<Form>; }))
        return formula_values<Formula>(rule);
    } else if constexpr (std::same_as<Formula, lasker>) {
      if (rule.code() == Formula::code()) return formula_values(Formula{});
    } else if constexpr (has_listed_amounts<Rule>) {
      constexpr bool is_set = std::same_as<amounts_of<Rule>, amount_set>;
      std::conditional_t<is_set, const amount_set&, amount_set> set(rule.amounts());
      if (set.runs().size() == 1 && !set.is_endless())
        return formula_values(Formula(set.runs()[0].least, set.largest()));
    }
    return std::nullopt;
  }

  std::optional<formula_values<Formula>> formula_;
  table_values table_;
  std::uint64_t small_count_ = 0;
  std::array<std::uint8_t, 256> small_{};
};

}  // namespace takeaway::detail
