// The subcommands, and how they count their own work and memory towards the limits.
#pragma once

#include <cstdint>
#include <vector>

#include "options.hpp"
#include "takeaway/any_rule.hpp"

namespace cli {

enum status : int { answered = 0, failed = 1, bad_input = 2, limit_reached = 3, interrupted = 130 };

struct request : options {
  takeaway::settings settings = {};
};

status solve(const request& asked);
status grundy(const request& asked);
status period(const request& asked);
status quotient(const request& asked);
status play(const request& asked);
status match(const request& asked);

/// The misère Grundy values of the single heaps first..last or, for Wythoff's game, of their pairs,
/// row by row.
std::vector<std::uint64_t> misere_values(const takeaway::any_rule& rule, std::uint64_t first,
                                         std::uint64_t last, const request& asked);

/// Throws `limit_error` if `steps` more are too many.
inline void charge(takeaway::budget& meter, std::uint64_t steps) {
  if (!meter.charge(steps)) meter.raise_if_stopped();
}

/// Throws `limit_error` if `bytes` in all are too many.
inline void hold(takeaway::budget& meter, std::uint64_t bytes) {
  if (!meter.can_hold(bytes)) meter.raise_if_stopped();
}

}  // namespace cli
