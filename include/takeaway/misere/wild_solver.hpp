// Misère sums that Bouton's rule does not cover.
//
// Search is quick on few small heaps, and a quotient on everything that it reaches, but neither
// cost is known beforehand. Both keep their progress, so they take turns with growing shares of
// the budget, and the first to finish answers. A quotient that covers only the small heaps still
// spares the search all sums of those.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/misere/part_solver.hpp"
#include "takeaway/misere/quotient_builder.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class wild_solver {
 public:
  /// Without `bounds`, the quotient never gains a period.
  wild_solver(const option_source& options, std::optional<move_bounds> bounds);

  const misere_quotient& quotient() const noexcept { return quotient_.result(); }

  /// `unlimited` stands for any larger heap.
  bool quotient_covers(std::uint64_t heap) const noexcept {
    return quotient().period() || heap <= quotient().last_heap();
  }

  /// The outcome, if the search finishes first. Otherwise the quotient covers all the heaps, unless
  /// the meter has stopped. The largest `size_t` stands for any larger heap.
  std::optional<outcome> solve(const std::vector<std::size_t>& heaps, budget& meter);

 private:
  static constexpr std::uint64_t first_turn = 1'000'000;

  /// Most quotients that end have done so within these steps. From then on, the quotient gets short
  /// turns on a position whose tokens are few enough for the search to have a hope.
  static constexpr std::uint64_t usual_quotient = 200'000'000;
  static constexpr std::uint64_t few_tokens = 500;

  outcome search(number_span heaps, budget& meter) {
    const auto by_quotient = [&](number_span atoms, bool has_star) -> std::optional<outcome> {
      if (quotient().order() == 1 || !quotient_covers(search_->part_of(atoms.back()))) return {};
      misere_quotient::element product = has_star ? 1 : 0;  // the first heap with a move is *1
      for (const std::uint32_t atom : atoms) {
        const std::uint32_t heap = search_->part_of(atom);
        if (!quotient_covers(heap)) return {};
        product = quotient().product(product, quotient().image(heap));
      }
      return loss_if(quotient().is_losing(product));
    };
    if (!search_) search_.emplace(options_);
    return search_->outcome_of(search_->sum_of_heaps(heaps, meter), by_quotient, meter);
  }

  option_source options_;
  quotient_builder<Lazy> quotient_;
  std::uint64_t quotient_steps_ = 0;
  std::optional<part_solver<Lazy>> search_;

  // A question that a limit cut short goes on with the next turn. If it began at the first again,
  // one method might never get a share that is long enough.
  std::vector<std::uint32_t> interrupted_;
  std::uint64_t turn_ = first_turn;
  bool is_search_next_ = true;
};

// These two are not inline, so that `extern template` can keep them out of a program's units.

template <class Lazy>
wild_solver<Lazy>::wild_solver(const option_source& options, std::optional<move_bounds> bounds)
    : options_(options), quotient_(options, bounds) {}

template <class Lazy>
std::optional<outcome> wild_solver<Lazy>::solve(const std::vector<std::size_t>& heaps,
                                                budget& meter) {
  const std::size_t most = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
  const std::uint64_t largest = most == SIZE_MAX ? unlimited : most;
  if (quotient_covers(largest) || meter.stopped()) return std::nullopt;

  std::vector<std::uint32_t> narrow(heaps.size());
  std::uint64_t tokens = 0;
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    narrow[i] = static_cast<std::uint32_t>(heaps[i]);
    tokens = saturating_sum(tokens, heaps[i]);
  }
  if (std::exchange(interrupted_, {}) != narrow) {
    turn_ = first_turn;
    is_search_next_ = true;
  }
  std::optional<outcome> found;
  bool may_search = largest < heap_number_bound;
  bool may_build = true;
  if (!may_search) search_.reset();
  while (!found && !quotient_covers(largest) && !meter.stopped()) {
    const bool is_shared = may_search && may_build;
    const bool searches = is_shared ? is_search_next_ : may_search;
    const bool is_short = !searches && tokens <= few_tokens && quotient_steps_ > usual_quotient;
    const std::uint64_t before = meter.work_done();
    meter.try_within(is_shared ? turn_ / (is_short ? 16 : 1) : unlimited, [&] {
      if (searches) {
        const outcome searched = search(narrow, meter);
        if (!meter.stopped()) found = searched;
      } else {
        static_cast<void>(quotient_.extend_to(largest, meter));
        quotient_steps_ += meter.work_done() - before;
      }
    });
    // A method that has run out of memory leaves the rest to the other.
    if (is_shared && meter.stopped_by() == resource::memory) {
      meter.resume_after(resource::memory);
      (searches ? may_search : may_build) = false;
      if (searches && tokens > few_tokens) search_.reset();
    }
    if (!searches) turn_ = saturating_product(turn_, 2);
    is_search_next_ = !searches;
  }
  if (meter.stopped()) interrupted_ = std::move(narrow);
  return found;
}

TAKEAWAY_COMPILED_ONCE(std::optional<outcome> wild_solver<>::solve(const std::vector<std::size_t>&,
                                                                   budget&));

}  // namespace takeaway::detail
