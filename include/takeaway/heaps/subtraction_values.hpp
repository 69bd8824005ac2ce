// The values of single heaps in a subtraction game: a table, unless the set is one run. A heap that
// stands alone needs no value, and is left to a sieve where that is the shorter way.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "takeaway/base/move.hpp"
#include "takeaway/base/sort.hpp"
#include "takeaway/game/question.hpp"
#include "takeaway/heaps/formula_values.hpp"
#include "takeaway/heaps/table_values.hpp"
#include "takeaway/heaps/take_range.hpp"
#include "takeaway/sequence/subtraction/outcome_sieve.hpp"
#include "takeaway/sequence/subtraction_generator.hpp"

namespace takeaway::detail {

template <class Amounts>
class subtraction_values : table_values {
  using lazy = deferred<void, Amounts>;
  using table = table_values;

 public:
  template <class Rule>
  explicit subtraction_values(const Rule& rule)
      : table(std::make_unique<subtraction_generator<Amounts>>(rule.amounts())),
        amounts_(rule.amounts()) {
    if constexpr (std::same_as<Amounts, amount_set>) {
      const std::vector<amount_run>& runs = amounts().runs();
      if (runs.size() == 1 && !amounts().is_endless())
        range_.emplace(take_range(runs[0].least, runs[0].most));
    } else if constexpr (std::same_as<Amounts, amount_run>) {
      range_.emplace(take_range(amounts().least, amounts().most));
    }
  }

  using table::bytes;

  bool cover(std::uint64_t heap, budget& meter) {
    if (range_ || table::covers(heap)) return true;
    // The values serve more questions than the sieve, which gives way if there is no room for both.
    if (table::cover(heap, meter)) return true;
    if (lone_.size() == 0 || !meter.resume_after(resource::memory)) return false;
    lone_.clear();
    return table::cover(heap, meter);
  }

  /// Sieves the wins and losses up to `heap`, unless its value is the shorter way. `last_loses` is
  /// the same in each call. False if the value is to be used, or the meter has stopped.
  bool decide_alone(std::uint64_t heap, bool last_loses, budget& meter) {
    if (range_ || table::covers(heap)) return false;
    if (lone_.covers(heap)) return true;
    if (heap / 8 > meter.bytes_allowed() + lone_.size() / 8) return false;
    if (period_is_sooner(heap, meter)) return false;
    return lone_.cover(amounts(), heap, last_loses, meter);
  }

  auto lost_alone() const noexcept { return lone_.labels(); }

  std::optional<period> cycle() const { return range_ ? range_->cycle() : table::cycle(); }

  template <heap_type N>
  N operator[](const N& heap) const {
    return range_ ? (*range_)[heap] : table::operator[](heap);
  }

  /// Whether `for_each_move_to` works. Otherwise the amounts are few enough to try in turn.
  bool knows_moves_to() const { return range_ || (cycle() && cycle()->saltus != 0); }

  template <heap_type N, class Visit>
  bool for_each_move_to(const N& heap, const N& target, budget& meter, Visit visit) const {
    if (range_) return range_->for_each_move_to(heap, target, meter, visit);
    for (const N& take : takes_to_rising(heap, target, meter)) {
      const N rest = heap - take;
      if (!visit(take, as_parts(rest))) return false;
    }
    return true;
  }

 private:
  const Amounts& amounts() const noexcept { return amounts_; }

  /// Whether a period is found within about half of the steps that the sieve may take, or is the
  /// only hope.
  bool period_is_sooner(std::uint64_t heap, budget& meter) {
    if constexpr (requires { amounts().bounds(); }) {
      const std::optional<move_bounds> bounds = amounts().bounds();
      if (!bounds) return true;  // the winning moves of an endless set come from its period
      // A proof needs as many values as the largest amount, and each costs two steps or more.
      const std::uint64_t least_steps = saturating_product(bounds->most_taken, 2);
      if (least_steps > meter.work_left()) return false;
      const std::uint64_t share =
          outcome_sieve<lazy>::most_steps(runs_up_to(amounts(), heap, meter), heap) / 2;
      if (share > meter.work_left() / 3) return true;
      if (share <= (std::max)(least_steps, period_steps_)) return false;
      const std::uint64_t before = meter.work_done();
      meter.try_within(share - period_steps_, [&] { cover(heap, meter); });
      period_steps_ += meter.work_done() - before;
      return !meter.resume_after(resource::memory) || table::covers(heap);
    }
    return has_runs<Amounts>;
  }

  /// With a saltus, each place in the period has any one value at most once.
  template <heap_type N>
  std::vector<N> takes_to_rising(const N& heap, const N& target, budget& meter) const {
    const period rising = *table::cycle();
    std::vector<N> takes;
    if (!meter.charge(price::tried_split * (rising.start + rising.length))) return takes;
    const std::uint64_t place = remainder(target, rising.saltus);
    for (std::uint64_t first = 0; first < rising.start + rising.length && first < heap; ++first) {
      const std::uint64_t lowest = table::operator[](first);
      if (lowest % rising.saltus != place || lowest > target) continue;
      const N rounds = (target - lowest) / rising.saltus;
      if ((first < rising.start && rounds != 0) || rounds > (heap - first) / rising.length)
        continue;
      const N take = heap - first - rounds * rising.length;
      if (take != 0 && amounts().contains(take)) takes.push_back(take);
    }
    lean_sort(takes, std::less<>());
    return takes;
  }

  Amounts amounts_;
  std::optional<formula_values<take_range>> range_;
  lone_heaps<lazy> lone_;
  std::uint64_t period_steps_ = 0;  // spent on values by questions that did not need them
};

}  // namespace takeaway::detail
