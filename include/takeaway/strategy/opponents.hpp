// The opponents for any game: perfect, random, or with mistakes made on purpose or by short sight.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>

#include "takeaway/base/reading.hpp"
#include "takeaway/search/memo_table.hpp"
#include "takeaway/strategy/strategy.hpp"

namespace takeaway {

/// Never gives up a win. In a lost position it leaves the smallest share of winning replies, if
/// there are few enough moves to compare, and otherwise stalls with the first and smallest move.
struct optimal : detail::strategy_call<optimal> {
  static std::string name() { return "optimal"; }

  static auto choose(const auto& turn) { return detail::best_move(turn.played, turn.at); }
};

/// Moves within a number of steps, and raises no `limit_error`. Where it can solve the position it
/// plays as `optimal`. Elsewhere it tries the moves one by one, takes one that it proves to win,
/// and otherwise draws among those that it cannot prove to lose. The game keeps all that it learns.
class within : public detail::strategy_call<within> {
 public:
  template <heap_type H>
  constexpr explicit within(const H& steps)
      : steps_(detail::checked_cast<std::uint64_t>(steps, "a number of steps")) {}

  constexpr std::uint64_t steps() const noexcept { return steps_; }
  std::string name() const { return detail::joined({"within:", detail::decimal(steps_)}); }

  auto choose(const auto& turn) const { return turn.guess(outcome::loss, steps_); }

  friend bool operator==(const within&, const within&) = default;

 private:
  std::uint64_t steps_;
};

/// Uniform over the legal moves, without listing them.
struct random : detail::strategy_call<random> {
  static std::string name() { return "random"; }

  static auto choose(const auto& turn) {
    return turn.plan_or_guess(std::nullopt,
                              [&] { return turn.any_move([](auto&) { return true; }); });
  }
};

/// The same, by a name that POSIX does not have too.
using uniform_random = random;

/// Plays as `optimal`, but draws among its winning moves: the first 1,000, if there are more.
struct varied : detail::strategy_call<varied> {
  static std::string name() { return "varied"; }

