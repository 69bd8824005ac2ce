// Misère quotients and genus.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/analysis/find_quotient.hpp"
#include "takeaway/analysis/genus_of.hpp"

#include "takeaway/platform/leave.hpp"
