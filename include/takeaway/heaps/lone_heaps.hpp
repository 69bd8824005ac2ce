// Wins and losses of the heaps of a subtraction game that stand alone, from a sieve that grows on
// demand.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/base/period.hpp"
#include "takeaway/sequence/amount_runs.hpp"
#include "takeaway/sequence/hardware.hpp"
#include "takeaway/sequence/subtraction/outcome_sieve.hpp"

namespace takeaway::detail {

/// `Labels` for single_heaps.hpp: a lost heap has the label 1, which is wanted.
TAKEAWAY_LAZY
struct lost_labels {
  const lost_heaps<Lazy>& lost;

  bool contains(std::uint64_t heap) const noexcept { return lost[heap]; }
  std::uint64_t of(std::uint64_t heap) const noexcept { return contains(heap) ? 1 : 0; }
  static bool wanted(std::uint64_t label) noexcept { return label == 1; }
  static std::optional<period> cycle() noexcept { return std::nullopt; }
};

TAKEAWAY_LAZY
class lone_heaps {
 public:
  bool covers(std::uint64_t heap) const noexcept {
    return sieve_ && heap <= listed_to_ && heap < sieve_->lost().size();
  }
  std::uint64_t bytes() const noexcept { return sieve_ ? sieve_->bytes() : 0; }
  lost_labels<Lazy> labels() const noexcept { return {sieve_->lost()}; }
  void clear() noexcept { sieve_.reset(); }

  /// False if the meter stopped. `amounts` and `last_loses` are the same in each call.
  template <amount_source Amounts>
  bool cover(const Amounts& amounts, std::uint64_t heap, bool last_loses, budget& meter) {
    if (!sieve_ || heap > listed_to_) {
      check_hardware(meter.settings());
      // More amounts need a new sieve, so each listing goes at least twice as far as the last.
      const std::uint64_t last = (std::max)(heap, sieve_ ? 2 * listed_to_ : 0);
      std::vector<amount_run> runs = runs_up_to(amounts, last, meter);
      if (meter.stopped()) return false;
      sieve_.emplace(std::move(runs), last_loses);
      listed_to_ = has_runs<Amounts> ? unlimited : last;
    }
    // Short sections are slow, so it sieves a little further than asked.
    const std::uint64_t known = sieve_->lost().size();
    const std::uint64_t ahead = std::min<std::uint64_t>(known / 16, section_heaps);
    if (sieve_->extend_to(std::clamp(known + ahead, heap, listed_to_), meter)) return true;
    const std::optional<resource> limit = meter.stopped_by();
    return limit && covers(heap) && meter.resume_after(*limit);
  }

 private:
  std::optional<outcome_sieve<Lazy>> sieve_;
  std::uint64_t listed_to_ = 0;  // the sieve knows the amounts up to here
};

}  // namespace takeaway::detail
