// `game` for take-and-break games: octal and hexadecimal codes, Grundy's game and Lasker's Nim.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/heaps/code_moves.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/tabled_values.hpp"
#include "takeaway/sequence/code_generator.hpp"

namespace takeaway::detail::answer {

TAKEAWAY_COMPILED_GAME(octal, normal_play);
TAKEAWAY_COMPILED_GAME(octal, misere_play);

}  // namespace takeaway::detail::answer

#include "takeaway/platform/leave.hpp"
