// What every part of the engine shares: its limits, its reports of progress, and its errors.
#pragma once

#include <concepts>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <utility>

#include "takeaway/any_rule.hpp"

/// The worker supplies it. `share` runs from 0 to 1.
extern "C" void report_progress(double share);

namespace web {

namespace ta = takeaway;
using nlohmann::json;

/// What a phone can spare.
inline constexpr std::uint64_t most_bytes = std::uint64_t{256} << 20;

// Steps for work that is waited for, for work that should not be, and for work at every touch.
inline constexpr std::uint64_t long_thought = 2'000'000'000;
inline constexpr std::uint64_t short_thought = 100'000'000;
inline constexpr std::uint64_t glance = 10'000'000;

inline double share_of(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// An error that belongs beside one field of a form.
struct field_error : std::runtime_error {
  std::string field;

  field_error(std::string name, const std::string& message)
      : std::runtime_error(message), field(std::move(name)) {}
};

/// Returns `read()`, and blames `field` for any error of the library.
template <std::invocable Read>
auto from_field(const char* field, Read read) {
  try {
    return read();
  } catch (const ta::error& fault) {
    throw field_error(field, fault.what());
  }
}

}  // namespace web
