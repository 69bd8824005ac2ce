#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "takeaway/strategy/horizon_search.hpp"
#include "takeaway/strategy/optimal.hpp"

namespace takeaway {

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

  std::string name() const { return detail::joined({"lookahead:", detail::decimal(depth_)}); }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    auto seen =
        played.as_one_question([&](budget& meter) { return look(played, at, source, meter); });
    return seen ? seen : optimal{}(played, at, source);
  }

  friend bool operator==(const lookahead&, const lookahead&) = default;

 private:
  /// Empty if every move loses within the depth.
  template <class Game, class Position, random_source Source>
  choice<Game, Position> look(const Game& played, const Position& at, Source& source,
                              budget& meter) const {
    using owned = typename Game::template position_type<Position>;
    detail::horizon_search<Game, owned> search(played, meter);
    auto forced = detail::pick(source, [&] {
      std::vector<typename Game::template move_type<Position>> found;
      const auto move =
          depth_ == 0 ? std::nullopt : search.forcing_move(played.copy_of(at), depth_);
      if (move) found.push_back(*move);
      return found;
    });
    if (forced) return forced;
    return detail::random_move_where(played, at, source, [&](const auto& move) {
      return depth_ == 0 || !search.ends_within(played.after(at, move), depth_ - 1, outcome::win);
    });
  }

  std::size_t depth_;
};

}  // namespace takeaway
