// Misère quotients and genus.
#pragma once

#include "takeaway/analysis/genus_of.hpp"
#include "takeaway/misere/find_quotient.hpp"
