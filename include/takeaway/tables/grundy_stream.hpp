// The Grundy values of one rule, read in order and not kept.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/tables/long_run.hpp"
#include "takeaway/tables/statistics.hpp"

namespace takeaway {

struct period_search {
  std::optional<period> proved = {};

  /// With no proof: a pattern that the values so far follow. It may break at the next heap.
  std::optional<period> observed = {};

  std::uint64_t searched_to = 0;  ///< The last heap that was computed.

  /// The limit that ended the search, if one did.
  std::optional<resource> stopped_by = {};
};

/// How far `find_period` looks by default when no theorem could prove a period.
inline constexpr std::uint64_t default_observation = 4000;

namespace detail {

struct stream_access;

/// The class behind `grundy_stream`. It is a template only so that it is compiled when it is used.
TAKEAWAY_LAZY
class value_stream {
 public:
  explicit value_stream(const any_heap_rule& rule, settings chosen = {})
      : value_stream(rule, std::move(chosen), {}, {}) {}

  const any_heap_rule& rule() const noexcept { return *rule_; }

  /// The last heap that has been computed.
  std::uint64_t last_heap() const noexcept { return run_.ahead().end() - 1; }

  /// Whether a theorem here could prove a period of the rule, given enough values.
  bool can_prove_period() const noexcept { return has_theorem_; }

  /// Whether it has begun to forget.
  bool is_windowed() const noexcept { return run_.windowed().has_value(); }

  /// Whether `extend_to(last)` keeps every value, as they take only a small part of `max_bytes`.
  bool fits_table(std::uint64_t last) const noexcept {
    return run_.policy().prefers_table && last < settings_.max_bytes / 4;
  }

  /// Computes the heaps up to `last`, or until a period is proved.
  void extend_to(std::uint64_t last) {
    budget meter = start_question(last, last);
    while (last_heap() < last && !knows_all() &&
           run_.advance(end_after(last), fits_table(last) ? unlimited : 0, seeks_period(), meter)) {
    }
    meter.raise_if_stopped();
  }

  /// Calls `visit(heap, values)` with spans of unsigned integers that hold G(first)..G(last), in
  /// order. `heap` is the first of its span. The span is good only during the call.
  template <class Visit>
  void for_each_span(std::uint64_t first, std::uint64_t last, Visit visit) {
    budget meter = start_question(first, last);
    read(first, last, meter, visit);
    meter.raise_if_stopped();
  }

  /// h = h * 1000003 + G(n) in 64 bits, from h = 0, over the heaps 0..last.
  std::uint64_t checksum(std::uint64_t last) {
    const landmark* mark = is_windowed() ? run_.windowed()->marks.before(end_after(last)) : nullptr;
    std::uint64_t first = mark == nullptr ? 0 : mark->end;
    std::uint64_t sum = mark == nullptr ? 0 : mark->checksum;
    if (last_heap() <= last) {
      first = run_.ahead().end();
      sum = run_.ahead().checksum();
    }
    for_each_span(first, last, [&](std::uint64_t /*heap*/, auto values) {
      sum = add_to_checksum(sum, values, resolve(settings_.kernel));
    });
    return sum;
  }

  /// Of the heaps 0..last. The counts are kept, so a later question about more heaps goes on.
  takeaway::statistics statistics(std::uint64_t last) {
    if (tally_.heaps > end_after(last)) tally_ = {};
    budget meter = start_question(tally_.heaps, last);
    const std::vector<std::size_t> splits = splitting_amounts(*rule_);
    const std::uint64_t held = meter.held_elsewhere();
    read(tally_.heaps, last, meter, [&](std::uint64_t /*heap*/, auto values) {
      meter.set_held_elsewhere(held + run_.ahead().bytes());
      tally_.add(values, !splits.empty(), meter);
      meter.set_held_elsewhere(held + tally_.bytes());
    });
    meter.raise_if_stopped();
    return tally_.summary(splits);
  }

