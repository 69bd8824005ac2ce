// Explanations, lists of lost positions, and counts.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/analysis/count.hpp"
#include "takeaway/analysis/explain.hpp"
#include "takeaway/analysis/losing_positions.hpp"

#include "takeaway/platform/leave.hpp"
