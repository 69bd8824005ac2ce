// The theorems that turn a repeat in a Grundy sequence into a period for all heaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "takeaway/grundy/repeat.hpp"
#include "takeaway/grundy/value_store.hpp"
#include "takeaway/runtime/any_heap_rule.hpp"

namespace takeaway::detail {

/// The period of a rule that has a closed form.
TAKEAWAY_LAZY
std::optional<period> known_period(const any_heap_rule& rule) {
  return rule.visit([](const auto& form) -> std::optional<period> {
    if constexpr (requires { form.period(); }) return form.period();
    return std::nullopt;
  });
}

/// Whether `prove_period` can ever succeed.
TAKEAWAY_LAZY
bool has_period_theorem(const any_heap_rule& rule) noexcept {
  const auto* code = rule.as<octal>();
  return (code != nullptr && code->tail().empty()) || rule.as<subtraction>() != nullptr ||
         rule.as<all_but>() != nullptr;
}

TAKEAWAY_LAZY
std::optional<period> find_repeat(const value_store& values, std::size_t window,
                                  std::size_t longest) {
  return values.visit(
      [&](const auto* value) { return repeat_finder(value, values.size()).find(window, longest); });
}

/// A repeat in the differences of the values is a period with a saltus.
TAKEAWAY_LAZY
std::optional<period> find_rising_repeat(const value_store& values, std::size_t window,
                                         std::size_t longest) {
  struct differences {
    const value_store* values;
    std::uint64_t operator[](std::size_t i) const { return (*values)[i + 1] - (*values)[i]; }
  };
  if (values.size() < 2) return std::nullopt;
  auto found = repeat_finder(differences{&values}, values.size() - 1).find(window, longest);
  if (!found || values[found->start + found->length] < values[found->start]) return std::nullopt;
  found->saltus = values[found->start + found->length] - values[found->start];
  return found;
}

/// The least period, if these values prove it.
TAKEAWAY_LAZY
std::optional<period> prove_period(const any_heap_rule& rule, const value_store& values) {
  // The last max(S) values decide the next one.
  if (const auto* set = rule.as<subtraction>()) {
    return find_repeat(values, set->amounts().largest(), unlimited);
  }

  // Let a be the largest barred amount. Values first appear in rising order, and never again after
  // a more heaps. So the heaps more than a back offer exactly the values below some bound, and the
  // last 2a + 1 values decide both that bound and the next value, up to a constant added to all.
  if (const auto* set = rule.as<all_but>()) {
    return find_rising_repeat(values, 2 * set->barred().largest() + 1, unlimited);
  }

  // Guy and Smith. Let moves take at most k and leave at most t heaps, and let period p hold from
  // n0 >= 1 up to t(n0 + p) + k. In any option of a later heap the largest part is at least n0 + p,
  // and can lose or gain p. With unequal parts that could make the two equal; moving p from one
  // to the other mends it, and t = 4 leaves room for that.
  const auto* code = rule.as<octal>();
  if (code == nullptr || !code->tail().empty()) return std::nullopt;
  const std::size_t parts = (code->all_bits() & unequal_parts) != 0 ? 4 : code->most_parts();
  const std::size_t most_taken = std::max<std::size_t>(code->head().size() - 1, 1);
  if (values.size() < most_taken + 2 * parts) return std::nullopt;
  const std::size_t first_repeat = (values.size() - most_taken) / parts;  // n0 + p at the latest
  return find_repeat(values, values.size() - first_repeat, first_repeat - 1);
}

}  // namespace takeaway::detail
