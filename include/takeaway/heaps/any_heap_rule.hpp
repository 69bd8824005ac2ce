// Rules on heaps that are chosen at run time, and their sums.
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/one_of.hpp"
#include "takeaway/game/slips.hpp"
#include "takeaway/heaps/fact_check.hpp"
#include "takeaway/heaps/infinite_subtraction.hpp"
#include "takeaway/heaps/nim.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/subtraction.hpp"

namespace takeaway {
namespace detail {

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

}  // namespace detail

/// Any rule on heaps, in its simplest form: "0.333" and {1, 2, 3} both become take 1..3, and so
/// get its closed form. A user's rule that states its set or its code becomes that game too.
class any_heap_rule {
  using built_ins = decltype(detail::built_in_heap_rules);
  using form = built_ins::types::into<detail::one_of, detail::user_rule, detail::solved_user_rule>;

 public:
  using chosen_at_run_time = void;

  template <heap_rule Rule>
  TAKEAWAY_ENTRY any_heap_rule(const Rule& rule) : form_(simplest(rule)) {
    if constexpr (states_name<Rule> && !is_named_by_form<Rule>)
      own_name_ = decltype(own_name_)::make(rule.name());
    if constexpr (detail::has_doubtful_facts<Rule>)
      first_check_ = decltype(first_check_)::make<detail::rule_check<Rule>>(rule);
  }

  template <detail::text_type Text>
  any_heap_rule(const Text& /*text*/) : any_heap_rule(nim{}) {
    detail::reject_rule<Text>();
  }

  // Each of these is much code to inline.
  TAKEAWAY_NOINLINE any_heap_rule(const any_heap_rule&) = default;
  TAKEAWAY_NOINLINE any_heap_rule(any_heap_rule&&) noexcept = default;
  TAKEAWAY_NOINLINE any_heap_rule& operator=(any_heap_rule&&) noexcept = default;
  TAKEAWAY_NOINLINE any_heap_rule& operator=(const any_heap_rule&) = default;
  TAKEAWAY_NOINLINE ~any_heap_rule() = default;

  /// The rule in the notation of `parse_rule`, or a user's rule's own name, if it has one.
  TAKEAWAY_LAZY
  std::string name() const {
    if (own_name_) return *own_name_;
    return visit([](const auto& rule) -> std::string { return rule.name(); });
  }

  template <class Visit>
  auto visit(Visit&& with_rule) const -> std::invoke_result_t<Visit, const nim&> {
    return form_.visit(with_rule);
  }

  /// The rule, if this is its simplest form. Otherwise null.
  template <class Rule>
  const Rule* as() const noexcept {
    return form_.template get_if<Rule>();
  }

  static bool is_on_heaps() noexcept { return true; }
  const any_heap_rule& single_rule() const noexcept { return *this; }

 private:
  friend class detail::fact_checks;

  /// Whether it is a built-in rule, or is derived from one and keeps its moves.
  template <class Rule>
  static constexpr bool is_built_in =
      !detail::has_other_moves<Rule> && requires(const Rule* rule) { built_ins::base_of(rule); };

  /// The name that a built-in rule has follows its simplest form.
  template <class Rule>
  static constexpr bool is_named_by_form = is_built_in<Rule> && requires {
    requires detail::is_same_member<&Rule::name, &Rule::trusted_rule::name>;
  };

  template <class Rule>
  static form simplest(const Rule& rule) {
    constexpr bool has_set = states_amounts<Rule> && requires { rule.amounts().runs(); };
    // Turning a user's rule into its set or its code drops its closed form. Where that has a
    // period, a table finds it again. Where it has none, huge heaps would lose their answers.
    constexpr bool needs_own_values =
        states_closed_form<Rule> && !states_period<Rule> && !is_built_in<Rule>;
    // The other built-in rules are sets or codes, which may have a simpler form.
    constexpr bool is_kept_whole = is_built_in<Rule> && !has_set && !std::derived_from<Rule, octal>;
    if constexpr (!needs_own_values && requires { infinite_subtraction(rule.amounts()); }) {
      return held(infinite_subtraction(rule.amounts()));
    } else if constexpr (needs_own_values || !(is_kept_whole || has_set || states_code<Rule>)) {
      using erased =
          std::conditional_t<states_closed_form<Rule>, detail::solved_user_rule, detail::user_rule>;
      return held(erased(rule));
    } else if constexpr (is_kept_whole) {
      return held<decltype(built_ins::base_of(&rule))>(rule);
    } else if constexpr (has_set) {
      return simplest_set(rule.amounts());
    } else {
      return simplest_code(rule.code());
    }
  }

  template <class Form>
  static form held(Form rule) {
    return form(std::in_place_type<Form>, std::move(rule));
  }

  TAKEAWAY_LAZY
  TAKEAWAY_COLD static form simplest_set(const amount_set& set) {
    const amount_run* only = set.runs().size() == 1 ? set.runs().data() : nullptr;
    if (!set.is_endless()) {
      return only != nullptr ? held(take_range(only->least, only->most))
                             : held(subtraction(set.runs()));
    }
    return only != nullptr && only->least == 1 ? held(nim{})
                                               : held(all_but(set.complement().runs()));
  }

  TAKEAWAY_LAZY
  TAKEAWAY_COLD static form simplest_code(const octal_code& code) {
    if (code == lasker::code()) return held(lasker{});
    const std::optional<amount_set> set = detail::amounts_in(code);
    return set ? simplest_set(*set) : held(octal(code));
  }

  form form_;
  detail::shared<const detail::fact_check> first_check_;  // each game goes on from a copy
  detail::shared<const std::string> own_name_;
};

namespace detail {

[[noreturn]] TAKEAWAY_COLD inline void reject_as_single_rule(const std::string& name) {
  raise(input_error(
      joined({"this needs one rule on single heaps, which ", in_quotes(name), " is not"})));
}

template <class Rule>
std::string name_of_sum(const std::vector<Rule>& terms) {
  std::string text = terms[0].name();
  for (std::size_t i = 1; i < terms.size(); ++i) text += " + " + terms[i].name();
  return text;
}

}  // namespace detail

/// Several games played side by side. A position has one list of heaps for each rule, such as
/// {{9}, {10, 4}}, and a move's `heap` counts through all the lists.
class sum {
 public:
  using chosen_at_run_time = void;
  TAKEAWAY_LAZY
  sum(std::initializer_list<any_heap_rule> terms) : sum(std::vector(terms)) {}

  TAKEAWAY_LAZY
  explicit sum(std::vector<any_heap_rule> terms) : terms_(std::move(terms)) {
    if (terms_.empty()) detail::raise(input_error("a sum needs at least one rule"));
  }

  const std::vector<any_heap_rule>& terms() const noexcept { return terms_; }

  TAKEAWAY_LAZY
  std::string name() const {
    return detail::name_of_sum(terms_);
  }

  static bool is_on_heaps() noexcept { return true; }

  /// Raises `input_error` if there are several.
  TAKEAWAY_LAZY
  const any_heap_rule& single_rule() const {
    if (terms_.size() != 1) detail::reject_as_single_rule(name());
    return terms_[0];
  }

 private:
  std::vector<any_heap_rule> terms_;
};

}  // namespace takeaway
