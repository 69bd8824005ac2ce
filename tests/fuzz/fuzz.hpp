// What the libFuzzer targets share. Any error but the library's own is a finding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "takeaway/base/errors.hpp"

/// Each target defines this.
void try_input(const std::string& bytes);

/// All that `parse_position` asks of a rule.
struct sum_of {
  std::size_t count;

  std::string terms() const { return std::string(count, ' '); }
};

inline void insist(bool holds) {
  if (!holds) std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    try_input(std::string(data, data + size));
  } catch (const takeaway::error& refusal) {
    insist(*refusal.what() != '\0');
  }
  return 0;
}
