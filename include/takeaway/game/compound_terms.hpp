// The terms of a `compound`, for `game_sum`: each has the engine that its own type selects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "takeaway/base/heap.hpp"
#include "takeaway/base/one_of.hpp"
#include "takeaway/game/engine.hpp"
#include "takeaway/game/game_sum.hpp"

namespace takeaway::detail {

template <class First, class... Others>
struct widest_number {
  using type = First;
};

template <class First, class Second, class... Others>
struct widest_number<First, Second, Others...>
    : widest_number<
          std::conditional_t<(bit_capacity<Second>() > bit_capacity<First>()), Second, First>,
          Others...> {};

/// Converts positions and moves, each term's with the view of its own engine.
template <class Indices, class... Views>
struct compound_view;

template <std::size_t... Index, class... Views>
struct compound_view<std::index_sequence<Index...>, Views...> {
  using number = typename widest_number<typename Views::number...>::type;
  using inner_move = std::variant<typename Views::inner_move...>;
  using move = std::variant<typename Views::move...>;
  using owned = std::tuple<typename Views::owned...>;

  template <class Position, class Counts>
  static auto read(const Position& at, const Counts& counts) {
    return std::make_tuple(Views::read(std::get<Index>(at), std::get<Index>(counts))...);
  }

  template <class Inner, class Counts>
  static owned write(Inner at, const Counts& counts) {
    return owned(Views::write(std::move(std::get<Index>(at)), std::get<Index>(counts))...);
  }

  template <class Inner>
  static std::uint64_t words(const Inner& at) {
    return (Views::words(std::get<Index>(at)) + ...);
  }

  template <class Position>
  static void assign(Position& at, owned next) {
    (Views::assign(std::get<Index>(at), std::move(std::get<Index>(next))), ...);
  }

  static move write_move(inner_move found) {
    return with_term(found, [&](auto term) {
      return move(std::in_place_index<term()>,
                  view_of<term()>::write_move(std::move(std::get<term()>(found))));
    });
  }

  template <class Move>
  static inner_move read_move(const Move& given) {
    return with_term(given, [&](auto term) {
      return inner_move(std::in_place_index<term()>,
                        view_of<term()>::read_move(std::get<term()>(given)));
    });
  }

  template <class Move>
  static std::string why_unreadable(const Move& given) {
    return with_term(given, [&](auto term) -> std::string {
      return view_of<term()>::why_unreadable(std::get<term()>(given));
    });
  }

  static std::uint64_t move_bytes(const inner_move& found) {
    return with_term(found, [&](auto term) -> std::uint64_t {
      return view_of<term()>::move_bytes(std::get<term()>(found));
    });
  }

 private:
  template <std::size_t Term>
  using view_of = std::tuple_element_t<Term, std::tuple<Views...>>;

  template <class... Moves, class Use>
  static auto with_term(const std::variant<Moves...>& given, const Use& use) {
    static_assert(sizeof...(Moves) == sizeof...(Views),
                  "takeaway: a move of a compound is a variant with one move for each term");
    return with_index<sizeof...(Views)>(given.index(), use);
  }
};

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
  static constexpr bool may_have_cycles = (may_cycle<engine_of<Rules>> || ...);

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
