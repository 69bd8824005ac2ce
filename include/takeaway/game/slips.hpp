// The usual slips in a program's types, each told in one sentence as the compiler's first error.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>

namespace takeaway::detail {

template <class Given>
concept text_type = std::is_convertible_v<const Given&, std::string_view>;

/// A `std::optional`, or a `result`.
template <class Given>
concept may_be_empty =
    requires(const Given& given) { static_cast<bool>(given), given.operator->(); };

/// Beside these, a member of a rule is ambiguous whatever its signature, and so gives itself away.
struct rule_members {
  int for_each_move, apply, for_each_option, for_each_turn;
  void operator()();
};
template <class Rule>
struct beside_members : rule_members {};
template <class Rule>
  requires(std::is_class_v<Rule> && !std::is_final_v<Rule>)
struct beside_members<Rule> : rule_members, Rule {};

/// Says why a type is no rule, by what it seems meant to be.
template <class Rule>
constexpr bool reject_rule() {
  using both = beside_members<Rule>;
  [[maybe_unused]] constexpr bool never = sizeof(Rule) == 0;
  if constexpr (text_type<Rule>) {
    static_assert(never, "takeaway: a string is not a rule, so write takeaway::parse_rule(text)");
  } else if constexpr (may_be_empty<Rule>) {
    static_assert(never, "takeaway: this may hold no rule, so test it and pass *rule");
  } else if constexpr (!requires { &both::for_each_option; }) {
    static_assert(never,
                  "takeaway: a rule on states needs a type `state`, the member `void "
                  "for_each_option(state at, auto visit) const`, and takeaway/state_rule.hpp");
  } else if constexpr (!requires { &both::for_each_turn; }) {
    static_assert(never,
                  "takeaway: a rule on coins needs the member `void for_each_turn(std::uint64_t "
                  "head, auto turn) const`, and takeaway/coin_turning.hpp");
  } else if constexpr (!requires { &both::apply; }) {
    static_assert(never,
                  "takeaway: a rule on a whole position needs the const members `bool "
                  "for_each_move(heaps, visit)` and `void apply(heaps, move)`, and "
                  "takeaway/position_rules.hpp");
  } else if constexpr (!requires { &both::for_each_move; }) {
    static_assert(never,
                  "takeaway: a rule on heaps needs the member `void for_each_move(std::size_t "
                  "heap, auto take) const`, and takeaway/heap_rule.hpp");
  } else if constexpr (!requires { &both::operator(); }) {
    static_assert(never,
                  "takeaway: a lambda for a rule must take (std::size_t heap, auto take), must not "
                  "be mutable, and needs takeaway/heap_rule.hpp");
  } else {
    static_assert(never,
                  "takeaway: a game needs a rule, such as takeaway::nim{}, or a type with a const "
                  "for_each_move(heap, take) or for_each_option(state, visit)");
  }
  return true;
}

/// Whether `View` can read a `Move`. If not, it says why.
template <class View, class Move>
constexpr bool check_move() {
  constexpr bool is_wrapped = may_be_empty<Move> && !std::convertible_to<Move, typename View::move>;
  constexpr bool passes = !is_wrapped && requires(const Move& move, std::string fault) {
    View::read_move(move, fault);
  };
  static_assert(!is_wrapped, "takeaway: this may hold no move, so test it and pass *move");
  static_assert(is_wrapped || passes, "takeaway: a move must be of the type that moves() lists");
  return passes;
}

}  // namespace takeaway::detail
