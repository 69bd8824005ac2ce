// Tables and streams of Grundy values, their periods, checksums, statistics and checkpoints.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/tables/checkpoint.hpp"

#include "takeaway/platform/leave.hpp"
