// The Grundy values of a take-and-break game. The method is chosen from the form of its code and
// from its values so far.
//
//   octal/split_sets.hpp     any code: the first heaps, tails, splits in three, very many splits
//   octal/dense_method.hpp   any number of rare heaps and of values
//   octal/plane_method.hpp   thousands of heaps at once, where values or rare heaps are few;
//                            slow to compile, so only if it is asked for
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/base/octal_code.hpp"
#include "takeaway/sequence/octal/dense_method.hpp"
#include "takeaway/sequence/period_proof.hpp"
#include "takeaway/sequence/sequence.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class octal_methods {
 public:
  /// `code` must outlive this.
  TAKEAWAY_COLD explicit octal_methods(const octal_code& code) : code_(&code), amounts_(code) {}
  octal_methods(const octal_methods&) = delete;
  octal_methods& operator=(const octal_methods&) = delete;
  TAKEAWAY_COLD ~octal_methods() = default;

  static bool may_be_sparse(const octal_code& code) noexcept {
    return code.tail().empty() && code.most_parts() < 3;
  }

  /// Appends proved values until there are `size`. False if the meter stopped, or if a heap needs
  /// more than the window. Work is charged once it is done, so that every call gets somewhere.
  bool extend(value_store& values, std::size_t size, budget& meter);

  // For runs that forget the middle of the sequence: see tables/window.hpp.

  /// The rare heaps, unless the method at work knows none.
  const std::optional<sparse_space>& space() const noexcept { return space_; }

  /// No proof that a heap reaches a rare value has gone back further.
  std::size_t longest_proof() const noexcept {
    return (std::max)(dense_ ? dense_->longest_proof() : 0, chunks_ ? chunks_->longest_proof() : 0);
  }

  /// Goes on from values that it has not seen, with this colouring. If the meter stops that, the
  /// next `extend` tries again.
  TAKEAWAY_NOINLINE bool adopt(colouring colours, const value_store& values, budget& meter) {
    set_up(meter.settings());
    drop_space();
    sets_.reset();
    is_adopted_ = false;  // in case the machine runs out of memory
    dense_.emplace(space_.emplace(amounts_, colours), resolve(meter.settings().kernel));
    is_adopted_ = space_->template add_heaps<Lazy>(values, meter);
    return is_adopted_;
  }

  /// From now on reads only the first `heaps` values and the last as many, of at least twice as
  /// many and two more. The values between may be dropped, `least_chunk` at a time. Needs
  /// `space()`.
  void keep_to_window(std::size_t heaps) noexcept {
    space_->set_window(heaps);
    dense_->forget_values();
  }

 private:
  /// The methods work within the cache, so this many of their steps make one of the meter's.
  static constexpr std::uint64_t steps_to_one = 2;

  /// For fewer heaps, listing every split is quicker than setting up the other methods.
  static constexpr std::size_t least_sparse = 2048;

  static constexpr const char* faster_way =
      " (to go faster, set settings::method to takeaway::fastest_method, from takeaway/grundy.hpp)";

  static std::size_t ceiling_of(const value_store& values) noexcept {
    return static_cast<std::size_t>(values.ceiling());
  }

  TAKEAWAY_COLD void set_up(const settings& chosen) {
    if (chunks_ && method_ == chosen.method) return;
    method_ = chosen.method;
    if (method_ != nullptr) {
      chunks_ = method_->make(chosen);
    } else if constexpr (is_compiled) {
      chunks_ = make_plane_method<Lazy>(chosen);
    } else {
      chunks_ = owned<chunk_method>::make();
    }
  }

  TAKEAWAY_COLD void drop_space() noexcept {
    if (chunks_) chunks_->forget_space();
    dense_.reset();
    space_.reset();
  }

  /// Chooses the colouring with the fewest rare heaps. No other can overtake it until it has more.
  TAKEAWAY_NOINLINE bool review(const value_store& values, budget& meter) {
    const std::size_t size = values.size();
    const std::size_t first_sparse = (std::max)(least_sparse, 64 + 2 * amounts_.most_taken);
    if (size < first_sparse) {
      next_review_ = first_sparse;
      return true;
    }
    scored_colouring best;
    if (values.width() <= 2 && !amounts_.splits.empty()) {
      const std::size_t ceiling = std::max<std::size_t>(ceiling_of(values), 2);
      counted_array<std::int64_t> counts;  // on even heaps, and then on odd ones
      if (!counts.assign(2 * ceiling, meter)) return false;
      values.visit_narrow([size, ceiling, count = counts.data()](const auto* value) {
        for (std::size_t heap = 1; heap < size; ++heap) ++count[heap % 2 * ceiling + value[heap]];
      });
      best = best_colouring<Lazy>({counts.data(), ceiling}, {&counts[ceiling], ceiling},
                                  amounts_.splits);
      owed_ += size + 16 * ceiling;
    }
    next_review_ = size + size / 2;
    reviewed_rare_heaps_ = best.rare_heaps + best.rare_heaps / 4 + 4;
    // Each amount that splits adds to the work of the sparse methods, but not to that of the sets.
    const std::uint64_t moves = best.rare_heaps * amounts_.splits.size();
    const bool has_many_moves =
        amounts_.splits.size() > 8 &&
        moves * std::clamp<std::uint64_t>(values.ceiling(), 64, 512) > 256 * std::uint64_t{size};
    if (values.width() > 2 || has_many_moves) {
      drop_space();
    } else if (!space_ || space_->colours() != best.colours) {
      owed_ += 2 * size + price_of_planned_move * moves;
      if (!adopt(best.colours, values, meter)) {
        drop_space();
        next_review_ = 0;
        return false;
      }
    }
    return true;
  }

  bool is_due_for_review(const value_store& values) const noexcept {
    if (space_ && space_->has_window()) return false;
    if (!space_) return values.size() >= next_review_;
    return values.width() > 2 || space_->rare_count() > reviewed_rare_heaps_;
  }

  bool advance(value_store& values, std::size_t size, budget& meter) {
    if (!is_compiled && method_ == nullptr) meter.advise(faster_way);
    const std::uint64_t steps = chunks_->solve(*space_, values, size, dense_->plan(values), meter);
    const bool advanced =
        !meter.stopped() && (steps != 0 || dense_->solve(values, size, *chunks_, meter));
    owed_ += steps + dense_->take_steps();
    return advanced;
  }

  const octal_code* code_;
  move_table amounts_;
  std::uint64_t owed_ = 0;  // steps taken and not yet charged

  std::optional<split_sets<Lazy>> sets_;
  std::size_t next_review_ = 0;  // with no sparse space: the heap at which to look for one
  std::uint64_t reviewed_rare_heaps_ = 0;  // with one: the most rare heaps that it may have

  std::optional<sparse_space> space_;
  bool is_adopted_ = false;  // whether it has all the rare heaps
  std::optional<dense_method<Lazy>> dense_;
  const octal_method* method_ = nullptr;  // the one that was asked for
  owned<chunk_method> chunks_;
};

