// The computer player of NIM.BAS, a GW-BASIC program that is meant to be beatable.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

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

namespace detail {

/// A subtraction game whose amounts can be seen to be one run, or not to be.
template <class Rule>
concept may_take_up_to =
    states_amounts<Rule> &&
    (std::same_as<amounts_of<Rule>, every_amount> || std::same_as<amounts_of<Rule>, amount_run> ||
     requires(const Rule& rule) { rule.amounts().runs(); });

/// P for the rule "take 1..P", `unlimited` for Nim, and 0 for any other.
template <class Rule>
std::uint64_t most_of_first_amounts([[maybe_unused]] const Rule& rule) {
  if constexpr (!may_take_up_to<Rule>) {
    return 0;
  } else if constexpr (std::same_as<amounts_of<Rule>, every_amount>) {
    return unlimited;
  } else if constexpr (std::same_as<amounts_of<Rule>, amount_run>) {
    return rule.amounts().least == 1 ? rule.amounts().most : 0;
  } else {
    const auto& set = rule.amounts();
    if (set.runs().size() != 1 || set.runs()[0].least != 1) return 0;
    return set.is_endless() ? unlimited : set.largest();
  }
}

}  // namespace detail

/// With N coins and takes of up to P, it takes P, or N - 1 if P > N. When N mod (P + 1) = P it
/// takes from 1 to P - 1 at random. It takes the last coin only if that is all there is. On several
/// heaps it plays on the first largest. Nim counts as a P larger than any heap.
struct nim_bas {
  static std::string name() { return "nim-bas"; }

  template <class Rule, class Play, detail::heap_range Position = detail::braced<game<Rule, Play>>,
            source_or_generator Generator>
    requires detail::may_take_up_to<Rule> || detail::holds_heap_rule<Rule>
  choice<game<Rule, Play>, Position> operator()(const game<Rule, Play>& played, const Position& at,
                                                Generator& generator) const {
    using heap = detail::element_of<Position>;
    using number = detail::working_type<heap>;
    const std::uint64_t most = most_to_take(played.rule());
    if (played.is_over(at)) return std::nullopt;
    const auto largest = std::max_element(std::begin(at), std::end(at));
    const auto coins = static_cast<number>(*largest);
    number take = most == unlimited || coins < most ? number(coins - 1) : number(most);
    if (coins == 1) {
      take = 1;
    } else if (most != unlimited && detail::remainder(coins, most + 1) == most) {
      take = 1 + detail::source_of(generator).below(std::max<std::uint64_t>(most - 1, 1));
    }
    const auto index = static_cast<std::size_t>(std::distance(std::begin(at), largest));
    return detail::convert_move<heap>(detail::plain_move(index, coins, take));
  }

  friend bool operator==(const nim_bas&, const nim_bas&) = default;

 private:
  template <class Rule>
  static std::uint64_t most_to_take(const Rule& rule) {
    bool is_on_heaps = true;
    if constexpr (detail::holds_heap_rule<Rule>) is_on_heaps = rule.is_on_heaps();
    const auto most_of = [](const auto& form) { return detail::most_of_first_amounts(form); };
    const std::uint64_t most = is_on_heaps ? detail::visit_heap_rule(rule, most_of) : 0;
    if (most != 0) return most;
    std::string fault = "nim-bas plays only upto:P and nim";
    if constexpr (states_name<Rule>) fault += ", not " + detail::in_quotes(rule.name());
    detail::raise(input_error(fault));
  }
};

}  // namespace takeaway
