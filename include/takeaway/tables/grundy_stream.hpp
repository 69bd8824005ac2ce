// The Grundy values of one rule, read in order and not kept, and the search for their period.
//
// If a heap cannot be proved inside the window, which a late rare heap never can, a second run
// starts from heap 0 with a longer one. The first stays, and answers for its heaps, until it has
// been overtaken. So a stream never knows less than it did.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/play.hpp"
#include "takeaway/sequence/subtraction/outcome_sieve.hpp"
#include "takeaway/tables/long_run.hpp"

namespace takeaway {

struct period_search {
  std::optional<period> proved = {};

  /// With no proof: a pattern that the values so far follow. It may break at the next heap.
  std::optional<period> observed = {};

  std::uint64_t searched_to = 0;  ///< The last heap that was computed.

  /// The limit that ended the search, if one did.
  std::optional<resource> stopped_by = {};

  bool none_exists = false;  ///< Whether it is proved that there is no period.
};

/// How far `find_period` looks by default when no theorem could prove a period.
inline constexpr std::uint64_t default_observation = 4000;

namespace detail {

/// The checksum of the first `heaps` values.
struct partial_checksum {
  std::uint64_t heaps = 0;
  std::uint64_t sum = 0;
};

/// The count of the first heaps that is to go on to `end`. The first of the two is the furthest, so
/// a question about fewer heaps costs it nothing.
template <class Count>
Count& count_towards(std::array<Count, 2>& counts, std::uint64_t end) {
  if (counts[0].heaps <= end) return counts[0];
  if (counts[1].heaps > end) counts[1] = Count{};
  return counts[1];
}

/// The class behind `grundy_stream`. It is a template only so that it is compiled when it is used.
TAKEAWAY_LAZY
class value_stream {
 public:
  explicit value_stream(const any_heap_rule& rule, settings chosen = {}, window_policy policy = {})
      : rule_(rule), settings_(std::move(chosen)) {
    check_hardware(settings_);
    settings_.method = &by_planes<Lazy>;
    sequence_cursor<Lazy>& ahead = runs_.emplace_back(rule, policy).ahead;
    has_theorem_ = ahead.source().has_period_theorem();
    has_sure_window_ = ahead.source().reach(true).has_value();
    budget meter = boundless_budget();
    ahead.held.fill(ahead.source(), 1, meter);
    ahead.take_in(meter);
  }

  const any_heap_rule& rule() const noexcept { return rule_; }

  /// The last heap that has been computed.
  std::uint64_t last_heap() const noexcept { return runs_.front().ahead.end - 1; }

  /// Whether a theorem here could prove a period of the rule, given enough values.
  bool can_prove_period() const noexcept { return has_theorem_; }

  /// Whether it has begun to forget.
  bool is_windowed() const noexcept { return runs_.front().window() != 0; }

  /// Whether `extend_to(last)` keeps every value, as they take only a small part of `max_bytes`.
  bool fits_table(std::uint64_t last) const noexcept {
    return runs_.front().policy.prefers_table && last < settings_.max_bytes / 4;
  }

  /// No fewer steps will read the heaps first..last, as each that is read or computed costs one.
  std::uint64_t least_work(std::uint64_t first, std::uint64_t last) const noexcept {
    const bool may_skip = seeks_period() || facts_.has_formula;
    return last - (std::min)(last, may_skip ? first : (std::min)(first, last_heap()));
  }

  /// Computes the heaps up to `last`, or until a period is proved.
  void extend_to(std::uint64_t last) {
    budget meter = start_question(last, last);
    compute(last, last, fits_table(last) ? unlimited : 0, meter);
    meter.raise_if_stopped();
  }

