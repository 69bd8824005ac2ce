// `game` for take-and-break games: octal and hexadecimal codes, Grundy's game and Lasker's Nim.
#pragma once

#include "takeaway/engine/compiled_game.hpp"
#include "takeaway/engine/game.hpp"
#include "takeaway/engine/heaps/code_heaps.hpp"
#include "takeaway/engine/misere_sum.hpp"
#include "takeaway/rules/lasker.hpp"
#include "takeaway/rules/octal.hpp"

namespace takeaway::detail::answer {

TAKEAWAY_COMPILED_GAME(octal, normal_play);
TAKEAWAY_COMPILED_GAME(octal, misere_play);

}  // namespace takeaway::detail::answer
