// `game` for rules chosen at run time, sums of rules, and the notation.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/text/any_engine.hpp"
#include "takeaway/text/notation.hpp"

namespace takeaway::detail {

TAKEAWAY_COMPILED_HEAPS(any_heaps);

namespace answer {

TAKEAWAY_COMPILED_GAME(any_rule, normal_play);
TAKEAWAY_COMPILED_GAME(any_rule, misere_play);

}  // namespace answer
}  // namespace takeaway::detail

#include "takeaway/platform/leave.hpp"
