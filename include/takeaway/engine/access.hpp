// Old spellings, for the strategies and analyses that do not yet use game's public members.
#pragma once

#include "takeaway/core/hash.hpp"
#include "takeaway/engine/game.hpp"

namespace takeaway::detail {

struct game_access {
  static auto random_move(const auto& played, const auto& at, auto& source) {
    return *played.random_move(at, source);
  }
  static auto copy(const auto& played, const auto& at) { return played.copy_of(at); }
  static auto simplified(const auto& played, const auto& at) { return played.simplified(at); }
};

template <class Game>
class task_budget : public budget {
 public:
  explicit task_budget(const Game& played) : budget(played.settings()) {}
  void catch_up(std::uint64_t steps) { spend(steps + 300); }
};

}  // namespace takeaway::detail
