#pragma once

#include <algorithm>
#include <bit>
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

  std::optional<std::uint64_t> reach(bool with_proofs) const override {
    if (colours() == nullptr) return std::nullopt;
    const std::uint64_t rare = methods_->space()->longest_move();
    return with_proofs ? 4 * std::max<std::uint64_t>(rare, methods_->longest_proof()) : 2 * rare;
  }

  const colouring* colours() const override {
    return methods_ && methods_->space() ? &methods_->space()->colours() : nullptr;
  }

  bool keep_to_window(std::size_t heaps, const colouring& known, const value_store& values,
                      budget& meter) override {
    if (!methods_) {
      methods_ = std::make_unique<octal_methods<Lazy>>(code_);
      methods_->resume(known, values, meter.settings());
    }
    methods_->keep_to_window(heaps);
    return true;
  }

  /// A round that repeats the one before, and that can be computed again inside a window, proves a
  /// period: see tables/window.hpp.
  std::optional<period> prove_period_in_place(value_store& values, budget& meter) override {
    const std::size_t size = values.size();
    const std::uint64_t back = std::max<std::uint64_t>(reach(true).value_or(size), 4096);
    if (back > size / 16 || !meter.charge(size / grundy_sequence::values_scanned_a_step)) return {};
    const std::size_t window = std::bit_ceil(static_cast<std::size_t>(back) + 1);
    const std::optional<period> found = find_repeat(values, window, size / 2);
    if (!found || found->start + 2 * found->length > size) return std::nullopt;
    const auto round = static_cast<std::size_t>(found->length);
    const colouring known = *colours();
    values.erase(size - round, round);
    methods_.reset();
    const bool holds = keep_to_window(window, known, values, meter) && extend(values, size, meter);
    methods_.reset();
    values.append(values, values.size() - round, size - round, meter);  // what is still missing
    return holds ? found : std::nullopt;
  }

 private:
  octal_code code_;
  std::unique_ptr<octal_methods<Lazy>> methods_;
};

TAKEAWAY_COMPILED_ONCE(bool octal_methods<>::extend(value_store&, std::size_t, budget&));

}  // namespace takeaway::detail
