// The engine for a sum of any games. In normal play it needs only a value and the moves to a given
// value from each term, by the Sprague-Grundy theorem. Misère play has no such theorem, so it
// searches the whole sum.
//
// `Terms` holds an engine for each term, in normal play. It has the types `braced`, `view`,
// `number` and `move`; `term_count`, `why_illegal`, `apply` and `simplify` as an engine
// has; and
//
//   size()                     how many terms there are
//   for_each_term(at, visit)   calls `visit(index, engine, the term's position, lift)` while that
//                              returns true. `lift` makes the term's move a move of the sum.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/owned.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/game/engine.hpp"
#include "takeaway/search/winning_moves.hpp"

namespace takeaway::detail {

template <class Engine, class Position>
using number_in = decltype(std::declval<Engine&>().grundy(std::declval<const Position&>(),
                                                          std::declval<budget&>()));

template <class Engine, class Position>
using move_in = decltype(std::declval<Engine&>().random_move(
    std::declval<const Position&>(), std::declval<rng&>(), std::declval<budget&>()));

/// Lets a search hash and size a position of heaps, as a tuple.
template <std::size_t Index, heap_type N>
const auto& get(const position<N>& at) noexcept {
  if constexpr (Index == 0) {
    return at.heaps;
  } else {
    return at.terms;
  }
}

template <class Terms, bool MayBeMisere>
class game_sum : public engine_base {
  template <class Position>
  using number = typename Terms::template number<Position>;
  template <class Position>
  using move = typename Terms::template move<Position>;

 public:
  static constexpr bool may_have_cycles = may_cycle<Terms>;

  using braced = typename Terms::braced;
  template <class Position>
  using view = typename Terms::template view<Position>;

  template <class Rule>
  game_sum(const Rule& rule, bool last_loses, const settings& chosen)
      : terms_(rule, chosen), misere_(last_loses) {}

  auto term_count() { return terms_.term_count(); }

  template <class Position>
  method method_for(const Position& /*at*/, budget& /*meter*/) const {
    return misere_ ? method::search : method::nim_sum;
  }

  /// One value for each term.
  template <class Position>
  std::vector<number<Position>> heap_values(const Position& at, budget& meter) {
    std::vector<number<Position>> values;
    for_each_term(at, meter, [&](std::size_t, auto& engine, const auto& part, const auto&) {
      values.push_back(checked_cast<number<Position>>(engine.grundy(part, meter), "a value"));
      return true;
    });
    return values;
  }

  template <class Position>
  number<Position> grundy(const Position& at, budget& meter) {
    return total_of(heap_values(at, meter));
  }

  template <class Position>
  outcome outcome_of(const Position& at, budget& meter) {
    if constexpr (MayBeMisere) {
      if (misere_) return search<Position>().outcome_of(*this, at, meter);
    }
    return loss_if(grundy(at, meter) == 0);
  }

  template <class Position>
  bool has_move(const Position& at, budget& meter) {
    return !for_each_term(at, meter, [&](std::size_t, auto& engine, const auto& part, const auto&) {
      return !engine.has_move(part, meter);
    });
  }

  template <class Position, class Visit>
  bool for_each_move(const Position& at, budget& meter, Visit&& visit) {
    return for_each_term(at, meter,
                         [&]<class Engine, class Part>(std::size_t, Engine& engine,
                                                       const Part& part, const auto& lift) {
                           return engine.for_each_move(part, meter,
                                                       [&](move_in<Engine, Part> found) -> bool {
                                                         return visit(lift(std::move(found)));
                                                       });
                         });
  }

  template <class Position, class Visit>
  bool for_each_winning_move(const Position& at, budget& meter, Visit&& visit) {
    if constexpr (MayBeMisere) {
      if (misere_) return search<Position>().for_each_winning_move(*this, at, meter, visit);
    }
    return for_each_move_to(at, number<Position>(0), meter, visit);
  }

  template <class Position, class Visit>
  bool for_each_move_to(const Position& at, const number<Position>& value, budget& meter,
                        Visit&& visit) {
    const auto values = heap_values(at, meter);
    const number<Position> change = total_of(values) ^ value;
    if (change == 0) return true;
    return for_each_term(at, meter,
                         [&]<class Engine, class Part>(std::size_t term, Engine& engine,
                                                       const Part& part, const auto& lift) {
                           using narrow = number_in<Engine, Part>;
                           const number<Position> target = values[term] ^ change;
                           return !fits<narrow>(target) ||
                                  engine.for_each_move_to(part, static_cast<narrow>(target), meter,
                                                          [&](move_in<Engine, Part> found) -> bool {
                                                            return visit(lift(std::move(found)));
                                                          });
                         });
  }

  template <class Position>
  std::string why_illegal(const Position& at, const move<Position>& given, budget& meter) {
    return meter.charge(price_of_copy()) ? terms_.why_illegal(at, given, meter) : "";
  }

  template <class Position>
  void apply(Position& at, const move<Position>& legal) {
    terms_.apply(at, legal);
  }

  template <class Position>
  void simplify(Position& at) {
    terms_.simplify(at);
  }

  /// Draws a term in proportion to its moves, and lets it draw one. An engine cannot count moves
  /// without listing them, so a term with more than `most_counted` counts as having that many.
  template <class Position, random_source Source>
  move<Position> random_move(const Position& at, Source& source, budget& meter) {
    constexpr std::uint64_t most_counted = 4096;
    std::vector<std::uint64_t> ends;
    std::uint64_t count = 0;
    for_each_term(
        at, meter,
        [&]<class Engine, class Part>(std::size_t, Engine& engine, const Part& part, const auto&) {
          const std::uint64_t most = count + most_counted;
          engine.for_each_move(part, meter, [&](const move_in<Engine, Part>& /*found*/) {
            return meter.charge(price::allocation) && ++count < most;
          });
          ends.push_back(count);
          return true;
        });
    move<Position> drawn{};
    if (meter.stopped()) return drawn;
    const std::uint64_t place = source.below(count);
    for_each_term(at, meter,
                  [&](std::size_t term, auto& engine, const auto& part, const auto& lift) {
                    if (place < ends[term]) drawn = lift(engine.random_move(part, source, meter));
                    return place >= ends[term];
                  });
    return drawn;
  }

 private:
  template <heap_type N>
  static N total_of(const std::vector<N>& values) {
    N total = 0;
    for (const N& value : values) total ^= value;
    return total;
  }

  /// Each term of a position is an allocation or two.
  std::uint64_t price_of_copy() const noexcept { return price::allocation * terms_.size(); }

  template <class Position, class Visit>
  bool for_each_term(const Position& at, budget& meter, const Visit& visit) {
    return terms_.for_each_term(at, [&](auto&&... term) {
      return meter.charge(price::allocation) && visit(term...) && !meter.stopped();
    });
  }

  /// The search is for positions of one type. A question with another type starts a new one.
  template <class Position>
  auto& search() {
    return search_.template as<misere_search<Position, move<Position>, may_have_cycles>>();
  }

  Terms terms_;
  bool misere_;
  any_owned search_;
};

}  // namespace takeaway::detail

template <takeaway::heap_type N>
struct std::tuple_size<takeaway::detail::position<N>> : std::integral_constant<std::size_t, 2> {};
