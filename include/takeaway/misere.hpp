// Misère values, reduced forms, genus and quotients.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/analysis/find_quotient.hpp"
#include "takeaway/analysis/misere_values.hpp"

#include "takeaway/platform/leave.hpp"
