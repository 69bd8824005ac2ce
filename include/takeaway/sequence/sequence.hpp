// A Grundy sequence, and how it grows until it reaches a heap or has a proved period.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/period.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/value_store.hpp"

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

/// Computes the values of one rule. A call covers many heaps, so it may as well be virtual.
class generator {
 public:
  virtual ~generator() = default;

  /// Appends values, into reserved room, until there are `size`. False if the meter stopped; those
  /// appended so far are good.
  virtual bool extend(value_store& values, std::size_t size, budget& meter) = 0;

  virtual bool has_period_theorem() const { return false; }

  /// The least period, if the values prove it.
  virtual std::optional<period> prove_period(const value_store& /*values*/) const { return {}; }

  virtual std::uint64_t bytes() const { return 0; }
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
  TAKEAWAY_LAZY
  bool fill(generator& source, std::uint64_t size, budget& meter) {
    if (size <= values.size()) return true;
    return values.reserve(size, meter) &&
           (values.size() != 0 || values.push_back(0, meter)) &&  // an empty heap has no move
           source.extend(values, static_cast<std::size_t>(size), meter);
  }

  /// Makes it cover `last_heap`. False if the meter stopped.
  TAKEAWAY_LAZY
  bool grow(generator& source, std::uint64_t last_heap, budget& meter) {
    const std::uint64_t goal = saturating_sum(last_heap, 1);
    if (!source.has_period_theorem()) return fill<Lazy>(source, goal, meter);
    // Each look for a period costs a pass over the values, so the looks grow further apart.
    while (!cycle && values.size() < goal) {
      const std::uint64_t size = values.size();
      const std::uint64_t more = size < 4096 ? 3 * size / 4 + 64 : size / 16;
      const bool filled = fill<Lazy>(source, (std::min)(goal, size + more), meter);
      if (filled || (meter.stopped_by() && values.size() > size)) {
        cycle = source.prove_period(values);
      }
      if (cycle) return filled || meter.resume_after(*meter.stopped_by());
      if (!meter.charge(values.size() / values_scanned_a_step)) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint64_t values_scanned_a_step = 4;
};

/// The values of single heaps for a game: a table that grows on demand, and that answers for every
/// heap once its period is proved.
class table_values {
 public:
  explicit table_values(std::unique_ptr<generator> source) : source_(std::move(source)) {}

  /// Makes the values up to `heap` known. `unlimited` stands for any larger heap.
  TAKEAWAY_LAZY
  bool cover(std::uint64_t heap, budget& meter) {
    if (sequence_.covers(heap)) return true;
    // A little more than asked keeps a run of ever larger questions linear.
    const std::uint64_t known = sequence_.values.size();
    if (sequence_.grow<Lazy>(*source_, (std::max)(heap, known + known / 16), meter)) return true;
    const std::optional<resource> limit = meter.stopped_by();
    return limit && sequence_.covers(heap) && meter.resume_after(*limit);
  }

  bool covers(std::uint64_t heap) const noexcept { return sequence_.covers(heap); }
  std::uint64_t bytes() const noexcept { return sequence_.values.bytes() + source_->bytes(); }
  const std::optional<period>& cycle() const noexcept { return sequence_.cycle; }

  template <heap_type N>
  N operator[](const N& heap) const {
    return sequence_[heap];
  }

 private:
  std::unique_ptr<generator> source_;
  grundy_sequence sequence_;
};

}  // namespace takeaway::detail
