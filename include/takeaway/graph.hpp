// Games on a directed graph that is given by its edges.
#pragma once

#include "takeaway/search/graph_table.hpp"
#include "takeaway/state_rule.hpp"
