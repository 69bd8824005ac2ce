// Every way to answer for single heaps, for rules whose facts are not known beforehand.
#pragma once

#include "takeaway/engine/heaps/checked_moves.hpp"
#include "takeaway/engine/heaps/code_heaps.hpp"
#include "takeaway/grundy/bounded_generator.hpp"
