// The opponents that draw their moves: among all, among the winning ones, or with mistakes made on
// purpose.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "takeaway/strategy/within.hpp"

namespace takeaway {
namespace detail {

/// A uniform legal move among those that `accept`. Where moves are many, a few hundred are sampled
/// and the first few thousand listed, so an accepted move that is very rare may be overlooked.
template <class Game, class Position, random_source Source, class Accept>
choice<Game, Position> random_move_where(const Game& played, const Position& at, Source& source,
                                         Accept accept) {
  constexpr std::size_t most_listed = exhaustive_source<Source> ? ~std::size_t{0} : 4096;
  if constexpr (!exhaustive_source<Source>) {
    for (int tries = 1; tries <= 256; ++tries) {
      auto move = played.random_move(at, source, most_moves_read);
      if (!move || accept(*move)) return move;
      if (tries == 4 && !first_moves(played, at, most_listed).truncated) break;
    }
  }
  return pick(source, [&] {
    auto moves = first_moves(played, at, most_listed);
    std::erase_if(moves, [&](const auto& move) { return has_stopped(played) || !accept(move); });
    return moves;
  });
}

/// A move that leaves the opponent a won position. One that is too rare to be drawn is sought among
/// more and more moves of every heap. There may be none among endless moves, so that search is
/// short.
template <class Game, class Position, random_source Source>
choice<Game, Position> random_mistake(const Game& played, const Position& at, Source& source) {
  const auto is_mistake = [&](const auto& move) {
    return played.outcome(played.after(at, move)) == outcome::win;
  };
  auto found = random_move_where(played, at, source, is_mistake);
  if (found || !first_moves(played, at, 4096).truncated) return found;
  played.as_one_question([&](const budget& meter) {
    return played.attempt(std::min<std::uint64_t>(meter.work_left() / 2, 100'000'000), [&] {
      for (std::size_t each = 1, tried = 0;; each *= 8) {
        const auto moves = played.moves(at, 4096 * each, each);
        const auto rare = std::find_if(moves.begin(), moves.end(), is_mistake);
        if (rare != moves.end()) found = *rare;
        if (found || std::exchange(tried, moves.size()) >= moves.size()) return true;
      }
    });
  });
  return found;
}

}  // namespace detail

/// Uniform over the legal moves, without listing them.
struct random : detail::strategy_call<random> {
  static std::string name() { return "random"; }

  template <class Game, class Position>
  static choice<Game, Position> choose(const Game& played, const Position& at, auto& source) {
    return detail::plan_or_guess(std::nullopt, played, at, source, [&] {
      return detail::random_move_where(played, at, source, [](const auto&) { return true; });
    });
  }
};

/// The same, by a name that POSIX does not have too.
using uniform_random = random;

/// Plays as `optimal`, but draws among its winning moves: the first 1,000, if there are more.
struct varied : detail::strategy_call<varied> {
  static std::string name() { return "varied"; }

  template <class Game, class Position>
  static choice<Game, Position> choose(const Game& played, const Position& at, auto& source) {
    auto move = detail::pick(source, [&] { return played.winning_moves(at); });
    return move ? move : optimal::choose(played, at);
  }
};

/// Plays as `optimal` with a given probability. Otherwise it makes a random losing move, if there
/// is one.
class skill : public detail::strategy_call<skill> {
 public:
  /// The probability is kept to nine decimals, so 0.7 is exactly 7/10 in exact odds.
  constexpr explicit skill(double probability) {
    if (!(probability >= 0) || probability > 1) {
      detail::raise(
          input_error("a skill must be from 0 to 1, but it is " + std::to_string(probability)));
    }
    billionths_ = (static_cast<std::uint64_t>(probability * 2 * billion) + 1) / 2;
  }

  constexpr double probability() const noexcept {
    return static_cast<double>(billionths_) / billion;
  }

  TAKEAWAY_LAZY
  std::string name() const {
    if (billionths_ % billion == 0) return billionths_ == 0 ? "skill:0" : "skill:1";
    const std::string decimals = detail::decimal(billion + billionths_).substr(1);
    return detail::joined({"skill:0.", decimals.substr(0, decimals.find_last_not_of('0') + 1)});
  }

  template <class Game, class Position>
  choice<Game, Position> choose(const Game& played, const Position& at, auto& source) const {
    const bool errs = !source.chance(billionths_, billion);
    return detail::plan_or_guess(detail::loss_if(!errs), played, at, source, [&] {
      auto mistake = errs ? detail::random_mistake(played, at, source) : std::nullopt;
      return mistake ? mistake : optimal::choose(played, at);
    });
  }

  friend bool operator==(const skill&, const skill&) = default;

 private:
  static constexpr std::uint64_t billion = 1'000'000'000;

  std::uint64_t billionths_ = 0;
};

inline constexpr skill easy{0.3};
inline constexpr skill medium{0.65};
inline constexpr skill hard{0.9};

/// Plays as `optimal`, except that it throws away a won position a number of times. At each chance
/// a coin toss may put the gift off, but not if the game could then end without it. It counts its
/// gifts, so use a fresh copy for each game.
class generous : public detail::strategy_call<generous> {
 public:
  template <heap_type H>
  constexpr explicit generous(const H& gifts)
      : gifts_left_(detail::checked_cast<std::size_t>(gifts, "a number of gifts")) {}

  constexpr std::size_t gifts_left() const noexcept { return gifts_left_; }
  std::string name() const { return detail::joined({"generous:", detail::decimal(gifts_left_)}); }

  template <class Game, class Position>
  choice<Game, Position> choose(const Game& played, const Position& at, auto& source) {
    return detail::plan_or_guess(outcome::loss, played, at, source, [&] {
      auto best = gifts_left_ == 0 ? std::nullopt : played.winning_move(at);
      if (!best) return optimal::choose(played, at);
      std::size_t replies_left = most_replies;
      const bool waits = source.chance(1, 2) &&
                         can_give_later(played, played.after(at, *best), gifts_left_, replies_left);
      auto gift = waits ? std::nullopt : detail::random_mistake(played, at, source);
      if (!gift || detail::has_stopped(played)) return best;
      --gifts_left_;
      return gift;
    });
  }

  friend bool operator==(const generous&, const generous&) = default;

 private:
  /// A game in which the opponent has more replies than this to try is taken to be far from its
  /// end.
  static constexpr std::size_t most_replies = 256;

  /// Whether, whatever the opponent does from `lost`, a mistake is possible on each of the next
  /// `turns` turns. It tries at most `replies_left` of the opponent's moves in all.
  template <class Game, class Position>
  static bool can_give_later(const Game& played, const Position& lost, std::size_t turns,
                             std::size_t& replies_left) {
    const auto replies = detail::first_moves(played, lost, most_replies);
    for (const auto& reply : replies) {
      if (replies_left == 0) return true;
      --replies_left;
      const Position won = played.after(lost, reply);
      const auto wins = played.winning_moves(won, most_replies);
      if (wins.empty()) return false;
      if (!wins.truncated && !detail::first_moves(played, won, wins.size()).truncated) return false;
      if (turns > 1 &&
          !can_give_later(played, played.after(won, wins[0]), turns - 1, replies_left)) {
        return false;
      }
    }
    return !replies.empty();
  }

  std::size_t gifts_left_;
};

}  // namespace takeaway
