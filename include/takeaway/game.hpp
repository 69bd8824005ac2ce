// `game` for every kind of rule.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/any_rule.hpp"
#include "takeaway/heap_rule.hpp"
#include "takeaway/octal.hpp"
#include "takeaway/position_rules.hpp"
#include "takeaway/state_rule.hpp"
#include "takeaway/subtraction.hpp"

#include "takeaway/platform/leave.hpp"
