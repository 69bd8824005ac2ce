// The moves of a rule that lists them and states its bounds.
//
// Within such bounds only the amount and the number of heaps left make a move legal. So the first
// few heaps show the rule's octal code, and that gives the moves of heaps too large to list.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/heaps/code_moves.hpp"
#include "takeaway/heaps/listed_moves.hpp"

namespace takeaway::detail {

/// The code that the moves of the heaps up to `last` show. It means nothing if the meter stopped.
template <heap_rule Rule>
octal_code code_shown_by(const Rule& rule, const move_bounds& bounds, std::uint64_t last,
                         budget& meter) {
  const std::uint64_t count = (std::min)(bounds.most_taken, last) + 1;
  std::vector<std::uint8_t> digits(meter.can_hold(count) ? static_cast<std::size_t>(count) : 1);
  const auto note = [&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
    if (amount > bounds.most_taken || parts.size() > std::min<std::size_t>(bounds.most_parts, 3)) {
      raise(
          input_error("the rule has a move beyond its bounds(), or one that leaves over 3 heaps"));
    }
    digits[static_cast<std::size_t>(amount)] |= static_cast<std::uint8_t>(1U << parts.size());
    return meter.charge(price::listed_move);
  };
  for (std::uint64_t heap = 1; heap <= last && meter.charge(price::listed_heap); ++heap) {
    list_moves(rule, heap, note);
  }
  return octal_code(std::move(digits));
}

template <class Rule>
class bounded_moves : public listed_moves<Rule> {
 public:
  using listed_moves<Rule>::listed_moves;

  bool is_known_to_split() const {
    return bounds_of(this->rule()).value_or(move_bounds{0}).most_parts > 1;
  }

  /// Returns `ask(moves)`, with the moves that suit this heap.
  template <heap_type N, class Ask>
  auto for_heap(const N& heap, budget& meter, Ask ask) {
    constexpr std::uint64_t most_splits_listed = 4096;
    const listed_moves<Rule>& listed = *this;
    const std::optional<move_bounds> limits = bounds_of(this->rule());
    if (!limits) return ask(listed);
    const bool has_many =
        is_known_to_split() && heap > saturating_sum(limits->most_taken, most_splits_listed);
    if (!has_many && fits<listed_heap<Rule>>(heap)) return ask(listed);
    if (!coded_) {
      octal_code code =
          code_shown_by(this->rule(), *limits, saturating_sum(limits->most_taken, 3), meter);
      if (meter.stopped()) return decltype(ask(listed))();
      coded_.emplace(std::move(code));
    }
    return ask(*coded_);
  }

 private:
  std::optional<code_moves> coded_;
};

}  // namespace takeaway::detail
