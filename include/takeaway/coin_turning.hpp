// Turning coins: `game` on the usual rules of `takeaway::coins`, on your own, and on the product of
// two. coins/coin_rule.hpp says what a rule needs.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/coins/coin_grid.hpp"
#include "takeaway/coins/coins.hpp"
#include "takeaway/game/game.hpp"

#include "takeaway/platform/leave.hpp"
