#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "takeaway/base/shared_choice.hpp"
#include "takeaway/heaps/checked_moves.hpp"
#include "takeaway/heaps/user_rule.hpp"
#include "takeaway/text/rule_list.hpp"

namespace takeaway {
namespace detail {

using all_heap_forms = built_in_heap_rules::into<type_set, user_rule, solved_user_rule>;

template <bool MayBeMisere, bool OnLists>
struct any_heaps_engine;

/// Whether `Rule` is `BuiltIn`, or is derived from it and keeps its moves.
template <class Rule, class BuiltIn>
concept has_moves_of = std::derived_from<Rule, BuiltIn> && !has_other_moves<Rule>;

/// The built-in rule whose moves `Rule` has, as a set of one type or none.
template <class Rule, class... BuiltIns>
auto built_in_base(type_set<BuiltIns...>)
    -> type_set_of<std::conditional_t<has_moves_of<Rule, BuiltIns>, BuiltIns, void>...>;

}  // namespace detail

/// Any rule on heaps, in its simplest form: "0.333" and {1, 2, 3} both become take 1..3, and so
/// get its closed form. A user's rule that states its set or its code becomes that game too.
class any_heap_rule {
  using form = detail::all_heap_forms::into<detail::shared_choice>;

 public:
  using chosen_at_run_time = void;
  template <bool MayBeMisere>
  using engine = detail::any_heaps_engine<MayBeMisere, false>;

  template <heap_rule Rule>
  any_heap_rule(const Rule& rule) : form_(simplest(rule)) {
    if constexpr (states_name<Rule> && !is_named_by_form<Rule>) own_name_ = rule.name();
  }

  /// The rule in the notation of `parse_rule`, or a user's rule's own name, if it has one.
  TAKEAWAY_LAZY
  std::string name() const {
    if (own_name_) return *own_name_;
    return visit([](const auto& rule) -> std::string { return rule.name(); });
  }

  template <class Visit>
  auto visit(Visit&& with_rule) const -> std::invoke_result_t<Visit, const nim&> {
    return form_.visit(std::forward<Visit>(with_rule));
  }

  /// The rule, if this is its simplest form. Otherwise null.
  template <class Rule>
  const Rule* as() const noexcept {
    return form_.template get_if<Rule>();
  }

  static bool is_on_heaps() noexcept { return true; }
  const any_heap_rule& single_rule() const noexcept { return *this; }

 private:
  template <class Rule>
  using base_of = decltype(detail::built_in_base<Rule>(detail::built_in_heap_rules{}));

  template <class Rule>
  static constexpr bool is_built_in = !std::same_as<base_of<Rule>, detail::type_set<>>;

  /// The name that a built-in rule has follows its simplest form.
  template <class Rule>
  static constexpr bool is_named_by_form = is_built_in<Rule> && detail::inherits_name<Rule>;

  template <class Rule>
  static form simplest(const Rule& rule) {
    constexpr bool has_set = states_amounts<Rule> && requires { rule.amounts().runs(); };
    // Turning a user's rule into its set or its code drops its closed form. Where that has a
    // period, a table finds it again. Where it has none, huge heaps would lose their answers.
    constexpr bool needs_own_values =
        states_closed_form<Rule> && !states_period<Rule> && !is_built_in<Rule>;
    // The other built-in rules are sets or codes, which may have a simpler form.
    constexpr bool is_kept_whole =
        is_built_in<Rule> && !has_set && !detail::has_moves_of<Rule, octal>;
    if constexpr (needs_own_values || !(is_kept_whole || has_set || states_code<Rule>)) {
      return form(
          std::in_place,
          std::conditional_t<states_closed_form<Rule>, detail::solved_user_rule, detail::user_rule>(
              rule));
    } else {
      if constexpr (!is_trusted<Rule>) detail::check_all_facts(rule);
      if constexpr (is_kept_whole) {
        return form(std::in_place, typename base_of<Rule>::template into<detail::only_type>(rule));
      } else if constexpr (has_set) {
        return simplest_set(rule.amounts());
      } else {
        return simplest_code(rule.code());
      }
    }
  }

  TAKEAWAY_LAZY
  static form simplest_set(const amount_set& set) {
    const amount_run* only = set.runs().size() == 1 ? set.runs().data() : nullptr;
    if (!set.is_endless()) {
      return only != nullptr ? form(std::in_place, take_range(only->least, only->most))
                             : form(std::in_place, subtraction(set.runs()));
    }
    return only != nullptr && only->least == 1
               ? form(std::in_place, nim{})
               : form(std::in_place, all_but(set.complement().runs()));
  }

  TAKEAWAY_LAZY
  static form simplest_code(const octal_code& code) {
    if (code == lasker::code()) return form(std::in_place, lasker{});
    const std::optional<amount_set> set = detail::amounts_in(code);
    return set ? simplest_set(*set) : form(std::in_place, octal(code));
  }

  form form_;
  std::optional<std::string> own_name_;
};

}  // namespace takeaway
