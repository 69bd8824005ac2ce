// Turning coins: `game` on the usual rules of `takeaway::coins`, on your own, and on the product of
// two. core/coin_rule.hpp says what a rule needs.
#pragma once

#include "takeaway/engine/coin_game.hpp"
#include "takeaway/engine/game.hpp"
#include "takeaway/rules/coins.hpp"
#include "takeaway/rules/turnips.hpp"
