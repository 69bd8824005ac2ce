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

/// Gives a built-in strategy its call, which passes on to its `choose(game, position, source)`.
template <class Strategy>
class strategy_call {
 public:
  template <class Game, class Position = braced<Game>, class Generator = int>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator&& generator = 0) const {
    return call<Generator>(static_cast<const Strategy&>(*this), played, at, generator);
  }
  template <class Game, class Position = braced<Game>, class Generator = int>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator&& generator = 0) {
    return call<Generator>(static_cast<Strategy&>(*this), played, at, generator);
  }
  template <class Other, class Position = std::vector<int>>
    requires(!requires { typename braced<Other>; })
  std::optional<heap_move<int>> operator()(const Other&, const Position&, auto&&...) const {
    static_assert(sizeof(Other) == 0, "takeaway: a strategy's first argument is a takeaway::game");
    return {};
  }

  friend bool operator==(const strategy_call&, const strategy_call&) = default;

 private:
  template <class Generator, class Game, class Position>
  static choice<Game, Position> call(auto& self, const Game& played, const Position& at,
                                     Generator& generator) {
    if constexpr (!std::is_reference_v<Generator> ||
                  !source_or_generator<std::remove_reference_t<Generator>>) {
      static_assert(sizeof(Game) == 0,
                    "takeaway: a strategy's third argument is a generator that is kept from move "
                    "to move, such as a variable takeaway::rng rng{seed}");
    } else if constexpr (!requires(rng& source) { self.choose(played, at, source); }) {
      static_assert(sizeof(Game) == 0,
                    "takeaway: generous and any_strategy change as they play, so cannot be const");
    } else if constexpr (random_source<Generator>) {
      return self.choose(played, at, generator);
    } else {
      generator_source source(generator);
      return self.choose(played, at, source);
    }
    return {};
  }
};

/// A source that runs a strategy once for each outcome of its draws, to find its exact odds.
template <class Source>
concept exhaustive_source = Source::is_exhaustive;

/// Even the first move in the fixed order may be the last that a user's rule lists. So that a
/// strategy never waits for millions, it ignores the moves of a heap or a state past this many.
inline constexpr std::uint64_t most_moves_read = 1 << 20;

template <class Game, class Position>
auto first_moves(const Game& played, const Position& at, std::size_t cap) {
  return played.moves(at, cap, most_moves_read);
}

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

}  // namespace detail

}  // namespace takeaway
