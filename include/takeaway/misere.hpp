// Misère quotients and genus.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/analysis/genus_of.hpp"
#include "takeaway/misere/find_quotient.hpp"

#include "takeaway/platform/leave.hpp"
