// Games on a directed graph that is given by its edges.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/state_rule.hpp"
#include "takeaway/states/graph.hpp"

#include "takeaway/platform/leave.hpp"
