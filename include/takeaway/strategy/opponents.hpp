// The opponents that play by what the game answers: at random, perfectly, or with mistakes made on
// purpose.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// Uniform over the legal moves, without listing them.
struct random {
  static std::string name() { return "random"; }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    return detail::random_move_where(played, at, source, [](const auto&) { return true; });
  }

  friend bool operator==(const random&, const random&) = default;
};

/// The same, by a name that POSIX does not have too.
using uniform_random = random;

/// Never gives up a win. In a lost position it leaves the smallest share of winning replies, if
/// there are few enough moves to compare, and otherwise stalls with the first and smallest move.
struct optimal {
  static std::string name() { return "optimal"; }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& /*generator*/) const {
    if (auto move = played.winning_move(at)) return move;
    const auto moves = played.moves(at, most_compared);
    if (moves.empty()) return std::nullopt;
    if (moves.truncated) return moves[0];
    // Any move will do, so the comparison gets only half of the work that is left, and may fail.
    return moves[played.as_one_question([&](const budget& meter) {
      const auto best = played.attempt(meter.work_left() / 2,
                                       [&] { return hardest_to_answer(played, at, moves); });
      return best ? *best : 0;
    })];
  }

  friend bool operator==(const optimal&, const optimal&) = default;

 private:
  static constexpr std::size_t most_compared = 128;

  /// The index of the move after which the smallest share of the replies wins.
  template <class Game, class Position, class Moves>
  static std::size_t hardest_to_answer(const Game& played, const Position& at, const Moves& moves) {
    std::size_t best = 0;
    std::size_t best_wins = 1;
    std::size_t best_replies = 1;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const auto next = played.after(at, moves[i]);
      const auto replies = played.moves(next, 2 * most_compared);
      if (replies.truncated || detail::has_stopped(played)) return 0;
      const std::size_t wins = played.winning_moves(next).size();
      if (wins * best_replies < best_wins * replies.size()) {
        best = i;
        best_wins = wins;
        best_replies = replies.size();
      }
    }
    return best;
  }
};

/// Plays as `optimal`, but draws among its winning moves: the first 1,000, if there are more.
struct varied {
  static std::string name() { return "varied"; }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    auto move = detail::pick(source, [&] { return played.winning_moves(at); });
    return move ? move : optimal{}(played, at, source);
  }

  friend bool operator==(const varied&, const varied&) = default;
};

/// Plays as `optimal` with a given probability. Otherwise it makes a random losing move, if there
/// is one.
class skill {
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

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    if (!source.chance(billionths_, billion)) {
      if (auto mistake = detail::random_mistake(played, at, source)) return mistake;
    }
    return optimal{}(played, at, source);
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
class generous {
 public:
  template <heap_type H>
  constexpr explicit generous(const H& gifts)
      : gifts_left_(detail::checked_cast<std::size_t>(gifts, "a number of gifts")) {}

  constexpr std::size_t gifts_left() const noexcept { return gifts_left_; }
  std::string name() const { return detail::joined({"generous:", detail::decimal(gifts_left_)}); }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at, Generator& generator) {
    auto&& source = detail::source_of(generator);
    auto best = gifts_left_ == 0 ? std::nullopt : played.winning_move(at);
    if (!best) return optimal{}(played, at, source);
    std::size_t replies_left = most_replies;
    if (source.chance(1, 2) &&
        can_give_later(played, played.after(at, *best), gifts_left_, replies_left)) {
      return best;
    }
    auto gift = detail::random_mistake(played, at, source);
    if (!gift || detail::has_stopped(played)) return best;
    --gifts_left_;
    return gift;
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
    const auto replies = played.moves(lost, most_replies);
    for (const auto& reply : replies) {
      if (replies_left == 0) return true;
      --replies_left;
      const Position won = played.after(lost, reply);
      const auto wins = played.winning_moves(won, most_replies);
      if (wins.empty()) return false;
      if (!wins.truncated && !played.moves(won, wins.size()).truncated) return false;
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
