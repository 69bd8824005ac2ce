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

inline bool may_be_sparse(const octal_code& code) noexcept {
  return code.tail().empty() && code.most_parts() < 3;
}

TAKEAWAY_LAZY
class code_generator final : public generator {
 public:
  TAKEAWAY_COLD explicit code_generator(octal_code code) : code_(std::move(code)), space_(code_) {}
  TAKEAWAY_COLD ~code_generator() override = default;

  periodicity outlook() const override {
    const bool is_bounded = code_.bounds() || may_be_sparse(code_);
    return is_bounded || takes_all_but_some() ? periodicity::provable : periodicity::unknown;
  }

  /// With unequal parts, moving a period's length out of the larger could make the two equal.
  /// Moving it to the other instead mends that, and counting four parts leaves room for it.
  std::optional<period> prove_period(const value_store& values, budget&) const override {
    if (!has_period_theorem()) return std::nullopt;
    if (takes_all_but_some()) return prove_rising_period(space_.most_taken, values);
    return prove_bounded_period(code_.bounds().value_or(move_bounds{space_.most_taken, 4}), values);
  }

  /// Work is charged once it is done, so that every call gets somewhere.
  bool extend(value_store& values, std::size_t size, budget& meter) override;

  std::optional<std::uint64_t> reach(bool with_proofs) const override {
    if (!dense_) return std::nullopt;
    const std::uint64_t rare = space_.longest_move();
    return with_proofs ? 4 * std::max<std::uint64_t>(rare, space_.longest_proof) : 2 * rare;
  }

  const colouring* colours() const override { return is_coloured_ ? &space_.colours : nullptr; }

  /// There must be twice as many values and two more. They are dropped `least_chunk` at a time.
  void keep_to_window(std::size_t heaps, const colouring& known) override {
    if (!std::exchange(is_coloured_, true)) space_.colours = known;
    space_.window = heaps;
    if (dense_) dense_->forget_values();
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
    values.erase(size - round, round);
    drop_methods();
    code_generator again(code_);
    again.keep_to_window(window, space_.colours);
    const bool holds = again.extend(values, size, meter);
    while (values.size() < size) values.push_back(values[values.size() - round], meter);
    return holds ? found : std::nullopt;
  }

 private:
  /// The methods work within the cache, so this many of their steps make one of the meter's.
  static constexpr std::uint64_t steps_to_one = 2;

  /// For fewer heaps, listing every split is quicker than setting up the other methods.
  static constexpr std::size_t least_sparse = 2048;

  static constexpr const char* faster_way =
      " (to go faster, set settings::method to takeaway::fastest_method, from takeaway/grundy.hpp)";

  /// As 0.30[3] does.
  bool takes_all_but_some() const {
    const auto is_plain = [](unsigned digit) { return digit == 0 || digit == plain_take; };
    return code_.tail().size() == 1 && code_.tail()[0] == plain_take &&
           std::all_of(code_.head().begin(), code_.head().end(), is_plain);
  }

  TAKEAWAY_COLD void drop_methods() noexcept {
    dense_.reset();
    chunks_.reset();
  }

  bool is_due_for_review(const value_store& values) const noexcept {
    if (!is_coloured_) return values.size() >= next_review_;
    return !space_.has_window() && (values.width() > 2 || space_.rare_heaps.size() > most_rare_);
  }

  // These three return false if the meter stopped.

