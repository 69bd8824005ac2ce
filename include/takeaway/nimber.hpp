// Nimbers alone: `nimber`, `nim_sum`, and Conway's field with `*`, `/`, `pow`, `inverse` and
// `sqrt`.
#pragma once

#include "takeaway/base/nimber_field.hpp"
