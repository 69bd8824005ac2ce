// The one call shape of all strategies, their sources of chance, and the ways to choose a move that
// the built-in ones are made of.
//
// Inside `game.attempt` every answer is empty once the limit is reached. So no strategy relies on a
// list or a move being there, and each loop ends when they are not.
#pragma once

#include <algorithm>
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

/// Even the first move in the fixed order may be the last that a user's rule lists. So that a
/// strategy never waits for millions, it ignores the moves of a heap or a state past this many.
inline constexpr std::uint64_t most_moves_read = 1 << 20;

auto first_moves(const auto& played, const auto& at, std::size_t cap) {
  return played.moves(at, cap, most_moves_read);
}

/// Whether an attempt has reached its limit, so that the game's answers mean nothing.
bool has_stopped(const auto& played) {
  return played.as_one_question([](const budget& meter) { return meter.stopped(); });
}

/// Whether `task` returns true within `steps`. One `attempt` is compiled for all the tasks.
bool succeeds(const auto& played, std::uint64_t steps, function_ref<bool()> task) {
  const result<bool> done = played.attempt(steps, task);
  return done && *done;
}

std::uint64_t work_left(const auto& played) {
  return played.as_one_question([](const budget& meter) { return meter.work_left(); });
}

/// The move of `optimal`.
template <class Game, class Position>
choice<Game, Position> best_move(const Game& played, const Position& at) {
  constexpr std::size_t most_compared = 128;
  if (auto move = played.winning_move(at)) return move;
  const auto moves = first_moves(played, at, most_compared);
  if (moves.empty()) return std::nullopt;
  std::size_t best = 0;
  const auto compare = [&] {
    for (std::size_t i = 0, best_wins = 1, best_replies = 1; i < moves.size(); ++i) {
      const auto next = played.after(at, moves[i]);
      const auto replies = first_moves(played, next, 2 * most_compared);
      if (replies.truncated || has_stopped(played)) return false;
      const std::size_t wins = played.winning_moves(next).size();
      if (wins * best_replies >= best_wins * replies.size()) continue;
      best = i;
      best_wins = wins;
      best_replies = replies.size();
    }
    return true;
  };
  // Any move will do, so the comparison gets only half of the work that is left, and may fail.
  const auto try_it = [&](const budget& meter) {
    return succeeds(played, meter.work_left() / 2, compare);
  };
  return moves[!moves.truncated && played.as_one_question(try_it) ? best : 0];
}

/// One turn of a built-in strategy.
template <class Game, class Position, class Source>
struct turn {
  using move_type = typename Game::template move_type<Position>;
  using chosen = std::optional<move_type>;
  using moves = move_list<move_type>;

  /// Whether the source runs a strategy once for each outcome of its draws, for its exact odds.
  static constexpr bool is_exhaustive = requires { typename Source::exhaustive; };

  const Game& played;
  const Position& at;
  Source& source;

  chosen or_best(chosen move) const { return move ? std::move(move) : best_move(played, at); }

  /// A uniform member of the list. An exhaustive source keeps that between its runs.
  chosen pick(function_ref<moves()> list) const {
    if constexpr (is_exhaustive && requires { source.pick(list); }) {
      return source.pick(list);
    } else {
      const moves listed = list();
      if (listed.empty()) return std::nullopt;
      return listed[static_cast<std::size_t>(source.below(listed.size()))];
    }
  }

  /// A uniform legal move among those that `accept`. Where moves are many, a few hundred are
  /// sampled and the first few thousand listed, so one that is very rare may be overlooked.
  chosen any_move(function_ref<bool(const move_type&)> accept) const {
    constexpr std::size_t most_listed = is_exhaustive ? ~std::size_t{0} : 4096;
    if constexpr (!is_exhaustive) {
      for (int tries = 1; tries <= 256; ++tries) {
        chosen move = played.random_move(at, source, most_moves_read);
        if (!move || accept(*move)) return move;
        if (tries == 4 && !first_moves(played, at, most_listed).truncated) break;
      }
    }
    return pick([&] {
      moves listed = first_moves(played, at, most_listed);
      std::erase_if(listed, [&](const auto& move) { return has_stopped(played) || !accept(move); });
      return listed;
    });
  }

