#pragma once

#include <cstddef>
#include <string>

#include "takeaway/strategy/optimal.hpp"

namespace takeaway {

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
