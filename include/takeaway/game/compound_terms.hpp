// The terms of a `compound`, for `game_sum`: each has the engine that its own type selects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <variant>

#include "takeaway/game/compound_view.hpp"
#include "takeaway/game/game_sum.hpp"
#include "takeaway/game/engine.hpp"

namespace takeaway::detail {

template <class Position, class... Engines, std::size_t... Index>
auto view_of_terms(std::index_sequence<Index...> /*terms*/) {
  static_assert(
      requires { requires std::tuple_size<Position>::value == sizeof...(Engines); },
      "takeaway: a position of a compound is a tuple with one position for each term");
  return compound_view<std::index_sequence<Index...>,
                       typename Engines::template view<
                           std::remove_cvref_t<std::tuple_element_t<Index, Position>>>...>{};
}

template <class... Rules>
class compound_terms {
  static constexpr std::size_t count = sizeof...(Rules);

  template <class Rule>
  using engine_of = engine_for<Rule, normal_play>;

  template <class Position>
  struct types_for;

  template <class... Parts>
  struct types_for<std::tuple<Parts...>> {
    using number = typename widest_number<number_in<engine_of<Rules>, Parts>...>::type;
    using move = std::variant<move_in<engine_of<Rules>, Parts>...>;
  };

 public:
  using braced = std::tuple<typename engine_of<Rules>::braced...>;

  template <class Position>
  using view = decltype(view_of_terms<Position, engine_for<Rules, normal_play>...>(
      std::index_sequence_for<Rules...>{}));
  template <class Position>
  using number = typename types_for<Position>::number;
  template <class Position>
  using move = typename types_for<Position>::move;

  template <class Compound>
  compound_terms(const Compound& rule, const settings& chosen)
      : engines_(std::apply(
            [&](const Rules&... term) {
              return std::tuple<engine_of<Rules>...>(engine_of<Rules>(term, false, chosen)...);
            },
            rule.terms())) {}

  static constexpr std::size_t size() noexcept { return count; }

  auto term_count() {
    return std::apply([](auto&... engine) { return std::make_tuple(engine.term_count()...); },
                      engines_);
  }

  template <class Position, class Visit>
  bool for_each_term(const Position& at, const Visit& visit) {
    const auto visit_term = [&](auto term) -> bool {
      const auto lift = [](auto found) {
        return move<Position>(std::in_place_index<decltype(term)::value>, std::move(found));
      };
      return visit(term(), std::get<term()>(engines_), std::get<term()>(at), lift);
    };
    for (std::size_t term = 0; term < count; ++term) {
      if (!with_index<count>(term, visit_term)) return false;
    }
    return true;
  }

  template <class Position>
  std::string why_illegal(const Position& at, const move<Position>& given, budget& meter) {
    return with_index<count>(given.index(), [&](auto term) -> std::string {
      return std::get<term()>(engines_).why_illegal(std::get<term()>(at), std::get<term()>(given),
                                                    meter);
    });
  }

  template <class Position>
  void apply(Position& at, const move<Position>& legal) {
    with_index<count>(legal.index(), [&](auto term) {
      std::get<term()>(engines_).apply(std::get<term()>(at), std::get<term()>(legal));
    });
  }

  template <class Position>
  void simplify(Position& at) {
    for (std::size_t index = 0; index < count; ++index) {
      with_index<count>(
          index, [&](auto term) { std::get<term()>(engines_).simplify(std::get<term()>(at)); });
    }
  }

 private:
  std::tuple<engine_of<Rules>...> engines_;
};

}  // namespace takeaway::detail
