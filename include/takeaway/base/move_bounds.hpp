#pragma once

#include <cstddef>
#include <cstdint>

namespace takeaway {

/// Describes a rule in which a move takes at most `most_taken` and leaves at most `most_parts`
/// heaps. As in an octal code, the amount taken and the number of heaps left alone make it legal.
/// That is what a proof of a period needs to know.
struct move_bounds {
  std::uint64_t most_taken;
  std::size_t most_parts = 1;
};

}  // namespace takeaway
