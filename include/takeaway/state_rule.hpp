// Your own impartial game: `game` on any rule with a `state` and a `for_each_option`.
// core/state_rule.hpp lists the facts that such a rule may add.
#pragma once

#include "takeaway/engine/game.hpp"
#include "takeaway/engine/state_game.hpp"
