// Misère sums of heaps that Bouton's rule does not cover.
//
// Search is quick on few small heaps, and a quotient on everything that it reaches, but neither
// cost is known beforehand. Both keep their progress, so they take turns with growing shares of
// the budget, and the first to finish answers. A quotient that covers only the small heaps still
// spares the search all sums of those.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/base/handles.hpp"
#include "takeaway/misere/part_solver.hpp"
#include "takeaway/misere/quotient_builder.hpp"

namespace takeaway::detail {

/// In a list of heaps, `heap_number_bound` stands for any larger heap too.
TAKEAWAY_LAZY
class wild_solver {
 public:
  /// Without `bounds`, the quotient never gains a period.
  wild_solver(option_source options, std::optional<move_bounds> bounds)
      : options_(std::move(options)), bounds_(bounds) {}

  const misere_quotient& quotient() const noexcept { return builder_ ? builder_->result() : none_; }

  /// The outcome, if the search finishes first. Otherwise the quotient covers all the heaps, unless
  /// the meter has stopped.
  std::optional<outcome> solve(number_span heaps, budget& meter);

  // A quotient knows nothing of Nim heaps or forms, so these two only search.

  std::uint64_t misere_value(number_span heaps, budget& meter) {
    const sum_key sum = key_of(heaps, meter);
    const auto is_lost = [&](sum_key beside) {
      const sum_key both = search_->keys().plus(sum, beside, meter);
      return search_->outcome_of(both, quotient(), meter) == outcome::loss;
    };
    return search_->value_by(is_lost, meter);
  }

  stored_form<Lazy> form_of(number_span heaps, budget& meter) {
    key_of(heaps, meter);
    return search_->form_of(heaps, meter);
  }

 private:
  static constexpr std::uint64_t first_turn = 1'000'000;

  /// Most quotients that end have done so within these steps. From then on, the quotient gets short
  /// turns on a position whose tokens are few enough for the search to have a hope.
  static constexpr std::uint64_t usual_quotient = 200'000'000;
  static constexpr std::uint64_t few_tokens = 500;

  static std::uint64_t largest_of(number_span heaps) noexcept {
    const std::uint32_t most = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
    return most == heap_number_bound ? unlimited : most;
  }

  bool quotient_covers(std::uint64_t heap) const noexcept {
    return quotient().period() || heap <= quotient().last_heap();
  }

  /// It makes the search, if there is none.
  TAKEAWAY_NOINLINE sum_key key_of(number_span heaps, budget& meter) {
    if (largest_of(heaps) == unlimited) meter.stop_for_memory();
    if (!search_) search_ = owned<part_solver<Lazy>>::make(options_);
    return search_->sum_of_heaps(heaps, meter);
  }

  option_source options_;
  std::optional<move_bounds> bounds_;
  misere_quotient none_;
  owned<quotient_builder<Lazy>> builder_;
  std::uint64_t quotient_steps_ = 0;
  owned<part_solver<Lazy>> search_;

  // A question that a limit cut short goes on with the next turn. If it began at the first again,
  // one method might never get a share that is long enough.
  std::uint64_t interrupted_ = 0;  ///< The hash of its heaps.
  std::uint64_t turn_ = 0;         ///< The search has the even ones.
};

// Not inline, so that `extern template` can keep it out of a program's units.
template <class Lazy>
std::optional<outcome> wild_solver<Lazy>::solve(number_span heaps, budget& meter) {
  const std::uint64_t largest = largest_of(heaps);
  if (quotient_covers(largest) || meter.stopped()) return std::nullopt;
  std::uint64_t tokens = 0;
  for (const std::uint32_t heap : heaps) tokens += heap;
  if (std::exchange(interrupted_, 0) != hash_of(heaps)) turn_ = 0;
  std::optional<outcome> found;
  for (bool is_shared = true; !found && !quotient_covers(largest) && !meter.stopped(); ++turn_) {
    const bool searches = turn_ % 2 == 0;
    const std::uint64_t share = first_turn << std::min<std::uint64_t>(turn_ / 2, 40);
    const bool is_short = !searches && tokens <= few_tokens && quotient_steps_ > usual_quotient;
    const std::uint64_t before = meter.work_done();
    meter.try_within(is_shared ? share / (is_short ? 16 : 1) : unlimited, [&] {
      if (searches) {
        const sum_key sum = key_of(heaps, meter);
        const outcome searched = search_->outcome_of(sum, quotient(), meter);
        if (!meter.stopped()) found = searched;
      } else {
        if (!builder_) builder_ = owned<quotient_builder<Lazy>>::make(options_, bounds_);
        static_cast<void>(builder_->extend_to(largest, meter));
        quotient_steps_ += meter.work_done() - before;
      }
    });
    // A method that has run out of memory leaves the rest to the other.
    if (is_shared && meter.stopped_by() == resource::memory) {
      meter.resume_after(resource::memory);
      is_shared = false;
      if (searches && tokens > few_tokens) search_.reset();
    }
  }
  if (meter.stopped()) interrupted_ = hash_of(heaps);
  return found;
}

TAKEAWAY_COMPILED_ONCE(std::optional<outcome> wild_solver<>::solve(number_span, budget&));

}  // namespace takeaway::detail
