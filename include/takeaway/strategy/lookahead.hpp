// The opponent that sees only so many moves ahead, and its search for wins that can be forced
// within them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "takeaway/base/ledger.hpp"
#include "takeaway/search/depth_first.hpp"
#include "takeaway/search/memo_table.hpp"
#include "takeaway/strategy/opponents.hpp"

namespace takeaway {

namespace detail {

/// Whether a player can force the game to end in their favour within so many moves. `depth_first`
/// drives it. It serves one question, so it is not used again after a stop.
template <class Game, class Position>
class horizon_search : public plain_method {
  using moves = move_list<typename Game::template move_type<Position>>;

  /// A simplified position, the depth, and whether the mover is to win or to lose.
  using question = question_about<std::tuple<Position, std::size_t, bool>>;

  struct frame {
    question asked;
    moves listed = {};
    std::size_t tried = 0;
    std::optional<bool> is_forced = std::nullopt;
    claim held = {};
  };

 public:
  using answer = bool;

  horizon_search(const Game& played, budget& meter) : played_(&played), meter_(&meter) {}

  /// The first move after which the opponent loses within `depth - 1` moves, if there is one.
  moves forcing_move(const Position& at, std::size_t depth) {
    for (const auto& move : depth == 0 ? moves{} : may_force_win(at, depth)) {
      if (ends_within(played_->after(at, move), depth - 1, outcome::loss)) return {{move}};
      if (meter_->stopped()) break;
    }
    return {};
  }

  /// Whether the mover has the outcome `wanted` by force within `depth` moves.
  bool ends_within(const Position& at, std::size_t depth, outcome wanted) {
    std::optional<bool> known;
    const auto open = open_question(at, depth, wanted == outcome::win, known);
    return (open ? engine_.solve(*open, *this, *meter_) : known).value_or(false);
  }

  std::optional<question> advance(frame& top, budget& meter) {
    const auto& [at, depth, wants_win] = top.asked.at;
    while (!top.is_forced && !meter.stopped()) {
      if (top.tried == top.listed.size() && !list_more(top)) {
        top.is_forced = !wants_win;
        break;
      }
      std::optional<bool> known;
      auto open =
          open_question(played_->after(at, top.listed[top.tried++]), depth - 1, !wants_win, known);
      if (open) return open;
      if (known) report(top, *known);
    }
    return std::nullopt;
  }

  /// One forced loss for the opponent proves a win, and one move that escapes disproves a loss.
  static void report(frame& top, bool child_is_forced) {
    if (child_is_forced == std::get<2>(top.asked.at)) top.is_forced = child_is_forced;
  }

  bool close(frame& top, budget& meter) {
    static_cast<void>(known_.store(top.asked.at, *top.is_forced, meter));
    return *top.is_forced;
  }

 private:
  static constexpr std::uint64_t price_of_position = 200;  // and 2 a byte, to hash and keep it

  /// The question, unless its answer can be put in `known` at once.
  std::optional<question> open_question(const Position& at, std::size_t depth, bool wants_win,
                                        std::optional<bool>& known) {
    if (!meter_->charge(price_of_position)) return std::nullopt;
    if (played_->is_over(at)) {
      known = wants_win == played_->play().is_misere();
    } else if (depth == 0) {
      known = false;
    } else if (meter_->charge(2 * bytes_behind(at))) {
      question open{{played_->simplified(at), depth, wants_win}};
      const bool* found = known_.find(open.at);
      if (found == nullptr) return open;
      known = *found;
    }
    return std::nullopt;
  }

  /// Only winning moves can force a win. But knowing them takes a solution of the whole game, which
  /// is not needed, and may be out of reach, when all moves are few enough to try.
  moves may_force_win(const Position& at, std::size_t depth) const {
    const std::size_t few = depth <= 2 ? 4096 : depth <= 4 ? 64 : 8;
    moves all = first_moves(*played_, at, few);
    return all.truncated ? played_->winning_moves(at) : std::move(all);
  }

  /// The first move mostly disproves a loss, so that list of moves starts short.
  bool list_more(frame& top) const {
    const auto& [at, depth, wants_win] = top.asked.at;
    if (top.tried != 0 && (wants_win || !top.listed.truncated)) return false;
    top.listed =
        wants_win ? may_force_win(at, depth) : first_moves(*played_, at, 16 * top.tried + 1);
    return top.held.add(bytes_behind(top.listed), *meter_) && top.tried < top.listed.size();
  }

  const Game* played_;
  budget* meter_;
  depth_first<frame> engine_;
  memo_table<decltype(question::at), bool> known_;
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
    if (depth_ > max_depth) {
      detail::raise(input_error("a depth must be at most " + std::to_string(max_depth) +
                                ", but it is " + std::to_string(depth_)));
    }
  }

  std::string name() const { return detail::joined({"lookahead:", detail::decimal(depth_)}); }

  template <class Game, class Position>
  choice<Game, Position> choose(const Game& played, const Position& at, auto& source) const {
    return detail::plan_or_guess(outcome::loss, played, at, source, [&] {
      auto seen =
          played.as_one_question([&](budget& meter) { return look(played, at, source, meter); });
      return seen ? seen : optimal::choose(played, at);
    });
  }

  friend bool operator==(const lookahead&, const lookahead&) = default;

 private:
  /// Empty if every move loses within the depth.
  template <class Game, class Position, random_source Source>
  choice<Game, Position> look(const Game& played, const Position& at, Source& source,
                              budget& meter) const {
    using owned = typename Game::template position_type<Position>;
    detail::horizon_search<Game, owned> search(played, meter);
    auto forced =
        detail::pick(source, [&] { return search.forcing_move(played.copy_of(at), depth_); });
    if (forced) return forced;
    return detail::random_move_where(played, at, source, [&](const auto& move) {
      return depth_ == 0 || !search.ends_within(played.after(at, move), depth_ - 1, outcome::win);
    });
  }

  std::size_t depth_;
};

}  // namespace takeaway
