// Builds a misère quotient heap by heap. It only proposes: the checker decides what is published.
//
// Most heaps map to an element that the quotient already has, so each element is offered to the
// checker first. If it refuses them all, the quotient grows. The solver then finds the new one,
// and a new checker goes through all the heaps again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/misere/quotient_checker.hpp"
#include "takeaway/misere/quotient_solver.hpp"
#include "takeaway/sequence/period_proof.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class quotient_builder {
 public:
  /// `options` may be called more than once for a heap, and never for heap 0. Without `bounds`,
  /// no period is looked for.
  quotient_builder(option_source options, std::optional<move_bounds> bounds)
      : options_(std::move(options)), bounds_(bounds), solver_(options_) {}

  /// Proves the quotient up to `last_heap`, which may be `unlimited`, or until it has a period.
  /// False if the meter stops: all that was proved is kept, and a later call carries on. It repeats
  /// at most one pass over a multiplication table.
  [[nodiscard]] bool extend_to(std::uint64_t last_heap, budget& meter);

  /// What is proved so far.
  const misere_quotient& result() const noexcept { return result_; }

 private:
  /// Offers a heap to the checker.
  TAKEAWAY_NOINLINE auto admit(std::optional<std::uint32_t> claimed, budget& meter) {
    if (checker_.heap_count() >= heap_number_bound) meter.stop_for_memory();
    const option_list options =
        meter.stopped() ? option_list() : options_(checker_.heap_count(), meter);
    return checker_.admit(claimed, options, meter);
  }

  /// Maps the next heap into the present quotient, or finds that no element will do.
  void place_next_heap(budget& meter) {
    const std::uint64_t while_images_move = 3 * sizeof(std::uint32_t) * (result_.last_heap() + 1);
    if (!held_.set_to(bipartite_monoid::bytes_for(result_.order()) + while_images_move, meter)) {
      return;
    }
    const auto image = admit(std::nullopt, meter);
    if (image) result_.images_.push_back(*image);
    must_grow_ = !image && !meter.stopped();
  }

  /// Replaces the quotient by the one that takes in the next heap.
  void grow(budget& meter) {
    const std::size_t heap = result_.images_.size();
    if (proposed_.images_.size() <= heap) {
      if (!solver_.solve(heap, proposed_, held_by_proposed_, meter)) return;
      checker_ = quotient_checker<Lazy>(proposed_.monoid_.get());
    }
    bool passes = checker_.heap_count() != 0 || checker_.admit_monoid(proposed_.images_, meter);
    while (passes && checker_.heap_count() <= heap) {
      passes = admit(proposed_.images_[checker_.heap_count()], meter).has_value();
    }
    if (meter.stopped()) return;
    if (!passes) {
      raise(error("a quotient failed its proof: does the rule always give a heap the same moves?"));
    }
    result_.monoid_ = proposed_.monoid_;
    result_.images_ = std::move(proposed_.images_);
    proposed_.images_.clear();
    result_.growth_.push_back({heap, result_.order(), result_.p_portion().size()});
    held_ = std::exchange(held_by_proposed_, {});
    must_grow_ = false;
  }

  /// Let moves take at most k and leave at most m heaps, and let the period p start at s >= 1.
  /// Every option of a heap n > m(s + p) + k has a part above s + p, and shrinking that part by p
  /// gives an option of n - p with the same image and as many parts. Likewise every option of
  /// n - p has a part above s, which can grow by p. So n and n - p agree in their image and in the
  /// images of their options, which is all that the checker sees of a heap.
  std::optional<period> proved_period(const move_bounds& bounds) const {
    const std::size_t count = result_.images_.size();
    if (bounds.most_taken >= count) return std::nullopt;
    const std::size_t span = static_cast<std::size_t>(count - 1 - bounds.most_taken) /
                             std::max<std::size_t>(bounds.most_parts, 1);  // the most for s + p
    const auto image = [&](std::size_t heap) { return result_.images_[heap]; };
    return span == 0 ? std::nullopt : find_repeat(image, count, count - span, span - 1);
  }

  option_source options_;
  std::optional<move_bounds> bounds_;
  misere_quotient result_;
  claim held_;
  misere_quotient proposed_;  ///< A larger one, while it is being checked.
  claim held_by_proposed_;
  quotient_checker<Lazy> checker_;  ///< For the later of the two.
  quotient_solver<Lazy> solver_;
  bool must_grow_ = true;       ///< Whether the next heap is known to need a larger quotient.
  std::uint64_t searched_ = 0;  ///< The last heap when a period was last looked for.
};

// Not inline, so that `extern template` can keep the whole builder out of a program's units.
template <class Lazy>
bool quotient_builder<Lazy>::extend_to(std::uint64_t last_heap, budget& meter) {
  for (;;) {
    const std::uint64_t reached = result_.last_heap();
    // The searches for a period are spaced geometrically, for linear time in all.
    if (bounds_ && reached > searched_ + (reached < last_heap ? searched_ / 8 : 0)) {
      if (!meter.charge(50 + 8 * reached)) return false;
      result_.period_ = proved_period(*bounds_);
      searched_ = reached;
    }
    if (result_.period_ || reached >= last_heap) return true;
    meter.report_heap(reached);
    must_grow_ ? grow(meter) : place_next_heap(meter);
    if (meter.stopped()) return false;
  }
}

TAKEAWAY_COMPILED_ONCE(bool quotient_builder<>::extend_to(std::uint64_t, budget&));

}  // namespace takeaway::detail
