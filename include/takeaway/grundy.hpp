// Tables and streams of Grundy values, their periods, checksums, statistics and checkpoints.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/tables/find_period.hpp"
#include "takeaway/tables/stream_checkpoint.hpp"
#include "takeaway/tables/summary.hpp"

#include "takeaway/platform/leave.hpp"
