// `game` for your own rule on heaps, or a lambda, whatever facts it states.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/heaps/fact_check.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/nim.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/subtraction_values.hpp"
#include "takeaway/sequence/code_generator.hpp"

#include "takeaway/platform/leave.hpp"
