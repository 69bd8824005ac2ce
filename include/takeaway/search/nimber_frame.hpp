// A part that the nimber search has open: the question about it, and what its options have shown.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "takeaway/search/option_stack.hpp"

namespace takeaway::detail {

/// In place of a value that is asked about: the question is for the value, whatever it is.
inline constexpr std::uint64_t any_value = unlimited;

template <state_rule Rule>
struct nimber_frame {
  /// Whether the part has this value, which is below 64.
  struct question {
    typename Rule::state at;
    std::uint64_t value;

    bool operator==(const question& other) const { return value == other.value && at == other.at; }
  };

  question asked;
  std::uint64_t reached = 0;         ///< The set of the values below 64 that its options have.
  std::uint64_t absent = any_value;  ///< A value that no option has.
  std::uint64_t sought = any_value;  ///< The value that the options are being asked about.
  std::uint64_t searched_before = 0;
  typename option_stack<Rule>::mark from = {};
  std::size_t untried = 0;  ///< Its options below this place on the stack are yet to be asked.
  std::size_t asked_part = 0;

  /// Its options are on the stack if this is still the stack's `generation`.
  std::uint32_t listed_in = 0;
  bool is_begun = false;

  /// It fell apart further. Its one option is then that sum, and `reached` is the sum's value.
  bool is_sum = false;

  /// Notes that an option has this value.
  TAKEAWAY_ALWAYS_INLINE void reach(std::uint64_t value, option_stack<Rule>& open) {
    if (has_parts<Rule> && is_sum) {
      reached = value;
    } else if (value < 64) {
      reached |= std::uint64_t{1} << value;
    } else {
      open.push_large_value(value);
    }
  }

  std::uint64_t least_unreached() const noexcept {
    return static_cast<std::uint64_t>(std::countr_one(reached));
  }

  bool is_refuted() const noexcept {
    return !is_sum && asked.value != any_value && (reached >> asked.value & 1U) != 0;
  }

  /// The value asked about comes first, as one option that has it settles the question.
  std::uint64_t value_to_seek(bool prunes) const noexcept {
    if (is_sum) return any_value;
    if (asked.value != any_value && absent == any_value) return asked.value;
    const std::uint64_t least = least_unreached();
    return least == absent || (prunes && least < nimber_record::payload_bits) ? least : any_value;
  }
};

}  // namespace takeaway::detail
