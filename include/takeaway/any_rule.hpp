// `game` for rules chosen at run time, sums of rules, and the notation.
#pragma once

#include "takeaway/engine/compiled_game.hpp"
#include "takeaway/runtime/notation.hpp"
#include "takeaway/runtime/rule_engines.hpp"

namespace takeaway::detail::answer {

TAKEAWAY_COMPILED_GAME(any_rule, normal_play);
TAKEAWAY_COMPILED_GAME(any_rule, misere_play);

}  // namespace takeaway::detail::answer
