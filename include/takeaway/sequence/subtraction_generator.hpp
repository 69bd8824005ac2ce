// The Grundy values of a subtraction game, and their period. The method is chosen from the form of
// the set and from the values so far.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/base/handles.hpp"
#include "takeaway/sequence/period_proof.hpp"
#include "takeaway/sequence/sequence.hpp"
#include "takeaway/sequence/subtraction/direct_methods.hpp"
#include "takeaway/sequence/subtraction/residue_lists.hpp"
#include "takeaway/sequence/subtraction/value_layers.hpp"

namespace takeaway::detail {

/// One object serves one store, which nothing else may change between its calls.
TAKEAWAY_LAZY
class subtraction_methods {
 public:
  TAKEAWAY_COLD ~subtraction_methods() = default;

  /// Takes in the game, once. False if the meter stopped, and then it is of no more use.
  TAKEAWAY_COLD bool set_up(run_span runs, budget& meter) {
    std::uint64_t count = 0;
    for (const amount_run& run : runs) count += run.most - run.least + 1;
    const bool slides = count > long_run * runs.size();
    if (!slides && !amounts_.reserve(count, meter)) return false;
    for (const amount_run& run : runs) {
      if (slides ? !runs_.push_back(run, meter) : !list_amounts(run, unlimited, amounts_, meter))
        return false;
    }
    return true;
  }

  /// Appends values, into reserved room, until there are `size`. False if the meter stopped; a
  /// later call goes on.
  bool extend(value_store& values, std::size_t size, budget& meter);

 private:
  /// Runs that are longer than this on average are worth a window each.
  static constexpr std::uint64_t long_run = 32;
  /// Setting up the layers does not pay for a table of this many heaps.
  static constexpr std::size_t short_table = 512;

  counted_array<amount_run> runs_;  // one of these two is empty
  counted_array<std::uint64_t> amounts_;
  owned<sliding_windows<Lazy>> windows_;
  owned<value_layers<Lazy>> layers_;
};

template <class Lazy>
bool subtraction_methods<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  if (amounts_.empty()) {
    if (!windows_) windows_ = owned<sliding_windows<Lazy>>::make();
    windows_->extend(runs_, values, size, meter);
  } else if (byte_lanes<Lazy>::suits(amounts_, values)) {
    byte_lanes<Lazy>::extend(amounts_, values, size, meter);
  } else {
    if (values.ceiling() > value_layers<Lazy>::most_values) {
      layers_.reset();
    } else if (!layers_ && size > short_table) {
      auto fresh = owned<value_layers<Lazy>>::make();
      if (!fresh->set_up(amounts_, values.size(), meter)) return false;
      layers_ = std::move(fresh);
    }
    if (layers_) layers_->extend(values, size, meter);
    extend_by_subtracting(amounts_, values, size, meter);
  }
  return !meter.stopped();
}

TAKEAWAY_COMPILED_ONCE(bool subtraction_methods<>::extend(value_store&, std::size_t, budget&));

/// The period of a subtraction game with an infinite set, from the residues of its members.
///
/// Continue a repeat in the values for ever. By induction that is the Grundy sequence if no later
/// heap has an option of its own value, and each has an option of every lower value.
/// docs/theory.md shows why the tests below are enough.
///
/// `Amounts` is `infinite_subtraction`, which says what `for_each_class` gives.
template <class Amounts>
class residue_proof {
 public:
  residue_proof(const Amounts& amounts, const value_store& values, budget& meter)
      : amounts_(amounts), values_(values), meter_(meter) {
    amounts.for_each_class(1, 1, [this](const amount_class& each) {
      return !each.is_whole || whole_.push_back(each, meter_);
    });
  }

  /// The least period, if the values prove it.
  std::optional<period> find() {
    const std::size_t half = values_.size() / 2;
    std::optional<period> found = find_repeat<lazy>(values_, half, half);
    if (!found && !whole_.empty()) found = find_rising_repeat<lazy>(values_, half, half);
    const bool holds =
        found && seen_in_.resize(values_.ceiling(), meter_) &&
        (found->saltus == 0 ? no_amount_keeps_a_value(*found) : has_outgrown_start(*found)) &&
        reaches_lower_values(*found);
    return holds ? found : std::nullopt;
  }

