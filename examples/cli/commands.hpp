// What all parts of the command share: the subcommands, the common types, and the limits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "options.hpp"
#include "takeaway/any_rule.hpp"

namespace cli {

namespace ta = takeaway;
using ta::any_heap_rule, ta::any_rule, ta::budget, ta::in_quotes, ta::input_error;

enum status : int { answered = 0, failed = 1, bad_input = 2, limit_reached = 3, interrupted = 130 };

struct request : options {
  ta::settings settings = {};
};

status solve(const request& asked);
status grundy(const request& asked);
status period(const request& asked);
status quotient(const request& asked);
status play(const request& asked);
status match(const request& asked);

/// The misère Grundy values of the single heaps first..last or, for Wythoff's game, of their pairs,
/// row by row. If a limit is reached, `values` has those that came before it.
void find_misere_values(const any_rule& rule, std::uint64_t first, std::uint64_t last,
                        const request& asked, std::vector<std::uint64_t>& values);

/// Throws `input_error`, unless the fault is empty.
inline void refuse(const std::string& fault) {
  if (!fault.empty()) throw input_error(fault);
}

/// Throws `limit_error` if `steps` more are too many.
inline void charge(budget& meter, std::uint64_t steps) {
  if (!meter.charge(steps)) meter.raise_if_stopped();
}

/// The same, but counts nothing.
inline void afford(budget& meter, std::uint64_t steps) {
  if (!meter.can_afford(steps)) meter.raise_if_stopped();
}

/// Throws `limit_error` if `bytes` in all are too many.
inline void hold(budget& meter, std::uint64_t bytes) {
  if (!meter.can_hold(bytes)) meter.raise_if_stopped();
}

}  // namespace cli
