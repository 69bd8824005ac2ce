// Games on a whole position: Wythoff's game, Fibonacci Nim, Moore's Nim, staircase Nim, and any
// `position_rule` of your own.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/positions/checked_position.hpp"
#include "takeaway/positions/fibonacci_nim.hpp"
#include "takeaway/positions/moore.hpp"
#include "takeaway/positions/staircase.hpp"
#include "takeaway/positions/wythoff.hpp"

#include "takeaway/platform/leave.hpp"