  /// Chooses the colouring with the fewest rare heaps. No other can overtake it until it has more.
  TAKEAWAY_NOINLINE bool review(const value_store& values, budget& meter) {
    const std::size_t size = values.size();
    const std::size_t takes = space_.splits.size();
    counted_array<std::int64_t> counts;
    if (values.width() <= 2 && takes != 0) {
      if (!counts.assign(2 * std::max<std::uint64_t>(values.ceiling(), 2), meter)) return false;
      values.visit_narrow([size, count = counts.data()](const auto* value) {
        for (std::size_t heap = 1; heap < size; ++heap) ++count[2U * value[heap] + heap % 2];
      });
      space_.steps += size + 8 * counts.size();
    }
    const auto [best, rare] = best_colouring<Lazy>(counts, space_.splits);
    next_review_ = size + size / 2;
    most_rare_ = rare + rare / 4 + 4;
    // Each amount that splits adds to the work of the sparse methods, but not to that of the sets.
    const std::uint64_t load = rare * takes * std::clamp<std::uint64_t>(values.ceiling(), 64, 512);
    is_coloured_ = values.width() <= 2 && (takes <= 8 || load <= 256 * std::uint64_t{size});
    if (!is_coloured_) drop_methods();
    if (best != std::exchange(space_.colours, best)) dense_.reset();
    return true;
  }

  /// Finds the rare heaps under a new colouring.
  TAKEAWAY_NOINLINE bool adopt(const value_store& values, budget& meter) {
    sets_.reset();
    space_.rare_heaps.cut_to(0);
    space_.longest_proof = 0;
    for (std::size_t heap = 1; heap < values.size(); ++heap) {
      const std::size_t value = values.narrow_at(heap);
      if (!space_.colours.is_common(value, heap) &&
          !space_.rare_heaps.push_back({heap, value}, meter))
        return false;
    }
    if (!space_.has_window())
      space_.steps += 2 * values.size() + price_of_planned_move * space_.move_count();
    dense_ = owned<dense_method<Lazy>>::make(space_, resolve(meter.settings().kernel));
    return true;
  }

  /// Also false if a heap needs more than the window. Values of over two bytes get here only inside
  /// one, and end it.
  bool advance(value_store& values, std::size_t size, budget& meter) {
    if (values.width() > 2 || (!dense_ && !adopt(values, meter))) return false;
    const settings& chosen = meter.settings();
    if (chosen.method != std::exchange(method_, chosen.method) || !chunks_) {
      if (method_ != nullptr) {
        chunks_ = method_->make(space_, chosen);
      } else if constexpr (is_compiled) {
        chunks_ = make_plane_method<Lazy>(space_, chosen);
      } else {
        chunks_ = owned<chunk_method>::make();
      }
    }
    if (!is_compiled && method_ == nullptr) meter.advise(faster_way);
    return chunks_->solve(values, size, dense_->plan(values), meter) ||
           (!meter.stopped() && dense_->solve(values, size, *chunks_, meter));
  }

  octal_code code_;
  sparse_space space_;
  bool is_coloured_ = false;

  // The next review is at this heap if there is no colouring, or else past so many rare heaps.
  std::size_t next_review_ =
      may_be_sparse(code_) ? (std::max)(least_sparse, 64 + 2 * space_.most_taken) : SIZE_MAX;
  std::uint64_t most_rare_ = 0;

  owned<split_sets<Lazy>> sets_;
  owned<dense_method<Lazy>> dense_;       // once the space has all its rare heaps
  const octal_method* method_ = nullptr;  // the one that was asked for
  owned<chunk_method> chunks_;
};

template <class Lazy>
bool code_generator<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  if (!sets_ && !dense_) check_hardware(meter.settings());
  while (values.size() < size) {
    if (meter.stopped() || (is_due_for_review(values) && !review(values, meter))) return false;
    if (!is_coloured_ && !sets_) sets_ = owned<split_sets<Lazy>>::make(code_, values.size());
    const bool advanced = is_coloured_
                              ? advance(values, size, meter)
                              : sets_->extend(values, (std::min)(size, next_review_), meter);
    meter.report_heap(values.size());
    if (!meter.charge(std::exchange(space_.steps, 0) / steps_to_one) || !advanced) return false;
  }
  return true;
}

TAKEAWAY_COMPILED_ONCE(bool code_generator<>::extend(value_store&, std::size_t, budget&));

}  // namespace takeaway::detail
