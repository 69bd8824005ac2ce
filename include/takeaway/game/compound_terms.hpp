// The terms of a `compound`, for `game_sum`: each has the engine that its own type selects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "takeaway/game/game_sum.hpp"

namespace takeaway::detail {

/// Returns `use(index as a type)`, for an index below `Count`.
template <std::size_t Count, std::size_t Index = 0, class Use>
decltype(auto) with_index(std::size_t index, const Use& use) {
  if constexpr (Index + 1 < Count) {
    if (index != Index) return with_index<Count, Index + 1>(index, use);
  }
  return use(std::integral_constant<std::size_t, Index>{});
}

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
  static inner_move read_move(const Move& given, std::string& fault) {
    return with_term(given, [&](auto term) {
      return inner_move(std::in_place_index<term()>,
                        view_of<term()>::read_move(std::get<term()>(given), fault));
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
class compound_terms : public engine_base {
  static constexpr std::size_t count = sizeof...(Rules);

  template <class Rule>
  using engine_of = engine_for<Rule, normal_play>;

 public:
  static constexpr bool may_have_cycles = (may_cycle<engine_of<Rules>> || ...);

  using braced = std::tuple<typename engine_of<Rules>::braced...>;

  template <class Position>
  using view = decltype(view_of_terms<Position, engine_for<Rules, normal_play>...>(
      std::index_sequence_for<Rules...>{}));

  template <class Compound>
  compound_terms(const Compound& rule, const settings& chosen)
      : engines_(std::apply(
            [&](const Rules&... term) {
              return std::tuple<engine_of<Rules>...>(engine_of<Rules>(term, false, chosen)...);
            },
            rule.terms())) {}

  auto term_count() {
    return std::apply([](auto&... engine) { return std::make_tuple(engine.term_count()...); },
                      engines_);
  }

  template <class Position, class Visit>
  bool for_each_term(const Position& at, const Visit& visit) {
    const auto visit_term = [&](auto term) -> bool {
      const auto lift = [](auto found) {
        using move = typename view<Position>::inner_move;
        return move(std::in_place_index<decltype(term)::value>, std::move(found));
      };
      return visit(std::get<term()>(engines_), std::get<term()>(at), lift);
    };
    for (std::size_t term = 0; term < count; ++term) {
      if (!with_index<count>(term, visit_term)) return false;
    }
    return true;
  }

  std::string why_illegal(const auto& at, const auto& given, budget& meter) {
    return with_index<count>(given.index(), [&](auto term) {
      return answer::why_illegal(std::get<term()>(engines_), std::get<term()>(at),
                                 std::get<term()>(given), meter);
    });
  }

  void apply(auto& at, const auto& legal) {
    with_index<count>(legal.index(), [&](auto term) {
      answer::apply(std::get<term()>(engines_), std::get<term()>(at), std::get<term()>(legal));
    });
  }

  void simplify(auto& at) {
    [&]<std::size_t... Term>(std::index_sequence<Term...>) {
      (answer::simplify(std::get<Term>(engines_), std::get<Term>(at)), ...);
    }(std::index_sequence_for<Rules...>{});
  }

 private:
  std::tuple<engine_of<Rules>...> engines_;
};

}  // namespace takeaway::detail