  static auto choose(const auto& turn) {
    return turn.or_best(turn.pick([&] { return turn.played.winning_moves(turn.at); }));
  }
};

/// Plays as `optimal` with a given probability. Otherwise it makes a random losing move, if there
/// is one.
class skill : public detail::strategy_call<skill> {
 public:
  /// The probability is kept to nine decimals, so 0.7 is exactly 7/10 in exact odds.
  constexpr explicit skill(double probability) {
    if (!(probability >= 0) || probability > 1)
      detail::reject("a skill must be from 0 to 1, but it is {}", {std::to_string(probability)});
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

  auto choose(const auto& turn) const {
    const bool errs = !turn.source.chance(billionths_, billion);
    return turn.plan_or_guess(detail::loss_if(!errs),
                              [&] { return turn.or_best(errs ? turn.mistake() : std::nullopt); });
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

  auto choose(const auto& turn) {
    const auto& played = turn.played;
    return turn.plan_or_guess(outcome::loss, [&] {
      auto best = gifts_left_ == 0 ? std::nullopt : played.winning_move(turn.at);
      if (!best) return turn.or_best(best);
      std::size_t replies_left = most_replies;
      const bool waits =
          turn.source.chance(1, 2) &&
          can_give_later(played, played.after(turn.at, *best), gifts_left_, replies_left);
      auto gift = waits ? std::nullopt : turn.mistake();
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
      if (turns > 1 && !can_give_later(played, played.after(won, wins[0]), turns - 1, replies_left))
        return false;
    }
    return !replies.empty();
  }

  std::size_t gifts_left_;
};

namespace detail {

/// Searches a game within the game: the attacker is content to force a win within so many moves,
/// and the defender to escape that. A mover is content just if some move leaves the other not so.
/// It serves one question, and its answers mean nothing once the meter has stopped.
template <class Game, class Position>
class horizon_search {
  using moves = move_list<typename Game::template move_type<Position>>;

 public:
  horizon_search(const Game& played, Position at, std::size_t depth, budget& meter)
      : played_(played), root_(std::move(at)), depth_(depth), meter_(meter) {}

  /// The first move that forces a win within the depth, if there is one.
  moves forcing_move() {
    for (const auto& move : may_force_win(root_, depth_)) {
      const bool escapes = leaves_content(move, false);
      if (meter_.stopped()) break;
      if (!escapes) return {{move}};
    }
    return {};
  }

  bool is_safe(const auto& move) { return depth_ == 0 || !leaves_content(move, true); }

 private:
  /// A simplified position, the depth, and whether the mover attacks.
  using question = std::tuple<Position, std::size_t, bool>;

  struct frame {
    question asked;
    moves listed = {};
    std::size_t tried = 0;
    claim held = {};
  };

  bool leaves_content(const auto& move, bool other_attacks) {
    bool content = enter(played_.after(root_, move), depth_ - 1, other_attacks);
    while (!path_.empty() && !meter_.stopped()) {
      frame& top = path_.back();
      const auto& [at, depth, attacks] = top.asked;
      if (content && (top.tried < top.listed.size() || list_more(top))) {
        content = enter(played_.after(at, top.listed[top.tried++]), depth - 1, !attacks);
      } else {
        content = !content;
        static_cast<void>(known_.store(top.asked, content, meter_));
        path_.pop_back();
      }
    }
    return content;
  }

  /// The answer if it is at hand. Otherwise the question goes on the path, and this returns true,
  /// as no move of it has yet left the other discontent.
  bool enter(const Position& at, std::size_t depth, bool attacks) {
    constexpr std::uint64_t price_of_position = 200;  // and 2 a byte, to hash and keep it
    if (!meter_.charge(price_of_position) || played_.is_over(at)) return played_.play().is_misere();
    if (depth == 0 || !meter_.charge(2 * bytes_behind(at))) return !attacks;
    frame fresh{{played_.simplified(at), depth, attacks}};
    if (const bool* found = known_.find(fresh.asked)) return *found;
    return fresh.held.add(bytes_behind(fresh.asked), meter_) &&
           path_.push_back(std::move(fresh), meter_);
  }

  /// Only winning moves can force a win. But knowing them takes a solution of the whole game, which
  /// is not needed, and may be out of reach, when all moves are few enough to try.
  moves may_force_win(const Position& at, std::size_t depth) const {
    if (depth == 0) return {};
    moves all = first_moves(played_, at, depth <= 2 ? 4096 : depth <= 4 ? 64 : 8);
    return all.truncated ? played_.winning_moves(at) : std::move(all);
  }

  /// The defender's first move mostly escapes, so that list of moves starts short.
  bool list_more(frame& top) const {
    const auto& [at, depth, attacks] = top.asked;
    if (top.tried != 0 && (attacks || !top.listed.truncated)) return false;
    top.listed = attacks ? may_force_win(at, depth) : first_moves(played_, at, 16 * top.tried + 1);
    return top.held.add(bytes_behind(top.listed), meter_) && top.tried < top.listed.size();
  }

  const Game& played_;
  Position root_;
  std::size_t depth_;
  budget& meter_;
  counted_array<frame> path_;
  memo_table<question, bool> known_;
};

}  // namespace detail

/// Sees a number of moves ahead, its own and the opponent's, as a person does. It takes a win that
/// it can force within them, avoids the moves that lose within them, and is otherwise random.
class lookahead : public detail::strategy_call<lookahead> {
 public:
  static constexpr std::size_t max_depth = 500;

  template <heap_type H>
  constexpr explicit lookahead(const H& depth)
      : depth_(detail::checked_cast<std::size_t>(depth, "a depth")) {
    if (depth_ > max_depth)
      detail::reject("a depth must be at most {}, but it is {}", {max_depth, depth_});
  }

  std::string name() const { return detail::joined({"lookahead:", detail::decimal(depth_)}); }

  auto choose(const auto& turn) const {
    const auto look = [&](budget& meter) {
      detail::horizon_search search(turn.played, turn.played.copy_of(turn.at), depth_, meter);
      auto forced = turn.pick([&] { return search.forcing_move(); });
      return forced ? forced
                    : turn.any_move([&](const auto& move) { return search.is_safe(move); });
    };
    return turn.plan_or_guess(outcome::loss,
                              [&] { return turn.or_best(turn.played.as_one_question(look)); });
  }

  friend bool operator==(const lookahead&, const lookahead&) = default;

 private:
  std::size_t depth_;
};

}  // namespace takeaway
