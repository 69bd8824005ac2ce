// Builds a misère quotient heap by heap. It only proposes: the checker decides what is published.
//
// Most heaps map to an element that the quotient already has, so each element is offered to the
// checker first. If it refuses them all, the quotient grows. The solver then finds the new one,
// and a new checker goes through all the heaps again.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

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
  using element = bipartite_monoid::element;

  /// A larger quotient that is being checked.
  struct proposal {
    std::shared_ptr<bipartite_monoid> monoid;  ///< Null until the solver has found it.
    std::vector<element> images;
    claim held;
    quotient_checker<Lazy> checker;
  };

  /// Means nothing if the meter stops.
  TAKEAWAY_NOINLINE option_list options_of(std::size_t heap, budget& meter) const {
    if (heap >= heap_number_bound) meter.stop_for_memory();
    if (meter.stopped()) return {};
    option_list options = options_(heap, meter);
    static_cast<void>(meter.charge(100 + 20 * std::uint64_t{options.size()}));
    return options;
  }

  /// Maps the next heap into the present quotient, or finds that no element will do.
  ///
  /// This is the misère counterpart of the mex rule. A heap cannot lose in a context where one of
  /// its options loses, which rules out most elements. It must lose in many of the other contexts,
  /// so the elements that lose in the most contexts are tried first.
  [[nodiscard]] bool place_next_heap(budget& meter) {
    std::vector<element>& images = result_.images_;
    const option_list options = options_of(images.size(), meter);
    const std::uint64_t order = result_.order();
    const std::uint64_t while_images_move = 3 * sizeof(element) * std::uint64_t{images.size()};
    if (!meter.charge((order + options.size()) * (4 + order / 128)) ||
        !held_.set_to(bipartite_monoid::bytes_for(order) + while_images_move, meter)) {
      return false;
    }
    const bit_set won = checker_.won_by_move(options);
    for (const std::uint64_t ranked : likeliest_first_) {
      const auto image = static_cast<element>(ranked);
      const bool is_possible = options.size() == 0 ? image == bipartite_monoid::identity
                                                   : !checker_.losing_contexts(image).meets(won);
      if (is_possible && checker_.admit(image, options, meter) == quotient_flaw::none) {
        images.push_back(image);
        return true;
      }
    }
    must_grow_ = !meter.stopped();
    return must_grow_;
  }

  void rank_elements() {
    likeliest_first_.clear();
    for (element x = 0; x < result_.order(); ++x) {
      std::uint64_t wins = result_.order();
      for (const std::uint64_t word : checker_.losing_contexts(x).words) {
        wins -= static_cast<std::uint64_t>(std::popcount(word));
      }
      likeliest_first_.push_back(wins << 32 | x);
    }
    sort_numbers(likeliest_first_);
  }

  [[nodiscard]] bool propose(budget& meter) {
    auto monoid = std::make_shared<bipartite_monoid>();
    if (!solver_.solve(result_.images_.size(), *monoid, next_.images, next_.held, meter))
      return false;
    next_.checker = quotient_checker<Lazy>(monoid.get());
    next_.monoid = std::move(monoid);
    return true;
  }

  [[nodiscard]] bool prove_proposal(budget& meter) {
    quotient_checker<Lazy>& checker = next_.checker;
    quotient_flaw flaw = quotient_flaw::none;
    if (checker.heap_count() == 0) flaw = checker.check_monoid(next_.images, meter);
    while (flaw == quotient_flaw::none && checker.heap_count() <= result_.images_.size()) {
      const std::size_t heap = checker.heap_count();
      flaw = checker.admit(next_.images[heap], options_of(heap, meter), meter);
    }
    if (flaw != quotient_flaw::none && flaw != quotient_flaw::unchecked) {
      raise(error("a quotient failed its proof: does the rule always give a heap the same moves?"));
    }
    return flaw == quotient_flaw::none;
  }

  /// Replaces the quotient by the one that takes in the next heap.
  [[nodiscard]] bool grow(budget& meter) {
    if ((!next_.monoid && !propose(meter)) || !prove_proposal(meter)) return false;
    result_.monoid_ = std::move(next_.monoid);
    result_.images_ = std::move(next_.images);
    result_.growth_.push_back({result_.last_heap(), result_.order(), result_.p_portion().size()});
    checker_ = std::move(next_.checker);
    held_ = std::move(next_.held);
    next_ = {};
    rank_elements();
    must_grow_ = false;
    return true;
  }

  [[nodiscard]] TAKEAWAY_NOINLINE bool search_period(budget& meter) {
    const std::size_t count = result_.images_.size();
    if (!bounds_ || count == 1 || count == searched_for_period_) return true;
    if (!meter.charge(50 + 8 * std::uint64_t{count})) return false;
    const auto span = static_cast<std::size_t>(checker_.provable_span(*bounds_));
    const auto image = [&](std::size_t heap) { return result_.images_[heap]; };
    const std::optional<period> seen = find_repeat(image, count, count - span, span);
    if (seen && checker_.proves(*seen, *bounds_)) result_.period_ = seen;
    searched_for_period_ = count;
    return true;
  }

  option_source options_;
  std::optional<move_bounds> bounds_;
  misere_quotient result_;
  claim held_;                                  ///< By `result_`.
  quotient_checker<Lazy> checker_;              ///< For `result_`, from heap 1 on.
  std::vector<std::uint64_t> likeliest_first_;  ///< How often each element wins, and the element.
  proposal next_;
  quotient_solver<Lazy> solver_;
  bool must_grow_ = true;  ///< Whether the next heap is known to need a larger quotient.
  std::uint64_t next_period_search_ = 1;  ///< Spaced geometrically, for linear time in all.
  std::uint64_t searched_for_period_ = 0;
};

// Not inline, so that `extern template` can keep the whole builder out of a program's units.
template <class Lazy>
bool quotient_builder<Lazy>::extend_to(std::uint64_t last_heap, budget& meter) {
  while (!result_.period_ && result_.last_heap() < last_heap) {
    meter.report_heap(result_.last_heap());
    if (result_.last_heap() >= next_period_search_) {
      if (!search_period(meter)) return false;
      next_period_search_ += 1 + next_period_search_ / 8;
    } else if (!(must_grow_ ? grow(meter) : place_next_heap(meter))) {
      return false;
    }
  }
  return search_period(meter);
}

TAKEAWAY_COMPILED_ONCE(bool quotient_builder<>::extend_to(std::uint64_t, budget&));

}  // namespace takeaway::detail
