#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "takeaway/rules/all_but.hpp"
#include "takeaway/rules/infinite_subtraction.hpp"
#include "takeaway/rules/lasker.hpp"
#include "takeaway/rules/nim.hpp"
#include "takeaway/rules/octal.hpp"
#include "takeaway/rules/subtraction.hpp"
#include "takeaway/rules/take_range.hpp"
#include "takeaway/runtime/user_rule.hpp"

namespace takeaway {

/// Any rule on heaps, in its simplest form: "0.333" and {1, 2, 3} both become take 1..3, and so
/// get its closed form.
class any_heap_rule {
  using form = std::variant<nim, take_range, lasker, subtraction, all_but, infinite_subtraction,
                            octal, detail::user_rule<>>;

 public:
  template <heap_rule Rule>
  any_heap_rule(const Rule& rule) : form_(simplest(rule)) {}

  /// The rule in the notation of `parse_rule`, or a user's rule's own name, if it has one.
  TAKEAWAY_LAZY
  std::string name() const {
    return visit([](const auto& rule) -> std::string { return rule.name(); });
  }

  template <class Visit>
  auto visit(Visit&& with_rule) const -> std::invoke_result_t<Visit, const nim&> {
    return std::visit(std::forward<Visit>(with_rule), form_);
  }

  /// The rule, if this is its simplest form. Otherwise null.
  template <class Rule>
  const Rule* as() const noexcept {
    return std::get_if<Rule>(&form_);
  }

 private:
  /// A class derived from a built-in rule is that rule, unless it lists moves of its own.
  template <class Rule, class BuiltIn>
  static constexpr bool is = requires {
    {
      &Rule::template for_each_move<move_sink>
    } -> std::same_as<void (detail::lists_moves<BuiltIn>::*)(std::size_t, move_sink) const>;
  };

  template <class Rule>
  static form simplest(const Rule& rule) {
    if constexpr (is<Rule, octal>) {
      return simplest_code(rule);
    } else if constexpr (is<Rule, subtraction>) {
      if (rule.amounts().runs().size() == 1) return rule.amounts().runs()[0];
      return static_cast<const subtraction&>(rule);
    } else if constexpr (is<Rule, all_but>) {
      if (rule.barred().runs().empty()) return nim{};
      return static_cast<const all_but&>(rule);
    } else if constexpr (is<Rule, nim> || is<Rule, take_range> || is<Rule, lasker> ||
                         is<Rule, infinite_subtraction>) {
      return rule;
    } else {
      return detail::user_rule<>(rule);
    }
  }

  TAKEAWAY_LAZY
  static form simplest_code(const octal& code) {
    const bool endless = code.tail().size() == 1 && code.tail()[0] == detail::plain_take;
    if (endless && code.head().size() == 1 && code.head()[0] == detail::leaves_two) return lasker{};
    if (code.all_bits() != detail::plain_take || (!endless && !code.tail().empty())) return code;
    std::vector<std::size_t> allowed;
    std::vector<std::size_t> barred;
    for (std::size_t amount = 1; amount < code.head().size(); ++amount) {
      const unsigned digit = code.head()[amount];
      if (digit != 0 && digit != detail::plain_take) return code;
      (digit == 0 ? barred : allowed).push_back(amount);
    }
    return endless ? simplest(all_but(barred)) : simplest(subtraction(allowed));
  }

  form form_;
};

namespace detail {

/// Whether every move takes an amount from a fixed set and leaves the rest whole.
TAKEAWAY_LAZY
bool is_subtraction_game(const any_heap_rule& rule) noexcept {
  return rule.as<octal>() == nullptr && rule.as<lasker>() == nullptr &&
         rule.as<user_rule<>>() == nullptr;
}

/// Calls `receive(amount, parts)` for each move of a heap, in any order.
TAKEAWAY_LAZY
void send_moves(const any_heap_rule& rule, std::uint64_t heap, const move_sink::receiver& receive) {
  rule.visit([&]<class Rule>(const Rule& chosen) {
    if constexpr (coded_rule<Rule>) {
      for_each_coded_move(chosen, heap, [&](std::uint64_t amount, auto parts) {
        receive(amount, {parts.begin(), parts.size()});
        return true;
      });
    } else {
      chosen.send_moves(heap, receive);
    }
  });
}

}  // namespace detail
}  // namespace takeaway
