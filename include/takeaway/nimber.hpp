// Nimbers alone: `nimber`, `nim_sum`, and Conway's field with `*`, `/`, `pow`, `inverse` and
// `sqrt`.
#pragma once

#include "takeaway/platform/enter.hpp"

#include "takeaway/base/nimber_field.hpp"

#include "takeaway/platform/leave.hpp"
