// The engine for a sum of any games. In normal play it needs only a value and the moves to a given
// value from each term, by the Sprague-Grundy theorem. Misère play has no such theorem, so it
// searches the whole sum.
//
// `Terms` holds an engine for each term, in normal play. It has the parts of an engine that depend
// on how positions and moves are laid out: `braced`, `view`, `term_count`, `why_illegal`, `apply`
// and `simplify`. Its `for_each_term(at, visit)` calls `visit(engine, the term's position, lift)`
// while that returns true, where `lift` makes the term's move a move of the sum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/game/engine.hpp"
#include "takeaway/search/winning_moves.hpp"

namespace takeaway::detail {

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
class game_sum : public Terms {
  template <class Position>
  using number = number_in<Terms, Position>;

 public:
  template <class Rule>
  game_sum(const Rule& rule, bool last_loses, const settings& chosen)
      : Terms(rule, chosen), misere_(last_loses) {}

  method method_for(const auto& /*at*/, budget& /*meter*/) const {
    return misere_ ? method::search : method::nim_sum;
  }

  /// One value for each term.
  template <class Position>
  std::vector<number<Position>> heap_values(const Position& at, budget& meter) {
    std::vector<number<Position>> values;
    for_each_term(at, meter, [&](auto& engine, const auto& part, const auto& /*lift*/) {
      const auto value = answer::grundy(engine, part, meter);
      values.push_back(checked_cast<number<Position>>(value, "a value"));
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
    return !for_each_term(at, meter, [&](auto& engine, const auto& part, const auto& /*lift*/) {
      return !answer::has_move(engine, part, meter);
    });
  }

  template <class Position>
  bool for_each_move(const Position& at, budget& meter, visitor_in<Terms, Position> visit) {
    return for_each_term(at, meter, [&](auto& engine, const auto& part, const auto& lift) {
      const auto pass_on = [&](auto found) { return visit(lift(std::move(found))); };
      return answer::for_each_move(engine, part, meter, pass_on);
    });
  }

  template <class Position>
  bool for_each_move_to(const Position& at, const number<Position>& value, budget& meter,
                        visitor_in<Terms, Position> visit) {
    if constexpr (MayBeMisere) {
      if (misere_) return search<Position>().for_each_winning_move(*this, at, meter, visit);
    }
    const auto values = heap_values(at, meter);
    const number<Position> change = total_of(values) ^ value;
    auto own_value = values.begin();
    const auto aim = [&]<class Engine, class Part>(Engine& engine, const Part& part, auto& lift) {
      using narrow = number_in<Engine, Part>;
      const number<Position> target = *own_value++ ^ change;
      const auto pass_on = [&](auto found) { return visit(lift(std::move(found))); };
      return !fits<narrow>(target) ||
             answer::for_each_move_to(engine, part, static_cast<narrow>(target), meter, pass_on);
    };
    return change == 0 || for_each_term(at, meter, aim);
  }

  /// Draws a term in proportion to its moves, and lets it draw one. An engine cannot count moves
  /// without listing them, so a term with more than `most_counted` counts as having that many.
  template <class Position, random_source Source>
  move_in<Terms, Position> random_move(const Position& at, Source& source, budget& meter) {
    constexpr std::uint64_t most_counted = 4096;
    std::vector<std::uint64_t> ends;
    std::uint64_t listed = 0;
    for_each_term(at, meter, [&](auto& engine, const auto& part, const auto& /*lift*/) {
      const std::uint64_t most = listed + most_counted;
      answer::for_each_move(engine, part, meter, [&](const auto& /*found*/) {
        return meter.charge(price::allocation) && ++listed < most;
      });
      ends.push_back(listed);
      return true;
    });
    move_in<Terms, Position> drawn{};
    if (meter.stopped()) return drawn;
    const std::uint64_t place = source.below(listed);
    auto end = ends.begin();
    for_each_term(at, meter, [&](auto& engine, const auto& part, const auto& lift) {
      if (place < *end) drawn = lift(answer::random_move(engine, part, source, meter));
      return place >= *end++;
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
  bool for_each_term(const auto& at, budget& meter, const auto& visit) {
    return Terms::for_each_term(at, [&](auto&&... term) -> bool {
      return meter.charge(price::allocation) && visit(term...) && !meter.stopped();
    });
  }

  /// The search is for positions of one type. A question with another type starts a new one.
  template <class Position>
  auto& search() {
    return search_
        .template as<misere_search<Position, move_in<Terms, Position>, may_cycle<Terms>>>();
  }

  bool misere_;
  any_owned search_;
};

}  // namespace takeaway::detail

template <takeaway::heap_type N>
struct std::tuple_size<takeaway::detail::position<N>> : std::integral_constant<std::size_t, 2> {};
