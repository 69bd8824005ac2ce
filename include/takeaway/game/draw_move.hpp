// A random move for an engine that can only list its moves.
#pragma once

#include <cstdint>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/rng.hpp"

namespace takeaway::detail {

/// Lists the moves twice, to count them and to reach the one drawn, and so keeps none.
template <class Move, class Engine, class Position, random_source Source>
Move draw_by_counting(const Engine& engine, const Position& at, Source& source, budget& meter) {
  std::uint64_t count = 0;
  engine.for_each_move(at, meter, [&](const Move& /*move*/) { return ++count != 0; });
  Move drawn;
  if (meter.stopped()) return drawn;
  std::uint64_t to_skip = source.below(count);
  engine.for_each_move(at, meter, [&](const Move& move) {
    if (to_skip == 0) drawn = move;
    return to_skip-- != 0;
  });
  return drawn;
}

}  // namespace takeaway::detail
