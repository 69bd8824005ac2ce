// Nim, take 1..P and take L..R alone: `game` with only the rules that need no table. It compiles in
// a fraction of the time that takeaway.hpp takes.
#pragma once

#include "takeaway/engine/game.hpp"
