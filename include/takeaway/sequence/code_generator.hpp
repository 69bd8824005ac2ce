#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "takeaway/base/octal_code.hpp"
#include "takeaway/sequence/octal/methods.hpp"
#include "takeaway/sequence/period_proof.hpp"
#include "takeaway/sequence/sequence.hpp"

namespace takeaway::detail {

/// The values of a take-and-break game.
TAKEAWAY_LAZY
class code_generator final : public generator {
 public:
  explicit code_generator(octal_code code) : code_(std::move(code)) {}

  std::uint64_t bytes() const override { return methods_ ? methods_->bytes() : 0; }
  bool has_period_theorem() const override {
    const bool is_unequal = (code_.all_bits() & unequal_parts) != 0;
    return code_.tail().empty() && (!is_unequal || code_.most_parts() < 3);
  }

  /// With unequal parts, moving a period's length out of the larger could make the two equal.
  /// Moving it to the other instead mends that, and counting four parts leaves room for it.
  std::optional<period> prove_period(const value_store& values) const override {
    if (!has_period_theorem()) return std::nullopt;
    return prove_bounded_period(code_.bounds().value_or(move_bounds{code_.head().size() - 1, 4}),
                                values);
  }

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    if (!methods_) {
      check_hardware(meter.settings());
      methods_ = std::make_unique<octal_methods<Lazy>>(code_);
    }
    return methods_->extend(values, size, meter);
  }

 private:
  octal_code code_;
  std::unique_ptr<octal_methods<Lazy>> methods_;
};

TAKEAWAY_COMPILED_ONCE(bool octal_methods<>::extend(value_store&, std::size_t, budget&));

}  // namespace takeaway::detail
