// Games on a directed graph that is given by its edges.
#pragma once

#include "takeaway/state_rule.hpp"
#include "takeaway/states/graph_table.hpp"
