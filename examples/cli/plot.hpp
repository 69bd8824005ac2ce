#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "takeaway/grundy.hpp"

namespace cli {

/// An SVG picture of G(0)..G(last). Heaps are binned to a fixed grid, so its size is bounded.
std::string plot_svg(takeaway::grundy_stream& stream, std::uint64_t last,
                     const takeaway::statistics& stats,
                     const std::optional<takeaway::period>& cycle, std::string_view title);

}  // namespace cli
