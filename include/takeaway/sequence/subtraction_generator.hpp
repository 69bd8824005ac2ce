// The Grundy values of a subtraction game. The method is chosen from the form of the set and from
// the values so far.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/base/owned.hpp"
#include "takeaway/sequence/residue_proof.hpp"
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
  sliding_windows<Lazy> windows_;
  owned<value_layers<Lazy>> layers_;
};

template <class Lazy>
bool subtraction_methods<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  if (amounts_.empty()) {
    windows_.extend(runs_, values, size, meter);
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

/// Only this thin part is compiled for each type of set. An infinite set is listed to twice as far
/// as the values go.
template <amount_source Amounts>
class subtraction_generator final : public generator {
 public:
  explicit subtraction_generator(Amounts amounts) : amounts_(std::move(amounts)) {}

  periodicity outlook() const override {
    if constexpr (has_residues<Amounts>)
      return amounts_.has_no_period() ? periodicity::absent : periodicity::provable;
    return has_runs<Amounts> || is_finite ? periodicity::certain : periodicity::unknown;
  }

  std::optional<period> prove_period(const value_store& values,
                                     [[maybe_unused]] budget& meter) const override {
    if constexpr (std::same_as<Amounts, amount_set>) {
      // Everything from the start of the last run on is allowed.
      if (amounts_.is_endless())
        return prove_rising_period(amounts_.runs().back().least - 1, values);
      return prove_subtraction_period(amounts_.largest(), values);
    } else if constexpr (is_finite) {
      return prove_subtraction_period(amounts_.bounds().most_taken, values);
    } else if constexpr (has_runs<Amounts>) {
      return prove_rising_period(0, values);
    } else if constexpr (has_residues<Amounts>) {
      return residue_proof(amounts_, values, meter).find();
    } else {
      return std::nullopt;
    }
  }

  std::optional<std::uint64_t> reach(bool /*with_proofs*/) const override {
    if constexpr (std::same_as<Amounts, amount_set>) {
      if (!amounts_.is_endless()) return amounts_.largest();
    }
    return std::nullopt;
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

  static constexpr bool is_finite = requires(const Amounts& set) {
    { set.bounds() } -> std::same_as<move_bounds>;
  };

  TAKEAWAY_COLD bool list_further(std::uint64_t known, std::uint64_t wanted, budget& meter) {
    // Tables often end at a power of two, which should not call for one more listing.
    constexpr std::uint64_t first_listing = 2048 + 64;
    check_hardware(meter.settings());
    listed_end_ = 0;
    const std::uint64_t end = (std::max)(2 * known, wanted <= 512 ? wanted : first_listing);
    methods_.reset();
    const auto runs = runs_up_to(amounts_, end, meter);
    if constexpr (tries_lists) {
      lists_ = owned<lists>::make();
      if (meter.stopped() || known < lists_given_up_ || !lists_->set_up(runs, meter))
        lists_.reset();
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
