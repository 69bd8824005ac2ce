// The forms in which a rule on heaps is held at run time: each built-in rule, and a user's rule
// with its type erased.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "takeaway/base/one_of.hpp"
#include "takeaway/heaps/infinite_subtraction.hpp"
#include "takeaway/heaps/nim.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/heaps/subtraction.hpp"

namespace takeaway::detail {

/// A rule with no parameter is read by this name. For the others it is an example, which
/// notation.hpp knows how to read.
template <class Rule>
struct written {
  std::string_view name;

  static Rule base_of(const Rule* derived);  // only for its type
};

template <class... Rules>
struct rule_list : written<Rules>... {
  using types = type_list<Rules...>;
  using written<Rules>::base_of...;

  constexpr rule_list(written<Rules>... lines) : written<Rules>(lines)... {}

  /// Calls `visit(written<Rule>)` for each.
  template <class Visit>
  constexpr void for_each(Visit visit) const {
    (visit(static_cast<const written<Rules>&>(*this)), ...);
  }
};

inline constexpr rule_list built_in_heap_rules{
    written<nim>{"nim"},
    written<take_range>{"upto:3"},
    written<subtraction>{"sub:1,3,4"},
    written<all_but>{"allbut:2,3,7"},
    written<infinite_subtraction>{"sub:squares"},
    written<octal>{"0.77"},
    written<lasker>{"lasker"},
};

/// It keeps the rule's facts, for heaps of up to 64 bits. Copies share the rule.
struct user_rule {
  using parts_view = std::span<const std::uint64_t>;

  std::optional<move_bounds> stated_bounds;
  std::function<void(std::uint64_t, move_sink)> for_each_move;
  std::function<std::optional<bool>(std::uint64_t, std::uint64_t, parts_view)> is_legal;

  template <heap_rule Rule>
  explicit user_rule(const std::shared_ptr<Rule>& rule) : stated_bounds(bounds_of(*rule)) {
    for_each_move = [rule](std::uint64_t heap, move_sink take) {
      list_moves(*rule, heap, [&](std::uint64_t amount, parts_view parts) {
        take.send(amount, parts);  // it is checked already
        return take.wants_more();
      });
    };
    is_legal = [=]([[maybe_unused]] auto... move) -> std::optional<bool> {
      if constexpr (states_legality<Rule>) return rule->is_legal(move...);
      return std::nullopt;
    };
  }

  static std::string name() { return {}; }
  std::optional<move_bounds> bounds() const { return stated_bounds; }
};

/// One that states a closed form.
struct solved_user_rule : user_rule {
  std::function<std::uint64_t(std::uint64_t)> grundy;
  std::function<void(std::uint64_t, std::uint64_t, move_sink)> for_each_move_to;

  template <heap_rule Rule>
  explicit solved_user_rule(const std::shared_ptr<Rule>& rule) : user_rule(rule) {
    grundy = [rule](std::uint64_t heap) { return closed_form(*rule, heap); };
    for_each_move_to = [=, all = for_each_move](std::uint64_t heap,
                                                [[maybe_unused]] std::uint64_t value,
                                                move_sink take) {
      if constexpr (states_moves_to_value<Rule>)
        return void(rule->for_each_move_to(heap, value, take));
      all(heap, take);  // those to other values are passed over
    };
  }
};

}  // namespace takeaway::detail
