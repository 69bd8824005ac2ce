// Tables and streams of Grundy values, their periods, checksums, statistics and checkpoints.
#pragma once

#include "takeaway/runtime/find_period.hpp"
#include "takeaway/runtime/stream_checkpoint.hpp"
#include "takeaway/runtime/summary.hpp"
