// Opponents for any `game`, matches between them and their exact odds. Include it beside the header
// of the rule.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/strategy/any_strategy.hpp"
#include "takeaway/strategy/odds.hpp"

#include "takeaway/platform/leave.hpp"
