// The values of single heaps in what may be a subtraction game. A heap that stands alone needs no
// value there, and is left to a sieve where that is the shorter way.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "takeaway/heaps/tabled_values.hpp"
#include "takeaway/sequence/subtraction/outcome_sieve.hpp"
#include "takeaway/sequence/subtraction_generator.hpp"

namespace takeaway::detail {

template <class Formula>
class sieved_values : public tabled_values<Formula> {
  using lazy = deferred<void, Formula>;
  using table = tabled_values<Formula>;

 public:
  using table::table;

  bool cover(std::uint64_t heap, budget& meter) {
    if (table::cover(heap, meter)) return true;
    // The values serve more questions than the sieve, which gives way if there is no room for both.
    if (lone_.size() == 0 || !meter.resume_after(resource::memory)) return false;
    lone_.clear();
    return table::cover(heap, meter);
  }

  /// Sieves the wins and losses up to `heap`, unless its value is the shorter way. `amounts` and
  /// `last_loses` are the same in each call. False if the value is to be used, or the meter has
  /// stopped.
  template <amount_source Amounts>
  bool sieve_to(const Amounts& amounts, std::uint64_t heap, bool last_loses, budget& meter) {
    if (table::covers(heap)) return false;
    if (lone_.covers(heap)) return true;
    if (heap / 8 > meter.bytes_allowed() + lone_.size() / 8) return false;
    return !period_is_sooner(amounts, heap, meter) && lone_.cover(amounts, heap, last_loses, meter);
  }

  /// For that heap and all smaller ones.
  bool is_lost_alone(std::uint64_t heap) const noexcept { return lone_.is_lost(heap); }

 private:
  /// Whether a period is found within about half of the steps that the sieve may take, or is the
  /// only hope.
  template <amount_source Amounts>
  bool period_is_sooner(const Amounts& amounts, std::uint64_t heap, budget& meter) {
    if constexpr (requires { amounts.bounds(); }) {
      const std::optional<move_bounds> bounds = amounts.bounds();
      if (!bounds) return true;  // the winning moves of an endless set come from its period
      // A proof needs as many values as the largest amount, and each costs two steps or more.
      const std::uint64_t least_steps = saturating_product(bounds->most_taken, 2);
      if (least_steps > meter.work_left()) return false;
      const std::uint64_t share =
          outcome_sieve<lazy>::most_steps(runs_up_to(amounts, heap, meter), heap) / 2;
      if (share > meter.work_left() / 3) return true;
      return share > least_steps && is_covered_within(share, heap, meter);
    } else if constexpr (has_residues<Amounts>) {
      // No period may come, so this is a small part of listing the amounts and sieving.
      const std::uint64_t share = heap / 16 + amounts.count_up_to(heap);
      return !amounts.has_no_period() &&
             is_covered_within((std::min)(share, meter.work_left() / 8), heap, meter);
    }
    return has_runs<Amounts>;
  }

  /// Also true if the meter has stopped for good.
  bool is_covered_within(std::uint64_t share, std::uint64_t heap, budget& meter) {
    if (share <= period_steps_) return false;
    const std::uint64_t before = meter.work_done();
    meter.try_within(share - period_steps_, [&] { cover(heap, meter); });
    period_steps_ += meter.work_done() - before;
    return !meter.resume_after(resource::memory) || table::covers(heap);
  }

  outcome_sieve<lazy> lone_;
  std::uint64_t period_steps_ = 0;  // spent on values by questions that did not need them
};

}  // namespace takeaway::detail