  /// Calls `visit(heap, values)` with spans of unsigned integers that hold G(first)..G(last), in
  /// order. `heap` is the first of its span. The span is good only during the call.
  template <class Visit>
  void for_each_span(std::uint64_t first, std::uint64_t last, Visit visit) {
    budget meter = start_question(first, last);
    // Only one call can deliver them all, so no more calls would help.
    if (meter.can_afford(last - (std::min)(first, last))) read(first, last, meter, visit);
    meter.raise_if_stopped();
  }

  /// h = h * 1000003 + G(n) in 64 bits, from h = 0, over the heaps 0..last.
  std::uint64_t checksum(std::uint64_t last) {
    partial_checksum& known = count_towards(checksums_, end_after(last));
    budget meter = start_question((std::max)(known.heaps, last_heap()), last);
    if (!compute(last, last, windows_kept(last), meter)) meter.raise_if_stopped();
    const auto skip_to = [&](std::uint64_t end, std::uint64_t sum) {
      if (end > known.heaps && end - 1 <= last) known = {end, sum};
    };
    skip_to(runs_.front().ahead.end, runs_.front().ahead.checksum);
    if (const landmark* mark = runs_.front().marks.before(end_after(last))) {
      skip_to(mark->end, mark->checksum);
    }
    read(known.heaps, last, meter, [&](std::uint64_t heap, auto values) {
      known = {heap + values.size(), add_to_checksum(known.sum, values, resolve(settings_.kernel))};
    });
    meter.raise_if_stopped();
    return known.sum;
  }

  /// Of the heaps 0..last. The counts are kept, so a later question about more heaps goes on.
  takeaway::statistics statistics(std::uint64_t last) {
    value_tally<Lazy>& tally = count_towards(tallies_, end_after(last));
    budget meter = start_question(tally.heaps, last);
    const std::vector<std::size_t> splits = facts_.splits();
    read(tally.heaps, last, meter,
         [&](std::uint64_t /*heap*/, auto values) { tally.add(values, !splits.empty(), meter); });
    meter.raise_if_stopped();
    return tally.summary(splits);
  }

  /// Computes values until they prove a period, or up to `last` or a limit, whatever `use_period`
  /// says. Raises only `cancelled`.
  period_search find_period(std::uint64_t last = unlimited) {
    if (!has_theorem_ && last == unlimited) last = default_observation;
    checks_.up_to(facts_.cycle ? unlimited : last);
    if (facts_.cycle) return {.proved = facts_.cycle};
    // The heaps of an infinite set grow ever dearer, so by default it gets a tenth of the work.
    const auto* infinite = rule_.as<infinite_subtraction>();
    const bool is_brief =
        infinite != nullptr && last == unlimited && settings_.max_work == default_max_work;
    budget meter(settings_, settings_.max_work / (is_brief ? 10 : 1), book_);
    runs_.back().ahead.look_for_period(meter);
    while (last_heap() < last && !runs_.back().has_repeated() &&
           advance(last, has_theorem_ ? 0 : unlimited, has_theorem_, meter)) {
    }
    period_search search;
    if (runs_.back().has_repeated()) search.proved = runs_.back().least_period(meter);
    if (search.proved) checks_.up_to(unlimited);
    search.searched_to = last_heap();
    search.stopped_by = meter.stopped_by();
    if (!search.stopped_by) meter.raise_if_stopped();
    search.none_exists = infinite != nullptr && infinite->has_no_period();
    // For the other rules a pattern this long would have been proved, and a saltus cannot occur.
    if (!search.proved &&
        (!has_theorem_ || infinite != nullptr || (facts_.code && facts_.code->most_parts() == 3))) {
      const value_store& values = runs_.back().ahead.held.values;
      search.observed = find_rising_repeat(values, values.size() / 2 + 8, values.size() / 4);
    }
    return search;
  }

 private:
  friend struct stored_work;

  static std::uint64_t end_after(std::uint64_t last) noexcept { return saturating_sum(last, 1); }

  bool seeks_period() const noexcept { return settings_.use_period && has_theorem_; }
  bool knows_all() const noexcept {
    return facts_.has_formula || (settings_.use_period && runs_.back().has_repeated());
  }

