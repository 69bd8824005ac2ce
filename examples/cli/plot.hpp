#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "takeaway/runtime/summary.hpp"

namespace cli {

/// An SVG picture of G(0)..G(last). Heaps are binned to a fixed grid, so its size is bounded.
std::string plot_svg(const takeaway::grundy_table& table, std::uint64_t last,
                     const takeaway::statistics& stats, std::string_view title);

}  // namespace cli
