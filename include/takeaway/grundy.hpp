// Tables of Grundy values, their periods, checksums, statistics and checkpoints.
#pragma once

#include "takeaway/runtime/checkpoint.hpp"
#include "takeaway/runtime/find_period.hpp"
#include "takeaway/runtime/summary.hpp"
