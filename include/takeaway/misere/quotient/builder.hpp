// Builds a misère quotient heap by heap. It only proposes: the checker decides what is published.
//
// Most heaps map to an element that the quotient already has, so each element is offered to the
// checker first. If it refuses them all, the quotient grows. The solver then finds the new one,
// and a new checker goes through all the heaps again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/errors.hpp"
#include "takeaway/base/move_bounds.hpp"
#include "takeaway/misere/quotient/checker.hpp"
#include "takeaway/misere/quotient/image_guesser.hpp"
#include "takeaway/misere/quotient/image_period.hpp"
#include "takeaway/misere/quotient/misere_quotient.hpp"
#include "takeaway/misere/quotient/solver.hpp"
#include "takeaway/misere/quotient/types.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class quotient_builder {
 public:
  /// `options` may be called more than once for a heap, and never for heap 0. Without `bounds`,
  /// no period is looked for.
  quotient_builder(option_source options, std::optional<move_bounds> bounds)
      : options_(std::move(options)), bounds_(bounds) {}

  /// Proves the quotient up to `last_heap`, which may be `unlimited`, or until it has a period.
  /// False if the meter stops: all that was proved is kept, and a later call carries on. It repeats
  /// at most one pass over a multiplication table.
  [[nodiscard]] bool extend_to(std::uint64_t last_heap, budget& meter);

  /// What is proved so far.
  const misere_quotient& result() const noexcept { return result_; }

  /// The memory held between calls.
  std::uint64_t bytes() const noexcept {
    return bipartite_monoid::bytes_for(result_.order()) + bytes_of(result_.images_) +
           result_.presentation_->bytes() + solver_.bytes() + (next_ ? next_->bytes() : 0) +
           (current_ ? current_->checker.bytes() + current_->guesser.bytes() : 0);
  }

 private:
  using element = bipartite_monoid::element;

  /// What extends one monoid to further heaps.
  struct extender {
    quotient_checker<Lazy> checker;
    image_guesser<Lazy> guesser;
  };

  /// A larger quotient that is being checked.
  struct proposal {
    std::shared_ptr<const bipartite_monoid> monoid;
    std::vector<element> images;
    quotient_checker<Lazy> checker{monoid};
    bool is_monoid = false;

    std::uint64_t bytes() const noexcept {
      return bipartite_monoid::bytes_for(monoid->order()) + bytes_of(images) + checker.bytes();
    }
  };

  /// The budget for a part of this builder that now holds `own_bytes`.
  budget_share share(budget& meter, std::uint64_t own_bytes = 0) const noexcept {
    return {&meter, bytes() - own_bytes};
  }

  /// Means nothing if the meter stops.
  option_list options_of(std::size_t heap, budget& meter) const {
    constexpr std::uint64_t heap_price = 100;
    constexpr std::uint64_t option_price = 20;
    option_list options = options_(heap, meter);
    if (!meter.charge(heap_price + option_price * options.size())) return {};
    for (const auto& parts : options) {
      if (std::any_of(parts.begin(), parts.end(), [&](std::size_t part) { return part >= heap; })) {
        raise(input_error("a move from heap " + std::to_string(heap) +
                          " leaves a heap that is no smaller"));
      }
    }
    return options;
  }

  /// Maps the next heap into the present quotient, or finds that no element will do.
  [[nodiscard]] bool place_next_heap(budget& meter) {
    const option_list options = options_of(result_.images_.size(), meter);
    quotient_checker<Lazy>& checker = current_->checker;
    for (const element image : current_->guesser.guesses(options, result_.images_, meter)) {
      if (checker.admit(image, options, share(meter, checker.bytes())) == quotient_flaw::none) {
        result_.images_.push_back(image);
        return true;
      }
    }
    if (meter.stopped()) return false;
    must_grow_ = true;
    return true;
  }

  [[nodiscard]] bool propose(budget& meter) {
    while (solver_.heap_count() <= result_.images_.size()) {
      const option_list options = options_of(solver_.heap_count(), meter);
      if (!solver_.add_heap(options, share(meter, solver_.bytes()))) return false;
    }
    std::optional<quotient_candidate> found = solver_.solve(share(meter, solver_.bytes()));
    if (!found) return false;
    next_ = proposal{std::make_shared<const bipartite_monoid>(std::move(found->monoid)),
                     std::move(found->images)};
    return true;
  }

  [[nodiscard]] bool check(proposal& next, budget& meter) const {
    quotient_checker<Lazy>& checker = next.checker;
    quotient_flaw flaw = quotient_flaw::none;
    if (!next.is_monoid) flaw = checker.check_monoid(next.images, share(meter, checker.bytes()));
    next.is_monoid = flaw == quotient_flaw::none;
    while (flaw == quotient_flaw::none && checker.heap_count() <= result_.images_.size()) {
      const std::size_t heap = checker.heap_count();
      flaw =
          checker.admit(next.images[heap], options_of(heap, meter), share(meter, checker.bytes()));
    }
    if (flaw != quotient_flaw::none && flaw != quotient_flaw::unchecked) {
      raise(error("a quotient failed its proof: does the rule always give a heap the same moves?"));
    }
    return flaw == quotient_flaw::none;
  }

  /// Replaces the quotient by the one that takes in the next heap.
  [[nodiscard]] bool grow(budget& meter) {
    if ((!next_ && !propose(meter)) || !check(*next_, meter) ||
        !image_guesser<Lazy>::pay_for(next_->monoid->order(), share(meter))) {
      return false;
    }
    const std::size_t heap = result_.images_.size();
    proposal proved = *std::exchange(next_, std::nullopt);
    extender next{std::move(proved.checker), image_guesser<Lazy>(proved.monoid)};
    misere_quotient grown(proved.monoid, std::move(proved.images));
    grown.growth_ = result_.growth_;
    grown.growth_.push_back({heap, grown.order(), grown.p_portion().size()});
    result_ = std::move(grown);
    current_ = std::move(next);
    must_grow_ = false;
    return true;
  }

  [[nodiscard]] bool search_period(budget& meter) {
    const std::uint64_t count = result_.images_.size();
    if (!bounds_ || !current_ || count == searched_for_period_) return true;
    constexpr std::uint64_t search_price = 50;
    constexpr std::uint64_t image_price = 8;
    if (!meter.can_hold(bytes() + count * sizeof(std::size_t)) ||
        !meter.charge(search_price + image_price * count)) {
      return false;
    }
    const period likeliest = likeliest_period(result_.images_);
    if (current_->checker.proves(likeliest, *bounds_)) result_.period_ = likeliest;
    searched_for_period_ = count;
    return true;
  }

  option_source options_;
  std::optional<move_bounds> bounds_;
  misere_quotient result_;
  std::optional<extender> current_;  ///< For the monoid of `result_`, from heap 1 on.
  std::optional<proposal> next_;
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
