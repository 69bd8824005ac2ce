// `game` for subtraction games: finite sets, all but a finite set, and infinite sets.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/heaps/infinite_subtraction.hpp"
#include "takeaway/heaps/subtraction.hpp"
#include "takeaway/heaps/subtraction_values.hpp"
#include "takeaway/nim.hpp"

namespace takeaway::detail {

TAKEAWAY_COMPILED_HEAPS(heaps_for<subtraction>);
TAKEAWAY_COMPILED_HEAPS(heaps_for<infinite_subtraction>);

namespace answer {

TAKEAWAY_COMPILED_GAME(subtraction, normal_play);
TAKEAWAY_COMPILED_GAME(infinite_subtraction, normal_play);

}  // namespace answer
}  // namespace takeaway::detail

#include "takeaway/platform/leave.hpp"
