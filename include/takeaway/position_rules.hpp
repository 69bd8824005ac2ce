// Games on a whole position: Wythoff's game, Fibonacci Nim, Moore's Nim, staircase Nim, and any
// `position_rule` of your own.
#pragma once

#include "takeaway/engine/game.hpp"
#include "takeaway/engine/whole_position.hpp"
#include "takeaway/grundy/wythoff_table.hpp"
#include "takeaway/rules/fibonacci_nim.hpp"
#include "takeaway/rules/moore.hpp"
#include "takeaway/rules/staircase.hpp"
#include "takeaway/rules/wythoff.hpp"
