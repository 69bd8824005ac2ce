// Converts the positions and moves of a `compound`, each term's with the view of its own engine.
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

}  // namespace takeaway::detail
