// `game` for your own rule on heaps, or a lambda, whatever facts it states.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/heaps/checked_moves.hpp"
#include "takeaway/heaps/code_heaps.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/table_values.hpp"

#include "takeaway/platform/leave.hpp"