template <class Lazy>
bool octal_methods<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  const bool is_plain = may_be_sparse(*code_);
  if (space_) set_up(meter.settings());
  if (space_ && !is_adopted_ && !adopt(space_->colours(), values, meter)) return false;
  while (values.size() < size) {
    if (meter.stopped()) return false;
    if (is_plain && is_due_for_review(values) && !review(values, meter)) return false;
    bool advanced = false;
    if (!space_) {
      if (!sets_) sets_.emplace(*code_, values.size());
      advanced = sets_->extend(values, is_plain ? (std::min)(size, next_review_) : size, meter);
    } else if (values.width() <= 2) {  // wider values get here only inside a window, and end it
      advanced = advance(values, size, meter);
    }
    meter.report_heap(values.size());
    if (!meter.charge(std::exchange(owed_, 0) / steps_to_one) || !advanced) return false;
  }
  return true;
}

TAKEAWAY_LAZY
class code_generator final : public generator {
 public:
  explicit code_generator(octal_code code) : code_(std::move(code)) {}

  bool has_period_theorem() const override {
    const bool is_unequal = (code_.all_bits() & unequal_parts) != 0;
    return takes_all_but_some() ||
           (code_.tail().empty() && (!is_unequal || code_.most_parts() < 3));
  }

  /// With unequal parts, moving a period's length out of the larger could make the two equal.
  /// Moving it to the other instead mends that, and counting four parts leaves room for it.
  std::optional<period> prove_period(const value_store& values, budget&) const override {
    if (!has_period_theorem()) return std::nullopt;
    if (takes_all_but_some()) return prove_rising_period(code_.head().size() - 1, values);
    return prove_bounded_period(code_.bounds().value_or(move_bounds{code_.head().size() - 1, 4}),
                                values);
  }

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    if (!methods_) {
      check_hardware(meter.settings());
      methods_ = owned<octal_methods<Lazy>>::make(code_);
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
      methods_ = owned<octal_methods<Lazy>>::make(code_);
      methods_->adopt(known, values, meter);
    }
    methods_->keep_to_window(heaps);
    return true;
  }

  /// A round that repeats the one before, and that can be computed again inside a window, proves a
  /// period: see tables/window.hpp.
  TAKEAWAY_COLD std::optional<period> prove_period_in_place(value_store& values,
                                                            budget& meter) override {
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
    while (values.size() < size) values.push_back(values[values.size() - round], meter);
    return holds ? found : std::nullopt;
  }

 private:
  /// As 0.30[3] does.
  bool takes_all_but_some() const {
    const auto is_plain = [](unsigned digit) { return digit == 0 || digit == plain_take; };
    return code_.tail().size() == 1 && code_.tail()[0] == plain_take &&
           std::all_of(code_.head().begin(), code_.head().end(), is_plain);
  }

  octal_code code_;
  owned<octal_methods<Lazy>> methods_;
};

TAKEAWAY_COMPILED_ONCE(bool octal_methods<>::extend(value_store&, std::size_t, budget&));

}  // namespace takeaway::detail
