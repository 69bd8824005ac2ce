// Nimbers alone: `nimber`, `nim_sum`, and Conway's field with `*`, `/`, `pow`, `inverse` and
// `sqrt`.
#pragma once

#include "takeaway/core/nimber_field.hpp"