  /// A move that leaves the opponent a won position. One that is too rare to be drawn is sought
  /// among more and more moves of every heap. There may be none among endless moves, so that search
  /// is short.
  chosen mistake() const {
    const auto loses = [&](const move_type& move) { return outcome_after(move) == outcome::win; };
    chosen found = any_move(loses);
    if (found || !first_moves(played, at, 4096).truncated) return found;
    succeeds(played, std::min<std::uint64_t>(work_left(played) / 2, 100'000'000), [&] {
      for (std::size_t each = 1, tried = 0;; each *= 8) {
        const moves listed = played.moves(at, 4096 * each, each);
        for (std::size_t i = 0; i < listed.size() && !found; ++i) {
          if (loses(listed[i])) found = listed[i];
        }
        if (found || std::exchange(tried, listed.size()) >= listed.size()) return true;
      }
    });
    return found;
  }

  /// Draws among the best guesses that `steps` find, for one who wants to leave the outcome
  /// `wanted`, or any if that is `nullopt`. If the limits are too low to list any move, a copy of
  /// the game with the default limits lists one.
  chosen guess(auto wanted, std::uint64_t steps) const {
    return pick([&] {
      moves found;
      succeeds(played, steps, [&] { return !(found = best_guesses(wanted)).empty(); });
      if (!found.empty() || has_stopped(played)) return found;
      const Game spare(played.rule(), played.play(),
                       {.on_progress = played.settings().on_progress});
      succeeds(spare, default_max_work, [&] { return !(found = spare.moves(at, 1, 1)).empty(); });
      return found;
    });
  }

  /// The move of a beatable opponent. Exact odds cannot rest on a guess, so they meet the limit.
  chosen plan_or_guess(auto wanted, function_ref<chosen()> plan) const {
    const auto by_guess = [&](auto steps) { return guess(wanted, steps); };
    if constexpr (!is_exhaustive) return played.plan_or_guess(plan, by_guess);
    return plan();
  }

 private:
  static constexpr std::uint64_t first_share = 1024;

  outcome outcome_after(const move_type& move) const {
    return played.outcome(played.after(at, move));
  }

  moves best_guesses(std::nullopt_t /*wanted*/) const {
    const auto count = std::clamp<std::uint64_t>(work_left(played) / first_share, 1, 1024);
    return played.moves(at, static_cast<std::size_t>(count), count);
  }

  /// A move that is proved to leave `wanted`, or else those that are not proved to leave the other.
  moves best_guesses(outcome wanted) const {
    chosen best;
    const auto solve = [&] { return (best = best_move(played, at)).has_value(); };
    const std::uint64_t steps = work_left(played);
    if (wanted == outcome::loss && succeeds(played, steps - steps / 4, solve)) return {{*best}};
    moves open = best_guesses(std::nullopt);
    // Some moves leave far easier positions than others, so each gets a share that grows by rounds.
    for (auto share = first_share; share < work_left(played);
         share = saturating_product(share, 4)) {
      for (std::size_t i = open.size(); i-- > 0 && open.size() > 1 && !has_stopped(played);) {
        const auto left = played.attempt(share, [&] { return outcome_after(open[i]); });
        if (!left) continue;
        if (*left == wanted) return {{open[i]}};
        std::swap(open[i], open.back());
        open.pop_back();
      }
    }
    return open;
  }
};

/// Gives a built-in strategy its call, which passes on to its `choose(turn)`.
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
    using source_type = std::remove_reference_t<Generator>;
    using own_turn = turn<Game, Position, source_type>;
    if constexpr (!std::is_reference_v<Generator> || !source_or_generator<source_type>) {
      static_assert(sizeof(Game) == 0,
                    "takeaway: a strategy's third argument is a generator that is kept from move "
                    "to move, such as a variable takeaway::rng rng{seed}");
    } else if constexpr (!random_source<Generator>) {
      generator_source source(generator);
      return self(played, at, source);
    } else if constexpr (requires(const own_turn& now) { self.choose(now); }) {
      return self.choose(own_turn{played, at, generator});
    } else {
      static_assert(sizeof(Game) == 0,
                    "takeaway: generous and any_strategy change as they play, so cannot be const");
    }
    return {};
  }
};

}  // namespace detail
}  // namespace takeaway