  /// Computes values until they prove a period, or up to `last` or a limit, whatever `use_period`
  /// says. Raises only `cancelled`.
  period_search find_period(std::uint64_t last = unlimited) {
    if (const auto known = known_period(*rule_)) {
      check_facts(*rule_, unlimited);
      return {.proved = known};
    }
    if (!has_theorem_ && last == unlimited) last = default_observation;
    budget meter(settings_, settings_.max_work, book_);
    check_user_facts(*rule_, last, meter);
    if (has_theorem_ && !run_.has_repeated()) run_.prove_table_period();
    while (last_heap() < last && !run_.has_repeated() &&
           run_.advance(end_after(last), has_theorem_ ? 0 : unlimited, has_theorem_, meter)) {
    }
    period_search search;
    if (run_.has_repeated()) search.proved = run_.least_period(meter);
    search.searched_to = last_heap();
    search.stopped_by = meter.stopped_by();
    if (!search.stopped_by) meter.raise_if_stopped();
    // For the other rules a pattern this long would have been proved, and a saltus cannot occur.
    const auto* form = rule_->as<octal>();
    if (!search.proved && (!has_theorem_ || (form != nullptr && form->code().most_parts() == 3))) {
      const value_store& values = run_.ahead().values();
      search.observed = find_rising_repeat(values, values.size() / 2 + 8, values.size() / 4);
    }
    return search;
  }

 private:
  friend struct stream_access;

  /// Where a table would fit, it is kept until it is this many windows long. Forgetting sooner
  /// risks a fresh start if the window proves too short; forgetting later is slower, as new memory
  /// is.
  static constexpr std::uint64_t windows_before_forgetting = 64;

  /// A *round* is the values of one period. One of up to this many is stored, to be read
  /// repeatedly.
  static constexpr std::uint64_t longest_round = 1 << 22;

  /// Values that are worked out from a period or a formula come this many at a time.
  static constexpr std::size_t batch = 4096;

  value_stream(const any_heap_rule& rule, settings chosen, value_store values, window_policy policy)
      : rule_(std::make_unique<any_heap_rule>(rule)),
        settings_(std::move(chosen)),
        has_theorem_(has_period_theorem(rule)),
        run_(*rule_, std::move(values), resolve(settings_.kernel), policy) {
    check_hardware(settings_);
    settings_.method = &by_planes<Lazy>;
    if (seeks_period()) run_.prove_table_period();
  }

  static std::uint64_t end_after(std::uint64_t last) noexcept { return saturating_sum(last, 1); }

  bool seeks_period() const noexcept { return settings_.use_period && has_theorem_; }
  bool knows_all() const {
    return has_closed_form(*rule_) || (settings_.use_period && run_.has_repeated());
  }

  /// Refuses at once what could not be finished, as every heap costs a step or more.
  budget start_question(std::uint64_t first, std::uint64_t last) {
    budget meter(settings_, settings_.max_work, book_);
    const bool may_skip = seeks_period() || has_closed_form(*rule_);
    const std::uint64_t from = may_skip ? first : (std::min)(first, last_heap());
    if (meter.can_afford(last - (std::min)(last, from))) check_user_facts(*rule_, last, meter);
    meter.raise_if_stopped();
    return meter;
  }

  template <class Visit>
  void read(std::uint64_t first, std::uint64_t last, budget& meter, Visit&& visit) {
    // The window of a subtraction game is never too short, so only a period is worth a table.
    const bool may_forget_at_once = rule_->as<subtraction>() != nullptr && !seeks_period();
    const std::uint64_t windows_kept =
        !may_forget_at_once && fits_table(last) ? windows_before_forgetting : 0;
    const auto deliver = [&](auto values) {
      visit(first, values);
      meter.count_heaps_from(0);
      meter.report_heap(first += values.size());
      return first != 0 && meter.charge(values.size() / 2);
    };
    while (first <= last) {
      const bool is_new = first > last_heap();
      if (is_new && !knows_all()) {
        if (!run_.advance(end_after(last), windows_kept, seeks_period(), meter)) return;
      } else if (is_new && !is_round_too_long()) {
        if (!fill_batch(first, last, meter) || !deliver(std::span<const std::uint64_t>(batch_)))
          return;
      } else {
        const std::uint64_t heap = is_new ? fold(first) : first;
        const std::uint64_t end = saturating_sum(heap + 1, last - first);
        const sequence_cursor<Lazy>* at = run_.revisit(heap, end, meter);
        const bool goes_on = at != nullptr && at->values().visit([&](const auto* value) {
          const std::uint64_t count = (std::min)({end - heap, at->end() - heap, longest_round});
          return deliver(std::span(value + at->place_of(heap), static_cast<std::size_t>(count)));
        });
        if (!goes_on) return;
      }
    }
  }