  /// Where a table would fit, it is kept until it is this many windows long. Forgetting sooner
  /// risks a fresh start if the window proves too short; forgetting later is slower, as new memory
  /// is. The window of a subtraction game is never too short, so only a period is worth a table.
  std::uint64_t windows_kept(std::uint64_t last) const noexcept {
    return fits_table(last) && (!has_sure_window_ || seeks_period()) ? 64 : 0;
  }

  /// What one call cannot finish, several may. So only years of work are refused at once.
  budget start_question(std::uint64_t first, std::uint64_t last) {
    budget meter(settings_, settings_.max_work, book_);
    const std::uint64_t steps = least_work(first, last);
    if (steps >= years_of_work && !meter.can_afford(steps)) meter.raise_if_stopped();
    checks_.up_to(last);
    return meter;
  }

  // These return false if the meter stopped.

  bool advance(std::uint64_t last, std::uint64_t windows, bool seeks, budget& meter) {
    const bool went_on = runs_.back().advance(end_after(last), windows, seeks, meter);
    if (runs_.size() == 2 && runs_.back().ahead.end > last_heap()) runs_.erase(runs_.begin());
    if (went_on || meter.stopped()) return went_on;
    window_policy wider = runs_.back().policy;
    wider.least_window = 8 * runs_.back().window();
    if (runs_.size() == 2) runs_.pop_back();
    runs_.front().ahead.working.reset();
    runs_.emplace_back(rule_, wider);
    return true;
  }

  /// Makes `heap` known, on the way to `last`.
  bool compute(std::uint64_t heap, std::uint64_t last, std::uint64_t windows, budget& meter) {
    while (last_heap() < heap && !knows_all()) {
      if (!advance(last, windows, seeks_period(), meter)) return false;
    }
    return true;
  }

  template <class Visit>
  void read(std::uint64_t first, std::uint64_t last, budget& meter, Visit&& visit) {
    const auto deliver = [&](auto values) { visit(first, values); };
    while (first <= last) {
      // What is computed is delivered even after a limit, as it would soon be forgotten.
      if (!compute(first, last, windows_kept(last), meter) && first > last_heap()) return;
      const bool is_solved = first <= last_heap();
      long_run<Lazy>& run = is_solved ? runs_.front() : runs_.back();
      const std::size_t count = run.read(first, last, meter, deliver);
      meter.count_heaps_from(0);
      meter.report_heap(first += count);
      if (first == 0 || !meter.charge(count / 2 + (is_solved ? 0 : count))) return;
    }
  }

