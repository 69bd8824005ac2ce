#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "takeaway/strategy/optimal.hpp"

namespace takeaway {
namespace detail {

/// Decides whether a player can force the game to end in their favour within so many moves.
template <class Game, class Position>
class horizon_search {
 public:
  explicit horizon_search(const Game& played) : played_(&played), meter_(played) {}

  /// A move after which the opponent loses within `depth - 1` moves.
  choice<Game, Position> forcing_move(const Position& at, std::size_t depth) {
    // Only winning moves can force a win. But knowing them takes a solution of the whole game,
    // which is not needed, and may be out of reach, when all moves are few enough to try.
    const std::size_t few = depth <= 2 ? 4096 : depth <= 4 ? 64 : 8;
    auto moves = played_->moves(at, few);
    if (moves.truncated) moves = played_->winning_moves(at);
    for (const auto& move : moves) {
      if (ends_within(played_->after(at, move), depth - 1, outcome::loss)) return move;
    }
    return std::nullopt;
  }

  /// Whether the mover has the outcome `wanted` by force within `depth` moves.
  bool ends_within(const Position& given, std::size_t depth, outcome wanted) {
    meter_.catch_up(200);
    if (played_->is_over(given)) return wanted == loss_if(!played_->play().is_misere());
    if (depth == 0) return false;
    std::pair key{game_access::simplified(*played_, given),
                  2 * depth + (wanted == outcome::win ? 1 : 0)};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const bool forced = wanted == outcome::win ? forcing_move(key.first, depth).has_value()
                                               : all_moves_lose(key.first, depth);
    meter_.hold(bytes_ += 64 + sizeof key + bytes_behind(key.first));
    return known_[std::move(key)] = forced;
  }

 private:
  /// The first move mostly disproves it, so the list of moves starts short.
  bool all_moves_lose(const Position& at, std::size_t depth) {
    for (std::size_t done = 0;;) {
      const auto moves = played_->moves(at, 16 * done + 1);
      for (; done < moves.size(); ++done) {
        if (!ends_within(played_->after(at, moves[done]), depth - 1, outcome::win)) return false;
      }
      if (!moves.truncated) return true;
    }
  }

  const Game* played_;
  task_budget<Game> meter_;
  std::unordered_map<std::pair<Position, std::size_t>, bool, state_hash> known_;
  std::uint64_t bytes_ = 0;
};

}  // namespace detail

/// Sees a number of moves ahead, its own and the opponent's, as a person does. It takes a win that
/// it can force within them, avoids the moves that lose within them, and is otherwise random.
class lookahead {
 public:
  static constexpr std::size_t max_depth = 500;

  template <heap_type H>
  constexpr explicit lookahead(const H& depth)
      : depth_(detail::checked_cast<std::size_t>(depth, "a depth")) {
    if (depth_ > max_depth) {
      detail::raise(input_error("a depth must be at most " + std::to_string(max_depth) +
                                ", but it is " + std::to_string(depth_)));
    }
  }

  template <class Game, class Position = detail::braced<Game>, random_source Source>
  choice<Game, Position> operator()(const Game& played, const Position& at, Source& source) const {
    using owned = typename Game::template position_type<Position>;
    detail::horizon_search<Game, owned> search(played);
    auto forced = detail::pick(source, [&] {
      std::vector<typename Game::template move_type<Position>> found;
      const auto move = depth_ == 0
                            ? std::nullopt
                            : search.forcing_move(detail::game_access::copy(played, at), depth_);
      if (move) found.push_back(*move);
      return found;
    });
    if (forced) return forced;
    const auto safe = detail::random_move_where(played, at, source, [&](const auto& move) {
      return depth_ == 0 || !search.ends_within(played.after(at, move), depth_ - 1, outcome::win);
    });
    return safe ? safe : optimal{}(played, at, source);
  }

  friend bool operator==(const lookahead&, const lookahead&) = default;

 private:
  std::size_t depth_;
};

}  // namespace takeaway