  /// Whether the heaps past a repeat have to be computed again, as its round is too long to keep.
  bool is_round_too_long() const noexcept {
    return is_windowed() &&
           run_.windowed()->found->length > (std::min)(longest_round, settings_.max_bytes / 16);
  }

  std::uint64_t fold(std::uint64_t heap) const noexcept {
    const repeat& found = *run_.windowed()->found;
    return period{found.at, found.length}.fold(heap);
  }

  /// Fills the batch with the values from `first` on, by the rule's formula or its period.
  bool fill_batch(std::uint64_t first, std::uint64_t last, budget& meter) {
    batch_.resize(static_cast<std::size_t>(std::min<std::uint64_t>(batch - 1, last - first)) + 1);
    if (has_closed_form(*rule_)) {
      rule_->visit([&]<class Rule>(const Rule& form) {
        if constexpr (states_closed_form<Rule>) {
          for (std::size_t i = 0; i < batch_.size(); ++i) batch_[i] = closed_form(form, first + i);
        }
      });
      return meter.charge(batch_.size());
    }
    if (is_windowed() && !store_round(meter)) return false;
    const value_store& values = is_windowed() ? round_ : run_.ahead().values();
    const period cycle = is_windowed() ? period{0, round_.size()} : *run_.table_period();
    const std::uint64_t start = is_windowed() ? first - run_.windowed()->found->at : first;
    std::uint64_t place = cycle.fold(start);
    std::uint64_t rise = (start - cycle.start) / cycle.length * cycle.saltus;
    values.visit([&](const auto* value) {
      for (std::uint64_t& each : batch_) {
        each = value[static_cast<std::size_t>(place)] + rise;
        if (++place < cycle.start + cycle.length) continue;
        place = cycle.start;
        rise += cycle.saltus;
      }
    });
    return meter.charge(batch_.size());
  }

  /// Stores the values of one round of the period that a repeated window has proved.
  bool store_round(budget& meter) {
    const repeat found = *run_.windowed()->found;
    if (!round_.reserve(found.length, meter)) return false;
    while (round_.size() < found.length) {
      const std::uint64_t heap = found.at + round_.size();
      const sequence_cursor<Lazy>* at = run_.revisit(heap, found.at + found.length, meter);
      if (at == nullptr) return false;
      const std::size_t end = at->place_of((std::min)(at->end(), found.at + found.length));
      if (!append_to(round_, at->values(), at->place_of(heap), end, meter)) return false;
    }
    return true;
  }

  std::unique_ptr<const any_heap_rule> rule_;
  settings settings_;
  ledger book_;
  bool has_theorem_;
  long_run<Lazy> run_;
  value_tally<Lazy> tally_;
  value_store round_;  // of a period that was found from a window
  std::vector<std::uint64_t> batch_;
};

/// The parts of streams that only the library uses.
struct stream_access {
  TAKEAWAY_LAZY
  static value_stream<Lazy> make(const any_heap_rule& rule, const settings& chosen,
                                 value_store values, window_policy policy = {}) {
    return {rule, chosen, std::move(values), policy};
  }
  static auto& run(auto& stream) noexcept { return stream.run_; }
  static auto& tally(auto& stream) noexcept { return stream.tally_; }
};

}  // namespace detail

/// Reads a sequence of any length. Where a table would not fit, finite subtraction games and octal
/// games whose rare heaps have ended keep only a window of it, and the others reach the memory
/// limit. Each call may spend the whole of `max_work`, and raises `limit_error` or `cancelled` with
/// all that was proved kept.
using grundy_stream = detail::value_stream<>;

}  // namespace takeaway
