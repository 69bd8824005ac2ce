// Strategies chosen at run time.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "takeaway/strategy/nim_bas.hpp"
#include "takeaway/strategy/opponents.hpp"
#include "takeaway/text/parse_number.hpp"

namespace takeaway {

/// Any of the built-in strategies. Programs use it through the alias `any_strategy`.
TAKEAWAY_LAZY
class basic_any_strategy : public detail::strategy_call<basic_any_strategy<Lazy>> {
  using form = std::variant<detail::deferred<optimal, Lazy>, random, nim_bas, skill, lookahead,
                            generous, varied, within>;

 public:
  template <class Strategy>
    requires(!std::same_as<Strategy, basic_any_strategy> && std::constructible_from<form, Strategy>)
  basic_any_strategy(const Strategy& strategy) : form_(strategy) {}

  template <class Game, class Position, class Source>
  choice<Game, Position> choose(const detail::turn<Game, Position, Source>& turn) {
    const auto move_of = [&]<class Strategy>(Strategy& strategy) -> choice<Game, Position> {
      if constexpr (!std::same_as<Strategy, nim_bas> || nim_bas::may_play<Game, Position>)
        return strategy.choose(turn);
      detail::reject("nim-bas plays only upto:P and nim");
    };
    return std::visit(move_of, form_);
  }

  /// The text from which `parse_strategy` makes an equal strategy, with the state that it has now.
  std::string name() const {
    return std::visit([](const auto& strategy) { return strategy.name(); }, form_);
  }

  template <class Strategy>
  bool is() const noexcept {
    return std::holds_alternative<Strategy>(form_);
  }

  friend bool operator==(const basic_any_strategy&, const basic_any_strategy&) = default;

 private:
  form form_;
};

using any_strategy = basic_any_strategy<>;

namespace detail {

/// "0.7", ".7", "1" or "70%". The C library's readers depend on the locale.
TAKEAWAY_LAZY
double parse_probability(std::string_view text) {
  const bool is_percent = text.ends_with('%');
  const std::string_view number = trimmed(text.substr(0, text.size() - (is_percent ? 1 : 0)));
  const std::size_t point = number.find('.');
  const std::string digits = without(".", number);
  double figures = 0;
  double scale = is_percent ? 100 : 1;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    figures = 10 * figures + (digits[i] - '0');
    if (i >= point) scale *= 10;
  }
  if (digits.empty() || leading_digits(digits) != digits.size() || number.rfind('.') != point ||
      number.size() >= 100 || figures > scale)
    reject("the skill {:?} is not a number from 0 to 1", {text});
  return figures / scale;
}

}  // namespace detail

/// "optimal", "varied", "random", "nim-bas", "easy", "medium", "hard", "skill:0.7", "lookahead:4",
/// "generous:1" or "within:4e6". Raises `input_error` with the cause and, for a mistyped name, a
/// suggestion.
TAKEAWAY_LAZY
TAKEAWAY_ENTRY basic_any_strategy<Lazy> parse_strategy(std::string_view text) {
  const std::size_t colon = (std::min)(text.find(':'), text.size());
  const std::string name = bare_name(text.substr(0, colon));
  const std::string_view argument = trimmed(text.substr((std::min)(colon + 1, text.size())));
  const auto count = [&](const char* what) { return parse_number(argument, what); };
  if (name == "skill") return skill(detail::parse_probability(argument));
  if (name == "lookahead") return lookahead(count("the depth of lookahead"));
  if (name == "generous") return generous(count("the number of gifts"));
  if (name == "within") return within(count("the number of steps"));
  const std::array<basic_any_strategy<Lazy>, 7> plain{optimal{}, varied{}, random{}, nim_bas{},
                                                      easy,      medium,   hard};
  const std::vector<std::string_view> names = pieces(
      "optimal varied random nim-bas easy medium hard skill:0.7 lookahead:4 generous:1 within:4e6",
      " ");
  for (std::size_t i = 0; i < plain.size() && argument.empty(); ++i) {
    if (bare_name(names[i]) == (name == "nim.bas" ? "nimbas" : name)) return plain[i];
  }
  detail::reject("unknown strategy {:?}{}", {text, suggestion(name, names)});
}

}  // namespace takeaway
