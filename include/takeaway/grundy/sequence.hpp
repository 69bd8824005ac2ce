// A Grundy sequence, and how it grows until it reaches a heap or has a proved period.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/period.hpp"
#include "takeaway/grundy/value_store.hpp"

namespace takeaway::detail {

/// Computes the values of one rule. `extend` appends them, into reserved room, until there are
/// `size`; it returns false if the meter stopped, and those appended so far are good.
/// `prove_period` gives the least period if the values prove it, which needs a theorem.
template <class Generator>
concept value_generator = requires(Generator& each, value_store& values, budget& meter) {
  { each.extend(values, std::size_t{}, meter) } -> std::same_as<bool>;
  { each.has_period_theorem() } -> std::same_as<bool>;
  { each.prove_period(values) } -> std::same_as<std::optional<period>>;
  { each.bytes() } -> std::same_as<std::uint64_t>;
};

struct grundy_sequence {
  value_store values;
  std::optional<period> cycle;

  /// `unlimited` stands for any larger heap.
  bool covers(std::uint64_t heap) const noexcept { return cycle || heap < values.size(); }

  /// For a heap that is covered.
  template <heap_type N>
  N operator[](const N& heap) const {
    const auto stored = [this](std::uint64_t n) { return values[static_cast<std::size_t>(n)]; };
    return heap < values.size() ? N(stored(clamped(heap))) : value_through(*cycle, heap, stored);
  }

  /// Stores `size` values, and looks for no period. False if the meter stopped.
  template <value_generator Generator>
  bool fill(Generator& generator, std::uint64_t size, budget& meter) {
    if (size <= values.size()) return true;
    return values.reserve(size, meter) &&
           (values.size() != 0 || values.push_back(0, meter)) &&  // an empty heap has no move
           generator.extend(values, static_cast<std::size_t>(size), meter);
  }

  /// Makes it cover `last_heap`. False if the meter stopped.
  template <value_generator Generator>
  bool grow(Generator& generator, std::uint64_t last_heap, budget& meter) {
    const std::uint64_t goal = saturating_sum(last_heap, 1);
    if (!generator.has_period_theorem()) return fill(generator, goal, meter);
    // Each look for a period costs a pass over the values, so the looks grow further apart.
    while (!cycle && values.size() < goal) {
      const std::uint64_t size = values.size();
      const std::uint64_t more = size < 4096 ? 3 * size / 4 + 64 : size / 16;
      const bool filled = fill(generator, (std::min)(goal, size + more), meter);
      if (filled || (meter.stopped_by() && values.size() > size)) {
        cycle = generator.prove_period(values);
      }
      if (cycle) return filled || meter.resume_after(*meter.stopped_by());
      if (!meter.charge(values.size() / values_scanned_a_step)) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint64_t values_scanned_a_step = 4;
};

}  // namespace takeaway::detail
