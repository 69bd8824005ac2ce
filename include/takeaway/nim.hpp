// `game` for Nim, take 1..P and take L..R, which need no table.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/heaps/heap_sum.hpp"
#include "takeaway/heaps/nim.hpp"

#include "takeaway/platform/leave.hpp"
