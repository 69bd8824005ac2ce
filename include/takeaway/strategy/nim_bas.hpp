// The computer player of NIM.BAS, a GW-BASIC program that is meant to be beatable.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// GW-BASIC's RND. NIM.BAS never seeds it, so with this source `nim_bas` repeats the original's
/// games move for move. It has only 24 bits: use `rng` for anything else.
class gw_basic_rnd {
 public:
  /// RND: .1213501, .651861, .8688611, ...
  constexpr double operator()() noexcept { return static_cast<double>(next()) / (1 << 24); }

  friend constexpr bool operator==(const gw_basic_rnd&, const gw_basic_rnd&) = default;

  /// INT(bound * RND)
  constexpr std::uint64_t below(std::uint64_t bound) noexcept {
    return detail::high_product(bound, next() << 40);
  }

  constexpr bool chance(std::uint64_t times, std::uint64_t out_of) noexcept {
    return below(out_of) < times;
  }

 private:
  constexpr std::uint64_t next() noexcept {
    return state_ = (state_ * 214'013 + 2'531'011) % (1 << 24);
  }

  std::uint64_t state_ = 5'228'370;
};

/// With N coins and takes of up to P, it takes P, or N - 1 if P > N. When N mod (P + 1) = P it
/// takes from 1 to P - 1 at random. It takes the last coin only if that is all there is. On several
/// heaps it plays on the first largest. Nim counts as a P larger than any heap.
struct nim_bas : detail::strategy_call<nim_bas> {
  static std::string name() { return "nim-bas"; }

  /// As far as the types tell.
  template <class Game, class Position,
            class Rule = std::remove_cvref_t<decltype(std::declval<Game>().rule())>>
  static constexpr bool may_play =
      detail::holds_heap_rule<Rule> ||
      (detail::has_listed_amounts<Rule> && detail::heap_range<Position>);

  template <class Game, class Position, class Source>
  static choice<Game, Position> choose(const detail::turn<Game, Position, Source>& turn) {
    static_assert(may_play<Game, Position>, "takeaway: nim_bas plays only nim and take_up_to");
    if constexpr (may_play<Game, Position>) {
      const std::uint64_t most = most_to_take(turn.played.rule());
      if (!turn.played.is_over(turn.at)) return move_in(turn.at, most, turn.source);
    }
    return std::nullopt;
  }

 private:
  /// A run-time rule may be a single one, whose heaps are the first and only list.
  static auto move_in(const detail::nested_heap_range auto& at, std::uint64_t most, auto& source) {
    return move_in(*std::begin(at), most, source);
  }

  template <detail::heap_range Position, class H = detail::element_of<Position>>
  static heap_move<H> move_in(const Position& at, std::uint64_t most, auto& source) {
    using number = detail::working_type<H>;
    const auto largest = std::max_element(std::begin(at), std::end(at));
    const auto coins = static_cast<number>(*largest);
    number take = most == unlimited || coins < most ? number(coins - 1) : number(most);
    if (coins == 1) {
      take = 1;
    } else if (most != unlimited && detail::remainder(coins, most + 1) == most) {
      take = 1 + source.below(std::max<std::uint64_t>(most - 1, 1));
    }
    const auto index = static_cast<std::size_t>(std::distance(std::begin(at), largest));
    return detail::convert_move<H>(detail::plain_move(index, coins, take));
  }

  /// P, or `unlimited` for Nim.
  template <class Rule>
  static std::uint64_t most_to_take(const Rule& rule) {
    bool is_on_heaps = true;
    if constexpr (detail::holds_heap_rule<Rule>) is_on_heaps = rule.is_on_heaps();
    const auto most_of = []<class Form>([[maybe_unused]] const Form& form) -> std::uint64_t {
      if constexpr (detail::has_listed_amounts<Form>) {
        const auto& set = amount_set(form.amounts());
        if (set.runs().size() == 1 && set.runs()[0].least == 1)
          return set.is_endless() ? unlimited : set.largest();
      }
      return 0;
    };
    const std::uint64_t most = is_on_heaps ? detail::visit_heap_rule(rule, most_of) : 0;
    if (most != 0) return most;
    std::string fault = "nim-bas plays only upto:P and nim";
    if constexpr (states_name<Rule>) fault += ", not " + detail::in_quotes(rule.name());
    detail::raise(input_error(fault));
  }
};

}  // namespace takeaway
