// A Grundy sequence, and how it grows until it reaches a heap or has a proved period.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/handles.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// Raises `input_error` unless the kernel and the number of threads can be had.
TAKEAWAY_ENTRY inline void check_hardware(const settings& chosen) {
  if (!is_supported(chosen.kernel)) {
    raise(input_error("this processor cannot run the chosen kernel"));
  }
  if (chosen.threads == 0 || chosen.threads > 256) {
    raise(input_error(joined({"threads must be from 1 to 256, not ", decimal(chosen.threads)})));
  }
}

struct colouring;

/// What is known of a rule's period before any value is.
enum class periodicity {
  unknown,
  absent,    ///< It is proved that there is none.
  provable,  ///< A theorem would prove one from the values.
  certain,   ///< And enough values are sure to, as they are where no heap splits.
};

/// Computes the values of one rule. A call covers many heaps, so it may as well be virtual.
class generator {
 public:
  virtual ~generator() = default;

  /// Appends values, into reserved room, until there are `size`. False if the meter stopped, or
  /// else if a heap needs more than the window; those appended so far are good.
  virtual bool extend(value_store& values, std::size_t size, budget& meter) = 0;

  virtual periodicity outlook() const { return periodicity::unknown; }
  bool has_period_theorem() const { return outlook() >= periodicity::provable; }

  /// The least period, if the values prove it.
  virtual std::optional<period> prove_period(const value_store&, budget&) const { return {}; }

  /// The same by more work on fewer values, for a store that is full. It ends as it began.
  virtual std::optional<period> prove_period_in_place(value_store&, budget&) { return {}; }

  /// How far back the moves that decide a value go, to judge by the heaps so far, if a window could
  /// hold them. Those that only show rare values to be options count `with_proofs`.
  virtual std::optional<std::uint64_t> reach(bool /*with_proofs*/) const { return {}; }

  /// Which heaps are rare, if some are. A window then needs the first values too, which hold them.
  virtual const colouring* colours() const { return nullptr; }

  /// From now on reads only the first `heaps` values and the last as many. It is to be called again
  /// whenever some between have been dropped. A new generator takes the colouring as `known`.
  virtual void keep_to_window(std::size_t /*heaps*/, const colouring& /*known*/) {}
};

/// Each member that takes the meter returns false if that stopped.
struct grundy_sequence {
  static constexpr std::uint64_t values_scanned_a_step = 4;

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

  /// Each look for a period costs a pass over the values, so the looks grow further apart. They
  /// fall on round numbers, where a window can begin.
  std::uint64_t next_look() const noexcept {
    const std::uint64_t size = values.size();
    if (size < 4096) return (size + 3 * size / 4 + 96) / 64 * 64;
    const std::uint64_t unit = std::max<std::uint64_t>(std::bit_floor(size / 12), 1024);
    return size - size % unit + unit;
  }

  /// Stores `size` values, and looks for no period.
  TAKEAWAY_LAZY
  bool fill(generator& source, std::uint64_t size, budget& meter) {
    if (size <= values.size()) return true;
    return values.reserve(size, meter) &&
           (values.size() != 0 || values.push_back(0, meter)) &&  // an empty heap has no move
           source.extend(values, static_cast<std::size_t>(size), meter);
  }

  /// Stores more values, up to `size` at most, and looks for a period, also after a limit.
  TAKEAWAY_LAZY
  bool step(generator& source, std::uint64_t size, budget& meter) {
    const std::size_t had = values.size();
    const bool filled = fill<Lazy>(source, (std::min)(size, next_look()), meter);
    if (!filled && !meter.stopped_by()) return false;
    if (filled || values.size() > had) cycle = source.prove_period(values, meter);
    if (!cycle && meter.stopped() && meter.resume_after(resource::memory)) {
      cycle = source.prove_period_in_place(values, meter);
      if (!cycle) meter.stop_for_memory();
    }
    if (cycle) return meter.resume();
    return meter.charge(values.size() / values_scanned_a_step);
  }

  /// Makes it cover `last_heap`.
  TAKEAWAY_LAZY
  bool grow(generator& source, std::uint64_t last_heap, budget& meter) {
    const std::uint64_t size = saturating_sum(last_heap, 1);
    if (!source.has_period_theorem()) return fill<Lazy>(source, size, meter);
    while (!covers(last_heap)) {
      if (!step<Lazy>(source, size, meter)) return false;
    }
    return true;
  }
};

/// The values of single heaps for a game: a table that grows on demand, and that answers for every
/// heap once its period is proved.
class table_values : public grundy_sequence {
 public:
  explicit table_values(owned<generator> source) : source_(std::move(source)) {}

  /// Makes the values up to `heap` known. `unlimited` stands for any larger heap.
  TAKEAWAY_LAZY
  bool cover(std::uint64_t heap, budget& meter) {
    if (covers(heap)) return true;
    const std::uint64_t known = values.size();
    if (heap >= meter.settings().max_bytes && source_->has_period_theorem()) {
      return seek_period<Lazy>(heap, meter);
    }
    // A little more than asked keeps a run of ever larger questions linear.
    if (grow<Lazy>(*source_, (std::max)(heap, known + known / 16), meter)) return true;
    if (source_->outlook() == periodicity::absent) meter.rule_out_period();
    return covers(heap) && meter.resume();
  }

 private:
  /// For a heap that no table within the memory limit reaches. Mostly nobody can tell whether a
  /// period will come, but cheap heaps take the search far and dear ones do not. So unless the work
  /// limit has been raised, it gets a tenth of the default, and more only while its heaps are
  /// cheap.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD bool seek_period(std::uint64_t heap, budget& meter) {
    constexpr std::uint64_t cheap_heap = 32;
    const std::uint64_t known = values.size();
    const std::uint64_t patience =
        source_->outlook() == periodicity::certain || meter.settings().max_work > default_max_work
            ? unlimited
            : meter.work_done() + default_max_work / 10;
    const auto is_worth_going_on = [&] {
      const std::uint64_t earned = cheap_heap * (values.size() - known);
      return meter.work_done() <= saturating_sum(patience, earned);
    };
    const std::uint64_t least_proof = (std::max)(known, source_->reach(false).value_or(0));
    if (meter.can_hold(least_proof - known)) {
      while (is_worth_going_on() && step<Lazy>(*source_, unlimited, meter)) {
        if (cycle) return true;
      }
    }
    meter.stop_for_want_of_period(std::max<std::uint64_t>(values.size(), least_proof), heap);
    return false;
  }

  owned<generator> source_;
};

}  // namespace takeaway::detail
