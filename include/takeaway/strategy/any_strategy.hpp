// Strategies chosen at run time.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "takeaway/strategy/lookahead.hpp"
#include "takeaway/strategy/nim_bas.hpp"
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

  template <class Game, class Position>
  choice<Game, Position> choose(const Game& played, const Position& at, auto& source) {
    return std::visit(
        [&]<class Strategy>(Strategy& strategy) -> choice<Game, Position> {
          if constexpr (!std::same_as<Strategy, nim_bas> || nim_bas::may_play<Game, Position>) {
            return strategy.choose(played, at, source);
          } else {
            detail::raise(input_error("nim-bas plays only upto:P and nim"));
          }
        },
        form_);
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
  std::string_view rest = text;
  double scale = rest.ends_with('%') ? 100 : 1;
  if (rest.ends_with('%')) rest = trimmed(rest.substr(0, rest.size() - 1));
  const std::size_t point = rest.find('.');
  double figures = 0;
  bool good = rest.size() > (point == std::string_view::npos ? 0U : 1U) && rest.size() < 100;
  for (std::size_t i = 0; i < rest.size() && good; ++i) {
    if (i == point) continue;
    good = is_digit(rest[i]);
    figures = 10 * figures + (rest[i] - '0');
    if (i > point) scale *= 10;
  }
  if (!good || figures > scale) {
    raise(input_error("the skill " + in_quotes(text) + " is not a number from 0 to 1"));
  }
  return figures / scale;
}

}  // namespace detail

/// "optimal", "varied", "random", "nim-bas", "easy", "medium", "hard", "skill:0.7", "lookahead:4",
/// "generous:1" or "within:4e6". Raises `input_error` with the cause and, for a mistyped name, a
/// suggestion.
TAKEAWAY_LAZY
basic_any_strategy<Lazy> parse_strategy(std::string_view text) {
  const std::size_t colon = (std::min)(text.find(':'), text.size());
  const std::string name = bare_name(text.substr(0, colon));
  const std::string_view argument = trimmed(text.substr((std::min)(colon + 1, text.size())));
  if (name == "skill") return skill(detail::parse_probability(argument));
  if (name == "lookahead") {
    return lookahead(parse_number<std::size_t>(argument, "the depth of lookahead"));
  }
  if (name == "generous") {
    return generous(parse_number<std::size_t>(argument, "the number of gifts"));
  }
  if (name == "within") {
    return within(parse_number<std::uint64_t>(argument, "the number of steps"));
  }
  if (argument.empty()) {
    if (name == "varied") return varied{};
    if (name == "optimal") return optimal{};
    if (name == "random") return random{};
    if (name == "nimbas" || name == "nim.bas") return nim_bas{};
    if (name == "easy") return easy;
    if (name == "medium") return medium;
    if (name == "hard") return hard;
  }
  detail::raise(input_error(
      "unknown strategy " + detail::in_quotes(text) +
      suggestion(name, {"optimal", "varied", "random", "nim-bas", "easy", "medium", "hard",
                        "skill:0.7", "lookahead:4", "generous:1", "within:4e6"})));
}

}  // namespace takeaway
