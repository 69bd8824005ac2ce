// `game` for rules chosen at run time, sums of rules, and the notation.
#pragma once

#include "takeaway/runtime/notation.hpp"
#include "takeaway/runtime/rule_engines.hpp"
