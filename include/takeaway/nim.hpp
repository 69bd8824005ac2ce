// `game` for Nim, take 1..P and take L..R, which need no table.
#pragma once

#include "takeaway/engine/game.hpp"
#include "takeaway/engine/heaps/formula_values.hpp"
#include "takeaway/engine/heaps/subtraction_moves.hpp"
#include "takeaway/rules/nim.hpp"
#include "takeaway/rules/take_range.hpp"