  any_heap_rule rule_;
  fact_checks checks_{rule_};
  settings settings_;
  ledger book_;
  value_facts facts_ = facts_of<Lazy>(rule_);
  bool has_theorem_ = false;
  bool has_sure_window_ = false;      // known from the rule alone
  std::vector<long_run<Lazy>> runs_;  // the furthest, and then its successor if it has one
  std::array<partial_checksum, 2> checksums_;
  std::array<value_tally<Lazy>, 2> tallies_;
};

/// Sieves `least` heaps of a subtraction game, and then ever more up to `last`, until the latest
/// `window` outcomes have come before.
TAKEAWAY_LAZY
period_search repeat_of_outcomes(const any_heap_rule& rule, any_play play, const settings& chosen,
                                 std::uint64_t window, std::uint64_t least, std::uint64_t last) {
  constexpr std::uint64_t price_a_heap = 2;  // of looking for a repeat
  budget meter(chosen);
  outcome_sieve<Lazy> sieve;
  period_search search;
  const std::uint64_t end = saturating_sum(last, 1);
  for (std::uint64_t size = 0; !search.proved && size < end;) {
    size = (std::min)(end, (std::max)({2 * size, 64 + window, least}));
    const auto cover = [&]<class Form>(const Form& form) {
      if constexpr (states_amounts<Form>)
        return sieve.cover(form.amounts(), size - 1, play.is_misere(), meter);
      return false;
    };
    const bool decided = meter.charge(saturating_product(size, price_a_heap)) &&
                         meter.can_hold(size > SIZE_MAX ? unlimited : 0) && rule.visit(cover);
    if (!decided) break;
    const auto is_lost = [&](std::size_t heap) { return sieve.is_lost(heap); };
    search.proved = find_repeat(is_lost, static_cast<std::size_t>(size), window);
    search.searched_to = size - 1;
  }
  search.stopped_by = meter.stopped_by();
  if (!search.stopped_by) meter.raise_if_stopped();  // it was cancelled
  return search;
}

}  // namespace detail

/// Reads a sequence of any length. Where a table would not fit, finite subtraction games and octal
/// games whose rare heaps have ended keep only a window of it, and the others reach the memory
/// limit. Each call may spend the whole of `max_work`, and raises `limit_error` or `cancelled` with
/// all that was proved kept.
using grundy_stream = detail::value_stream<>;

/// The checksum of a table, with no table to keep.
TAKEAWAY_LAZY
std::uint64_t checksum(const any_heap_rule& rule, std::uint64_t last, const settings& chosen = {}) {
  budget meter(chosen);
  if (!meter.can_afford(last)) meter.raise_if_stopped();
  return detail::value_stream<Lazy>(rule, chosen).checksum(last);
}

/// Computes Grundy values until they prove a period, or up to `last_heap` or a limit.
TAKEAWAY_LAZY
period_search find_period(const any_heap_rule& rule, std::uint64_t last_heap = unlimited,
                          settings chosen = {}) {
  return detail::value_stream<Lazy>(rule, std::move(chosen)).find_period(last_heap);
}

/// Whether `find_outcome_period` takes the rule: a subtraction game, but only in misère play one
/// that allows all but a finite set.
TAKEAWAY_LAZY
bool has_outcome_period(const any_heap_rule& rule, any_play play = normal) {
  if (rule.as<take_range>() != nullptr || rule.as<subtraction>() != nullptr) return true;
  if (rule.as<infinite_subtraction>() != nullptr) return true;
  return play.is_misere() && (rule.as<nim>() != nullptr || rule.as<all_but>() != nullptr);
}

/// The period of wins and losses of single heaps in a subtraction game. It may be far
/// shorter than the period of the Grundy values. The search ends at `last_heap` or a limit.
TAKEAWAY_LAZY
period_search find_outcome_period(const any_heap_rule& rule, any_play play = normal,
                                  const settings& chosen = {},
                                  std::uint64_t last_heap = unlimited) {
  detail::check_facts(rule, unlimited);
  if (!has_outcome_period(rule, play)) {
    detail::raise(input_error("a period of wins and losses needs a subtraction set, not " +
                              detail::in_quotes(rule.name())));
  }
  // Lost are the first L heaps of each round in normal play, and the next L in misère play.
  if (const auto* range = rule.as<take_range>()) return {.proved = range->period()};
  if (const auto* set = rule.as<subtraction>()) {
    const std::uint64_t window = set->amounts().largest();  // that many outcomes decide the next
    return detail::repeat_of_outcomes<Lazy>(rule, play, chosen, window, 0, last_heap);
  }
  // A lone heap is lost just when its Grundy value is 0, or 1 in misère play. Where the values
  // rise, all are above that after two rounds.
  period_search of_values = find_period<Lazy>(rule, last_heap, chosen);
  of_values.observed.reset();
  if (!of_values.proved) return of_values;
  const std::uint64_t round = of_values.proved->length;
  const std::uint64_t last = of_values.proved->start + 4 * round;
  period_search search =
      detail::repeat_of_outcomes<Lazy>(rule, play, chosen, round, last + 1, last);
  search.searched_to = of_values.searched_to;
  return search;
}

}  // namespace takeaway
