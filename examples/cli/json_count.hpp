#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

namespace cli {

using json = nlohmann::ordered_json;

/// A count in JSON: a number, or a string where JavaScript would round it.
inline json json_count(std::uint64_t count) {
  constexpr std::uint64_t largest_exact = (std::uint64_t{1} << 53) - 1;
  return count <= largest_exact ? json(count) : json(std::to_string(count));
}

}  // namespace cli
