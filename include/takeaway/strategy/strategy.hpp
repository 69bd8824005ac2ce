// The one call shape of all strategies, their sources of chance, and the draws that they share.
//
// Inside `game.attempt` every answer is empty once the limit is reached. So no strategy relies on a
// list or a move being there, and each loop ends when they are not.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/game.hpp"

namespace takeaway {

/// What `std::uniform_random_bit_generator` asks, without the compile time of <random>.
template <class T>
concept standard_generator = requires(T& generator) {
  { generator() } -> std::unsigned_integral;
  requires((T::min)() < (T::max)());
};

/// What the built-in strategies draw from.
template <class T>
concept source_or_generator = random_source<T> || standard_generator<T>;

/// Draws from a generator that it does not own. Unlike the standard distributions, it gives the
/// same numbers with every standard library.
template <standard_generator Generator>
class generator_source {
 public:
  explicit generator_source(Generator& generator) noexcept : generator_(&generator) {}

  std::uint64_t below(std::uint64_t bound) {
    if (bound == 0) detail::raise(input_error("cannot draw a number below 0"));
    for (;;) {
      const std::uint64_t number = bits(detail::bit_length(bound - 1));
      if (number < bound) return number;
    }
  }

  bool chance(std::uint64_t times, std::uint64_t out_of) { return below(out_of) < times; }

 private:
  static constexpr auto span = static_cast<std::uint64_t>((Generator::max)() - (Generator::min)());

  /// The whole bits in one call. A result beyond them is drawn again.
  static constexpr std::size_t width = span == unlimited ? 64 : detail::bit_length(span + 1) - 1;

  /// The high bits of a call are used first, as they are the better ones in a weak generator.
  std::uint64_t bits(std::size_t count) {
    std::uint64_t number = 0;
    while (count > 0) {
      const auto drawn = static_cast<std::uint64_t>((*generator_)() - (Generator::min)());
      if (detail::bit_length(drawn) > width) continue;
      const std::size_t used = count < width ? count : width;
      count -= used;
      number |= drawn >> (width - used) << count;
    }
    return number;
  }

  Generator* generator_;
};

namespace detail {

template <source_or_generator Generator>
decltype(auto) source_of(Generator& generator) {
  if constexpr (random_source<Generator>) {
    return generator;
  } else {
    return generator_source<Generator>(generator);
  }
}

}  // namespace detail

/// What a strategy returns: a legal move, or none only when none is legal.
template <class Game, class Position>
using choice = std::optional<typename Game::template move_type<Position>>;

/// `strategy(game, position, source)`, where all chance comes from `source`. A strategy may keep
/// state from move to move; each game then starts from a fresh copy.
template <class Strategy, class Game, class Position>
concept strategy_for =
    std::copy_constructible<Strategy> &&
    requires(Strategy& strategy, const Game& played, const Position& at, rng& source) {
      { strategy(played, at, source) } -> std::convertible_to<choice<Game, Position>>;
    };

namespace detail {

/// A source that runs a strategy once for each outcome of its draws, to find its exact odds.
template <class Source>
concept exhaustive_source = Source::is_exhaustive;

/// Whether an attempt has reached its limit, so that the game's answers mean nothing.
template <class Game>
bool has_stopped(const Game& played) {
  return played.as_one_question([](const budget& meter) { return meter.stopped(); });
}

[[noreturn]] inline void reject_missing_move() {
  raise(illegal_move("a strategy gave no move, though one is legal"));
}

/// A uniform member of the list that `make()` returns. An exhaustive source keeps the list between
/// its runs.
template <random_source Source, class Make>
std::optional<typename std::invoke_result_t<Make>::value_type> pick(Source& source, Make make) {
  if constexpr (requires {
                  requires exhaustive_source<Source>;
                  source.pick(make);
                }) {
    return source.pick(make);
  } else {
    const auto list = make();
    if (list.empty()) return std::nullopt;
    return list[static_cast<std::size_t>(source.below(list.size()))];
  }
}

/// A uniform legal move among those that `accept`. Where moves are many, a few hundred are sampled
/// and the first few thousand listed, so an accepted move that is very rare may be overlooked.
template <class Game, class Position, random_source Source, class Accept>
choice<Game, Position> random_move_where(const Game& played, const Position& at, Source& source,
                                         Accept accept) {
  constexpr std::size_t most_listed = exhaustive_source<Source> ? ~std::size_t{0} : 4096;
  if constexpr (!exhaustive_source<Source>) {
    for (int tries = 1; tries <= 256; ++tries) {
      auto move = played.random_move(at, source);
      if (!move || accept(*move)) return move;
      if (tries == 4 && !played.moves(at, most_listed).truncated) break;
    }
  }
  return pick(source, [&] {
    auto moves = played.moves(at, most_listed);
    std::erase_if(moves, [&](const auto& move) { return has_stopped(played) || !accept(move); });
    return moves;
  });
}

/// A move that leaves the opponent a won position.
template <class Game, class Position, random_source Source>
choice<Game, Position> random_mistake(const Game& played, const Position& at, Source& source) {
  return random_move_where(played, at, source, [&](const auto& move) {
    return played.outcome(played.after(at, move)) == outcome::win;
  });
}

}  // namespace detail

}  // namespace takeaway
