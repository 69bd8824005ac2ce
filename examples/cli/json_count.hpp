#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

namespace cli {

using json = nlohmann::ordered_json;

/// JavaScript would round a larger one.
inline constexpr std::uint64_t largest_json_number = (std::uint64_t{1} << 53) - 1;

/// A count in JSON: a number, or a string if it is too large for that.
inline json json_count(std::uint64_t count) {
  return count <= largest_json_number ? json(count) : json(std::to_string(count));
}

}  // namespace cli
