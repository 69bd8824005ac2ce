// What all parts of the command share: the subcommands, the common types, and the limits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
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
using ta::any_heap_rule, ta::any_rule, ta::budget, ta::input_error, ta::phrase;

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

using point_visitor = std::function<void(std::uint64_t, std::uint64_t)>;

/// Writes the file of --plot, with the lost pairs of heaps that `list` gives.
void plot_lost(const request& asked, const any_rule& rule, std::uint64_t width,
               std::uint64_t height, const std::function<void(const point_visitor&)>& list);

/// Throws `input_error` with this `phrase`.
[[noreturn]] inline void refuse(std::string_view pattern, ta::phrase_parts parts = {}) {
  throw input_error(phrase(pattern, parts));
}

/// The items as `write` gives them, with `between` after all but the last.
std::string listed(const auto& items, std::string_view between, auto write) {
  std::string text;
  for (const auto& item : items) text.append(write(item)).append(between);
  if (!text.empty()) text.resize(text.size() - between.size());
  return text;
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