 private:
  using lazy = deferred<void, Amounts>;

  std::uint64_t value(std::uint64_t heap) const { return values_[static_cast<std::size_t>(heap)]; }
  std::uint64_t& seen_in(std::uint64_t own) { return seen_in_[static_cast<std::size_t>(own)]; }

  /// The table has tried the smaller amounts on every heap up to the end of the first round. The
  /// others count only by their residues.
  bool no_amount_keeps_a_value(const period& cycle) {
    const std::uint64_t end = cycle.start + cycle.length;
    const auto is_harmless = [&](const amount_class& each) {
      const std::uint64_t step = common_factor(each.modulus, cycle.length);
      for (std::uint64_t place = 0; place < step; ++place) {
        ++pass_;
        for (std::uint64_t left = place; left < end; left += step) seen_in(value(left)) = pass_;
        const std::uint64_t first = (place + each.residue + step - cycle.start % step) % step;
        for (std::uint64_t heap = cycle.start + first; heap < end; heap += step) {
          if (seen_in(value(heap)) == pass_) return false;
        }
      }
      return meter_.charge(2 * price::listed_move * end);
    };
    return amounts_.for_each_class(cycle.length, values_.size() - end + 1, is_harmless);
  }

  /// Where values rise, this leaves no two equal ones further apart than the table has seen.
  bool has_outgrown_start(const period& cycle) const {
    std::uint64_t largest = 0;
    for (std::uint64_t heap = 0; heap < cycle.start + cycle.length; ++heap)
      largest = (std::max)(largest, value(heap));
    for (std::uint64_t heap = values_.size() - cycle.length; heap < values_.size(); ++heap) {
      if (value(heap) <= largest) return false;
    }
    return true;
  }

  /// A move from the last round serves the later rounds too if it ends within the period, as the
  /// same amount can be taken again, or if its class is whole, as the same heap can be left again.
  bool reaches_lower_values(const period& cycle) {
    if (cycle.start == 0 && cycle.saltus == 0) return true;
    std::uint64_t round = cycle.length;
    for (const amount_class& each : whole_) {
      const auto both =
          saturating_product(round / common_factor(round, each.modulus), each.modulus);
      if (both <= values_.size() - cycle.start) round = both;
    }
    for (amount_class& each : whole_) each.is_whole = round % each.modulus == 0;
    const std::uint64_t rise = round / cycle.length * cycle.saltus;
    const auto runs = runs_up_to(amounts_, values_.size(), meter_);

    for (std::uint64_t heap = values_.size() - round; heap < values_.size(); ++heap) {
      const std::uint64_t own = value(heap);
      const auto lasts = [&](std::uint64_t amount, std::uint64_t reached) {
        const bool same_amount = heap - amount >= cycle.start;
        if (rise == 0) return same_amount || is_in_whole_class(amount);
        // The lower values stay where they are, the higher rise, and those between do both.
        return (reached < own / 2 || same_amount) &&
               (reached >= own / 2 + rise || is_in_whole_class(amount));
      };
      ++pass_;
      std::uint64_t missing = own;
      for (const amount_run* run = runs.begin(); run != runs.end() && missing != 0; ++run) {
        for (auto amount = run->least; amount <= (std::min)(run->most, heap); ++amount) {
          if (!meter_.charge(price::listed_move)) return false;
          const std::uint64_t reached = value(heap - amount);
          if (reached >= own || seen_in(reached) == pass_ || !lasts(amount, reached)) continue;
          seen_in(reached) = pass_;
          --missing;
        }
      }
      if (missing != 0 || own / 2 + rise > own) return false;
    }
    return !meter_.stopped();
  }

  bool is_in_whole_class(std::uint64_t amount) const {
    for (const amount_class& each : whole_) {
      if (each.is_whole && amount >= each.least && amount % each.modulus == each.residue)
        return true;
    }
    return false;
  }

