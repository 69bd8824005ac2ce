// `game` for take-and-break games: octal and hexadecimal codes, Grundy's game and Lasker's Nim.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/game/game.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/tabled_values.hpp"
#include "takeaway/sequence/code_generator.hpp"

namespace takeaway::detail {

TAKEAWAY_COMPILED_HEAPS(heaps_for<octal>);

namespace answer {

TAKEAWAY_COMPILED_GAME(octal, normal_play);
TAKEAWAY_COMPILED_GAME(octal, misere_play);

}  // namespace answer
}  // namespace takeaway::detail

#include "takeaway/platform/leave.hpp"
