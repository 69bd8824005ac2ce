// How much a computation may spend, and on what hardware.
#pragma once

#include <cstdint>
#include <functional>

#include "takeaway/platform/config.hpp"

namespace takeaway {

inline constexpr std::uint64_t unlimited = ~std::uint64_t{0};

struct progress {
  std::uint64_t work = 0;   ///< Steps spent on this question so far.
  std::uint64_t heaps = 0;  ///< Heaps solved so far, or 0 for work that does not go heap by heap.
};

using progress_callback = std::function<bool(const progress&)>;

namespace detail {
struct octal_method;

inline constexpr std::uint64_t default_max_work = 5'000'000'000;
inline constexpr std::uint64_t default_max_bytes = std::uint64_t{768} << 20;
}  // namespace detail

struct settings {
  /// Steps allowed for one question. A step takes about a nanosecond on a current desktop, but
  /// steps are counted, not timed: whether a question is answered does not depend on the machine.
  std::uint64_t max_work = detail::default_max_work;

  /// Bytes allowed for tables and caches.
  std::uint64_t max_bytes = detail::default_max_bytes;

  unsigned threads = 1;
  takeaway::kernel kernel = takeaway::kernel::automatic;

  /// Whether a table stops computing once its period is proved.
  bool use_period = true;

  /// Called about every 20 million steps, on the calling thread. Returning false cancels.
  progress_callback on_progress = nullptr;

  /// `fastest_method`, from grundy.hpp, gives a game the method that tables use for an octal code.
  /// The default is quicker to compile.
  const detail::octal_method* method = nullptr;
};

}  // namespace takeaway
