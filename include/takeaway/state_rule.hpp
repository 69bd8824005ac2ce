// Your own impartial game: `game` on any rule with a `state` and a `for_each_option`.
// search/state_rule.hpp lists the facts that such a rule may add.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/states/state_game.hpp"

#include "takeaway/platform/leave.hpp"
