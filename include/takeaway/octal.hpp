// `game` for take-and-break games: octal and hexadecimal codes, Grundy's game and Lasker's Nim.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/compiled_game.hpp"
#include "takeaway/game/game.hpp"
#include "takeaway/heaps/code_heaps.hpp"
#include "takeaway/heaps/lasker.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/octal.hpp"

namespace takeaway::detail::answer {

TAKEAWAY_COMPILED_GAME(octal, normal_play);
TAKEAWAY_COMPILED_GAME(octal, misere_play);

}  // namespace takeaway::detail::answer

#include "takeaway/platform/leave.hpp"
