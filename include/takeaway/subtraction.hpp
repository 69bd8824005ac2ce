// `game` for subtraction games: finite sets, all but a finite set, and infinite sets.
#pragma once

#include "takeaway/engine/compiled_game.hpp"
#include "takeaway/engine/heaps/subtraction_values.hpp"
#include "takeaway/nim.hpp"
#include "takeaway/rules/all_but.hpp"
#include "takeaway/rules/fixed_subtraction.hpp"
#include "takeaway/rules/infinite_subtraction.hpp"
#include "takeaway/rules/subtraction.hpp"

namespace takeaway::detail::answer {

TAKEAWAY_COMPILED_GAME(subtraction, normal_play);
TAKEAWAY_COMPILED_GAME(infinite_subtraction, normal_play);

}  // namespace takeaway::detail::answer
