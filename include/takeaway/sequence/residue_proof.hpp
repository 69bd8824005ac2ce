// The period of a subtraction game with an infinite set, from the residues of its members.
//
// Continue a repeat in the values for ever. By induction that is the Grundy sequence if no later
// heap has an option of its own value, and each has an option of every lower value.
// docs/theory.md shows why the tests below are enough.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "takeaway/sequence/amount_runs.hpp"
#include "takeaway/sequence/period_proof.hpp"

namespace takeaway::detail {

/// `Amounts` is `infinite_subtraction`, which says what `for_each_class` gives.
template <class Amounts>
class residue_proof {
 public:
  residue_proof(const Amounts& amounts, const value_store& values, budget& meter)
      : amounts_(amounts), values_(values), meter_(meter) {
    amounts.for_each_class(1, 1, [this](const amount_class& each) {
      if (each.is_whole) whole_.push_back(each);
      return true;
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
    std::erase_if(whole_, [round](const amount_class& each) { return round % each.modulus != 0; });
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
    return std::any_of(whole_.begin(), whole_.end(), [amount](const amount_class& each) {
      return amount >= each.least && amount % each.modulus == each.residue;
    });
  }

  const Amounts& amounts_;
  const value_store& values_;
  budget& meter_;
  std::vector<amount_class> whole_;
  // For each value, the last pass that met it, so that nothing need be cleared.
  counted_array<std::uint64_t> seen_in_;
  std::uint64_t pass_ = 0;
};

}  // namespace takeaway::detail
