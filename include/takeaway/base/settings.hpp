// How much a computation may spend, on what hardware, and what its steps cost.
#pragma once

#include <cstdint>

#include "takeaway/platform/builtins.hpp"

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

namespace detail::price {

// What common pieces of work cost, in steps of about a nanosecond. A price that only one method
// pays stands beside that method.

inline constexpr std::uint64_t question = 20;      ///< Putting any question to a game.
inline constexpr std::uint64_t heap_read = 3;      ///< Copying a word of a heap, and its look-up.
inline constexpr std::uint64_t table_entry = 4;    ///< Storing one Grundy value.
inline constexpr std::uint64_t listed_heap = 16;   ///< Asking a rule for the moves of a heap.
inline constexpr std::uint64_t listed_move = 4;    ///< Checking one of them, and its value.
inline constexpr std::uint64_t tried_amount = 20;  ///< Looking up one amount of a set or a code.
inline constexpr std::uint64_t tried_split = 6;    ///< The values of the parts of one split.
inline constexpr std::uint64_t sorted_move = 100;  ///< Keeping a listed move, and sorting it.
inline constexpr std::uint64_t random_draw = 30;   ///< One try at a random move.
inline constexpr std::uint64_t allocation = 40;    ///< One small vector on the free store.

inline constexpr std::uint64_t bytes_copied_a_step = 4;

/// The system's work in mapping the whole pages of a large block that is kept.
constexpr std::uint64_t new_pages(std::uint64_t bytes) noexcept { return bytes / 4096 * 4096; }

}  // namespace detail::price
}  // namespace takeaway
