// `game` for your own rule on heaps, or a lambda, whatever facts it states.
#pragma once

#include "takeaway/engine/game.hpp"
#include "takeaway/engine/heaps/checked_moves.hpp"
#include "takeaway/engine/heaps/code_heaps.hpp"
#include "takeaway/engine/misere_sum.hpp"
#include "takeaway/grundy/bounded_generator.hpp"
