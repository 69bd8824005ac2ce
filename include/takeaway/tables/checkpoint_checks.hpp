// What is read from a checkpoint is checked against its rule. The generators index memory by what
// they are given, and a rule may have changed under its name.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/tables/checkpoint_file.hpp"
#include "takeaway/tables/long_run.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
[[noreturn]] void reject_changed_rule(const any_heap_rule& rule) {
  raise(checkpoint_error("the checkpoint has the name " + in_quotes(rule.name()) +
                         ", but not the values of that rule as it is now"));
}

constexpr bool is_window(std::size_t heaps) noexcept {
  return std::has_single_bit(heaps) && heaps >= gap_alignment;
}

/// Checks the values from place `first` up to `end`, the first being that of `heap`. They must be
/// common, and none can exceed the number of moves, on which the kernels rely.
TAKEAWAY_LAZY
void check_values(const value_store& values, std::size_t first, std::size_t end, std::uint64_t heap,
                  const window_shape& shape, const value_facts& facts) {
  for (; first < end; ++first, ++heap) {
    const std::uint64_t most = facts.amounts ? (std::min)(heap, *facts.amounts)
                               : facts.code || heap == 0
                                   ? saturating_product(saturating_product(heap, heap), heap)
                                   : unlimited;
    if (shape.window == 0 && most >= values.ceiling()) return;
    const std::uint64_t value = values[first];
    if (value > most || value >= shape.ceiling ||
        !shape.colours.is_common(static_cast<std::size_t>(value), first)) {
      raise(checkpoint_error("the checkpoint is damaged: heap " + std::to_string(heap) +
                             " cannot have the value that it gives"));
    }
  }
}

/// The tail is the values from place `first` on, and ends at heap `end`.
TAKEAWAY_LAZY
void check_tail(const value_store& values, std::size_t first, std::uint64_t end,
                const window_shape& shape, const value_facts& facts) {
  const std::uint64_t size = values.size() - first;
  require_sense(size >= shape.window + stride_for(shape.window) && end <= unlimited / 4 &&
                end >= size + shape.window + gap_alignment && (end - size) % gap_alignment == 0);
  check_values(values, first, values.size(), end - size, shape, facts);
}

/// The rule's generator must be able to work in this window.
template <class Lazy>
void restore_window(sequence_cursor<Lazy>& cursor, const value_facts& facts, budget& meter) {
  const auto& [window, colours, ceiling, front] = cursor.shape;
  value_store& values = cursor.held.values;
  require_sense(is_window(window) && window <= values.size() && values.size() <= cursor.end &&
                std::has_single_bit(ceiling) && values.ceiling() <= ceiling);
  if (const auto largest = generator_of<Lazy>(cursor.rule)->reach(true)) {
    require_sense(*largest < window && front == 0 && colours.mask == 0 && ceiling / 2 <= window);
  } else {
    require_sense(facts.code && may_be_sparse(*facts.code));
    const sparse_space moves(*facts.code);
    const auto parity = moves.splits.empty() ? std::nullopt : shared_parity(moves.splits);
    require_sense(front == window + gap_alignment && moves.most_taken < window / 2 &&
                  ceiling <= 0x10000 && colours.mask < ceiling &&
                  (colours.mask == 0) == moves.splits.empty() &&
                  colours.by_heap <= (parity ? 1U : 0U) &&
                  colours.phase == (colours.by_heap & parity.value_or(0)));
  }
  check_values(values, window / 2, front, window / 2, cursor.shape, facts);
  check_tail(values, front, cursor.end, cursor.shape, facts);
  cursor.dropped = cursor.end - values.size();
  if (!values.admit(ceiling - 1, meter)) meter.raise_if_stopped();
}

/// Checks a run that was read, and works out what the file leaves out.
template <class Lazy>
void restore_run(long_run<Lazy>& run, const value_facts& facts, budget& meter) {
  const std::size_t window = run.window();
  for (auto* cursor : {&run.ahead, &run.behind, &run.later}) {
    require_sense(cursor->shape.window == 0 || cursor->shape.window == window);
    if (cursor->shape.window != 0) {
      restore_window(*cursor, facts, meter);
    } else {
      cursor->shape = {};
      cursor->take_in(meter);
      check_values(cursor->held.values, 0, cursor->held.values.size(), 0, cursor->shape, facts);
    }
  }
  const std::vector<landmark>& marks = run.marks.all;
  const std::uint64_t end = run.ahead.end;
  require_sense(is_window(run.policy.least_window) && marks.empty() == (window == 0) &&
                run.found.length <= (window == 0 ? 0 : end));
  if (window == 0) return;
  require_sense(std::has_single_bit(run.marks.spacing) && run.marks.spacing >= window);
  require_sense(run.found.length == 0 ||
                (run.found.start >= marks.front().end && run.found.start <= end));
  for (std::uint64_t previous = 0; const landmark& mark : marks) {
    require_sense(mark.end >= std::exchange(previous, mark.end) && mark.end <= end);
    check_tail(mark.tail, 0, mark.end, run.ahead.shape, facts);
  }
}

/// Computes the first values and the last ones again, each within a moment's work. A rule that
/// only lists its moves can start anywhere, so it gets as many heaps as that work allows, in an
/// order that spreads them evenly.
template <class Lazy>
void compare_with_rule(sequence_cursor<Lazy>& cursor, const value_facts& facts, budget& meter) {
  value_store& values = cursor.held.values;
  const std::size_t size = values.size();
  const auto briefly = [&](auto task) {
    meter.try_within(20'000'000 + 2 * std::uint64_t{size}, task);
    meter.resume_after(resource::memory);
    cursor.working.reset();
  };
  const auto compute_again = [&](generator& source, std::size_t first, std::size_t end) {
    value_store stored;
    if (!meter.charge(price::allocation) || !stored.append(values, first, end, meter)) return false;
    values.erase(first, size - first);
    const bool finished = source.extend(values, end, meter);
    for (std::size_t i = first; i < values.size(); ++i) {
      if (values[i] != stored[i - first]) reject_changed_rule(cursor.rule);
    }
    values.append(stored, values.size() - first, stored.size(), meter);
    values.commit(size - end);
    return finished;
  };
  briefly([&] {
    const std::size_t first_values = cursor.shape.window == 0 ? size : cursor.shape.front;
    const std::size_t end = std::min<std::size_t>(first_values, 1024);
    if (end > 1) compute_again(*generator_of<Lazy>(cursor.rule), 1, end);
  });
  briefly([&] {
    if (size > 64) compute_again(cursor.source(), size - 64, size);
  });
  if (facts.amounts || facts.code || size == 1) return;
  briefly([&] {
    constexpr double golden_section = 0.618033988749895;
    auto leap = static_cast<std::size_t>(golden_section * static_cast<double>(size));
    while (common_factor(leap, size) != 1) ++leap;
    for (std::size_t heap = leap % size;
         heap != 0 && compute_again(cursor.source(), heap, heap + 1);) {
      heap = (heap + leap) % size;
    }
  });
}

}  // namespace takeaway::detail