  const Amounts& amounts_;
  const value_store& values_;
  budget& meter_;
  counted_array<amount_class> whole_;
  // For each value, the last pass that met it, so that nothing need be cleared.
  counted_array<std::uint64_t> seen_in_;
  std::uint64_t pass_ = 0;
};

/// Only this thin part is compiled for each type of set. An infinite set is listed to twice as far
/// as the values go.
template <amount_source Amounts>
class subtraction_generator final : public generator {
 public:
  explicit subtraction_generator(Amounts amounts) : amounts_(std::move(amounts)) {}

  periodicity outlook() const override {
    if constexpr (has_residues<Amounts>)
      return amounts_.has_no_period() ? periodicity::absent : periodicity::provable;
    return has_runs<Amounts> || reach(false) ? periodicity::certain : periodicity::unknown;
  }

  std::optional<period> prove_period(const value_store& values,
                                     [[maybe_unused]] budget& meter) const override {
    if constexpr (has_residues<Amounts>) return residue_proof(amounts_, values, meter).find();
    // With a finite set, the last `largest` values decide the next one.
    if (const auto largest = reach(false)) return find_repeat(values, *largest);
    if constexpr (has_runs<Amounts>) {
      const auto runs = runs_up_to(amounts_, 0, meter);  // the last goes on for ever
      if (!runs.empty()) return prove_rising_period(runs.back().least - 1, values);
    }
    return std::nullopt;
  }

  std::optional<std::uint64_t> reach(bool /*with_proofs*/) const override {
    const std::optional<move_bounds> bounds = bounds_in(amounts_);
    return bounds ? std::optional(bounds->most_taken) : std::nullopt;
  }

  void keep_to_window(std::size_t /*heaps*/, const colouring& /*known*/) override {
    listed_end_ = 0;  // so the methods start anew
  }

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    while (values.size() < size) {
      if (values.size() >= listed_end_ && !list_further(values.size(), size, meter)) return false;
      const auto end = static_cast<std::size_t>(std::min<std::uint64_t>(size, listed_end_));
      if constexpr (tries_lists) {
        if (lists_ && !lists_->extend(values, end, meter)) {
          lists_given_up_ = std::exchange(listed_end_, 0);
          continue;
        }
      }
      if (methods_ ? !methods_->extend(values, end, meter) : meter.stopped()) return false;
    }
    return true;
  }

 private:
  using methods = subtraction_methods<deferred<void, Amounts>>;
  using lists = residue_lists<deferred<void, Amounts>>;

  /// A set that is written out is seldom large enough, so a header-only program is spared them.
  static constexpr bool tries_lists = is_compiled || !has_runs<Amounts>;

  TAKEAWAY_COLD bool list_further(std::uint64_t known, std::uint64_t wanted, budget& meter) {
    // Tables often end at a power of two, which should not call for one more listing.
    constexpr std::uint64_t first_listing = 2048 + 64;
    check_hardware(meter.settings());
    listed_end_ = 0;
    const std::uint64_t end = (std::max)(2 * known, wanted <= 512 ? wanted : first_listing);
    methods_.reset();
    const auto runs = runs_up_to(amounts_, end, meter);
    if constexpr (tries_lists) {
      const bool may_suit = !meter.stopped() && known >= lists_given_up_ && lists::is_dense(runs);
      if (may_suit) lists_ = owned<lists>::make();
      if (!may_suit || !lists_->set_up(runs, meter)) lists_.reset();
    }
    if (!lists_) methods_ = owned<methods>::make();
    if (meter.stopped() || (methods_ && !methods_->set_up(runs, meter))) return false;
    listed_end_ = has_runs<Amounts> ? unlimited : end;
    return true;
  }

  Amounts amounts_;
  std::uint64_t listed_end_ = 0;  // the methods know the amounts up to here
  owned<methods> methods_;        // one of these two is in use
  owned<lists> lists_;
  std::uint64_t lists_given_up_ = 0;  // until this heap
};

}  // namespace takeaway::detail
