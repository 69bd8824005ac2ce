#pragma once

#include "takeaway/base/checked.hpp"
#include "takeaway/base/settings.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

/// Raises `input_error` unless the kernel and the number of threads can be had.
inline void check_hardware(const settings& chosen) {
  if (!is_supported(chosen.kernel)) {
    raise(input_error("this processor cannot run the chosen kernel"));
  }
  if (chosen.threads == 0 || chosen.threads > 256) {
    raise(input_error(joined({"threads must be from 1 to 256, not ", decimal(chosen.threads)})));
  }
}

}  // namespace takeaway::detail
