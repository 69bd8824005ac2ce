// Opponents for any `game`, matches between them and their exact odds. Include it beside the header
// of the rule.
#pragma once

#include "takeaway/strategy/any_strategy.hpp"
#include "takeaway/strategy/match.hpp"
#include "takeaway/strategy/odds.hpp"
