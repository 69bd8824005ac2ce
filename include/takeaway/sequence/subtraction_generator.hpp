#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "takeaway/sequence/amount_runs.hpp"
#include "takeaway/sequence/hardware.hpp"
#include "takeaway/sequence/period_proof.hpp"
#include "takeaway/sequence/sequence.hpp"
#include "takeaway/sequence/subtraction/methods.hpp"

namespace takeaway::detail {

/// The values of a subtraction game. An infinite set is listed to twice as far as the values go.
template <amount_source Amounts>
class subtraction_generator final : public generator {
 public:
  explicit subtraction_generator(Amounts amounts) : amounts_(std::move(amounts)) {}

  std::uint64_t bytes() const override { return methods_ ? methods_->bytes() : 0; }

  bool has_period_theorem() const override { return has_runs<Amounts> || is_finite; }

  std::optional<period> prove_period(const value_store& values) const override {
    if constexpr (std::same_as<Amounts, amount_set>) {
      // Everything from the start of the last run on is allowed.
      if (amounts_.is_endless())
        return prove_rising_period(amounts_.runs().back().least - 1, values);
      return prove_subtraction_period(amounts_.largest(), values);
    } else if constexpr (is_finite) {
      return prove_subtraction_period(amounts_.bounds().most_taken, values);
    } else if constexpr (has_runs<Amounts>) {
      return prove_rising_period(0, values);
    } else {
      return std::nullopt;
    }
  }

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    while (values.size() < size) {
      if (values.size() >= listed_end_ && !list_amounts(values.size(), size, meter)) return false;
      const auto end = static_cast<std::size_t>(std::min<std::uint64_t>(size, listed_end_));
      if (!methods_->extend(values, end, meter)) return false;
    }
    return true;
  }

 private:
  using methods = subtraction_methods<deferred<void, Amounts>>;

  static constexpr bool is_finite = requires(const Amounts& set) {
    { set.bounds() } -> std::same_as<move_bounds>;
  };

  bool list_amounts(std::uint64_t known, std::uint64_t wanted, budget& meter) {
    constexpr std::uint64_t first_listing = 2048;
    check_hardware(meter.settings());
    const std::uint64_t end = (std::max)(2 * known, (std::min)(wanted, first_listing));
    std::vector<amount_run> runs = runs_up_to(amounts_, end, meter);
    if (meter.stopped()) return false;
    methods_ = std::make_unique<methods>(std::move(runs));
    listed_end_ = has_runs<Amounts> ? unlimited : end;
    return true;
  }

  Amounts amounts_;
  std::uint64_t listed_end_ = 0;  // the methods know the amounts up to here
  std::unique_ptr<methods> methods_;
};

}  // namespace takeaway::detail
