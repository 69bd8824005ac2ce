// `game` for subtraction games: finite sets, all but a finite set, and infinite sets.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/heaps/infinite_subtraction.hpp"
#include "takeaway/heaps/subtraction.hpp"
#include "takeaway/heaps/subtraction_values.hpp"
#include "takeaway/nim.hpp"

namespace takeaway::detail::answer {

TAKEAWAY_COMPILED_GAME(subtraction, normal_play);
TAKEAWAY_COMPILED_GAME(infinite_subtraction, normal_play);

}  // namespace takeaway::detail::answer

#include "takeaway/platform/leave.hpp"
