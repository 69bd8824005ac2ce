// Old spellings, for the analyses that do not yet use game's public members.
#pragma once

#include "takeaway/core/hash.hpp"
#include "takeaway/engine/game.hpp"

namespace takeaway::detail {

template <class Game>
class task_budget : public budget {
 public:
  explicit task_budget(const Game& played) : budget(played.settings()) {}
  void catch_up(std::uint64_t steps) { spend(steps + 300); }
};

}  // namespace takeaway::detail
