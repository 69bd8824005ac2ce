// What common pieces of work cost, in steps of about a nanosecond. A price that only one method
// pays stands beside that method.
#pragma once

#include <cstdint>

namespace takeaway::detail::price {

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

}  // namespace takeaway::detail::price
